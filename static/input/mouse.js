// The mouse. As in the classic game, a press follows the pointer and acts where it is released; off
// the board, that is nowhere. Mouse events are used, since pointer events do not report a second
// button going down.

/**
 * @import {Board} from "../board/board.js"
 * @import {Intent, Presses} from "./controls.js"
 */

const LEFT = 0;
const MIDDLE = 1;
const RIGHT = 2;
/** `MouseEvent.buttons` while the left and the right button are down. */
const BOTH = 3;

/**
 * @param {Board} board
 * @param {Presses} controls
 */
export function listenToMouse(board, controls) {
  const { viewport } = board;
  /** What letting go of a button will do. @type {Intent | undefined} */
  let press;

  function endPress() {
    press = undefined;
    controls.endPreview();
  }

  viewport.scroller.addEventListener("mousedown", (event) => {
    const point = board.cellUnder(event);
    if (!point || event.button > RIGHT) return;
    event.preventDefault();
    board.focus(point, { pointing: true });
    if (event.button === MIDDLE || event.buttons === BOTH) press = "chord";
    else if (event.button === LEFT && !event.ctrlKey) press = "tap";
    else controls.act("mark", point);
    if (press) controls.preview(press, point);
  });

  addEventListener("mousemove", (event) => {
    if (!press) return;
    // A menu that the browser opens keeps the release to itself.
    if (event.buttons === 0) return endPress();
    const point = board.cellUnder(event);
    if (point) controls.preview(press, point);
    else controls.endPreview();
  });

  addEventListener("mouseup", (event) => {
    if (!press) return;
    const intent = press;
    endPress();
    const point = board.cellUnder(event);
    if (!point) return;
    board.focus(point, { pointing: true });
    controls.act(intent, point);
  });

  addEventListener("blur", endPress);
  viewport.scroller.addEventListener("contextmenu", (event) => event.preventDefault());

  viewport.scroller.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      // A touchpad's pinch arrives as many small turns, a wheel's notch as one large one.
      const turn = Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 16);
      viewport.zoom(Math.exp(-turn / 100), event);
    },
    { passive: false },
  );
}
