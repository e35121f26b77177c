import {display} from '../api.js';
import {button, card, dialog, facts, heading, pill, queueLink} from '../dom.js';
import {rate} from '../format.js';
import {number, table, text} from '../table.js';

const TONES = {RUNNING: 'good', STOPPED: 'bad', INACTIVE: 'quiet'};
const status = row => pill(row.STATUS.toLowerCase(), TONES[row.STATUS] ?? 'warn');

/** Its name opens every field that MQSC has for it. */
const named = latest => row => button(row.CHANNEL, () => dialog({
  title: row.CHANNEL,
  content: facts(Object.entries(latest(row)).map(([keyword, value]) => [keyword, String(value)])),
}), 'link');

const identity = row => [row.CHANNEL, row.CONNAME, row.RAPPLTAG, row.MCAUSER, row.CHSTADA, row.CHSTATI].join(' ');

export default function channels() {
  let running = [];
  let defined = [];
  let refreshed = 0;
  const instance = text('Channel', 'CHANNEL', named(row => running.find(now => identity(now) === identity(row)) ?? row));
  const links = table({
    key: identity, sort: 'CHANNEL', pageSize: 25, empty: 'No channel to or from another queue manager is active.',
    columns: [
      instance, text('Type', 'CHLTYPE'), text('Status', 'STATUS', status),
      text('Other end', 'RQMNAME', row => row.RQMNAME || row.CONNAME || ''),
      text('From queue', 'XMITQ', row => row.XMITQ ? queueLink(row.XMITQ) : ''),
      number('Waiting', 'XQMSGSA'), number('Messages', 'MSGS'), number('Each second', 'rate', rate),
      {...text('Last error', 'LASTERR'), kind: 'clip'},
    ],
  });
  const clients = table({
    key: identity, sort: 'CHANNEL', pageSize: 25, empty: 'No client is connected.',
    columns: [
      instance, text('Status', 'STATUS', status), text('Address', 'CONNAME'),
      text('Application', 'RAPPLTAG'), text('User', 'MCAUSER'), text('TLS', 'SECPROT'),
      number('Conversations', 'CURSHCNV'),
      text('Since', 'CHSTADA', row => `${row.CHSTADA ?? ''} ${row.CHSTATI?.replaceAll('.', ':') ?? ''}`),
    ],
  });
  const definitions = table({
    key: row => `${row.CHANNEL} ${row.CHLTYPE}`, sort: 'CHANNEL', pageSize: 25, empty: 'You may display no channel.',
    columns: [
      text('Channel', 'CHANNEL', named(row => defined.find(now => now.CHANNEL === row.CHANNEL && now.CHLTYPE === row.CHLTYPE) ?? row)),
      text('Type', 'CHLTYPE'), text('Status', 'STATUS', status), number('Instances', 'instances'),
      text('Connects to', 'CONNAME'), text('Transmission queue', 'XMITQ'), {...text('Description', 'DESCR'), kind: 'clip'},
    ],
  });

  async function refresh(wanted) {
    if (wanted) defined = await display('DISPLAY CHANNEL(*) ALL');
    const before = new Map(running.map(row => [identity(row), row.MSGS]));
    running = await display('DISPLAY CHSTATUS(*) ALL');
    const byName = Map.groupBy(running, row => row.CHANNEL);
    const elapsed = (performance.now() - refreshed) / 1000;
    refreshed = performance.now();
    links.update(running.filter(row => row.CHLTYPE !== 'SVRCONN').map(row => {
      const more = row.MSGS - before.get(identity(row));
      return {...row, rate: more >= 0 ? more / elapsed : null};
    }));
    clients.update(running.filter(row => row.CHLTYPE === 'SVRCONN'));
    definitions.update(defined.map(row => {
      const own = byName.get(row.CHANNEL) ?? [];
      return {...row, STATUS: own[0]?.STATUS ?? 'INACTIVE', instances: own.filter(each => each.STATUS !== 'STOPPED').length};
    }));
  }

  return {refresh, content: [heading('Channels'), card('Between queue managers', links.element), card('Clients', clients.element),
    card('Definitions', definitions.element)]};
}
