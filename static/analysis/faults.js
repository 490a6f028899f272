// Says, in a player's words, why a position has no analysis.
import { ApiError, hasCode } from "../client/api.js";
import { counted, explain, place, whole } from "../shared/words.js";

/**
 * @import {Point} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @typedef {{text: string, cells?: Point[], inTotal?: boolean}} Fault with the numbers to blame, or
 *   with the total of mines to blame
 */

const MOST_NAMED = 3;

/**
 * @param {unknown} refusal
 * @param {Game} game the position that was refused
 * @returns {Fault}
 */
export function faultOf(refusal, game) {
  if (!(refusal instanceof ApiError && hasCode(refusal, "impossible_position"))) {
    return { text: explain(refusal) };
  }
  const { cells, min_mines, max_mines } =
    /** @type {{cells?: Point[], min_mines?: number, max_mines?: number}} */ (refusal.problem);
  if (cells) return { text: `Impossible: ${blame(cells, game)}`, cells };
  if (min_mines === undefined || max_mines === undefined) {
    return { text: "Impossible: no way to lay the mines fits these numbers and this total." };
  }
  const fitting = min_mines === max_mines ? "exactly" : `${whole(min_mines)} to`;
  const gaps =
    min_mines < game.mines && game.mines < max_mines ? ", but not every total between" : "";
  const text = `Impossible with ${counted(game.mines, "mine")}. The numbers fit ${fitting} ${counted(max_mines, "mine")}${gaps}.`;
  return { text, inTotal: true };
}

/**
 * @param {Point[]} cells
 * @param {Game} game
 */
function blame(cells, game) {
  const names = cells.slice(0, MOST_NAMED).map((cell) => `the ${game.at(cell)} at ${place(cell)}`);
  if (cells.length === 1) return `${names[0]} has too few covered cells around it.`;
  if (cells.length > MOST_NAMED)
    names.push(counted(cells.length - MOST_NAMED, "other ringed number"));
  const list = new Intl.ListFormat("en-GB").format(names);
  return `${list} cannot ${cells.length === 2 ? "both" : "all"} be right.`;
}
