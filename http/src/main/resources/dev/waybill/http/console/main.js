// Signs in, draws the frame, and keeps the open page fresh.
import {call, events, redeem, signIn} from './api.js';
import {button, field, h, toasts} from './dom.js';
import application from './pages/application.js';
import applications from './pages/applications.js';
import channels from './pages/channels.js';
import deadLetters from './pages/dead-letters.js';
import group from './pages/group.js';
import log from './pages/log.js';
import mqsc from './pages/mqsc.js';
import overview from './pages/overview.js';
import queue from './pages/queue.js';
import queues from './pages/queues.js';

// A page is given its parameters and a way to ask for a refresh. It returns its content, and what refreshes that.
const PAGES = {overview, queues, queue, 'dead-letters': deadLetters, applications, application, group, channels, log, mqsc};
const MENU = Object.entries({
  overview: 'Overview', queues: 'Queues', 'dead-letters': 'Dead letters', applications: 'Applications',
  group: 'Group', channels: 'Channels', log: 'Log', mqsc: 'MQSC',
});
const FIRST_MILLIS = 1000;
const REFRESH_MILLIS = 2000;
const LONGEST_MILLIS = 30000;
// A refresh that is slow is made rarer, so that watching takes little of the queue manager's time.
const REST_FOR_WORK = 20;

let session = null;
let stopPage = () => {};
const main = h('main.stack', {tabindex: -1});
const links = MENU.map(([name, title], i) => h('a', {href: `#/${name}`}, title, h('kbd', {'aria-hidden': 'true'}, i + 1)));
const brand = (title, below) =>
  h('div.brand', h('img', {src: 'icon.svg', alt: '', width: 32, height: 32}), h('div', h('b', title), h('span.quiet', below)));

function applyTheme() {
  const preferred = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  document.documentElement.dataset.theme = localStorage.getItem('waybill-theme') ?? preferred;
}

function switchTheme() {
  localStorage.setItem('waybill-theme', document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark');
  applyTheme();
  // A chart's colours are painted in.
  if (main.querySelector('.plot')) showPage();
}

function askToSignIn(why = '') {
  session = null;
  stopPage();
  const problem = h('p.problem', {role: 'alert'}, why || null);
  const user = h('input', {name: 'user', autocomplete: 'username', required: true});
  const password = h('input', {name: 'password', type: 'password', autocomplete: 'current-password', required: true});
  const onsubmit = event => {
    event.preventDefault();
    signIn(user.value, password.value).then(enter, error => problem.textContent = error.message);
  };
  document.body.replaceChildren(h('form.card.stack.sign-in', {onsubmit},
    brand('Waybill', 'Sign in to the console'), field('User', user), field('Password', password), problem,
    h('button.primary', 'Sign in'),
    h('p.quiet', "On the queue manager's machine, ", h('code', 'waybill console'), ' opens this page signed in.')));
  user.focus();
}

function enter(signedIn) {
  session = signedIn;
  // A reload leaves the next user nothing of this one's.
  const signOut = () => call('sign-out').finally(() => location.reload());
  document.body.replaceChildren(h('div.frame',
    h('aside', h('div', brand(session.queueManager, 'Waybill'), h('nav', links),
      h('p.quiet', `Signed in as ${session.user}`),
      h('div.row', button('Theme', switchTheme), button('Sign out', signOut)))),
    main), toasts);
  showPage();
}

function showPage() {
  stopPage();
  document.querySelectorAll('dialog').forEach(open => open.close());
  const [, asked, query] = location.hash.match(/^#\/([a-z-]+)\??(.*)/) ?? [];
  const name = Object.hasOwn(PAGES, asked) ? asked : 'overview';
  links.forEach((link, i) => link.ariaCurrent = MENU[i][0].startsWith(name) ? 'page' : null);
  const problem = h('p.problem', {role: 'alert'});
  let timer;
  let stopped = false;
  const page = PAGES[name](new URLSearchParams(query), () => refresh(true));

  async function refresh(wanted = false, pause = REFRESH_MILLIS) {
    const began = performance.now();
    try {
      if (wanted || !document.hidden) await page.refresh?.(wanted);
      problem.replaceChildren();
    } catch (error) {
      problem.textContent = error.message;
      // Asking again would only fill the audit log.
      if (error.reason === 2035) return;
    }
    clearTimeout(timer);
    const rest = Math.min(LONGEST_MILLIS, wanted ? 0 : REST_FOR_WORK * (performance.now() - began));
    if (!stopped) timer = setTimeout(refresh, Math.max(pause, rest));
  }

  stopPage = () => {
    stopped = true;
    clearTimeout(timer);
  };
  const [title, ...content] = page.content;
  main.replaceChildren(title, problem, ...content);
  document.title = `${main.querySelector('h1').textContent} · ${session.queueManager}`;
  (main.querySelector('[autofocus]') ?? main).focus({preventScroll: true});
  scrollTo(0, 0);
  refresh(true, FIRST_MILLIS);
}

function shortcut(event) {
  if (!session || event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog')) return;
  if (event.target.matches('input, textarea, select')) {
    if (event.key === 'Escape') main.focus();
    return;
  }
  const action = /^[1-8]$/.test(event.key) ? () => links[event.key - 1].click()
    : {'/': () => main.querySelector('input[type=search], textarea')?.focus(), t: switchTheme}[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function start() {
  const [, ticket] = location.hash.match(/^#ticket=(\w+)/) ?? [];
  if (!ticket) return session ? showPage() : call('session', {}, {headers: {}}).then(enter, () => askToSignIn());
  history.replaceState(null, '', '#/overview');
  redeem(ticket).then(enter, error => askToSignIn(error.message));
}

applyTheme();
events.addEventListener('signed-out', () => session && askToSignIn('Your session has ended.'));
addEventListener('hashchange', start);
addEventListener('keydown', shortcut);
start();
