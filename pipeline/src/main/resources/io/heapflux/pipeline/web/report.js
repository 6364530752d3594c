// The report: findings first, then each run. Links and zooming work as in the dashboard, within the one page.

import { h, patch } from './dom.js';
import { incidentList, ruleTitle } from './findings.js';
import { count, fullName, millis, period, plural } from './format.js';
import { empty, section } from './parts.js';
import { route, runHref, zoom } from './route.js';
import { panelGrid, runFacts, runFigures, runTable, summaryPanels } from './run-parts.js';
import { startTheme } from './theme.js';
import { marksOf, timePanels } from './time-panels.js';

const data = JSON.parse(document.getElementById('data').textContent);
const main = document.getElementById('main');
const charted = id => data.charted.some(({ summary }) => summary.run === id);

function wholeRange({ summary, timed, pauses, stalls, heap }) {
  const places = [pauses, stalls, heap].flatMap(({ rows }) => rows.map(row => row[0]));
  const ends = timed && summary.startMs != null ? [summary.startMs, summary.endMs, ...places] : [0, ...places];
  const [from, to] = [Math.min(...ends), Math.max(...ends)];
  return [from, to + Math.max(1, (to - from) / 100)];
}

function runSection(run) {
  const { summary, timed } = run;
  const chosen = route().id === summary.run;
  const whole = wholeRange(run);
  const [from, to] = (chosen && zoom()) || whole;
  const range = from < whole[1] && to > whole[0] ? [Math.max(from, whole[0]), Math.min(to, whole[1])] : whole;
  const findings = data.findings.filter(finding => finding.worst.run === summary.run);
  const at = chosen && route().at ? Number(route().at) : null;
  const axis = { id: summary.run, range, timed, at, marks: marksOf(findings, findings.map(one => one.worst)), target: { view: 'run', id: summary.run, at } };
  const zoomed = range[0] > whole[0] || range[1] < whole[1];
  return h('section.run', { 'data-key': summary.run },
    h('div.section-head', h('h2', fullName(summary)),
      zoomed ? h('div.controls', timed && h('span.note', period(...range)), h('a.button', { href: runHref(summary.run) }, 'Show all'))
        : h('span.note.hint', timed ? 'Drag across a chart to zoom' : 'The log has no times, so events stand by their number')),
    runFacts(summary),
    runFigures(summary),
    panelGrid([
      ...timePanels(run.timeline, axis, { samples: run, filtered: summary.coverage === 'filtered' }),
      ...summaryPanels(summary, summary.rollingCountRates),
    ]));
}

function heading() {
  const [first] = data.findings;
  const [longest] = data.runs;
  const title = first ? `${ruleTitle(first.worst.rule)} in ${first.worst.service}` : longest ? 'No findings' : 'No garbage collections';
  return h('header.page-head', h(`h1.verdict.${first?.worst.severity ?? (longest ? 'ok' : 'plain')}`, title), h('p.meta', [
    first && plural(data.findingCount, 'finding'),
    plural(data.runCount, 'run'),
    longest?.maxMs != null && `longest pause ${millis(longest.maxMs)}${data.runCount > 1 ? ` in ${fullName(longest)}` : ''}`,
  ].filter(Boolean).join(' · ')));
}

const part = (shown, total, text) => shown < total && h('span.note', `${text} ${count(shown)} of ${count(total)}`);

function input() {
  const lines = data.lines > 0 && `${plural(data.lines, 'line')} read; ${count(data.unrecognisedLines)} looked like GC output and were not understood.`;
  return (lines || data.notes.length > 0) && section('About the input', part(data.notes.length, data.noteCount, 'Notes:'),
    h('ul.card.notes', [lines, ...data.notes].filter(Boolean).map(note => h('li', note))));
}

function render() {
  const troubles = [...Map.groupBy(data.findings, ({ worst }) => `${worst.rule} ${worst.service}`).values()];
  const leading = troubles.map(([gravest, ...others]) => ({ ...gravest, others: others.length, partial: data.findings.length < data.findingCount }));
  const repeats = troubles.flatMap(occurrences => occurrences.slice(1));
  const doubtful = data.unrecognisedLines > 0 || data.notes.length > 0;
  patch(main, [
    heading(),
    data.findingCount > 0 && section('Findings', part(data.findings.length, data.findingCount, 'The gravest'), incidentList(leading, { open: 1, charted })),
    !data.runCount && empty('Nothing to show', 'The input holds no GC events.'),
    doubtful && input(),
    data.runCount > 1 && section('Runs', data.charted.length < data.runCount && h('span.note', `${count(data.runs.length)} of ${count(data.runCount)} listed, ${count(data.charted.length)} charted`),
      h('div.card.tall', runTable(data.runs, { withService: true, charted }))),
    data.charted.map(runSection),
    repeats.length > 0 && section('Further occurrences', null, incidentList(repeats, { charted })),
    !doubtful && input(),
  ]);
}

function reveal() {
  [...main.querySelectorAll('section.run')].find(node => node.dataset.key === route().id)?.scrollIntoView();
}

document.title = `GC report · ${data.runCount === 1 ? fullName(data.runs[0]) : plural(data.runCount, 'run')}`;
startTheme();
render();
reveal();
addEventListener('hashchange', render);
// A link leads to its run even when the URL stays the same. Dragging a chart does not scroll.
addEventListener('click', ({ target }) => target.closest('a') && setTimeout(reveal));
addEventListener('beforeprint', () => [...main.querySelectorAll('[data-key=Findings] details')].slice(0, 10).forEach(details => (details.open = true)));
