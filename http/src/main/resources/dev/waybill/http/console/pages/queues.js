import {card, h, heading, pill, queueLink} from '../dom.js';
import {plural, rate, seconds} from '../format.js';
import {surveyQueues} from '../rates.js';
import {number, table, text} from '../table.js';

const NEARLY_FULL = 0.8;

// Kept while other pages are open.
let all = null;
let filter = '';

const name = row => [
  queueLink(row.QUEUE),
  row.QSGDISP === 'SHARED' && pill('shared'),
  row.CURDEPTH > 0 && row.CURDEPTH >= NEARLY_FULL * row.MAXDEPTH
    && (row.CURDEPTH >= row.MAXDEPTH ? pill('full', 'bad') : pill('nearly full', 'warn')),
];

export default function queues() {
  const total = h('span.quiet');
  const search = h('input', {type: 'search', value: filter, 'aria-label': 'Filter', placeholder: 'Filter by name', oninput: draw});
  const system = h('input', {type: 'checkbox', onchange: draw});
  const list = table({
    key: row => row.QUEUE, sort: 'QUEUE', empty: 'No queue matches. DEFINE QLOCAL makes one, on the MQSC page.',
    columns: [
      text('Queue', 'QUEUE', name), number('Depth', 'CURDEPTH'), number('In/s', 'in', rate), number('Out/s', 'out', rate),
      number('Oldest', 'MSGAGE', (age, row) => seconds(row.CURDEPTH ? age : null)),
      number('Uncommitted', 'UNCOM'), number('Readers', 'IPPROCS'), number('Writers', 'OPPROCS'),
    ],
  });

  function draw() {
    filter = search.value;
    if (!all) return;
    const wanted = filter.trim().replace(/\*$/, '').toUpperCase();
    const rows = all.filter(row => wanted ? row.QUEUE.toUpperCase().includes(wanted)
      : system.checked || row.CURDEPTH > 0 || !row.QUEUE.startsWith('SYSTEM.'));
    total.textContent = plural(rows.length, 'queue');
    list.update(rows);
  }

  async function refresh() {
    all = await surveyQueues();
    draw();
  }

  draw();
  const controls = h('div.row', search, h('label.grow', system, ' Empty system queues'), total);
  return {refresh, content: [heading('Queues'), card(null, controls, list.element)]};
}
