// A plot of the last minutes. Its legend has the latest values, or those under the pointer.

import {body, card, el, fill, svg} from './dom.js';
import {span} from './format.js';

const SIZE = 100;
const SHORTEST_MS = 30_000;

/** Samples further apart than this are not joined, since nobody was looking in between. */
const GAP_MS = 20_000;

/** The next round number, in steps of 1,000 or 1,024, whose half is round too. */
function ceiling(value, step) {
  const unit = step ** Math.floor(Math.log(Math.max(1, value)) / Math.log(step));
  const round = [2, 4, 6, 10, 20, 40, 60, 100, 200, 400, 600, step].find((each) => each * unit >= value);
  return round * unit;
}

/** The stretches of samples that have a value. */
function runs(samples, key) {
  const all = [];
  samples.forEach((sample, index) => {
    const before = samples[index - 1];
    if (sample[key] != null) {
      if (before?.[key] == null || sample.timeMs - before.timeMs > GAP_MS) {
        all.push([]);
      }
      all.at(-1).push(sample);
    }
  });
  return all;
}

export class Plot {
  #samples = [];
  #pointer = null;
  #legend = el('div', {class: 'legend'});
  #y = el('div', {class: 'y'});
  #x = el('div', {class: 'x'});
  #canvas = svg('svg', {
    viewBox: `0 0 ${SIZE} ${SIZE}`,
    preserveAspectRatio: 'none',
    onpointermove: (event) => {
      const box = this.#canvas.getBoundingClientRect();
      this.#point(((event.clientX - box.left) / box.width) * SIZE);
    },
    onpointerleave: () => this.#point(null),
  });

  /** Each of `series` is `{key, label, tone}`, where `key` names a sample's value. */
  constructor({title, series, format, step = 1000}) {
    Object.assign(this, {series, format, step});
    this.node = card(title, this.#legend,
        body(el('div', {class: 'plot', 'aria-hidden': 'true'}, this.#y, this.#canvas, this.#x)));
  }

  show(samples) {
    this.#samples = samples;
    this.#draw();
  }

  #point(x) {
    this.#pointer = x;
    this.#draw();
  }

  #draw() {
    const samples = this.#samples;
    const endMs = samples.at(-1)?.timeMs ?? 0;
    const widthMs = Math.max(SHORTEST_MS, endMs - (samples[0]?.timeMs ?? 0));
    const values = samples.flatMap((sample) => this.series.map(({key}) => sample[key] ?? 0));
    const top = ceiling(Math.max(0, ...values), this.step);
    const x = (sample) => SIZE - ((endMs - sample.timeMs) / widthMs) * SIZE;
    const pointed = this.#pointer == null ? null : samples.find((sample) => x(sample) >= this.#pointer);
    const curves = this.series.flatMap(({key, tone}) => runs(samples, key).flatMap((run) => {
      const line = `M${run.map((sample) => `${x(sample)},${SIZE - (sample[key] / top) * SIZE}`).join('L')}`;
      return [
        svg('path', {class: `area ${tone}`, d: `${line}V${SIZE}H${x(run[0])}Z`}),
        svg('path', {class: `curve ${tone}`, d: `${line}h0`}),
      ];
    }));
    fill(this.#canvas,
        svg('path', {class: 'grid', d: [0, SIZE / 2, SIZE].map((y) => `M0,${y}H${SIZE}`).join('')}),
        curves,
        pointed && svg('path', {class: 'cursor', d: `M${x(pointed)},0V${SIZE}`}));
    fill(this.#y, [top, top / 2, 0].map((value) => el('span', {}, this.format(value))));
    fill(this.#x, el('span', {}, `${span(widthMs)} ago`), el('span', {}, 'now'));
    fill(this.#legend, this.series.map(({key, label, tone}) =>
      el('span', {class: tone}, label && `${label} `, el('b', {}, this.format((pointed ?? samples.at(-1))?.[key])))));
  }
}
