// What changes a queue. Each resolves when its dialog has closed. With no key, it acts on every message.
import {call, display, quoted} from './api.js';
import {dialog, field, h, toast} from './dom.js';
import {plural} from './format.js';

const BATCH = 200;
const OBJECT_IN_USE = 2042;

/** Each call is one unit of work. It stops at the depth that it found, since the queue may be filling as fast. */
async function transfer(action, past, parameters, key, isWanted = () => true) {
  const [status] = key ? [] : await display(`DISPLAY QSTATUS(${quoted(parameters.queue)}) CURDEPTH`);
  const wanted = key ? 1 : status?.CURDEPTH ?? 0;
  let total = 0;
  do {
    const count = Math.max(1, Math.min(BATCH, wanted - total));
    const {done, error} = await call(action, {...parameters, ...key ? {key} : {count}});
    total += done;
    toast(`${past} ${plural(total, 'message')}.`);
    if (error) throw new Error(`After ${plural(total, 'message')}: ${error}`);
    if (!done) break;
  } while (total < wanted && isWanted());
}

export const move = (queue, key) => dialog({
  title: key ? 'Move this message' : `Move every message on ${queue}`,
  content: [
    field('To the queue', h('input', {name: 'target', required: true, maxlength: 48, spellcheck: 'false'})),
    h('p.quiet', 'A message keeps its id, its properties and its context, and is always on one queue or the other.'),
  ],
  action: 'Move',
  submit: ({target}, isOpen) => transfer('move', 'Moved', {queue, target: target.trim()}, key, isOpen),
});

export const retry = (queue, key) => key ? transfer('retry', 'Retried', {queue}, key) : dialog({
  title: `Retry every dead letter on ${queue}`,
  content: h('p', 'Each goes, without its header, to the queue that it was meant for. This stops at the first that is refused.'),
  action: 'Retry',
  submit: (_, isOpen) => transfer('retry', 'Retried', {queue}, null, isOpen),
});

export const discard = (queue, key) => dialog({
  title: 'Discard this message?',
  content: h('p', 'It cannot be brought back.'),
  action: 'Discard',
  kind: 'danger',
  submit: () => transfer('discard', 'Discarded', {queue}, key),
});

export const purge = queue => dialog({
  title: `Purge ${queue}?`,
  content: h('p', 'Every message on it is discarded, whatever the selector, and cannot be brought back.'),
  action: 'Purge',
  kind: 'danger',
  async submit(_, isOpen) {
    try {
      await display(`CLEAR QLOCAL(${quoted(queue)})`, []);
      toast(`Purged ${queue}.`);
    } catch (error) {
      // A queue that is open cannot be cleared, but its messages can be got.
      if (error.reason !== OBJECT_IN_USE) throw error;
      await transfer('discard', 'Discarded', {queue}, null, isOpen);
    }
  },
});

const choice = (name, ...options) => h('select', {name}, h('option', {value: ''}, "The queue's default"),
  options.map(option => h('option', option)));

export const put = queue => dialog({
  title: `Put a message on ${queue}`,
  content: [
    field('Text', h('textarea', {name: 'body', rows: 6, spellcheck: 'false'})),
    field('Properties, one name=value to a line', h('textarea', {name: 'properties', rows: 2, spellcheck: 'false'})),
    field('Correlation id', h('input', {name: 'correlationId', spellcheck: 'false'})),
    h('div.row', field('Persistent', choice('persistent', 'yes', 'no')), field('Priority', choice('priority', ...'0123456789'))),
  ],
  action: 'Put',
  async submit({body, properties, ...options}) {
    const lines = properties.split('\n').filter(line => line.trim()).map(line => ['property', line]);
    await call('put', [['queue', queue], ...Object.entries(options), ...lines], {body});
    toast('Put 1 message.');
  },
});
