// Incidents and alerts: a line that says what, where and since when, and under it the evidence.

import { h } from './dom.js';
import { age, atLeast, bytes, clock, count, figure, fullName, isDate, millis, moment, period, plural, UNKNOWN } from './format.js';
import { badge, table } from './parts.js';
import { momentHref, runHref, spanHref } from './route.js';

const TITLES = new Map(Object.entries({
  'long-gc': 'Long GC', 'gc-overhead': 'GC overhead', 'gc-storm': 'GC storm', leak: 'Memory leak', 'explicit-gc': 'Explicit GC',
  'cpu-starved': 'CPU starvation', silent: 'Gone silent',
}));

export const ruleTitle = rule => TITLES.get(rule) ?? rule.charAt(0).toUpperCase() + rule.slice(1).replaceAll('-', ' ');

function facts(alert) {
  const { heap, origin, cpu } = alert;
  return [
    ...alert.figures.map(one => [one.name, figure(one)]),
    ...(alert.figures.length ? [] : [['duration', alert.durationMs && millis(alert.durationMs)], ['threshold', alert.thresholdMs && millis(alert.thresholdMs)]]),
    ['cause', alert.cause],
    ['thread', alert.thread],
    ['heap', heap?.usedAfterBytes != null && `${bytes(heap.usedBeforeBytes)} → ${bytes(heap.usedAfterBytes)}`],
    ['CPU time', cpu && millis((cpu.userNs + cpu.systemNs) / 1e6)],
    ['failures', alert.failures.join(', ')],
    ...alert.phases.toSorted((a, b) => b.durationNs - a.durationNs).slice(0, 2).map(phase => [`phase ${phase.name}`, millis(phase.durationNs / 1e6)]),
    ['instance', alert.instance],
    ['time', alert.timeMs != null && period(alert.timeMs, alert.timeMs)],
    ['source', origin && h('code', origin.file, origin.line != null && `:${origin.line}`)],
  ].filter(([, text]) => text);
}

const precedingGcs = gcs => table([
  { title: 'Preceding GCs', kind: 'text', cell: gc => (gc.timeMs == null ? UNKNOWN : clock(gc.timeMs, 1)) },
  { title: 'Kind', kind: 'text', cell: gc => gc.kind },
  { title: 'Cause', kind: 'text.minor', cell: gc => gc.cause ?? UNKNOWN },
  { title: 'Pause', cell: gc => millis(gc.pauseMs) },
  { title: 'Before', kind: 'minor', cell: gc => bytes(gc.usedBeforeBytes) },
  { title: 'After', cell: gc => bytes(gc.usedAfterBytes) },
], gcs);

function evidence(alert, links, charted) {
  return h('div.evidence',
    alert.advice && h('p.advice', h('strong', 'What to try '), alert.advice),
    h('div.columns',
      h('dl.facts', facts(alert).map(([name, text]) => h('div', h('dt', name), h('dd', text)))),
      alert.precedingGcs.length > 0 && precedingGcs(alert.precedingGcs)),
    h('div.actions', charted(alert.run) && h('a.button.primary', { href: momentHref(alert) }, 'Show on the charts'), links));
}

function entry({ key, alert, tone, where, when, detail, links, open, charted = () => true }) {
  return h(`details.finding.${tone}`, { 'data-key': key, open },
    h('summary',
      badge(tone === 'past' ? alert.severity : alert.runGone ? 'plain' : tone, alert.runGone ? 'run gone' : tone === 'ok' ? 'resolved' : alert.severity),
      h('span.what', h('span.headline', h('strong', ruleTitle(alert.rule)), h('span.where', where)), h('span.message', alert.message)),
      h('span.since', h('span', when), detail && h('span.note', detail))),
    evidence(alert, links, charted));
}

function timing({ active, unresolved, sinceMs, lastMs, alerts, worst, goneRuns, instanceCount }, nowMs) {
  const repeats = alerts > 1 && plural(alerts, 'alert');
  if (sinceMs == null) return { when: 'time unknown', detail: repeats };
  const parts = (...texts) => texts.filter(Boolean).join(' · ');
  if (active) {
    const start = nowMs - sinceMs < 864e5 ? clock(sinceMs) : moment(sinceMs);
    return unresolved
      ? { when: `since ${start}`, detail: parts(`for ${age(nowMs - sinceMs)}`, goneRuns && `${plural(goneRuns, 'other run')} gone`) }
      : { when: `${repeats ? 'since' : 'at'} ${start}`, detail: parts(repeats, `${repeats ? 'last ' : ''}${age(nowMs - lastMs)} ago`) };
  }
  if (goneRuns && !unresolved) return { when: moment(sinceMs), detail: parts(repeats, instanceCount > 1 ? `${plural(goneRuns, 'run')} gone` : 'the run is gone') };
  const length = lastMs - sinceMs >= 1000 && age(lastMs - sinceMs);
  return {
    when: moment(sinceMs),
    detail: parts(repeats, unresolved ? 'not resolved' : length && `${worst.status === 'open' ? 'resolved after' : 'over'} ${length}`),
  };
}

/** `nowMs` is absent in a report, where nothing is active and nothing is dimmed for being over. */
export function incidentList(incidents, { nowMs, open = 0, charted = () => true } = {}) {
  return h('div.findings', incidents.map((incident, rank) => {
    const { worst, instances, instanceCount, sinceMs, lastMs } = incident;
    const placed = worst.timeMs != null && isDate(worst.timeMs) === isDate(sinceMs) && !incident.active;
    const links = instanceCount > 1 && [
      instances.map(([run, name]) => (charted(run) ? h('a.chip', { href: placed ? spanHref(run, sinceMs, lastMs) : runHref(run) }, name) : h('span.chip', name))),
      instanceCount > instances.length && h('span.note', `and ${count(instanceCount - instances.length)} more`),
    ];
    const remark = incident.others ? ` · and ${atLeast(incident.partial, plural(incident.others, 'more time'))}` : worst.imported && nowMs ? ' · imported' : '';
    return entry({
      key: incident.id, alert: worst, links, charted, open: rank < open, ...timing(incident, nowMs),
      tone: incident.active || nowMs == null ? worst.severity : 'past',
      where: `${instanceCount > 1 ? `${worst.service}, ${plural(instanceCount, 'instance')}` : fullName(worst)}${remark}`,
    });
  }));
}

export function alertList(alerts) {
  return h('div.findings', alerts.map(alert => entry({
    key: alert.id, alert, tone: alert.status === 'resolved' ? 'ok' : alert.severity,
    where: fullName(alert), when: alert.timeMs == null ? 'time unknown' : moment(alert.timeMs),
  })));
}
