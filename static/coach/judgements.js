// The server's verdicts on the moves of a game. Most games take one page. On a very large board a
// page may hold only a few moves for a second of the server's work, so after the first pages only
// the parts that the player asks about are judged.
import { readReview } from "../client/api.js";

/**
 * @import {ReviewedMove} from "../client/api.js"
 * @import {Retrier} from "../client/retry.js"
 */

const PAGE = 10_000;
const PAGES_UNASKED = 4;

export class Judgements {
  /** Whether the first pages are still on their way. */
  loading = true;
  /** It comes with the first page, unless the board is too large. @type {number | undefined} */
  zini;
  /** @type {Map<number, ReviewedMove>} */
  #byVersion = new Map();
  /** 1 for each move that a page has covered, marks too. Move V is at index V - 1. */
  #covered;
  #id;
  #onChange;

  /**
   * @param {string} id
   * @param {number} length of the game, in moves
   * @param {number} copied how many of the first moves were not the player's, and get no verdict
   * @param {() => void} onChange
   */
  constructor(id, length, copied, onChange) {
    this.#id = id;
    this.#covered = new Uint8Array(length).fill(1, 0, copied);
    this.#onChange = onChange;
  }

  /** The moves so far that were not safe, oldest first. */
  get risky() {
    const moves = [...this.#byVersion.values()].filter(({ verdict }) => verdict !== "safe");
    return moves.sort((a, b) => a.version - b.version);
  }

  /** How much of the game is judged, from 0 to 1. */
  get share() {
    return this.#covered.reduce((sum, covered) => sum + covered, 0) / this.#covered.length;
  }

  /** @param {Retrier} retrier */
  async loadFirstPages(retrier) {
    try {
      for (let page = 0; page < PAGES_UNASKED && this.#covered.includes(0); page++) {
        await this.#read(this.#covered.indexOf(0), PAGE, retrier);
      }
    } finally {
      this.loading = false;
      this.#onChange();
    }
  }

  /** @param {number} version */
  known(version) {
    return this.#byVersion.get(version);
  }

  /**
   * The verdict on one reveal or chord.
   * @param {number} version
   * @param {Retrier} retrier
   */
  async of(version, retrier) {
    if (!this.#covered[version - 1]) await this.#read(version - 1, 1, retrier);
    return this.known(version);
  }

  /**
   * The first risky move after a version. After the last move, the search goes on from the first.
   * @param {number} version
   * @param {Retrier} retrier
   * @param {(version: number) => void} onWait hears which move the server is asked to go on from
   */
  async riskyAfter(version, retrier, onWait) {
    const { length } = this.#covered;
    for (let step = 0; step < length; step++) {
      const index = (version + step) % length;
      if (!this.#covered[index]) {
        onWait(index + 1);
        await this.#read(index, PAGE, retrier);
      }
      const move = this.known(index + 1);
      if (move && move.verdict !== "safe") return move;
    }
    return undefined;
  }

  /**
   * @param {number} since
   * @param {number} limit
   * @param {Retrier} retrier
   */
  async #read(since, limit, retrier) {
    const page = await retrier.run((cut) => readReview(this.#id, since, limit, cut));
    for (const move of page.moves) this.#byVersion.set(move.version, move);
    this.zini = page.zini;
    this.#covered.fill(1, since, page.next_since);
    this.#onChange();
  }
}
