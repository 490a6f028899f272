// Fingers and pens. All that are on the page make one gesture, and nothing is played before it ends:
//
//   tap ──(rests)──▶ hold        lifting opens the cell, or flags it
//    └──────┬─────────┘
//           ▼ (moves, or a second finger lands anywhere)
//          pan                   pans and zooms, and can no longer touch a cell
//
// Where the style sheets leave a gesture to the browser, it pans and zooms the page instead.

/**
 * @import {Point} from "../client/api.js"
 * @import {Board} from "../board/board.js"
 * @import {Presses} from "./controls.js"
 * @import {Viewport} from "../board/viewport.js"
 * @typedef {{kind: "tap" | "hold", point: Point} | {kind: "pan" | "none"}} Gesture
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
 * @param {Presses} controls
 */
export function listenToTouch(board, controls) {
  const { viewport } = board;
  const glide = new Glide(viewport);
  /** Each finger's last event. @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  /** @type {Gesture} */
  let gesture = { kind: "none" };
  let holdTimer = 0;
  /** Whether one of the fingers landed where the browser neither pans nor zooms. */
  let isOurs = false;

  visualViewport?.addEventListener("resize", () =>
    document.documentElement.classList.toggle("magnified", Number(visualViewport?.scale) > 1.01),
  );

  /** @param {Gesture} next */
  function become(next) {
    gesture = next;
    clearTimeout(holdTimer);
    board.highlight("held", next.kind === "hold" ? [next.point] : []);
    if (next.kind !== "tap") return controls.endPreview();
    controls.preview("tap", next.point);
    holdTimer = setTimeout(() => hold(next.point), LONG_PRESS_MS);
  }

  /** @param {Point} point */
  function hold(point) {
    if (!controls.moveFor("mark", point)) return;
    become({ kind: "hold", point });
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
  }

  /**
   * Where there is nothing to pan, a finger may wander farther.
   * @param {PointerEvent} from
   * @param {PointerEvent} to
   */
  const isStill = (from, to) =>
    distance(from, to) < Math.max(SLOP, viewport.scrolls ? 0 : viewport.cellSize / 2);

  addEventListener("pointerdown", (event) => {
    const isInFront = document.querySelector("dialog[open]") === board.grid.closest("dialog");
    if (event.pointerType === "mouse" || !isInFront) return;
    // A first finger proves that no other is down, even if its lifting was never reported.
    if (event.isPrimary && event.pointerType === "touch") fingers.clear();
    isOurs = (isOurs && fingers.size > 0) || event.composedPath().some(keepsGestures);
    fingers.set(event.pointerId, event);
    const wasGliding = glide.stop();
    const point = board.cellUnder(event);
    // Keeps the browser from following the touch with mouse events.
    if (point) event.preventDefault();

    if (fingers.size > 1 || (point && wasGliding)) return become({ kind: "pan" });
    if (!point) return become({ kind: "none" });
    board.focus(point, { pointing: true });
    become({ kind: "tap", point });
  });

  addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    if ("point" in gesture) {
      if (isStill(last, event)) return;
      become({ kind: "pan" });
    }
    fingers.set(event.pointerId, event);
    if (gesture.kind !== "pan" || !isOurs) return;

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
    if (fingers.size > 0) return;
    const ended = gesture;
    become({ kind: "none" });
    if (event.type === "pointercancel") return;
    if (ended.kind === "pan") glide.start(event.timeStamp - last.timeStamp);
    else if ("point" in ended && isStill(last, event)) {
      controls.act(ended.kind === "hold" ? "mark" : "tap", ended.point);
    }
  }
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
}

/** @param {EventTarget} target */
const keepsGestures = (target) =>
  target instanceof Element && getComputedStyle(target).touchAction === "none";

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
