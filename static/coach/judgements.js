// The server's verdicts on the moves of a game. A long game takes many pages, so they can be used
// while the rest is on its way.
import { readReview } from "../client/api.js";
import { nextEvent } from "../client/wait.js";

/**
 * @import {ReviewedMove} from "../client/api.js"
 * @import {Retrier} from "../client/retry.js"
 */

const PAGE = 1000;

/** Dispatches "page" when more is known, and when no more will be. */
export class Judgements extends EventTarget {
  /** The moves so far that were not safe, oldest first. @type {ReviewedMove[]} */
  risky = [];
  /** The version up to which every move is judged. */
  reached = 0;
  loading = true;
  /** @type {Map<number, ReviewedMove>} */
  #byVersion = new Map();
  #id;

  /** @param {string} id */
  constructor(id) {
    super();
    this.#id = id;
  }

  /**
   * Reads every page.
   * @param {Retrier} retrier
   */
  async load(retrier) {
    try {
      for (;;) {
        const page = await retrier.run((cut) => readReview(this.#id, this.reached, PAGE, cut));
        for (const move of page.moves) this.#byVersion.set(move.version, move);
        this.risky.push(...page.moves.filter(({ verdict }) => verdict !== "safe"));
        this.reached = page.next_since;
        if (page.next_since === page.version) return;
        this.dispatchEvent(new Event("page"));
      }
    } finally {
      this.loading = false;
      this.dispatchEvent(new Event("page"));
    }
  }

  /** @param {number} version */
  known(version) {
    return this.#byVersion.get(version);
  }

  /**
   * The verdict on one reveal or chord, without a wait for the pages before it.
   * @param {number} version
   * @param {Retrier} retrier
   */
  async of(version, retrier) {
    const move =
      this.known(version) ??
      (await retrier.run((cut) => readReview(this.#id, version - 1, 1, cut))).moves[0];
    this.#byVersion.set(version, move);
    return move;
  }

  /**
   * The first risky move after a version, or past the last one the first of all.
   * @param {number} version
   * @param {AbortSignal} signal ends the wait for pages
   * @returns {Promise<ReviewedMove | undefined>}
   */
  async riskyAfter(version, signal) {
    const find = () => this.risky.find((move) => move.version > version);
    while (!find() && this.loading && !signal.aborted) await nextEvent(this, "page", signal);
    return find() ?? this.risky[0];
  }
}
