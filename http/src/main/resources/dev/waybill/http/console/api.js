// The CSRF token is kept for this origin alone, which unlike a cookie includes the port.
const TOKEN = 'waybill-csrf';

export const events = new EventTarget();

/** Rejects with the queue manager's own words, and its reason code if there is one. */
export async function call(name, parameters = {}, {body, headers} = {}) {
  const response = await fetch(`api/${name}?${new URLSearchParams(parameters)}`, {
    method: 'POST', body, headers: {'X-Waybill-CSRF': localStorage.getItem(TOKEN) ?? 'none', ...headers},
  }).catch(() => {
    throw new Error('The queue manager cannot be reached.');
  });
  const answer = JSON.parse(await response.text(), name === 'message' ? keepLongs : undefined);
  if (answer.csrf) localStorage.setItem(TOKEN, answer.csrf);
  if (response.ok) return answer;
  if (response.status === 401 && !headers) events.dispatchEvent(new Event('signed-out'));
  throw Object.assign(new Error(answer.error), {reason: answer.reason});
}

// A long property may have more digits than a double holds.
const keepLongs = (key, value, context) =>
  typeof value === 'number' && !Number.isSafeInteger(value) && context ? JSON.rawJSON(context.source) : value;

export function signIn(user, password) {
  const pair = String.fromCharCode(...new TextEncoder().encode(`${user}:${password}`));
  return call('sign-in', {}, {headers: {Authorization: `Basic ${btoa(pair)}`}});
}

export const redeem = ticket => call('redeem', {}, {headers: {'X-Waybill-CSRF': ticket}});
export const mqsc = async script => (await call('mqsc', {}, {body: script})).results;
export const quoted = name => `'${name.replaceAll("'", "''")}'`;

/** The rows of one command, of which there are none if it found nothing. */
export async function display(command, nothingFound = [2085, 2345]) {
  const [{result, text}] = await mqsc(command);
  if (result.status === 'PROCESSED' || nothingFound.includes(result.reason)) return result.objects ?? [];
  throw Object.assign(new Error(text.split('\n').pop()), {reason: result.reason});
}

const refused = new Set();
events.addEventListener('signed-out', () => refused.clear());

/** For a page that can do without it: null if the user lacks the authority. Asking again would fill the audit log. */
export async function displayIfAllowed(command) {
  try {
    return refused.has(command) ? null : await display(command);
  } catch (error) {
    if (error.reason !== 2035) throw error;
    refused.add(command);
    return null;
  }
}
