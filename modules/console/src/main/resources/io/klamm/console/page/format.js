// Numbers, sizes and times as people read them. What is unknown is a dash.

const WHOLE = new Intl.NumberFormat('en', {maximumFractionDigits: 0});
const SHORT = new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 3});
const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];
const SPANS = [['d', 86_400_000], ['h', 3_600_000], ['min', 60_000]];

const known = (format) => (value) => (value == null ? '–' : format(value));

export const count = known((value) => WHOLE.format(value));

export const short = known((value) => SHORT.format(value));

export const bytes = known((value) => {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(1, value)) / 10));
  const scaled = value / 1024 ** power;
  return `${Number(scaled.toFixed(scaled < 100 && power > 0 ? 1 : 0))} ${UNITS[power]}`;
});

export function span(ms) {
  const [unit, size] = SPANS.find(([, length]) => ms >= 2 * length) ?? ['s', 1000];
  return `${Math.round(ms / size)} ${unit}`;
}

export const ago = known((ms) => `${span(ms)} ago`);

/** In the browser's time zone. A record's timestamp is a client's, and may be any number. */
export function time(ms) {
  const local = new Date(ms - new Date(ms).getTimezoneOffset() * 60_000);
  return ms < 0 || Number.isNaN(local.getTime()) ? '–' : local.toISOString().replace('T', ' ').replace('Z', '');
}

export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
