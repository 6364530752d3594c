// One chart over time. Dragging across it puts that range into the URL.

import { h, patch } from './dom.js';
import { bytes, clock, count, day, isDate, perSecond } from './format.js';
import { bars, colour, paintMarks } from './paint.js';
import { changed } from './route.js';

const HEIGHT = 184;
const scaled = (steps, units) => units.flatMap(unit => steps.map(step => step * unit));
const WHOLE_STEPS = scaled([1, 2, 5], [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8]);
const BYTE_STEPS = Array.from({ length: 60 }, (_, power) => 2 ** power);
const TIME_STEPS = [
  ...scaled([1, 2, 5], [1, 10, 100]), ...scaled([1, 2, 5, 10, 15, 30], [1e3, 60e3]),
  ...scaled([1, 2, 3, 6, 12], [36e5]), ...scaled([1, 2, 7, 14, 30, 90, 365, 3650, 36500], [864e5]),
];

const place = (axis, value, step) => (axis.timed ? clock(value, step) : `#${count(value)}`);
const tick = (axis, value, step) => (axis.timed && isDate(value) && value % 864e5 === 0 ? day(value) : place(axis, value, step));

/** `spec` is `{label, x, stepMs, series: [{label, tone, values, mark}], format, axis: {id, range, timed, marks, at}}`. */
class Chart extends HTMLElement {
  #plot;
  #legend = h('div.legend');
  #canvas = h('div.canvas', { role: 'img' });
  #observer = new ResizeObserver(() => requestAnimationFrame(() => this.#resize()));

  connectedCallback() {
    this.replaceChildren(this.#legend, this.#canvas);
    this.rebuild();
    this.#observer.observe(this);
  }

  disconnectedCallback() {
    this.#observer.disconnect();
    this.#plot?.destroy();
    this.#plot = null;
  }

  show(spec) {
    const shape = ({ series, axis }) => `${axis.id} ${axis.timed} ${series.map(one => one.label + one.mark)}`;
    const same = shape(spec) === shape(this.spec);
    this.spec = spec;
    if (same) this.#plot.setData(this.#data());
    else this.rebuild();
  }

  rebuild() {
    this.#plot?.destroy();
    this.#canvas.ariaLabel = this.spec.label;
    this.#showValues(null);
    this.#plot = new uPlot(this.#options(), this.#data(), this.#canvas);
  }

  #resize() {
    if (this.clientWidth && this.#plot?.width !== this.clientWidth) this.#plot?.setSize({ width: this.clientWidth, height: HEIGHT });
  }

  #data() {
    return [this.spec.x, ...this.spec.series.map(one => one.values)];
  }

  #showValues(index) {
    const { series, format, x, axis, stepMs } = this.spec;
    const hovered = index != null && x[index] != null;
    patch(this.#legend, [
      series.map(one => h(`span.key.${one.tone}.as-${one.mark ?? 'line'}`, one.label, hovered && h('b', format(one.values[index])))),
      hovered && h('span.when', place(axis, x[index] - (stepMs ?? 0) / 2, stepMs ?? 1)),
    ]);
  }

  #series({ tone, mark }) {
    const stroke = colour(tone);
    const few = () => this.spec.x.length < 200;
    if (mark === 'bars') return { fill: stroke, width: 0, paths: bars(() => this.spec.stepMs), points: { show: false } };
    if (mark === 'dots') return { stroke, paths: () => null, points: { show: true, size: few() ? 5 : 3.5, width: 0, fill: stroke } };
    const points = { show: plot => plot.series[0].idxs[1] - plot.series[0].idxs[0] < 12, size: 5, width: 0, fill: stroke };
    return { stroke, width: 1.5, spanGaps: true, points, dash: mark === 'dashed' ? [5, 4] : [], fill: mark === 'area' ? `${stroke}22` : null };
  }

  #options() {
    const { format, axis } = this.spec;
    const look = { stroke: colour('muted'), font: `11px ${colour('font')}`, ticks: { show: false }, gap: 4 };
    const steps = format === count ? WHOLE_STEPS : [bytes, perSecond].includes(format) ? BYTE_STEPS : undefined;
    return {
      width: this.clientWidth || 600,
      height: HEIGHT,
      padding: [12, 14, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { setScale: false, dist: 6 }, sync: { key: axis.id, filters: { pub: type => type === 'mousemove' || type === 'mouseleave' } }, points: { show: false } },
      scales: { x: { time: false, range: () => this.spec.axis.range }, y: { range: (_, min, max) => [0, (max || 1) * 1.08] } },
      axes: [
        { ...look, size: 24, space: 84, grid: { show: false }, incrs: axis.timed ? TIME_STEPS : WHOLE_STEPS, values: (plot, splits, index, space, step) => splits.map(value => tick(axis, value, step)) },
        { ...look, size: 66, space: 30, grid: { stroke: colour('grid'), width: 1 }, ...(steps && { incrs: steps }), values: (_, splits) => splits.map(value => (value ? format(value) : '0')) },
      ],
      series: [{}, ...this.spec.series.map(one => this.#series(one))],
      hooks: {
        setCursor: [plot => this.#showValues(plot.cursor.idx)],
        draw: [plot => paintMarks(plot, this.spec.axis.marks ?? [], this.spec.axis.at)],
        setSelect: [plot => this.#zoom(plot)],
      },
    };
  }

  #zoom(plot) {
    const { left, width } = plot.select;
    if (width < 6) return;
    const [from, to] = [Math.floor(plot.posToVal(left, 'x')), Math.ceil(plot.posToVal(left + width, 'x'))];
    plot.setSelect({ left: 0, width: 0 }, false);
    location.hash = changed({ ...this.spec.axis.target, from, to, last: null });
  }
}

customElements.define('gc-chart', Chart);

export const chart = spec => h('gc-chart', { spec });
