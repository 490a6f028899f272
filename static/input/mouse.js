// The mouse. Mouse events are used, since pointer events do not report a second button going down.

/**
 * @import {Point} from "../client/api.js"
 * @import {Board} from "../board/board.js"
 * @import {Controls, Intent} from "./controls.js"
 */

const LEFT = 0;
const MIDDLE = 1;
const RIGHT = 2;
/** `MouseEvent.buttons` while the left and the right button are down. */
const BOTH = 3;
/** A fast hand drifts: a press holds until the pointer is this much of a cell past its edge. */
const DRIFT = 0.2;

/**
 * @param {Board} board
 * @param {Controls} controls
 */
export function listenToMouse(board, controls) {
  const { grid, viewport } = board;
  /** @type {{intent: Intent, point: Point} | undefined} */
  let press;

  /**
   * @param {MouseEvent} event
   * @param {Point} point
   */
  function isOver(event, point) {
    const { x, y } = viewport.locate(event);
    return Math.max(Math.abs(x - point.x - 0.5), Math.abs(y - point.y - 0.5)) <= 0.5 + DRIFT;
  }

  function cancel() {
    press = undefined;
    controls.endPreview();
  }

  grid.addEventListener("mousedown", (event) => {
    const point = board.cellOf(event);
    if (!point || event.button > RIGHT) return;
    event.preventDefault();
    board.focus(point, { pointing: true });
    if (event.button === MIDDLE || event.buttons === BOTH) press = { intent: "chord", point };
    else if (event.button === LEFT && !event.ctrlKey) press = { intent: "tap", point };
    else controls.act("mark", point);
    if (press) controls.preview(press.intent, point);
  });

  addEventListener("mousemove", (event) => {
    if (!press) return;
    if (isOver(event, press.point)) controls.preview(press.intent, press.point);
    else controls.endPreview();
  });

  addEventListener("mouseup", (event) => {
    if (!press) return;
    const { intent, point } = press;
    cancel();
    if (isOver(event, point)) controls.act(intent, point);
  });

  addEventListener("blur", cancel);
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

  // Some assistive software clicks without pressing first.
  let wasPressed = false;
  for (const type of ["pointerdown", "mousedown"]) {
    grid.addEventListener(type, () => {
      wasPressed = true;
    });
  }
  grid.addEventListener("click", (event) => {
    const point = board.cellOf(event);
    if (point && event.detail === 0 && !wasPressed) controls.act("tap", point);
    wasPressed = false;
  });
}
