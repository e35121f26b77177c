import {button, fill, h} from './dom.js';
import {count} from './format.js';

const collator = new Intl.Collator('en', {numeric: true});

export const text = (title, keyword, show) => ({title, keyword, show: show ?? (row => String(row[keyword] ?? ''))});
export const number = (title, keyword, format = count) =>
  ({title, keyword, kind: 'number', show: row => h(row[keyword] ? 'span' : 'span.quiet', format(row[keyword], row))});

/**
 * A table that sorts by any column with a keyword, and holds only a page of its rows in the document.
 * An update changes only the cells that differ.
 */
export function table({columns, key, empty, sort = null, descending = false, pageSize = 100, paged = true}) {
  let rows = [];
  let first = 0;
  let shown = new Map();
  const body = h('tbody', {onkeydown: stepByArrows});
  const heads = columns.map(column => h(`th.${column.kind ?? ''}`, {scope: 'col'},
    column.keyword ? button(column.title, () => sortBy(column), 'link') : column.title));
  const grid = h('div.scroller', {hidden: true}, h('table', h('thead', h('tr', heads)), body));
  const blank = h('p.empty', {hidden: true}, empty);
  const range = h('span.grow.quiet');
  const [back, on] = [['Previous', -pageSize], ['Next', pageSize]].map(([label, step]) => button(label, () => {
    first += step;
    draw();
  }));
  const pager = h('div.row', {hidden: true}, range, back, on);

  function sortBy(column) {
    descending = sort === column.keyword ? !descending : column.kind === 'number';
    sort = column.keyword;
    first = 0;
    update(rows);
  }

  function update(fresh) {
    const order = (a, b) => typeof a === 'string' || typeof b === 'string'
      ? collator.compare(a ?? '', b ?? '') : (a ?? -1) - (b ?? -1);
    rows = sort ? [...fresh].sort((a, b) => (descending ? -1 : 1) * order(a[sort], b[sort])) : fresh;
    draw();
  }

  function draw() {
    if (first >= rows.length) first = 0;
    const focused = document.activeElement;
    const kept = new Map();
    rows.slice(first, first + pageSize).forEach((row, i) => {
      // Two rows may be alike in all that is shown.
      const id = !key ? i : kept.has(key(row)) ? `${key(row)} ${i}` : key(row);
      const line = shown.get(id) ?? h('tr', columns.map(column => h(`td.${column.kind ?? ''}`)));
      columns.forEach((column, j) => fill(line.cells[j], column.show(row)));
      if (body.rows[i] !== line) body.insertBefore(line, body.rows[i] ?? null);
      kept.set(id, line);
    });
    shown.forEach((line, id) => kept.has(id) || line.remove());
    shown = kept;
    if (body.contains(focused)) focused.focus({preventScroll: true});
    heads.forEach((head, i) => {
      head.ariaSort = sort && columns[i].keyword === sort ? (descending ? 'descending' : 'ascending') : null;
    });
    grid.hidden = !rows.length;
    blank.hidden = !!rows.length;
    pager.hidden = !paged || rows.length <= pageSize;
    range.textContent = `${count(first + 1)}–${count(first + kept.size)} of ${count(rows.length)}`;
    back.disabled = first === 0;
    on.disabled = first + pageSize >= rows.length;
  }

  return {element: h('div.stack', grid, blank, pager), update};
}

function stepByArrows(event) {
  const line = event.target.closest('tr');
  const next = {ArrowDown: line?.nextElementSibling, ArrowUp: line?.previousElementSibling}[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector('a, button')?.focus();
}
