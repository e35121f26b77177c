import {display} from '../api.js';
import {chart} from '../chart.js';
import {card, fill, h, heading, pill, share} from '../dom.js';
import {rate, sum} from '../format.js';
import {Rates} from '../rates.js';
import {number, table, text} from '../table.js';

const TONES = {ACTIVE: 'good', LEADER: 'good', JOINING: 'warn', INACTIVE: 'bad', ABSENT: 'bad'};
const state = keyword => row => pill(row[keyword].toLowerCase(), TONES[row[keyword]]);
const rates = new Rates();

export default function group() {
  const name = h('span.quiet');
  const holder = h('div.stack');
  const members = table({
    key: row => row.QMNAME,
    columns: [
      text('Member', 'QMNAME'), text('Status', 'STATUS', state('STATUS')), text('Address', 'CONNAME'), number('Leads', 'LEADS'),
      number('Puts/s', 'putRate', rate), number('Gets/s', 'getRate', rate),
      text('Share of puts', 'PUTS', row => share(row.putShare)), text('Share of gets', 'GETS', row => share(row.getShare)),
    ],
  });
  const structures = table({
    key: row => `${row.CFSTRUCT} ${row.QMNAME}`,
    columns: [
      text('Structure', 'CFSTRUCT', row => [row.CFSTRUCT, ' ', !row.LEADER && pill('no leader', 'bad')]),
      text('Member', 'QMNAME'), text('Role', 'ROLE', state('ROLE')), number('Entries behind', 'LAG'),
      number('Gets', 'GETS'), text('Share of gets', 'GETSPCT', row => share((row.GETSPCT ?? 0) / 100)),
    ],
  });
  let charted = '';
  let charts = [];

  async function refresh() {
    const [rows, copies] = await Promise.all(['DISPLAY GROUP', 'DISPLAY CFSTATUS(*)'].map(command => display(command)));
    if (!rows.length) {
      return fill(holder, card(null, h('p.empty', 'This queue manager is not in a queue sharing group. ',
        h('code', 'waybill start --group'), ' joins one.')));
    }
    const names = rows.map(row => row.QMNAME);
    if (charted !== names.join()) {
      charted = names.join();
      charts = ['Puts each second', 'Gets each second'].map(title => chart(title, names));
      holder.replaceChildren(card('Members, with their shares since they started', members.element),
        h('div.columns', charts.map(each => each.element)), card('Structures', structures.element));
    }
    name.textContent = rows[0].QSGNAME;
    rates.add(rows, 'QMNAME', {PUTS: 'putRate', GETS: 'getRate'});
    const shareOf = (row, keyword) => (row[keyword] ?? 0) / Math.max(1, sum(rows, keyword));
    members.update(rows.map(row => ({...row, putShare: shareOf(row, 'PUTS'), getShare: shareOf(row, 'GETS')})));
    structures.update(copies);
    ['putRate', 'getRate'].forEach((keyword, i) => charts[i].add(...rows.map(row => row[keyword])));
  }

  return {refresh, content: [heading('Group', name), holder]};
}
