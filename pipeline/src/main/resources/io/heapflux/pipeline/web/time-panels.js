// The charts over time, of a run or a service.

import { chart } from './chart.js';
import { bytes, count, millis, percent, perSecond } from './format.js';
import { panel } from './parts.js';

const hasValues = series => series.values?.some(value => value != null);

function chartPanel(title, note, spec) {
  const series = spec.series.filter(hasValues);
  return series.length ? panel(title, note, chart({ ...spec, series, label: `${title}: ${note}` })) : { missing: title };
}

function singlePauses({ pauses, stalls }, axis) {
  const rows = [...pauses.rows, ...stalls.rows.map(([at, ms]) => [at, ms, 3])].sort((a, b) => a[0] - b[0]);
  const kinds = [['young', 'blue'], ['other', 'violet'], ['full', 'red'], ['stall', 'amber']];
  return chartPanel('Single pauses', pauses.stride > 1 ? `the longest of every ${count(pauses.stride)}` : 'each dot is one', {
    axis, format: millis, x: rows.map(row => row[0]),
    series: kinds.map(([label, tone], kind) => ({ label, tone, mark: 'dots', values: rows.map(row => (row[2] === kind ? row[1] : null)) })),
  });
}

function singleHeaps({ rows, stride }, axis) {
  const column = index => rows.map(row => row[index]);
  return chartPanel('Heap', stride > 1 ? `the fullest of every ${count(stride)} collections` : 'at each collection', {
    axis, format: bytes, x: column(0), series: heapSeries(column(3), column(2), column(1)),
  });
}

const heapSeries = (committed, before, after) => [
  { label: 'committed', tone: 'grey', mark: 'dashed', values: committed },
  { label: 'before GC', tone: 'blue', values: before },
  { label: 'after GC', tone: 'teal', mark: 'area', values: after },
];

/** A run of a few windows says more collection by collection. */
const FEW_WINDOWS = 30;

/** Returns panels, and `{missing: title}` for each that has no figures. `samples` are single events, if there are any. */
export function timePanels(timeline, axis, { samples, filtered, ofService } = {}) {
  const t = timeline;
  const step = t.stepMs > 10e3 ? `highest 10 s in each ${millis(t.stepMs)}` : 'per 10 s';
  // One or two windows make no chart, and the single events say more.
  const tooShort = samples?.timed && t.startMs.length < 4;
  const windows = (title, note, format, ...series) => !tooShort && chartPanel(title, note, {
    axis, format, series, stepMs: t.stepMs, x: t.startMs.map(start => start + t.stepMs / 2),
  });
  const bySample = samples && (samples.heap.stride === 1 || t.startMs.length < FEW_WINDOWS);
  const ofRun = make => !ofService && make();
  const percentiles = windows('Pauses', `per ${millis(t.stepMs)}`, millis,
    { label: 'median', tone: 'blue', values: t.pauseP50 },
    { label: 'p99', tone: 'violet', values: t.pauseP99 },
    { label: 'longest', tone: 'violet', mark: 'dots', values: t.pauseMax },
    { label: 'longest stall', tone: 'amber', mark: 'dots', values: t.stallMax });
  return [
    samples ? singlePauses(samples, axis) : percentiles,
    ofRun(() => bySample ? singleHeaps(samples.heap, axis)
      : windows('Heap', `most before and least after, per ${millis(t.stepMs)}`, bytes, ...heapSeries(t.heapCommitted, t.heapPeak, t.heapFloor))),
    samples && percentiles,
    windows('Collections', step + (filtered ? ', at least' : t.incomplete ? '; some events were lost' : ''), count,
      { label: 'all', tone: 'pale', mark: 'bars', values: t.collections },
      { label: 'blocking', tone: 'blue', mark: 'bars', values: t.blocking },
      { label: 'full', tone: 'red', mark: 'bars', values: t.full }),
    ofRun(() => windows('Time paused', step, percent, { label: 'share of time', tone: 'violet', mark: 'bars', values: t.pausedShare })),
    ofRun(() => windows('Allocation rate', step, perSecond, { label: 'allocated', tone: 'teal', mark: 'area', values: t.allocationRate })),
    windows('Survival and promotion', `of young bytes in use, ${step}`, percent,
      { label: 'survived', tone: 'blue', values: t.survival },
      { label: 'promoted', tone: 'amber', mark: 'area', values: t.promoted }),
    t.allocatorTotal && windows('Allocator', 'pages held, and slots in use', bytes,
      { label: 'held', tone: 'grey', values: t.allocatorTotal },
      { label: 'in use', tone: 'teal', mark: 'area', values: t.allocatorUsed }),
  ].filter(Boolean);
}

/** Where alerts and lasting conditions stand on a chart. */
export function marksOf(incidents, alerts) {
  return [
    ...incidents.filter(({ worst }) => worst.status === 'open' && worst.timeMs != null).map(({ worst, unresolved, lastMs }) => ({
      severity: worst.severity, since: worst.sinceMs ?? worst.timeMs, until: unresolved ? Number.MAX_SAFE_INTEGER : lastMs,
    })),
    ...alerts.filter(alert => alert.status !== 'resolved').map(alert => ({ severity: alert.severity, at: alert.timeMs ?? alert.sequence })),
  ];
}
