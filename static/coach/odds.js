// Turns an analysis into the odds that a Board draws, and words them.
import { percent } from "../shared/words.js";

/**
 * @import {Analysis, Point} from "../client/api.js"
 * @import {Odds} from "../board/cell-look.js"
 */

/**
 * Looks up what is proven of a cell.
 * @param {{safe_cells: Point[], mine_cells: Point[]}} proof
 * @param {number} width
 * @returns {(point: Point) => "safe" | "mine" | undefined}
 */
export function provenBy({ safe_cells, mine_cells }, width) {
  const indexOf = (/** @type {Point} */ { x, y }) => y * width + x;
  const safe = new Set(safe_cells.map(indexOf));
  const mines = new Set(mine_cells.map(indexOf));
  return (point) => {
    if (safe.has(indexOf(point))) return "safe";
    return mines.has(indexOf(point)) ? "mine" : undefined;
  };
}

/**
 * @param {Analysis} analysis with probabilities
 * @param {number} width
 * @returns {(point: Point) => Odds}
 */
export function oddsFrom(analysis, width) {
  const { probabilities = [] } = analysis;
  const proven = provenBy(analysis, width);
  return (point) => proven(point) ?? probabilities[point.y][point.x];
}

/** @param {Analysis} analysis */
export const oddsCaption = ({ exact }) =>
  `${exact ? "The chance" : "An estimate of the chance"} of a mine, in percent.`;

/**
 * @param {number} probability
 * @param {boolean} exact
 */
export const riskOf = (probability, exact) =>
  `${exact ? "" : "about "}${percent(probability)}% risk`;
