// The small pieces that all views are made of.

import { h } from './dom.js';
import { UNKNOWN } from './format.js';

const value = text => (text === UNKNOWN ? h('span.unknown', { title: 'Unknown: the source does not say' }, text) : text);

export const badge = (tone, text = tone) => h(`span.badge.${tone}`, text);
export const empty = (title, ...text) => h('div.empty', h('strong', title), h('p', text));

export const section = (title, aside, ...content) =>
  h('section', { 'data-key': title }, h('div.section-head', h('h2', title), aside), content);

export const panel = (title, note, ...content) =>
  h('div.panel', { 'data-key': title }, h('div.panel-head', h('h3', title), note && h('span.note', note)), content);

/** Each is `[label, text, detail]`. */
export const tiles = figures =>
  h('dl.tiles', figures.map(([label, text, detail]) => h('div', h('dt', label), h('dd', value(text)), detail && h('dd.note', detail))));

export const meter = (share, tone = 'blue') =>
  h(`span.meter.${tone}`, h('span', { style: `width: ${Math.min(100, Math.max(0, share * 100)).toFixed(1)}%` }));

/** A column is `{title, cell, kind}`. The kind `text` aligns left, and `minor` is dropped on a narrow screen. */
export function table(columns, rows, keyOf = () => null) {
  const cell = (tag, { kind }) => (kind ? `${tag}.${kind}` : tag);
  return h('div.scroll', h('table',
    h('thead', h('tr', columns.map(column => h(cell('th', column), { scope: 'col', 'aria-sort': column.sorted && 'descending' }, column.title)))),
    h('tbody', rows.map(row => h('tr', { 'data-key': keyOf(row) }, columns.map(column => h(cell('td', column), value(column.cell(row)))))))));
}
