import {findings} from '../advice.js';
import {displayIfAllowed} from '../api.js';
import {chart} from '../chart.js';
import {card, fill, h, heading, queueLink, tile} from '../dom.js';
import {count, rate, seconds, sum} from '../format.js';
import {surveyQueues} from '../rates.js';
import {number, table, text} from '../table.js';

const MOST_FINDINGS = 3;
const DISPLAYS = ['DISPLAY QMSTATUS', 'DISPLAY QMGR DEADQ', 'DISPLAY ADVICE(*)'];

export default function overview() {
  const since = h('span.quiet');
  const tiles = h('div.tiles');
  const flow = chart('Messages each second', ['In', 'Out']);
  const depth = chart('Messages waiting', ['On all queues']);
  const advice = h('div.stack');
  const busiest = table({
    key: row => row.QUEUE, sort: 'CURDEPTH', descending: true, pageSize: 7, paged: false,
    empty: 'No queue has had a message yet.',
    columns: [
      {...text('Queue', 'QUEUE', row => queueLink(row.QUEUE)), kind: 'clip'},
      number('Depth', 'CURDEPTH'), number('In/s', 'in', rate), number('Out/s', 'out', rate),
      number('Oldest', 'MSGAGE', (age, row) => seconds(row.CURDEPTH ? age : null)),
    ],
  });

  async function refresh() {
    const [queues, status, settings, found] = await Promise.all([surveyQueues(), ...DISPLAYS.map(displayIfAllowed)]);
    const [arriving, leaving] = ['in', 'out'].map(name => queues.some(row => name in row) ? sum(queues, name) : null);
    const dead = queues.find(row => row.QUEUE === settings?.[0].DEADQ)?.CURDEPTH;
    fill(since, status && `Running since ${status[0].STARTDA} ${status[0].STARTTI.replaceAll('.', ':')}`);
    fill(tiles,
      tile('In each second', rate(arriving)),
      tile('Out each second', rate(leaving)),
      tile('Messages waiting', count(sum(queues, 'CURDEPTH')), {href: '#/queues'}),
      tile('Conversations', count(status?.[0].CONNS), {href: '#/channels'}),
      tile('Dead letters', count(dead), {href: '#/dead-letters', tone: dead ? 'bad' : ''}),
      tile('Findings', count(found?.length), {href: '#/applications', tone: found?.length ? 'warn' : ''}));
    flow.add(arriving, leaving);
    depth.add(sum(queues, 'CURDEPTH'));
    busiest.update(queues.filter(row => row.CURDEPTH || row.ARRIVED).sort((a, b) => (b.in ?? 0) - (a.in ?? 0)));
    fill(advice, found ? findings(found.slice(0, MOST_FINDINGS), {full: false})
      : h('p.empty', 'Advice needs DSP on the queue manager.'),
    found?.length > MOST_FINDINGS && h('a', {href: '#/applications'}, `All ${found.length} findings`));
  }

  return {
    refresh,
    content: [heading('Overview', since), tiles, h('div.columns', flow.element, depth.element),
      h('div.columns', card('Deepest queues', busiest.element), card('Advice', advice))],
  };
}
