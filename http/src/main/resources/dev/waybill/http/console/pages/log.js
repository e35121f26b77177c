import {display} from '../api.js';
import {chart} from '../chart.js';
import {card, facts, fill, h, heading, share, tile} from '../dom.js';
import {bytes, count, micros, rate} from '../format.js';
import {Rates} from '../rates.js';

const rates = new Rates();
const COUNTERS = {WRITES: 'writes', COMMITS: 'commits', BYTES: 'bytes', SYNCUS: 'syncing'};
const POWERS_OF_TWO = Array.from({length: 40}, (_, i) => 2 ** i);
const ratio = (a, b) => b ? a / b : null;

export default function log() {
  const tiles = h('div.tiles');
  const totals = h('div');
  const work = chart('Commits and syncs each second', ['Commits', 'Syncs']);
  const latency = chart('Time for a sync', ['Mean'], {format: micros, least: 100});
  const volume = chart('Bytes logged each second', ['Bytes'], {format: bytes, least: 1024, steps: POWERS_OF_TWO});

  async function refresh() {
    const [now] = rates.add(await display('DISPLAY LOGSTATUS'), 'QMNAME', COUNTERS);
    fill(tiles,
      tile('Commits each second', rate(now.commits)),
      tile('Commits for each sync', rate(ratio(now.COMMITS, now.WRITES))),
      tile('Median sync', micros(now.SYNCP50US)),
      tile('99th percentile', micros(now.SYNCP99US)),
      tile('Free on the disk', bytes(now.DISKFREE), {tone: now.DISKFREE < 2 * now.LOGLIMIT ? 'bad' : ''}));
    work.add(now.commits, now.writes);
    latency.add(ratio(now.syncing, now.writes));
    volume.add(now.bytes);
    fill(totals, facts([
      ['Log in use', [share(now.LOGINUSE / now.LOGLIMIT), `, ${bytes(now.LOGINUSE)} of ${bytes(now.LOGLIMIT)}`]],
      ['Commits', count(now.COMMITS)],
      ['Records', count(now.RECORDS)],
      ['Writes', `${count(now.WRITES)}, of ${bytes(now.BYTES)} in all`],
      ['Mean write', bytes(ratio(now.BYTES, now.WRITES))],
      ['Largest write', bytes(now.MAXWRITE)],
      ['Slowest sync', micros(now.SYNCMAXUS)],
      ['Checkpoints', now.CHECKPOINTS ? `${count(now.CHECKPOINTS)}; the last took ${micros(1000 * now.CKPTMS)}` : '0'],
    ]));
  }

  return {
    refresh,
    content: [heading('Log'), tiles, h('div.columns', work.element, latency.element),
      h('div.columns', volume.element, card('Since the start', totals))],
  };
}
