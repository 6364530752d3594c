import { more, rangePicker, SPANS } from './controls.js';
import { countRatePanel } from './distributions.js';
import { h } from './dom.js';
import { alertList, incidentList } from './findings.js';
import { runName } from './format.js';
import { empty, section } from './parts.js';
import { route, serviceHref, zoom } from './route.js';
import { panelGrid, runFacts, runFigures, statusBadge, summaryPanels } from './run-parts.js';
import { marksOf, timePanels } from './time-panels.js';

/** The range shown never reaches beyond the run, unless the viewer chose it. */
function shownRange({ summary, timeline, latest }, last) {
  const end = Math.max(latest?.endMs ?? -Infinity, summary?.endMs ?? -Infinity);
  const start = Math.min(timeline.startMs[0] ?? end - 10e3, summary?.startMs ?? Infinity);
  return zoom() ?? (Number.isFinite(end) ? [SPANS[last] ? Math.max(start, end - SPANS[last]) : start, end] : null);
}

function charts(data) {
  const { summary, timeline, latest } = data;
  const { id, last = '1h', at } = route();
  const range = shownRange(data, last);
  const axis = { id, range, timed: true, marks: marksOf(data.incidents, data.alerts), at: at && Number(at) };
  const rolling = (latest ?? summary)?.rollingCountRates ?? [];
  const charted = timeline.startMs.length > 0;
  return section('Charts', range && rangePicker(['15m', '1h', '6h', '24h', 'all'], last, range),
    !charted && !data.loading && (range
      ? empty('No windows in this range', 'The run had no events then, or the topic’s retention has removed them.')
      : empty('This run has no times', 'Its log gives counts and pauses, and nothing to chart over time.')),
    panelGrid([
      ...(charted ? timePanels(timeline, axis, { filtered: summary?.coverage === 'filtered' }) : []),
      ...(summary ? summaryPanels(summary, rolling) : [countRatePanel(rolling, '10 s windows by their number of GCs')]),
    ]));
}

/** A summary is up to a minute old. Its longest pause must not be shorter than one on the chart under it. */
function wholeRun(summary, { pauseMax = [] }) {
  const charted = Math.max(0, ...pauseMax);
  const pauses = summary.pauses && charted > summary.pauses.maxMs * 1.001 ? { ...summary.pauses, maxMs: charted } : summary.pauses;
  return section('Whole run', summary.status === 'running' && h('span.note', 'updated every minute'), runFigures({ ...summary, pauses }));
}

export function runView(data) {
  const { summary, nowMs } = data;
  const run = summary ?? data.latest ?? data.alerts?.[0];
  if (!run) {
    return { title: 'Run', content: !data.loading && empty('No such run', 'Nothing is stored under this id. It may have just started, or retention has removed it.') };
  }
  const at = route().at ? Number(route().at) : null;
  const chosen = data.alerts.filter(alert => at != null && alert.timeMs === at);
  const alerts = { items: data.alerts.slice(0, Number(route().limit) || 10), total: data.alerts.length };
  const figures = [summary && wholeRun(summary, data.timeline), charts(data)];
  const incidents = data.incidents.slice(0, 4);
  return {
    title: `${runName(run)} · ${run.service}`,
    crumbs: [h('a', { href: serviceHref(run.service) }, run.service), runName(run)],
    content: [
      h('header.page-head', h('div.title', h('h1', h('span.parent', `${run.service} / `), runName(run)), summary && statusBadge(summary)), summary && runFacts(summary)),
      chosen.length > 0 ? h('section', { 'data-key': 'chosen' }, alertList(chosen))
        : incidents.length > 0 && h('section', { 'data-key': 'incidents' }, incidentList(incidents, { nowMs })),
      at == null ? figures : figures.toReversed(),
      alerts.total > 0 && section('Alerts in this range', null, alertList(alerts.items), more(alerts)),
    ],
  };
}
