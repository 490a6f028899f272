// What the player's hands are doing. A board is not changed under a press, and a press that was on its
// way when the board changed is kept from the new one.
import { nextEvent } from "../client/wait.js";
import { byId } from "../shared/dom.js";

/** About as long as it takes to notice a change and hold back a click. */
const GUARD_MS = 800;

export class Hands extends EventTarget {
  /** When a key or a pointer last went down or up, as `performance.now()` counts. */
  lastUsedAt = Number.NEGATIVE_INFINITY;
  /** The same for the input that can make a move: a key, or a press on the board. */
  lastPlayedAt = Number.NEGATIVE_INFINITY;
  /** The pointers that are down. @type {Set<number>} */
  #down = new Set();
  #guarding = false;
  #guardTimer = 0;
  /** The latest press began under the guard, so its click is kept back too, however late. */
  #pressKeptBack = false;

  constructor() {
    super();
    const early = { capture: true };
    addEventListener("pointerdown", (event) => this.#press(event), early);
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(type, ({ pointerId }) => this.#lift([pointerId]), early);
    }
    // A menu or another window keeps the release to itself.
    addEventListener("pointermove", (move) => move.buttons === 0 && this.#lift([move.pointerId]));
    addEventListener("blur", () => this.#lift([...this.#down]));
    addEventListener("keydown", (event) => this.#key(event), early);
    addEventListener("click", (event) => this.#click(event), early);
  }

  get pressing() {
    return this.#down.size > 0;
  }

  /**
   * Resolves once no pointer is down, and its release has been acted on.
   * @param {AbortSignal} signal
   */
  async lifted(signal) {
    while (this.pressing && !signal.aborted) {
      await nextEvent(this, "lift", signal);
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  /** Keeps all input from the game for a moment. */
  guard() {
    this.#setGuarding(true);
    clearTimeout(this.#guardTimer);
    this.#guardTimer = setTimeout(() => this.#setGuarding(false), GUARD_MS);
  }

  /** @param {boolean} guarding */
  #setGuarding(guarding) {
    this.#guarding = guarding;
    byId("board").setAttribute("aria-busy", String(guarding));
  }

  /** @param {Event} event */
  #noteUse({ type, target }) {
    this.lastUsedAt = performance.now();
    const onBoard = target instanceof Node && byId("viewport").contains(target);
    if (onBoard || type === "keydown") this.lastPlayedAt = this.lastUsedAt;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#noteUse(event);
    this.#down.add(event.pointerId);
    this.#pressKeptBack = this.#guarding && isForGame(event);
    if (this.#pressKeptBack) keepBack(event);
  }

  /** @param {number[]} pointers */
  #lift(pointers) {
    if (pointers.filter((pointer) => this.#down.delete(pointer)).length === 0) return;
    this.lastUsedAt = performance.now();
    this.dispatchEvent(new Event("lift"));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    this.#noteUse(event);
    const isBrowsers = event.key === "Tab" || event.ctrlKey || event.metaKey || event.altKey;
    if (this.#guarding && !isBrowsers && isForGame(event)) keepBack(event);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    // Assistive software makes clicks that have no count, and no press before them.
    if (event.detail === 0) this.#noteUse(event);
    const keptBack = event.detail === 0 ? this.#guarding : this.#pressKeptBack;
    if (keptBack && isForGame(event)) keepBack(event);
  }
}

/** @param {Event} event */
const isForGame = ({ target }) =>
  !(target instanceof Element && target.closest("aside, dialog, .menu"));

/** @param {Event} event */
function keepBack(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
