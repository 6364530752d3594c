// Figures as people read them. What is unknown is a dash, never a zero.

export const UNKNOWN = '–';
const known = format => value => (value == null ? UNKNOWN : format(value));
const digits = value => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export const count = known(value => value.toLocaleString('en', { maximumFractionDigits: 1 }));
export const percent = known(share => (share > 0 && share < 0.0001 ? '<0.01%' : `${digits(share * 100)}%`));
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
/** A filtered log omits collections, so its counts are lower bounds. */
export const atLeast = (filtered, text) => (filtered && text !== UNKNOWN ? `≥ ${text}` : text);

export const millis = known(ms => {
  if (ms < 999.5) return `${digits(ms)} ms`;
  if (ms < 120e3) return `${digits(ms / 1e3)} s`;
  const minutes = Math.round(ms / 60e3);
  if (minutes < 60) return `${minutes} min`;
  if (minutes >= 2880) return `${digits(minutes / 1440)} days`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ''}`;
});

export const bytes = known(amount => {
  let unit = 0;
  for (; Math.abs(amount) >= 999.5 && unit < 5; unit++) amount /= 1024;
  return `${digits(amount)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'][unit]}`;
});
export const perSecond = known(amount => `${bytes(amount)}/s`);

export function figure({ value, unit }) {
  const formats = { count, share: percent, ms: millis, bytes, bytesPerSecond: perSecond };
  return formats[unit]?.(value) ?? digits(value) + ({ factor: '×', perMinute: '/min' }[unit] ?? '');
}

/** A log with only uptime starts at the epoch. */
export const isDate = ms => ms >= Date.UTC(1990, 0);
export const day = ms => new Date(ms).toLocaleDateString('en-GB', { timeZone: 'UTC', day: 'numeric', month: 'short' });

/** The time of day in UTC, or the uptime, as precise as steps of that length need. */
export function clock(ms, stepMs = 1000) {
  if (!isDate(ms)) {
    const seconds = Math.floor(ms / 1000);
    if (ms < 60e3) return `${Number((ms / 1000).toFixed(stepMs < 1000 ? 3 : 0))} s`;
    return `${Math.floor(seconds / 3600)}${new Date(ms).toISOString().slice(13, stepMs < 1000 ? 23 : 19)}`;
  }
  return new Date(ms).toISOString().slice(11, stepMs < 1000 ? 23 : stepMs < 60e3 ? 19 : 16);
}

const uptime = ms => clock(ms, ms < 60e3 ? 1 : 1000);
export const moment = known(ms => (isDate(ms) ? `${day(ms)} ${new Date(ms).getUTCFullYear()}, ${clock(ms)}` : `uptime ${uptime(ms)}`));

export function period(fromMs, toMs) {
  if (fromMs == null || toMs == null) return 'no time in the log';
  if (!isDate(fromMs)) return toMs > fromMs ? `uptime ${uptime(fromMs)} to ${uptime(toMs)}` : moment(fromMs);
  if (toMs - fromMs < 1000) return `${moment(fromMs)} UTC`;
  return `${moment(fromMs)} to ${day(fromMs) === day(toMs) && toMs - fromMs < 864e5 ? clock(toMs) : moment(toMs)} UTC`;
}

export const age = ms => millis(Math.max(1000, Math.round(ms / 1000) * 1000));
export const fullName = run => (run.instance ? `${run.service} / ${run.instance}` : run.service);
export const runName = run => run.instance ?? run.run.slice(0, 12);
