import { filterBox, more } from './controls.js';
import { h } from './dom.js';
import { incidentList, ruleTitle } from './findings.js';
import { count, millis, percent, plural, UNKNOWN } from './format.js';
import { badge, empty, section, table } from './parts.js';
import { href, route, serviceHref } from './route.js';
import { runTable } from './run-parts.js';

/** The longest pause of each window, by its root. The scale reaches 200 ms at least, so that calm does not look like trouble. */
function sparkline(service) {
  const points = service.recent?.longest;
  if (!points?.length) return UNKNOWN;
  const top = Math.max(200, ...points.map(([, ms]) => ms));
  const d = points.map(([place, ms]) => `M${place} 28v${(-1.5 - Math.sqrt(ms / top) * 26).toFixed(1)}`).join('');
  return h(`svg.spark.${service.severity ?? 'grey'}`, { viewBox: '0 0 1010 28', preserveAspectRatio: 'none', 'aria-hidden': 'true' }, h('path', { d }));
}

function stateBadge({ severity, rules, state }, unsure) {
  if (severity) return badge(severity, ruleTitle(rules[0]) + (rules.length > 1 ? ` +${rules.length - 1}` : ''));
  if (unsure) return badge('plain', 'unknown');
  return badge(state === 'healthy' ? 'ok' : 'plain', state);
}

const serviceTable = (services, unsure) => table([
  { title: 'Service', kind: 'text', cell: one => [h('a.name', { href: serviceHref(one.name) }, one.name), h('span.sub', one.runtimes.join(', '))] },
  { title: 'State', kind: 'text', cell: one => stateBadge(one, unsure) },
  { title: 'Live runs', kind: 'minor', cell: one => (one.runs ? [count(one.liveRuns), one.runs > one.liveRuns && h('span.note', ` of ${count(one.runs)}`)] : UNKNOWN) },
  { title: 'Pauses, last 15 min', kind: 'text.minor.trend', cell: sparkline },
  { title: 'Median', kind: 'minor', cell: one => millis(one.recent?.p50Ms) },
  { title: 'p99', kind: 'minor', cell: one => millis(one.recent?.p99Ms) },
  { title: 'Longest', cell: one => millis(one.recent?.maxMs) },
  { title: 'Most paused run', kind: 'minor', cell: one => percent(one.mostPausedShare) },
], services, one => one.name);

/** The answer to "is anything wrong?". Until all is read, it does not say no. */
export function verdict({ active, liveRuns, affectedRuns, loading, problem }, ...context) {
  const title = active.total ? plural(active.total, 'active incident')
    : problem ? 'State unknown' : loading ? 'Reading…' : liveRuns ? 'No active incidents' : 'No live runs';
  const tone = active.items[0]?.worst.severity ?? (liveRuns && !loading && !problem ? 'ok' : 'plain');
  const runs = affectedRuns ? `${count(affectedRuns)} of ${plural(liveRuns, 'run')} affected` : plural(liveRuns, 'live run');
  return { tone, title, detail: [runs, ...context].join(' · ') };
}

export function incidentSections({ active, past, nowMs }, q) {
  const all = text => h('a', { href: href({ view: 'incidents', q }) }, text);
  return [
    active.total > 0 && h('section', { 'data-key': 'active', 'aria-label': 'Active incidents' }, incidentList(active.items, { nowMs }),
      active.total > active.items.length && h('p.more', all(`All ${count(active.total)} active incidents`))),
    past.total > 0 && section('Earlier incidents', all(`All ${count(past.total)}`), incidentList(past.items, { nowMs })),
  ];
}

function welcome() {
  return empty('No runs yet', 'The job has published no results so far. To follow a GC log, run ',
    h('code', 'heapflux collect --bootstrap HOST:PORT --service NAME gc.log'), ' or, to try it out, ',
    h('code', 'heapflux engine --workload burst --bootstrap HOST:PORT'));
}

export function fleetView(data) {
  if (!data.serviceCount) return { title: 'Fleet', content: !data.loading && welcome() };
  const { tone, title, detail } = verdict(data, plural(data.serviceCount, 'service'));
  const [active, past] = incidentSections(data);
  return {
    title: 'Fleet',
    content: [
      h('header.page-head', h(`h1.verdict.${tone}`, title), h('p.meta', detail)),
      active,
      section('Services', filterBox('Find a service or instance'),
        data.services.total ? h('div.card', serviceTable(data.services.items, data.loading || data.problem)) : empty('Nothing matches', `No service or run has “${route().q}” in its name.`),
        more(data.services)),
      data.runs?.total > 0 && section('Matching runs', null, h('div.card', runTable(data.runs.items, { withService: true })), more(data.runs)),
      past,
    ],
  };
}
