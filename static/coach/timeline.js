// The marks of guesses and mistakes along the review's slider.
import { element } from "../shared/dom.js";
import { toneOf } from "./remarks.js";

/** @import {ReviewedMove} from "../client/api.js" */

/** A longer game shares this many places among its marks, where a mistake hides a guess. */
const PLACES = 200;

/**
 * Each mark stands at the position just before its move.
 * @param {HTMLElement} strip
 * @param {ReviewedMove[]} risky
 * @param {number} length of the game, in moves
 * @param {(position: number) => void} go is called for a click on a mark
 */
export function drawMarks(strip, risky, length, go) {
  /** @type {Map<number, ReviewedMove>} */
  const shown = new Map();
  for (const move of risky) {
    const spot = Math.round(((move.version - 1) / length) * PLACES);
    if (!shown.has(spot) || toneOf(move) === "mistake") shown.set(spot, move);
  }
  const marks = [...shown.values()].map((move) => {
    const position = move.version - 1;
    const mark = element("span", { "data-tone": toneOf(move), title: toneOf(move) });
    mark.style.left = `${(100 * position) / length}%`;
    mark.onclick = () => go(position);
    return mark;
  });
  strip.replaceChildren(...marks);
}
