import {findings} from '../advice.js';
import {call, display} from '../api.js';
import {card, fill, h, heading} from '../dom.js';
import {bytes, micros} from '../format.js';
import {number, table, text} from '../table.js';

const each = (total, calls) => total && calls ? total / calls : null;

export default function application(parameters, changed) {
  const name = parameters.get('name') ?? '';
  // As an image, an SVG can run nothing.
  const splat = h('img.splat', {alt: `The splat of ${name}`, hidden: true});
  const other = h('select', {'aria-label': 'Compare with', onchange: changed});
  const advice = h('div.stack');
  const verbs = table({
    key: row => `${row.QUEUE} ${row.VERB}`, empty: 'It has not connected since the start.',
    columns: [
      text('Queue', 'QUEUE'), text('Verb', 'VERB'), number('Calls', 'COUNT'), number('Failed', 'FAILED'),
      text('Reasons', 'REASONS'), number('Size', 'size', bytes), number('Engine', 'engine', micros),
      number('Log', 'log', micros), number('Group', 'group', micros), number('Waiting', 'waiting', micros),
      number('On queue', 'queued', micros),
    ],
  });

  async function refresh() {
    const drawn = [name, other.value].filter((each, i) => each || i === 0).map(each => ['splat', each]);
    const [{accounts, patterns, svg}, found] = await Promise.all([call('applications', drawn), display('DISPLAY ADVICE(*)')]);
    const own = row => row.APPLTAG === name;
    splat.hidden = !svg;
    if (svg) splat.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    const chosen = other.value;
    fill(other, h('option', {value: ''}, 'Compare with…'),
      patterns.map(([each]) => each).filter(each => each !== name).sort().map(each => h('option', {value: each}, each)));
    other.value = chosen;
    fill(advice, findings(found.filter(own)));
    verbs.update((accounts.objects ?? []).filter(own).map(row => ({
      ...row,
      size: each(row.BYTES, row.MSGS),
      engine: each(row.ENGINEUS, row.COUNT),
      log: each(row.LOGUS, row.COUNT),
      group: each(row.GROUPUS, row.COUNT),
      waiting: each(row.WAITUS, row.COUNT),
      queued: each(1000 * row.QTIMEMS, row.MSGS),
    })));
  }

  return {
    refresh,
    content: [heading(name || '(no name)'),
      h('div.columns', card(null, h('div.row', h('h2', 'Its calls for each message'), other), splat), card('Advice', advice)),
      card('Its verbs, with the mean size and time of each', verbs.element)],
  };
}
