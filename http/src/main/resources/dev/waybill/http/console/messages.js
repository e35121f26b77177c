// The list of a queue's messages, and what can be done to one.
import {discard, move, retry} from './actions.js';
import {call} from './api.js';
import {button, dialog, facts, h, pill, queueLink, toast} from './dom.js';
import {bytes, count, moment, seconds} from './format.js';
import {table} from './table.js';

const HEX_BYTES = 4096;

const reasonOf = ({reason, reasonName}) => `${reason} ${reasonName}`.trim();
const octets = base64 => [...atob(base64)].map(character => character.charCodeAt(0));
const hex = values => values.map(value => value.toString(16).padStart(2, '0')).join(' ');
const legible = values => values.map(value => value > 31 && value < 127 ? String.fromCharCode(value) : '.').join('');

function hexDump(base64) {
  const values = octets(base64).slice(0, HEX_BYTES);
  return Array.from({length: Math.ceil(values.length / 16)}, (_, line) => {
    const part = values.slice(16 * line, 16 * line + 16);
    return `${(16 * line).toString(16).padStart(4, '0')}  ${hex(part).padEnd(47)}  ${legible(part)}`;
  }).join('\n');
}

async function inspect(queue, key) {
  const {message, deadLetter: dead, length, cut, format, user, application} = await call('message', {queue, key});
  const properties = Object.entries(message.properties).map(([name, value]) => [name, JSON.stringify(value)]);
  const partial = cut || (message.text == null && length > HEX_BYTES);
  const diedAt = dead && `${dead.date} ${dead.time}`.replace(/^(....)(..)(..) (..)(..)(..)..$/, '$1-$2-$3 $4:$5:$6 UTC');
  await dialog({
    title: `A message on ${queue}`,
    wide: true,
    content: [
      dead && h('div.finding', facts([
        ['Dead because', reasonOf(dead)],
        ['Was going to', `${dead.queue} on ${dead.queueManager}`],
        ['Set aside', `${diedAt} by ${dead.application}`],
      ])),
      h('pre.body', {tabindex: 0}, (message.text ?? hexDump(message.base64)) || h('span.quiet', 'The body is empty.')),
      partial && h('p.quiet', `This is the start of its ${bytes(length)}. waybill get --browse gives it all.`),
      facts([
        ['MsgId', h('code', message.msgId)],
        ['Correlation id', message.correlationId && h('code', message.correlationId)],
        ['Put', `${moment(message.putTime)} by ${user} (${application})`],
        ['Body', `${bytes(length)}, ${format || 'no format'}`],
        ['Delivery', `${message.persistent ? 'Persistent' : 'Not persistent'}, priority ${message.priority}`],
        ['Expires in', message.expiresInMillis && seconds(message.expiresInMillis / 1000)],
        ['Backed out', message.backoutCount ? `${message.backoutCount} times` : ''],
        ['Reply to', message.replyToQ],
        ['Type', message.type],
      ]),
      properties.length > 0 && [h('h2', 'Properties'), facts(properties)],
    ],
  });
}

/** `changed` is called when one has been moved or discarded. `load` browses afresh. */
export function messageList(queue, {dead = false, changed}) {
  let starts = [0];
  let listed = 0;
  let selector = '';
  const problem = h('p.problem', {role: 'alert'});
  const act = (label, action, row, kind) => h(`button.${kind ?? ''}`, {
    onclick: () => action(queue, row.key).then(changed, error => toast(error.message)),
  }, label);
  const list = table({
    key: row => row.key,
    empty: dead ? 'No dead letters.' : 'No messages.',
    columns: [
      {title: 'Put', show: row => button(moment(row.message.putTime),
        () => inspect(queue, row.key).catch(error => toast(error.message)), 'link')},
      ...dead ? [
        {title: 'Reason', show: ({deadLetter}) => deadLetter ? pill(reasonOf(deadLetter), 'bad') : pill('no header')},
        {title: 'Was going to', show: ({deadLetter}) => deadLetter && queueLink(deadLetter.queue)},
      ] : [
        {title: 'From', show: row => row.application},
        {title: 'Priority', kind: 'number', show: row => row.message.priority},
      ],
      {title: 'Size', kind: 'number', show: row => bytes(row.length)},
      {title: 'Body', kind: 'clip', show: ({message}) => h('code', message.text ?? hex(octets(message.base64)))},
      {title: '', kind: 'number', show: row => [
        row.deadLetter && act('Retry', retry, row), act('Move', move, row), act('Discard', discard, row, 'danger')]},
    ],
  });
  const range = h('span.quiet');
  const back = button('Previous', () => load(starts.slice(0, -1)));
  const on = button('Next', () => load([...starts, starts.at(-1) + listed]));
  const input = h('input', {type: 'search', 'aria-label': 'Selector', placeholder: "Selector, such as region = 'EU'"});
  const onsubmit = event => {
    event.preventDefault();
    selector = input.value;
    load([0]);
  };

  async function load(pages = starts) {
    try {
      const skip = pages.at(-1);
      const {messages, more} = await call('browse', {queue, selector, skip});
      if (!messages.length && skip > 0) return load([0]);
      [starts, listed] = [pages, messages.length];
      list.update(messages);
      range.textContent = listed ? `${count(skip + 1)}–${count(skip + listed)}` : '';
      back.disabled = skip === 0;
      on.disabled = !more;
      back.hidden = on.hidden = skip === 0 && !more;
      problem.replaceChildren();
    } catch (error) {
      problem.textContent = error.message;
    }
  }

  back.hidden = on.hidden = true;
  const controls = h('form.row', {onsubmit}, input, h('button.grow', 'Browse'), range, back, on);
  return {element: h('section.card.stack', controls, problem, list.element), load};
}
