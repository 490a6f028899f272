// A puzzle's link holds its position, and not a seed, so that it gives the same puzzle in any release:
//
//     #puzzle/4x2x1/01HH01HH      the width, the height and the mines, and then the cells by rows
//
// A covered cell is H, since a chat program takes two stars for emphasis.
import { Cell } from "../client/game.js";
import { linkTo } from "../shared/link.js";

/** @import {Position} from "./dealer.js" */

/** @param {Position} position */
export function puzzleLink({ board, mines }) {
  const cells = board.join("").replaceAll(Cell.covered, "H");
  return linkTo(`puzzle/${board[0].length}x${board.length}x${mines}/${cells}`);
}

/**
 * Undefined for a link that is wrong or was cut short.
 * @param {string} fragment
 * @returns {Position | undefined}
 */
export function positionIn(fragment) {
  const found = fragment.toUpperCase().match(/(\d+)X(\d+)X(\d+)(?:\/|%2F)([0-8FH]+)/);
  if (!found) return undefined;
  const [width, height, mines] = found.slice(1, 4).map(Number);
  const cells = found[4].replaceAll("H", Cell.covered);
  if (cells.length !== width * height) return undefined;
  const row = (/** @type {number} */ y) => cells.slice(y * width, (y + 1) * width);
  return { board: Array.from({ length: height }, (_, y) => row(y)), mines };
}
