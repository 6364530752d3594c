// All that decides what a page shows is in its URL, so that every state can be linked to.

export function route() {
  const [path, query] = location.hash.replace(/^#\/?/, '').split(/\?(.*)/s);
  return { view: path || 'fleet', ...Object.fromEntries([...new URLSearchParams(query)].filter(([name]) => name !== 'view')) };
}

export function href({ view, ...parameters }) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null && value !== ''));
  return `#/${view}${query.size ? `?${query}` : ''}`;
}

export const changed = changes => href({ ...route(), ...changes });
export const serviceHref = name => href({ view: 'service', name });
export const runHref = id => href({ view: 'run', id });

/** A run's charts around something that lasted from one time to another. */
export function spanHref(id, sinceMs, untilMs, at) {
  const margin = Math.max(120e3, (untilMs - sinceMs) / 4);
  return href({ view: 'run', id, from: Math.floor(sinceMs - margin), to: Math.ceil(untilMs + margin), at });
}

export function momentHref({ run, timeMs, sinceMs, sequence }) {
  return timeMs == null ? href({ view: 'run', id: run, at: sequence }) : spanHref(run, Math.min(sinceMs ?? timeMs, timeMs), timeMs, timeMs);
}

/** The range in the URL, if it has one. */
export function zoom() {
  const [from, to] = [route().from, route().to].map(text => (text ? Number(text) : NaN));
  return from < to ? [from, to] : null;
}
