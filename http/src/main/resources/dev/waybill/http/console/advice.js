import {applicationLink, facts, h, pill} from './dom.js';

/** The rows of DISPLAY ADVICE, in full or each as its evidence alone. */
export function findings(rows, {full = true} = {}) {
  if (!rows.length) return h('p.empty', 'The advisor has found nothing wasteful.');
  return rows.map(row => h('div.finding',
    h('div', applicationLink(row.APPLTAG), pill(row.RULE, 'warn')),
    full ? facts([['Seen', row.EVIDENCE], ['Cost', row.COST], ['Fix', row.FIX]]) : h('p', row.EVIDENCE)));
}
