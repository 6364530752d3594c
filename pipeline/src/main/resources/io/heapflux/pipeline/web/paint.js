// What a chart draws besides uPlot's own lines.

export const colour = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** A bar spans its window exactly, and is never too thin to see. */
export const bars = stepOf => (plot, index, first, last) => {
  const fill = new Path2D();
  const half = stepOf() / 2;
  const base = plot.valToPos(0, 'y', true);
  for (let i = first; i <= last; i++) {
    const value = plot.data[index][i];
    if (!value) continue;
    const left = Math.round(plot.valToPos(plot.data[0][i] - half, 'x', true));
    const width = Math.round(plot.valToPos(plot.data[0][i] + half, 'x', true)) - left;
    const top = Math.min(plot.valToPos(value, 'y', true), base - devicePixelRatio);
    fill.rect(left, top, Math.max(devicePixelRatio, width - (width > 3 ? Math.ceil(width / 8) : 0)), base - top);
  }
  return { fill };
};

/** Alerts as flags along the top, lasting ones with a tint, and a dashed line at the chosen moment. */
export function paintMarks(plot, marks, at) {
  const { ctx, bbox: { left, top, width, height } } = plot;
  const x = value => plot.valToPos(value, 'x', true);
  const px = devicePixelRatio;
  ctx.save();
  ctx.beginPath();
  ctx.rect(left, 0, width, top + height);
  ctx.clip();
  // The gravest come first, and belong on top.
  for (const mark of marks.toReversed()) {
    ctx.fillStyle = colour(mark.severity);
    if (mark.until != null) {
      const [from, to] = [Math.max(left, x(mark.since)), Math.min(left + width, x(mark.until))];
      ctx.globalAlpha = mark.severity === 'notice' ? 0 : 0.06;
      if (to > from) ctx.fillRect(from, top, to - from, height);
      ctx.globalAlpha = 1;
      if (to > from) ctx.fillRect(from, top - 2 * px, to - from, 2 * px);
    }
    if (mark.at != null) {
      ctx.beginPath();
      ctx.moveTo(x(mark.at), top - 2 * px);
      ctx.lineTo(x(mark.at) - 4 * px, top - 9 * px);
      ctx.lineTo(x(mark.at) + 4 * px, top - 9 * px);
      ctx.fill();
    }
  }
  if (at != null) {
    ctx.strokeStyle = colour('text');
    ctx.lineWidth = px;
    ctx.setLineDash([4 * px, 3 * px]);
    ctx.beginPath();
    ctx.moveTo(x(at), top);
    ctx.lineTo(x(at), top + height);
    ctx.stroke();
  }
  ctx.restore();
}
