// The pause between two looks at something that no event tells of. It grows while nothing happens,
// so that a page which is left open costs the server little.
import { nextEvent } from "./wait.js";

/** The pause is this part of the time that has been quiet: 5 s after ten minutes. */
const PART_OF_QUIET = 1 / 120;
const LONGEST_MS = 30_000;

export class PollTimer extends EventTarget {
  #quietSince = performance.now();
  #signal;

  /** @param {AbortSignal} signal ends every pause */
  constructor(signal) {
    super();
    this.#signal = signal;
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => this.quicken(), { signal, capture: true });
    }
    document.addEventListener("visibilitychange", () => this.hurry(), { signal });
  }

  /** Goes back to the usual pause, as something has happened. */
  quicken() {
    this.#quietSince = performance.now();
    this.dispatchEvent(new Event("quicken"));
  }

  /** Ends the pause at once. */
  hurry() {
    this.quicken();
    this.dispatchEvent(new Event("hurry"));
  }

  /** @param {number} usualMs */
  async pause(usualMs) {
    const quietMs = () => performance.now() - this.#quietSince;
    await nextEvent(this, "hurry", this.#signal, usualMs);
    const moreMs = Math.min(quietMs() * PART_OF_QUIET, LONGEST_MS) - usualMs;
    if (moreMs > 0) await nextEvent(this, "quicken", this.#signal, moreMs);
  }
}
