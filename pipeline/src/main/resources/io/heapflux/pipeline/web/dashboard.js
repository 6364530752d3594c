// Asks for the data of the view in the URL, again and again while the page is visible.

import { SPANS, startControls } from './controls.js';
import { h, patch } from './dom.js';
import { fleetView } from './fleet-view.js';
import { clock } from './format.js';
import { incidentsView } from './incidents-view.js';
import { empty } from './parts.js';
import { route } from './route.js';
import { runView } from './run-view.js';
import { serviceView } from './service-view.js';
import { startTheme } from './theme.js';

const POLL_MS = 2000;
const VIEWS = new Map([['fleet', fleetView], ['service', serviceView], ['run', runView], ['incidents', incidentsView]]);
const UNREAD = {
  runs: 'Runs that last reported long ago are not listed. Links to them still work.',
  alerts: 'Only the newest alerts were read. Choose dates under Incidents to reach older ones.',
  other: 'Not all of this range was read. Choose a shorter one to see its start.',
};
const [main, crumbs, status, banner] = ['main', 'crumbs', 'status', 'banner'].map(id => document.getElementById(id));

let request;
let timer;
let shownPage;
let shownMoment;
/** The URL for which all was read, and when. */
let complete = {};

function showState(tone, label, message) {
  patch(status, [h(`span.pulse.${tone}`, label)]);
  patch(banner, [message && h(`p.banner.${tone}`, message)]);
  main.classList.toggle('stale', tone === 'critical');
}

function showOutage(label, cause) {
  const figures = complete.atMs ? ` The figures are those of ${clock(complete.atMs)} UTC.` : '';
  showState('critical', label, `${cause}${figures} Trying again.`);
}

function render(view, data) {
  const page = VIEWS.get(view)(data);
  document.title = `${page.title} · heapflux`;
  patch(crumbs, (page.crumbs ?? []).map(crumb => h('span', crumb)));
  patch(main, [page.content || h('div.skeleton', { 'aria-label': 'Loading' }), data.cutShort.map(topic => h('p.note', UNREAD[topic] ?? UNREAD.other))]);
}

function show(view, data) {
  // A range that has moved on is read anew. Until that is done, the last complete figures stay.
  if (!data.loading || complete.hash !== location.hash) render(view, data);
  if (data.problem) return showOutage('No Kafka', `This worker cannot read from Kafka (${data.problem}), so what is shown may be out of date.`);
  if (!data.loading) complete = { hash: location.hash, atMs: data.nowMs };
  showState(data.loading ? 'notice' : 'ok', data.loading ? 'Reading' : 'Live');
}

async function refresh() {
  clearTimeout(timer);
  request?.abort();
  const own = (request = new AbortController());
  const { view, last = view === 'run' ? '1h' : '', ...parameters } = route();
  if (!VIEWS.has(view)) return patch(main, [empty('No such page', h('a', { href: '#/fleet' }, 'Go to the fleet'))]);
  let response;
  let data;
  try {
    const query = new URLSearchParams({ ...parameters, last: SPANS[last] ?? 0 });
    response = await fetch(new URL(`api/${view}?${query}`, location.origin + location.pathname), { signal: AbortSignal.any([own.signal, AbortSignal.timeout(20e3)]) });
    data = await response.json();
  } catch {
    if (own.signal.aborted) return;
    showOutage('Disconnected', response ? `The worker answered with status ${response.status}.` : 'The worker does not answer.');
  }
  if (!document.hidden) timer = setTimeout(refresh, data?.loading && !data.problem ? 100 : POLL_MS);
  if (response?.status === 400 && data) patch(main, [empty('This link is not valid', `${data.error}.`)]);
  else if (data?.error) showOutage('Waiting', `No figures yet: ${data.error}.`);
  else if (data) show(view, data);
}

function navigate() {
  const { view, id, name, at } = route();
  const page = JSON.stringify([view, id, name]);
  if (page !== shownPage) {
    main.replaceChildren(h('div.skeleton', { 'aria-label': 'Loading' }));
    crumbs.replaceChildren();
    if (shownPage) main.focus({ preventScroll: true });
  }
  if (page !== shownPage || (at && at !== shownMoment)) scrollTo(0, 0);
  [shownPage, shownMoment] = [page, at];
  for (const link of document.querySelectorAll('.tabs a')) {
    link.ariaCurrent = (link.hash === '#/incidents') === (view === 'incidents') ? 'page' : null;
  }
  refresh();
}

startTheme();
startControls();
addEventListener('hashchange', navigate);
document.addEventListener('visibilitychange', () => document.hidden || refresh());
navigate();
