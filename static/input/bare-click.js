// Assistive software activates a cell with a click that has no count. Some of it presses and
// releases first, and then the mouse or touch module has already acted.

/**
 * @import {Board} from "../board/board.js"
 * @import {Presses} from "./controls.js"
 */

/** A click belongs to a release on the same cell that is at most this old. */
const SAME_PRESS_MS = 500;

/**
 * @param {Board} board
 * @param {Presses} controls
 */
export function listenToBareClicks(board, controls) {
  const { grid } = board;
  /** The last release of a finger or the left button, until its click. @type {Event | undefined} */
  let release;

  for (const type of /** @type {const} */ (["pointerup", "mouseup"])) {
    grid.addEventListener(type, (event) => {
      release = event.button === 0 ? event : undefined;
    });
  }
  grid.addEventListener("click", (event) => {
    const wasPressed =
      release?.target === event.target && event.timeStamp - release.timeStamp < SAME_PRESS_MS;
    release = undefined;
    const point = board.cellOf(event);
    if (point && event.detail === 0 && !wasPressed) controls.act("tap", point);
  });
}
