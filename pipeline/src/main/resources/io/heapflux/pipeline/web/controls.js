// What changes the URL: the time range, the filter, the order and the length of lists.

import { h } from './dom.js';
import { count, isDate, period } from './format.js';
import { changed, route, zoom } from './route.js';

export const SPANS = { '15m': 9e5, '1h': 36e5, '6h': 216e5, '24h': 864e5, '7d': 6048e5, all: 0 };

const rangeHref = (from, to) => changed({ from: Math.floor(from), to: Math.ceil(to), last: null });

/** Spans that follow the latest time, and for the keyboard all that dragging does. `range` is what is shown. */
export function rangePicker(names, chosen, range) {
  const [from, to] = range ?? [];
  const length = to - from;
  const step = (label, title, href) => h('a', { href, title, 'aria-label': title }, label);
  return h('div.controls',
    range && h('span.note', period(from, to)),
    range && h('nav.segments', { 'aria-label': 'Move in time' },
      step('‹', 'Earlier', rangeHref(from - length / 2, to - length / 2)),
      step('+', 'Zoom in', rangeHref(from + length / 4, to - length / 4)),
      step('−', 'Zoom out', rangeHref(from - length / 2, to + length / 2)),
      step('›', 'Later', rangeHref(from + length / 2, to + length / 2))),
    h('nav.segments', { 'aria-label': 'Time range' }, names.map(name =>
      h('a', { href: changed({ last: name, from: null, to: null, at: null }), 'aria-current': !zoom() && name === chosen && 'true' }, name))));
}

export function datePicker([from, to]) {
  const field = (name, ms) => h('input', { type: 'datetime-local', name, required: true,  value: isDate(ms) ? new Date(ms).toISOString().slice(0, 16) : '' });
  return h('details.dates', h('summary.button', zoom() ? period(from, to) : 'Dates…'),
    h('form', h('label', 'From (UTC)', field('from', from)), h('label', 'To (UTC)', field('to', to)), h('button.button.primary', 'Show')));
}

export const filterBox = placeholder =>
  h('input.filter', { type: 'search', id: 'filter', placeholder, 'aria-label': placeholder, value: route().q ?? '', autocomplete: 'off' });

export const sortHeading = (title, field) =>
  ({ title: h('a', { href: changed({ sort: route().sort === field ? null : field }) }, title), sorted: route().sort === field });

export function more({ items, total }) {
  return total > items.length && h('p.more', `${count(items.length)} of ${count(total)}. `,
    items.length < 1000 ? h('a', { href: changed({ limit: Math.min(1000, items.length * 4) }) }, 'Show more') : 'Filter to see others.');
}

/** Typing replaces the history's entry, so that Back does not undo it letter by letter. */
export function startControls() {
  addEventListener('input', ({ target }) => target.id === 'filter' && location.replace(changed({ q: target.value, limit: null })));
  addEventListener('submit', event => {
    event.preventDefault();
    const [from, to] = ['from', 'to'].map(name => Date.parse(`${event.target.elements[name].value}Z`)).sort((a, b) => a - b);
    event.target.closest('details').open = false;
    location.hash = rangeHref(from, Math.max(to, from + 60e3));
  });
  addEventListener('keydown', event => {
    if (event.key === '/' && !(event.target instanceof HTMLInputElement) && document.getElementById('filter')) {
      event.preventDefault();
      document.getElementById('filter').focus();
    }
  });
}
