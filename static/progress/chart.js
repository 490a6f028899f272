// A small chart of one measure: a dot for each game, and a line for the average of the latest few.
// Places are percentages, so it fills any box while its dots and words keep their size.
import { svgElement } from "../shared/dom.js";

/**
 * @typedef {object} Measure
 * @property {string} name
 * @property {string} noun what a dot stands for
 * @property {(value: number) => string} format
 * @property {number} [most] the top of the scale, where that is fixed
 */

export const AVERAGED = 10;

/** @param {number[]} values */
const movingAverages = (values) =>
  values.map((_, index) => {
    const latest = values.slice(Math.max(index + 1 - AVERAGED, 0), index + 1);
    return latest.reduce((sum, value) => sum + value) / latest.length;
  });

/**
 * A round number that is no less than a value, and whose half is round too.
 * @param {number} value
 */
function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(value || 1));
  return unit * ([1, 1.2, 1.6, 2, 3, 4, 6, 8].find((step) => step * unit >= value) ?? 10);
}

/**
 * Its name, for a screen reader, says what the line shows.
 * @param {Measure} measure
 * @param {number[]} values two or more, oldest first
 */
export function drawChart({ name, noun, format, most }, values) {
  const top = most ?? roundUp(Math.max(...values));
  const averages = movingAverages(values);
  const x = (/** @type {number} */ index) => `${(index / (values.length - 1)) * 100}%`;
  const y = (/** @type {number} */ value) => `${(1 - value / top) * 100}%`;

  const scale = [0, top / 2, top].flatMap((value) => [
    svgElement("line", { class: "rule", x1: "0", x2: "100%", y1: y(value), y2: y(value) }),
    svgElement("text", { x: "-8", y: y(value), dy: "0.35em" }, format(value)),
  ]);
  const dots = values.map((value, index) =>
    svgElement("circle", { cx: x(index), cy: y(value), r: "2.5" }),
  );
  const line = averages.slice(1).map((value, before) => {
    const ends = { x1: x(before), y1: y(averages[before]), x2: x(before + 1), y2: y(value) };
    return svgElement("line", { class: "average", ...ends });
  });

  const early = averages[Math.min(AVERAGED, Math.floor(values.length / 2)) - 1];
  const trend = `from ${format(early)} to ${format(averages[values.length - 1])}`;
  const summary = `${name} over your last ${values.length} ${noun}s: the average went ${trend}.`;
  return svgElement("svg", { role: "img", "aria-label": summary }, ...scale, ...dots, ...line);
}
