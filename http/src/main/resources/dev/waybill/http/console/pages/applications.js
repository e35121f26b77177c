import {findings} from '../advice.js';
import {call, display} from '../api.js';
import {applicationLink, card, fill, h, heading, pill} from '../dom.js';
import {bytes, rate, sum} from '../format.js';
import {Rates} from '../rates.js';
import {number, table, text} from '../table.js';

const rates = new Rates();

export default function applications() {
  const advice = h('div.stack');
  const list = table({
    key: row => row.name, sort: 'name', empty: 'No application has connected since the start.',
    columns: [
      text('Application', 'name', row => [applicationLink(row.name), row.rules.map(rule => pill(rule, 'warn'))]),
      text('Pattern', 'pattern'), number('Connects', 'connects'), number('Puts', 'puts'), number('Gets', 'gets'),
      number('Puts/s', 'putRate', rate), number('Gets/s', 'getRate', rate), number('Bytes', 'bytes', bytes),
      number('Failed calls', 'failed'),
    ],
  });

  async function refresh() {
    const [{accounts, patterns}, found] = await Promise.all([call('applications'), display('DISPLAY ADVICE(*)')]);
    const byName = Map.groupBy(accounts.objects ?? [], row => row.APPLTAG);
    const rows = patterns.map(([name, pattern]) => {
      const own = byName.get(name);
      const of = (...verbs) => own.filter(row => verbs.includes(row.VERB));
      return {
        name, pattern,
        rules: found.filter(row => row.APPLTAG === name).map(row => row.RULE),
        connects: sum(of('CONNECT'), 'COUNT'),
        puts: sum(of('PUT', 'PUT1', 'PUBLISH'), 'MSGS'),
        gets: sum(of('GET'), 'MSGS'),
        bytes: sum(own, 'BYTES'),
        failed: sum(own, 'FAILED'),
      };
    });
    list.update(rates.add(rows, 'name', {puts: 'putRate', gets: 'getRate'}));
    fill(advice, findings(found));
  }

  return {refresh, content: [heading('Applications', h('span.quiet', 'Since the start')), card(null, list.element), card('Advice', advice)]};
}
