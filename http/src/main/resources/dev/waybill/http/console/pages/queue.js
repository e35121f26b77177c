import {move, purge, put} from '../actions.js';
import {displayIfAllowed, quoted} from '../api.js';
import {chart} from '../chart.js';
import {button, fill, h, heading, tile} from '../dom.js';
import {count, rate, seconds} from '../format.js';
import {messageList} from '../messages.js';
import {FLOWS, Rates} from '../rates.js';

export default function queue(parameters, changed) {
  const name = parameters.get('name') ?? '';
  const rates = new Rates();
  const tiles = h('div.tiles');
  const flow = chart('Messages each second', ['In', 'Out'], {id: name});
  const depth = chart('Depth', ['Messages'], {id: name});
  const messages = messageList(name, {changed});
  const act = (label, action, kind) => button(label, () => action(name).then(changed), kind);

  async function refresh(wanted) {
    if (wanted) messages.load();
    const [status] = rates.add(await displayIfAllowed(`DISPLAY QSTATUS(${quoted(name)}) ALL`) ?? [], 'QUEUE', FLOWS);
    if (!status) return;
    fill(tiles,
      tile('Depth', count(status.CURDEPTH)),
      tile('Oldest message', seconds(status.CURDEPTH ? status.MSGAGE : null)),
      tile('In each second', rate(status.in)),
      tile('Out each second', rate(status.out)),
      tile('Readers', count(status.IPPROCS)),
      tile('Writers', count(status.OPPROCS)));
    flow.add(status.in, status.out);
    depth.add(status.CURDEPTH);
  }

  return {
    refresh,
    content: [heading(name, act('Put', put, 'primary'), act('Move all', move), act('Purge', purge, 'danger')),
      tiles, h('div.columns', flow.element, depth.element), messages.element],
  };
}
