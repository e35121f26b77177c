import {events, mqsc as run} from '../api.js';
import {button, h, heading} from '../dom.js';

const MOST_ENTRIES = 200;
const MOST_CHARACTERS = 200000;

// Kept while other pages are open, and never stored, since a command may hold a password.
const transcript = h('div.card.stack.transcript', {role: 'log', tabindex: 0, 'aria-label': 'Answers'});
const typed = [];

function clear() {
  transcript.replaceChildren(h('p.quiet', 'Try ', h('code', 'DISPLAY QLOCAL(*) CURDEPTH'),
    '. Enter runs a command, Shift+Enter starts another line, and the arrows recall earlier ones.'));
}

function show(command, text, failed) {
  const cut = text.length > MOST_CHARACTERS ? '\n… The rest is left out; narrow the command, or use waybill mqsc.' : '';
  transcript.append(h('pre', h('b', `> ${command}\n`), h(failed ? 'span.bad' : 'span', text.slice(0, MOST_CHARACTERS), cut)));
  while (transcript.children.length > MOST_ENTRIES) transcript.firstChild.remove();
  transcript.scrollTop = transcript.scrollHeight;
}

clear();
events.addEventListener('signed-out', () => {
  clear();
  typed.length = 0;
});

export default function mqsc() {
  let recalled = typed.length;
  const input = h('textarea', {rows: 3, autofocus: true, spellcheck: 'false', 'aria-label': 'Command', onkeydown});

  async function submit() {
    const script = input.value;
    if (!script.trim()) return;
    recalled = typed.push(script);
    input.value = '';
    try {
      for (const {command, text, result} of await run(script)) show(command, text, result.status !== 'PROCESSED');
    } catch (error) {
      show('', error.message, true);
    }
  }

  function onkeydown(event) {
    const step = {ArrowUp: -1, ArrowDown: 1}[event.key];
    const beyond = step < 0 ? input.value.slice(0, input.selectionStart) : input.value.slice(input.selectionEnd);
    if (event.key === 'Enter' && !event.shiftKey && !/[+-]\s*$/.test(input.value)) {
      event.preventDefault();
      submit();
    } else if (step && !beyond.includes('\n') && input.value === (typed[recalled] ?? '')) {
      event.preventDefault();
      recalled = Math.max(0, Math.min(typed.length, recalled + step));
      input.value = typed[recalled] ?? '';
    }
  }

  return {content: [heading('MQSC', button('Clear', clear), button('Run', submit, 'primary')), transcript, input]};
}
