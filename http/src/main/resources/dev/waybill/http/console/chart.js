import {card, h} from './dom.js';
import {brief} from './format.js';

const WINDOW_SECONDS = 300;
const SHORTEST_SECONDS = 30;
const HEIGHT = 180;
const COLOURS = ['--accent', '--second', '--good', '--bad', '--warn'];

// Kept by title, so that a chart goes on where it was when its page is opened again.
const histories = new Map();

// A chart with no reading yet starts at 1970.
const clockTime = seconds => seconds < 1e6 ? '' : new Date(1000 * seconds).toLocaleTimeString('sv');

// A function, so that a redraw follows the theme.
const colour = (name, alpha = '') => () => getComputedStyle(document.documentElement).getPropertyValue(name) + alpha;

/** A live chart of the last few minutes. `add` takes a value for each label. */
export function chart(title, labels, {format = brief, id = title, least = 4, steps} = {}) {
  const key = [id, ...labels].join('\n');
  if (!histories.has(key)) histories.set(key, [[], ...labels.map(() => [])]);
  const data = histories.get(key);
  const holder = h('div.plot', {role: 'img', 'aria-label': `${title}, over the last few minutes`});
  const axis = {stroke: colour('--quiet'), grid: {stroke: colour('--line'), width: 1}, ticks: {show: false}, font: '11px system-ui'};
  const plot = new uPlot({
    width: 400,
    height: HEIGHT,
    padding: [8, 24, 0, 0],
    cursor: {y: false, drag: {x: false}},
    scales: {
      // Left to itself, uPlot spreads a single reading over years.
      x: {range: () => {
        const to = data[0].at(-1) ?? Date.now() / 1000;
        return [Math.min(data[0][0] ?? to, to - SHORTEST_SECONDS), to];
      }},
      y: {range: (_, from, to) => [0, Math.max(least, 1.1 * to)]},
    },
    axes: [
      {...axis, size: 26, space: 90, values: (_, times) => times.map(clockTime)},
      {...axis, size: 58, ...steps && {incrs: steps}, values: (_, ticks) => ticks.map(format)},
    ],
    series: [{}, ...labels.map((label, i) => ({
      label,
      stroke: colour(COLOURS[i % COLOURS.length]),
      fill: i === 0 ? colour(COLOURS[0], '18') : undefined,
      width: 2,
      points: {show: false},
      value: (_, value, series, at) => format(at == null ? data[series].at(-1) : value),
    }))],
  }, data, holder);

  const watcher = new ResizeObserver(() => {
    if (holder.isConnected) return plot.setSize({width: holder.clientWidth, height: HEIGHT});
    watcher.disconnect();
    plot.destroy();
  });
  watcher.observe(holder);

  function add(...values) {
    if (values.every(value => value == null)) return;
    const now = Date.now() / 1000;
    [now, ...values].forEach((value, i) => data[i].push(value ?? null));
    while (data[0][0] < now - WINDOW_SECONDS) data.forEach(series => series.shift());
    plot.setData(data);
    plot.setLegend({idx: plot.cursor.idx});
  }

  return {element: card(title, holder), add};
}
