// Repeats a request for as long as its failure is temporary, and reports a wait that a player would
// notice, whether the request fails or hangs.
import { ApiError, overdue } from "./api.js";
import { nextEvent } from "./wait.js";

const PATIENCE_MS = 1500;
const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 4000;

/** @typedef {(trouble: ApiError | undefined) => void} Report hears of lasting trouble and its end */

export class Retrier extends EventTarget {
  /** The latest error of each request that keeps failing. @type {Map<object, ApiError>} */
  #troubles = new Map();
  #signal;
  #report;

  /**
   * @param {AbortSignal} signal ends all requests and all retrying
   * @param {Report} report
   */
  constructor(signal, report) {
    super();
    this.#signal = signal;
    this.#report = report;
  }

  /**
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} attempt
   */
  async run(attempt) {
    const reportTrouble = (/** @type {ApiError} */ error) => {
      this.#troubles.set(attempt, error);
      this.#report(error);
    };
    const reportDelay = () => reportTrouble(this.#troubles.get(attempt) ?? overdue());
    let timer = setTimeout(reportDelay, PATIENCE_MS);
    try {
      for (let failures = 0; ; failures++) {
        const cut = new AbortController();
        try {
          return await this.#try(attempt, cut);
        } catch (error) {
          if (this.#signal.aborted || !(error instanceof ApiError && error.temporary)) throw error;
          if (cut.signal.aborted) {
            timer = setTimeout(reportDelay, PATIENCE_MS);
            continue;
          }
          // One lost reply is not worth a message.
          if (failures > 0 || error.retryAfterMs > 0) reportTrouble(error);
          const backOff = Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS);
          await nextEvent(this, "hurry", this.#signal, Math.max(backOff, error.retryAfterMs));
        }
      }
    } finally {
      clearTimeout(timer);
      if (this.#troubles.delete(attempt)) this.#report([...this.#troubles.values()].at(-1));
    }
  }

  /** Cuts every pause short, and starts again each request that hangs. */
  hurry() {
    this.dispatchEvent(new Event("hurry"));
  }

  /**
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} attempt
   * @param {AbortController} cut
   */
  async #try(attempt, cut) {
    this.#signal.throwIfAborted();
    const abort = () => cut.abort();
    const timer = setTimeout(() => this.addEventListener("hurry", abort), PATIENCE_MS);
    this.#signal.addEventListener("abort", abort);
    try {
      return await attempt(cut.signal);
    } finally {
      clearTimeout(timer);
      this.removeEventListener("hurry", abort);
      this.#signal.removeEventListener("abort", abort);
    }
  }
}
