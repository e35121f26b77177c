import {display} from '../api.js';
import {button, card, dialog, facts, heading, pill} from '../dom.js';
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
  const instances = table({
    key: identity, sort: 'CHANNEL', pageSize: 25, empty: 'No channel is running.',
    columns: [
      text('Channel', 'CHANNEL', named(row => running.find(now => identity(now) === identity(row)) ?? row)),
      text('Type', 'CHLTYPE'), text('Status', 'STATUS', status), text('Address', 'CONNAME'),
      text('Other end', 'RAPPLTAG', row => row.RAPPLTAG || row.RQMNAME || ''), text('User', 'MCAUSER'), text('TLS', 'SECPROT'),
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
    running = await display('DISPLAY CHSTATUS(*) ALL');
    const byName = Map.groupBy(running, row => row.CHANNEL);
    instances.update(running);
    definitions.update(defined.map(row => {
      const own = byName.get(row.CHANNEL) ?? [];
      return {...row, STATUS: own[0]?.STATUS ?? 'INACTIVE', instances: own.filter(each => each.STATUS !== 'STOPPED').length};
    }));
  }

  return {refresh, content: [heading('Channels'), card('Instances', instances.element), card('Definitions', definitions.element)]};
}
