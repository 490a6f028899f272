// Fingers and pens. A touch is a tap only if it is alone, stays still and did not stop a glide;
// anything else pans or zooms, and can no longer open a cell.

/**
 * @import {Point} from "../client/api.js"
 * @import {Board} from "../board/board.js"
 * @import {Controls} from "./controls.js"
 * @import {Viewport} from "../board/viewport.js"
 */

const LONG_PRESS_MS = 350;
/** How far a finger may wander, in pixels, and still be tapping. */
const SLOP = 10;
/** A glide loses about two thirds of its speed in this time. */
const GLIDE_MS = 250;
/** In pixels a millisecond. */
const SLOWEST_GLIDE = 0.05;

/**
 * @param {Board} board
 * @param {Controls} controls
 */
export function listenToTouch(board, controls) {
  const { viewport } = board;
  const glide = new Glide(viewport);
  /** Each finger's last event. @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  /** @type {{point: Point, timer: number} | undefined} */
  let tap;
  let panning = false;

  function cancelTap() {
    clearTimeout(tap?.timer);
    tap = undefined;
    controls.endPreview();
    board.highlight("held", []);
  }

  /** @param {Point} point */
  function longPress(point) {
    if (!controls.moveFor("mark", point)) return;
    cancelTap();
    controls.act("mark", point);
    board.highlight("held", [point]);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
  }

  viewport.scroller.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    // Keeps the browser from following the touch with mouse events.
    event.preventDefault();
    fingers.set(event.pointerId, event);
    cancelTap();
    const wasGliding = glide.stop();
    panning = wasGliding || fingers.size > 1;
    const point = board.cellOf(event);
    if (panning || !point) return;
    board.focus(point, { pointing: true });
    tap = { point, timer: setTimeout(() => longPress(point), LONG_PRESS_MS) };
    controls.preview("tap", point);
  });

  addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last || (!panning && distance(last, event) < SLOP)) return;
    if (!panning) cancelTap();
    panning = true;
    fingers.set(event.pointerId, event);

    const x = (last.clientX - event.clientX) / fingers.size;
    const y = (last.clientY - event.clientY) / fingers.size;
    viewport.pan(x, y);
    const other = [...fingers.values()].find((finger) => finger !== event);
    if (!other) return glide.track(x, y, event.timeStamp - last.timeStamp);
    viewport.zoom(Math.max(distance(event, other), 1) / Math.max(distance(last, other), 1), {
      clientX: (event.clientX + other.clientX) / 2,
      clientY: (event.clientY + other.clientY) / 2,
    });
  });

  /** @param {PointerEvent} event */
  function lift(event) {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    fingers.delete(event.pointerId);
    const point = tap?.point;
    cancelTap();
    if (event.type === "pointercancel") return;
    if (point && distance(last, event) < SLOP) controls.act("tap", point);
    else if (fingers.size === 0) glide.start(event.timeStamp - last.timeStamp);
  }
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
}

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** Lets the board coast on after a flick. */
class Glide {
  #speed = { x: 0, y: 0 };
  #frame = 0;
  #viewport;

  /** @param {Viewport} viewport */
  constructor(viewport) {
    this.#viewport = viewport;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} ms that the finger took to move so far
   */
  track(x, y, ms) {
    const time = Math.max(ms, 8);
    this.#speed = { x: (this.#speed.x + x / time) / 2, y: (this.#speed.y + y / time) / 2 };
  }

  /** @param {number} restedMs a finger that came to rest before it lifted throws nothing */
  start(restedMs) {
    if (restedMs < 80) this.#step(performance.now(), 16);
  }

  /** Tells whether the board was moving. */
  stop() {
    const wasMoving = this.#frame !== 0;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#speed = { x: 0, y: 0 };
    return wasMoving;
  }

  /**
   * @param {number} now
   * @param {number} ms since the last step
   */
  #step(now, ms) {
    const { x, y } = this.#speed;
    const moved = this.#viewport.pan(x * ms, y * ms);
    if (!moved || Math.hypot(x, y) < SLOWEST_GLIDE) {
      this.stop();
      return;
    }
    const decay = Math.exp(-ms / GLIDE_MS);
    this.#speed = { x: x * decay, y: y * decay };
    this.#frame = requestAnimationFrame((time) => this.#step(time, Math.max(time - now, 8)));
  }
}
