// Turns the broker's running totals into samples for the plots. The history lives in this tab alone.

import {sum} from './format.js';

const HISTORY_MS = 600_000;

export const samples = [];
let previous = null;

/** `[name, growth a second]` for each total that both have. One that fell has begun anew, and is left out. */
function growth(before, after, seconds, of) {
  return Object.entries(after)
      .filter(([name]) => Object.hasOwn(before, name))
      .map(([name, value]) => [name, (of(value) - of(before[name])) / seconds])
      .filter(([, rate]) => rate >= 0);
}

const total = (rates) => (rates.length > 0 ? sum(rates.map(([, rate]) => rate)) : null);

/** Adds a sample, and returns the records a second of each topic. */
export function record(pulse) {
  const comparable = previous != null && previous.timeMs < pulse.timeMs;
  const before = comparable ? previous : {written: {}, traffic: {}};
  previous = pulse;
  const seconds = (pulse.timeMs - before.timeMs) / 1000;
  const topics = growth(before.written, pulse.written, seconds, (offsets) => offsets);
  samples.push({
    timeMs: pulse.timeMs,
    records: comparable ? total(topics) ?? 0 : null,
    bytesIn: total(growth(before.traffic, pulse.traffic, seconds, (broker) => broker.bytesIn)),
    bytesOut: total(growth(before.traffic, pulse.traffic, seconds, (broker) => broker.bytesOut)),
    lag: sum(pulse.groups.filter((group) => group.members > 0).map((group) => group.lag ?? 0)),
  });
  samples.splice(0, samples.findIndex((sample) => pulse.timeMs - sample.timeMs <= HISTORY_MS));
  return topics;
}
