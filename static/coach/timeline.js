// The marks of guesses, mistakes and pauses along the review's slider.
import { element } from "../shared/dom.js";
import { toneOf } from "./remarks.js";

/**
 * @import {ReviewedMove} from "../client/api.js"
 * @import {Pause} from "./pauses.js"
 */

/** A longer game shares this many places among its marks, where a mistake hides a guess. */
const PLACES = 200;

/**
 * Each mark stands at the position just before its move.
 * @param {HTMLElement} strip
 * @param {ReviewedMove[]} risky
 * @param {Pause[]} pauses
 * @param {number} length of the game, in moves
 * @param {(position: number) => void} go is called for a click on a mark
 */
export function drawMarks(strip, risky, pauses, length, go) {
  /** @type {Map<number, ReviewedMove>} */
  const shown = new Map();
  for (const move of risky) {
    const spot = Math.round(((move.version - 1) / length) * PLACES);
    if (!shown.has(spot) || toneOf(move) === "mistake") shown.set(spot, move);
  }
  /**
   * @param {string} tone
   * @param {number} position
   */
  function markAt(tone, position) {
    const mark = element("span", { "data-tone": tone, title: tone });
    mark.style.left = `${(100 * position) / length}%`;
    mark.onclick = () => go(position);
    return mark;
  }
  strip.replaceChildren(
    ...pauses.map(({ position }) => markAt("pause", position)),
    ...[...shown.values()].map((move) => markAt(toneOf(move), move.version - 1)),
  );
}
