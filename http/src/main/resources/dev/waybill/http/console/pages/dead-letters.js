import {move, purge, retry} from '../actions.js';
import {displayIfAllowed, quoted} from '../api.js';
import {button, fill, h, heading, queueLink} from '../dom.js';
import {plural} from '../format.js';
import {messageList} from '../messages.js';

export default function deadLetters(parameters, changed) {
  const summary = h('p.quiet');
  const holder = h('div');
  let name;
  let messages;
  let depth;
  const act = (label, action, kind) => button(label, () => name && action(name).then(changed), kind);

  async function refresh(wanted) {
    name ??= (await displayIfAllowed('DISPLAY QMGR DEADQ'))?.[0].DEADQ ?? 'SYSTEM.DEAD.LETTER.QUEUE';
    if (!name) return fill(summary, 'The queue manager has no DEADQ.');
    messages ??= messageList(name, {dead: true, changed});
    if (!holder.firstChild) holder.append(messages.element);
    const [status] = await displayIfAllowed(`DISPLAY QSTATUS(${quoted(name)}) CURDEPTH`) ?? [];
    if (wanted || status?.CURDEPTH !== depth) messages.load();
    depth = status?.CURDEPTH;
    fill(summary, status ? `${plural(depth, 'message')} on ` : 'On ', queueLink(name),
      '. A retry sends one where it was going, without its header.');
  }

  return {
    refresh,
    content: [heading('Dead letters', act('Retry all', retry), act('Move all', move), act('Purge', purge, 'danger')), summary, holder],
  };
}
