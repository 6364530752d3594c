// The figures that are not over time.

import { h } from './dom.js';
import { atLeast, bytes, clock, count, isDate, millis, percent, plural } from './format.js';
import { meter, panel, table } from './parts.js';
import { spanHref } from './route.js';

const MAX_COLUMNS = 14;

/** How many windows held 0, 1, 2, … collections. Wide ones are shown in equal groups. */
function histogram({ all, blocking }) {
  const highest = Math.max(5, all.at(-1).value);
  const width = Math.ceil((highest + 1) / MAX_COLUMNS);
  const sum = (buckets, from) => buckets.reduce((total, b) => total + (b.value >= from && b.value < from + width ? b.count : 0), 0);
  const columns = Array.from({ length: Math.floor(highest / width) + 1 }, (_, i) => i * width)
    .map(from => ({ from, all: sum(all, from), blocking: sum(blocking, from) }));
  const most = Math.max(...columns.flatMap(column => [column.all, column.blocking]));
  const bar = (tone, windows) => h(`span.bar.${tone}`, { style: `height: ${windows && Math.max(2, (windows / most) * 100).toFixed(1)}%` },
    windows > 0 && h('i', windows.toLocaleString('en', { notation: 'compact' })));
  return h('div.histogram', { role: 'list' }, columns.map(column => {
    const title = `${column.from}${width > 1 ? ` to ${column.from + width - 1}` : ''} collections: ${plural(column.all, 'window')}; blocking: ${count(column.blocking)}`;
    return h('div', { title, role: 'listitem', 'aria-label': title }, h('div.bars', bar('pale', column.all), bar('blue', column.blocking)), h('span', count(column.from), width > 1 && '+'));
  }));
}

export function countRatePanel(rates, note) {
  const shown = rates.filter(rate => rate?.all.length)
    .filter((rate, i, list) => i === 0 || JSON.stringify(rate.all) !== JSON.stringify(list[i - 1].all));
  if (!shown.length) return { missing: 'Count-rate histogram' };
  return panel('Count-rate histogram', note,
    h('div.legend', h('span.key.pale', 'all'), h('span.key.blue', 'blocking')),
    shown.map(rate => [
      h('h4', rate.spanMs ? `Last ${millis(rate.spanMs)}` : 'Whole run', rate.incompleteWindows > 0 && `, without ${plural(rate.incompleteWindows, 'window')} that lost events`),
      histogram(rate),
    ]));
}

export function utilisationPanel({ run, minimumMutatorUtilisation: spans }) {
  if (!spans?.length) return { missing: 'Minimum mutator utilisation' };
  return panel('Minimum mutator utilisation', 'least unpaused share, whole run', table([
    { title: 'In any', kind: 'text', cell: span => millis(span.spanMs) },
    { title: 'Application ran', kind: 'text.wide', cell: span => meter(span.minimum, 'teal') },
    { title: 'At least', cell: span => percent(span.minimum) },
    { title: 'Worst at', cell: ({ atMs, spanMs }) => atMs != null && h('a', { href: spanHref(run, atMs - spanMs, atMs, atMs) }, clock(atMs, isDate(atMs) ? 1000 : 1)) },
  ], spans));
}

export function occupancyPanel({ allocator }) {
  const brackets = allocator?.brackets.filter(one => one.occupancy != null);
  if (!brackets?.length) return null;
  const every = Math.ceil(brackets.length / 8);
  return panel('Allocator occupancy', `by slot size; ${percent(allocator.totals.fragmentation)} is free slots`,
    h('div.legend', h('span.key.teal', 'slots in use'), h('span.key.track', 'free slots')),
    h('div.histogram.occupancy', { role: 'list' }, brackets.map(({ bracket, occupancy }, i) => {
      const title = `${bytes(bracket.slotBytes)} slots: ${percent(occupancy)} of ${count(bracket.slots)} in use, ${plural(bracket.pages, 'page')}`;
      return h('div', { title, role: 'listitem', 'aria-label': title },
        h('div.bars', h('span.bar.teal', { style: `height: ${(occupancy * 100).toFixed(1)}%` })), h('span', i % every === 0 && bytes(bracket.slotBytes)));
    })));
}

export function breakdownPanel(title, rows, filtered) {
  const heaviest = rows.toSorted((a, b) => (b.pauses?.totalMs ?? 0) - (a.pauses?.totalMs ?? 0)).slice(0, 8);
  return rows.length > 0 && panel(title, rows.length > 8 ? `whole run, 8 of ${rows.length}` : 'whole run', table([
    { title: 'Name', kind: 'text', cell: row => row.name },
    { title: 'GCs', kind: 'counts', cell: row => atLeast(filtered, count(row.collections)) },
    { title: 'Blocking', kind: 'minor', cell: row => atLeast(filtered, count(row.blockingCollections)) },
    { title: 'Paused', cell: row => atLeast(filtered, millis(row.pauses?.totalMs)) },
    { title: 'Longest', cell: row => millis(row.pauses?.maxMs) },
  ], heaviest));
}
