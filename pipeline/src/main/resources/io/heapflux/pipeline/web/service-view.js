import { filterBox, more, rangePicker, sortHeading, SPANS } from './controls.js';
import { countRatePanel } from './distributions.js';
import { h } from './dom.js';
import { incidentSections, verdict } from './fleet-view.js';
import { count, isDate, millis } from './format.js';
import { badge, empty, section, tiles } from './parts.js';
import { route, zoom } from './route.js';
import { panelGrid, runTable } from './run-parts.js';
import { marksOf, timePanels } from './time-panels.js';

function charts(data, name) {
  const { timeline, countRate } = data.history;
  const last = route().last ?? '15m';
  const range = zoom() ?? [Math.max(timeline.startMs[0] ?? -Infinity, data.latestMs - (SPANS[last] || SPANS['15m'])), data.latestMs];
  const incidents = isDate(data.latestMs) ? [...data.active.items, ...data.past.items] : [];
  const axis = { id: name, range, timed: true, marks: marksOf(incidents, incidents.map(one => one.worst)) };
  return section('All live runs together', rangePicker(['15m', '1h', '6h', '24h'], last, range), timeline.startMs.length
    ? panelGrid([...timePanels(timeline, axis, { ofService: true }), countRatePanel([countRate], 'each run’s 10 s windows by their number of GCs')])
    : !data.loading && empty('No live windows in this range', 'Imported runs are not merged into their service. Each has its own charts.'));
}

export function serviceView(data) {
  const { name = '' } = route();
  const { tone, title, detail } = verdict(data);
  const [active, past] = incidentSections(data, name);
  const { recent } = data;
  return {
    title: name,
    crumbs: [name],
    content: [
      h('header.page-head', h('div.title', h('h1', name), badge(tone, title)), h('p.meta', detail)),
      active,
      recent && tiles([
        ['Longest pause', millis(recent.maxMs), 'last 15 min'], ['p99 pause', millis(recent.p99Ms), 'last 15 min'],
        ['Median pause', millis(recent.p50Ms), 'last 15 min'], ['Live runs', count(data.liveRuns), `of ${count(data.runCount)} known`],
      ]),
      charts(data, name),
      section('Runs', filterBox('Find an instance'), data.runs.total
        ? h('div.card', runTable(data.runs.items, { heading: sortHeading }))
        : empty('No runs to list', route().q ? 'None matches the filter.' : 'A run is listed after its first minute.'), more(data.runs)),
      past,
    ],
  };
}
