// Repeats a request for as long as its failure is temporary.
import { ApiError } from "./api.js";
import { nextEvent } from "./wait.js";

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 4000;

export class Retrier extends EventTarget {
  /** The latest error of each request that keeps failing. @type {Map<object, ApiError>} */
  #troubles = new Map();
  #signal;
  #report;

  /**
   * @param {AbortSignal} signal ends all retrying
   * @param {(trouble: ApiError | undefined) => void} report hears of lasting trouble and of its end
   */
  constructor(signal, report) {
    super();
    this.#signal = signal;
    this.#report = report;
  }

  /**
   * @template T
   * @param {() => Promise<T>} attempt
   */
  async run(attempt) {
    try {
      for (let failures = 0; ; failures++) {
        try {
          return await attempt();
        } catch (error) {
          if (!(error instanceof ApiError && error.temporary)) throw error;
          // One lost reply is not worth a message.
          if (failures > 0 || error.retryAfterMs > 0) {
            this.#troubles.set(attempt, error);
            this.#report(error);
          }
          const backOff = Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS);
          await nextEvent(this, "hurry", this.#signal, Math.max(backOff, error.retryAfterMs));
          if (this.#signal.aborted) throw error;
        }
      }
    } finally {
      if (this.#troubles.delete(attempt)) this.#report([...this.#troubles.values()].at(-1));
    }
  }

  /** Cuts every pause short. */
  hurry() {
    this.dispatchEvent(new Event("hurry"));
  }
}
