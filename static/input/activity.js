// What the player is pressing. A board is not changed under a press, and a press that was on its way
// when the board changed is kept from the new one.
import { nextEvent } from "../client/wait.js";
import { byId } from "../shared/dom.js";

/** About as long as it takes to notice a change and hold back a click. */
const BLOCK_MS = 800;

export const activity = {
  /** The pointers that are down. @type {Set<number>} */
  pointers: new Set(),
  /** When a key or a pointer last went down or up, as `performance.now()` counts. */
  usedAt: Number.NEGATIVE_INFINITY,
  /** The same for the input that can make a move: a key, or a press on the board. */
  playedAt: Number.NEGATIVE_INFINITY,
};

const lifts = new EventTarget();
let blocking = false;
let blockTimer = 0;

/**
 * Resolves once no pointer is down, and its release has been acted on.
 * @param {AbortSignal} signal
 */
export async function lifted(signal) {
  while (activity.pointers.size > 0 && !signal.aborted) {
    await nextEvent(lifts, "lift", signal);
    await new Promise((resolve) => setTimeout(resolve));
  }
}

/** Keeps all input from the game for a moment. */
export function blockInput(blocked = true) {
  blocking = blocked;
  byId("board").setAttribute("aria-busy", String(blocked));
  clearTimeout(blockTimer);
  if (blocked) blockTimer = setTimeout(() => blockInput(false), BLOCK_MS);
}

/** @param {Event} event */
export function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * @param {Event} event
 * @param {boolean} blocked
 */
function noteUse(event, blocked) {
  const target = event.target instanceof Element ? event.target : undefined;
  activity.usedAt = performance.now();
  if (target?.closest("#viewport") || event.type === "keydown") activity.playedAt = activity.usedAt;
  if (blocked && !target?.closest("aside, dialog, .menu")) swallow(event);
}

/** @param {number[]} pointers */
function lift(pointers) {
  if (pointers.filter((pointer) => activity.pointers.delete(pointer)).length === 0) return;
  activity.usedAt = performance.now();
  lifts.dispatchEvent(new Event("lift"));
}

export function listenToActivity() {
  /** The latest press began under the block, so its click is kept back too, however late. */
  let pressBlocked = false;
  /** @param {PointerEvent} event */
  function press(event) {
    activity.pointers.add(event.pointerId);
    pressBlocked = blocking;
    noteUse(event, blocking);
  }
  /** @param {KeyboardEvent} event */
  const isBrowsers = ({ key, ctrlKey, metaKey, altKey }) =>
    key === "Tab" || ctrlKey || metaKey || altKey;

  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", ({ pointerId }) => lift([pointerId]), true);
  addEventListener("pointercancel", ({ pointerId }) => lift([pointerId]), true);
  // A menu or another window keeps the release to itself.
  addEventListener("pointermove", (move) => move.buttons === 0 && lift([move.pointerId]));
  addEventListener("blur", () => lift([...activity.pointers]));
  addEventListener("keydown", (key) => noteUse(key, blocking && !isBrowsers(key)), true);
  // Assistive software makes clicks that have no count, and no press before them.
  addEventListener(
    "click",
    (click) => noteUse(click, click.detail ? pressBlocked : blocking),
    true,
  );
}
