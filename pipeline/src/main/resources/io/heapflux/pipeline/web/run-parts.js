// A run as the dashboard and the report both show it.

import { breakdownPanel, countRatePanel, occupancyPanel, utilisationPanel } from './distributions.js';
import { h } from './dom.js';
import { atLeast, bytes, count, fullName, millis, moment, percent, period, perSecond, plural, runName } from './format.js';
import { badge, meter, table, tiles } from './parts.js';
import { runHref } from './route.js';

export const statusBadge = ({ imported, gone, silent, status }) => {
  const absence = imported ? 'imported' : gone ? 'gone' : silent && 'silent';
  return absence ? badge('plain', absence) : badge(status === 'running' ? 'ok' : 'plain', status);
};

export function runFacts(run) {
  const labels = Object.entries(run.labels).map(([name, value]) => `${name}=${value}`);
  const runtime = [run.runtime, run.runtimeVersion].filter(Boolean).join(' ');
  return h('p.meta', [runtime, run.collector, ...labels].filter(Boolean).map(text => h('span.chip', text)), h('span', period(run.startMs, run.endMs)));
}

export function runFigures(run) {
  const filtered = run.coverage === 'filtered';
  const least = text => atLeast(filtered, text);
  const survival = run.survival.ofUsed;
  const caveats = [
    filtered && 'This source logs only some collections, so counts and sums are lower bounds.',
    run.lostEvents > 0 && `${plural(run.lostEvents, 'event')} never arrived, and the figures lack them.`,
  ].filter(Boolean);
  return [
    tiles([
      ['Longest pause', millis(run.pauses?.maxMs), run.longGcs != null && least(plural(run.longGcs, 'long GC'))],
      ['p99 pause', millis(run.pauses?.p99Ms), run.pauses?.count > 0 && `median ${millis(run.pauses?.p50Ms)}`],
      ['Time paused', least(percent(run.pausedShare)), run.pauses && `${least(millis(run.pauses.totalMs))} in all`],
      ['Stalls', least(count(run.stalls?.count)), run.stalls?.count > 0 && `longest ${millis(run.stalls.maxMs)}`],
      ['Collections', least(count(run.collections)), `${least(count(run.blockingCollections))} blocking, ${least(count(run.fullCollections))} full`],
      ['Allocation', perSecond(run.allocationBytesPerSecond), run.promotedBytes != null && `${least(bytes(run.promotedBytes))} promoted`],
      ['Survival', percent(survival?.survival), survival && `${percent(survival.promoted)} promoted${run.survival.estimated ? ', estimated' : ''}`],
      ['Heap after GC', bytes(run.heapUsedBytes), run.heapCommittedBytes != null && `${bytes(run.heapCommittedBytes)} committed`],
    ]),
    caveats.length > 0 && h('p.caveat', caveats.join(' ')),
  ];
}

/** Lays out panels, and names those that have no figures in one line instead of drawing empty frames. */
export function panelGrid(panels) {
  const missing = panels.filter(one => one?.missing).map(one => one.missing.toLowerCase());
  return [
    h('div.grid', panels.filter(one => one instanceof Node)),
    missing.length > 0 && h('p.note.missing', `No figures here for: ${missing.join(', ')}.`),
  ];
}

export function summaryPanels(run, rollingRates) {
  const filtered = run.coverage === 'filtered';
  return [
    countRatePanel([...rollingRates, run.countRate], '10 s windows by their number of GCs'),
    utilisationPanel(run),
    occupancyPanel(run),
    breakdownPanel('By kind', run.byKind, filtered),
    breakdownPanel('By cause', run.byCause, filtered),
  ];
}

/** `heading` may turn the title of a sortable column into a link. */
export function runTable(runs, { withService, heading = title => ({ title }), charted = () => true } = {}) {
  const figure = (title, field, format, kind) => ({ ...heading(title, field), kind, cell: run => format(run[field], run) });
  const counted = (value, run) => atLeast(run.filtered, count(value));
  const name = run => (withService ? fullName(run) : runName(run));
  return table([
    { title: 'Run', kind: 'text', cell: run => [charted(run.run) ? h('a.name', { href: runHref(run.run) }, name(run)) : name(run), h('span.sub', run.collector ?? run.runtime)] },
    { title: 'State', kind: 'text', cell: run => (run.severity ? badge(run.severity) : statusBadge(run)) },
    figure('GCs', 'collections', counted, 'minor'),
    figure('Blocking', 'blocking', counted, 'minor'),
    figure('p99', 'p99Ms', millis, 'minor'),
    figure('Longest', 'maxMs', millis),
    figure('Paused', 'pausedShare', (share, run) => atLeast(run.filtered, percent(share))),
    figure('Allocation', 'allocationRate', perSecond, 'minor'),
    figure('Heap after GC', 'heapUsed', (used, run) => (used != null && run.heapCommitted ? [bytes(used), meter(used / run.heapCommitted, 'teal')] : bytes(used)), 'minor'),
    figure('Last event', 'endMs', moment, 'minor'),
  ], runs, run => run.run);
}
