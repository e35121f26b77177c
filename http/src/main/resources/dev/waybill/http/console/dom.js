// Every element is made here, and every string becomes a text node, so no name or message can become markup.

/** As in h('a.pill.good', {href}, 'text'). A child that is null or false is left out. */
export function h(tag, ...children) {
  const [name, ...classes] = tag.split('.');
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) {
    for (const [key, value] of Object.entries(children.shift())) {
      if (key.startsWith('on')) element.addEventListener(key.slice(2), value);
      else if (value != null && value !== false) element.setAttribute(key, value);
    }
  }
  element.append(...present(children));
  return element;
}

/** Replaces an element's children only if they differ, so that a refresh disturbs neither focus nor selection. */
export function fill(element, ...children) {
  const fresh = h('div', ...present(children)).childNodes;
  const old = element.childNodes;
  if (fresh.length !== old.length) element.replaceChildren(...fresh);
  else [...fresh].forEach((node, i) => node.isEqualNode(old[i]) || old[i].replaceWith(node));
}

const present = children => children.flat(Infinity).filter(child => child != null && child !== false);

export const route = (page, parameters) => `#/${page}?${new URLSearchParams(parameters)}`;
export const queueLink = name => h('a', {href: route('queue', {name})}, name);
export const applicationLink = name => h('a', {href: route('application', {name})}, name || '(no name)');
export const heading = (title, ...controls) => h('div.row', h('h1', title), controls);
export const card = (title, ...content) => h('section.card.stack', title && h('h2', title), content);
export const pill = (text, tone = 'quiet') => h(`span.pill.${tone}`, text);
export const field = (label, control) => h('label.field', label, control);
export const button = (label, onclick, kind = '') => h(`button.${kind}`, {type: 'button', onclick}, label);
export const facts = pairs => h('dl', pairs.filter(([, value]) => value != null && value !== '')
  .map(([name, value]) => [h('dt', name), h('dd', value)]));

export function tile(label, value, {tone = '', href} = {}) {
  return h(href ? 'a.card' : 'div.card', {href}, h('span', label), h(`b.${tone}`, value));
}

export function share(fraction) {
  const bar = h('i');
  bar.style.width = `${Math.round(100 * fraction)}%`;
  return h('span.share', h('span', bar), `${Math.round(100 * fraction)}%`);
}

export const toasts = h('div.toast', {role: 'status'});
let toastTimer;

export function toast(text) {
  toasts.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toasts.replaceChildren(), 6000);
}

/** Resolves when it has closed. `submit` is given the form's values; if it throws, the error is shown and the dialog stays. */
export function dialog({title, content, action, submit, kind = 'primary', wide = false}) {
  const problem = h('p.problem', {role: 'alert'});
  const go = action && h(`button.${kind}`, action);
  const onsubmit = async event => {
    event.preventDefault();
    go.disabled = true;
    problem.replaceChildren();
    try {
      await submit(Object.fromEntries(new FormData(event.target)), () => box.open);
      box.close();
    } catch (error) {
      problem.textContent = error.message;
    }
    go.disabled = false;
  };
  const box = h(`dialog.card.${wide ? 'wide' : ''}`, {'aria-label': title},
    h('form.stack', {onsubmit}, h('h2', title), content, problem,
      h('div.row', h('span.grow'), button(action ? 'Cancel' : 'Close', () => box.close()), go)));
  document.body.append(box);
  box.showModal();
  return new Promise(resolve => box.addEventListener('close', () => resolve(box.remove())));
}
