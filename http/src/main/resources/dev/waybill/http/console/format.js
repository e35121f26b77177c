const whole = new Intl.NumberFormat('en');
const compact = new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 3});
const NONE = '–';

export const count = n => n == null ? NONE : whole.format(Math.round(n));
export const brief = n => n == null ? NONE : compact.format(n);
export const rate = n => n == null ? NONE : n > 0 && n < 10 ? n.toFixed(1) : count(n);
export const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? '' : 's'}`;
export const sum = (rows, keyword) => rows.reduce((total, row) => total + (row[keyword] ?? 0), 0);
export const moment = iso => new Date(iso).toLocaleString('sv');

/** Takes the largest unit that leaves at least 1. Each comes with how many of it make the next. */
function scaled(n, ...units) {
  if (!Number.isFinite(n)) return NONE;
  for (const [unit, next] of units) {
    if (!next || n < next) return `${n < 10 ? +n.toFixed(1) : Math.round(n)} ${unit}`;
    n /= next;
  }
}

export const bytes = n => scaled(n, ['B', 1024], ['KiB', 1024], ['MiB', 1024], ['GiB', 1024], ['TiB']);
export const seconds = n => scaled(n, ['s', 60], ['min', 60], ['h', 24], ['d']);
export const micros = n => n >= 1e6 ? seconds(n / 1e6) : scaled(n, ['µs', 1000], ['ms']);
