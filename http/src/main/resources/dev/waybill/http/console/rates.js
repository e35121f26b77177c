import {call} from './api.js';

/** Turns counters into rates, by remembering each row's last reading. */
export class Rates {
  #before = new Map();
  #millis = 0;

  /** `names` maps each counter to the name that its rate is given in the row. A first reading has none. */
  add(rows, key, names) {
    const now = performance.now();
    const elapsed = (now - this.#millis) / 1000;
    const pairs = Object.entries(names);
    for (const row of rows) {
      const old = this.#before.get(row[key]);
      for (const [counter, name] of pairs) {
        // A restart or a new leader counts from zero again.
        if (old && row[counter] >= old[counter]) row[name] = (row[counter] - old[counter]) / elapsed;
      }
    }
    this.#before = new Map(rows.map(row => [row[key], row]));
    this.#millis = now;
    return rows;
  }
}

export const FLOWS = {ARRIVED: 'in', DEPARTED: 'out'};
const queueRates = new Rates();

/** Every queue that the user may display. */
export async function surveyQueues() {
  const {columns, rows} = await call('queues');
  const queues = rows.map(values => Object.fromEntries(columns.map((keyword, i) => [keyword, values[i]])));
  return queueRates.add(queues, 'QUEUE', FLOWS);
}
