// Keeps a game's unanswered moves in the browser's storage, so that they outlast the page.
//
// Stored moves have one owner, which alone sends them and which keeps renewing its lease. They are
// free for any tab to claim once the owner has released them, or has crashed and let the lease run
// out. A tab that opens their game, or makes a move in it, takes them even from an owner, since they
// must go before its own.
//
// Web Locks would be simpler, but a plain-http address has none. A tab learns of another's writes
// only after a delay, so no two tabs write to one entry: a claim copies the moves and removes their
// old entry. If the old owner writes it again, both tabs send them, and the server makes them once.
import { forget, load, save, savedNames } from "../shared/storage.js";

/**
 * @import {Settings} from "./api.js"
 * @import {QueuedMove} from "./game.js"
 * @typedef {object} Held
 * @property {string | Settings} source the game's id, or the settings that it is yet to be made with
 * @property {QueuedMove[]} moves
 * @property {number} sent how many of them may have reached the server
 * @property {number} since the version that they start from
 */

const PREFIX = "held.";
const LEASE_MS = 10_000;
const RENEWAL_MS = 3000;

/** A page that is being left may still handle a reply, which must not take or renew a lease. */
let leaving = false;
addEventListener("pagehide", () => {
  leaving = true;
});
addEventListener("pageshow", () => {
  leaving = false;
});

const randomName = () => PREFIX + Math.random().toString(36).slice(2);

export class Outbox {
  /** @type {Held | undefined} */
  held;
  #name = randomName();
  /** Stops the renewal of the lease. @type {(() => void) | undefined} */
  #stopRenewing;

  /**
   * An outbox with the first stored moves that are wanted, if there are any.
   * @param {(held: Held, free: boolean) => boolean} isWanted
   */
  static claim(isWanted) {
    const outbox = new Outbox();
    return outbox.takeOver(isWanted) ? outbox : undefined;
  }

  /**
   * Fills an empty outbox with the first stored moves that are wanted, and tells whether it did.
   * @param {(held: Held, free: boolean) => boolean} isWanted
   */
  takeOver(isWanted) {
    if (this.held || leaving) return false;
    for (const name of savedNames().filter((each) => each.startsWith(PREFIX))) {
      const { held, until } = load(name, { held: /** @type {Held} */ ({}), until: 0 });
      if (!isWhole(held)) forget(name);
      else if (isWanted(held, until <= Date.now())) {
        this.keep(held);
        forget(name);
        return true;
      }
    }
    return false;
  }

  /** @param {Held} held */
  keep(held) {
    if (held.moves.length === 0) return this.discard();
    this.held = held;
    this.#write(Date.now() + LEASE_MS);
    this.#stopRenewing ??= this.#keepRenewing();
  }

  /** Whether another tab has claimed the moves. If so, this outbox is empty from here on. */
  wasTaken() {
    if (!this.held || this.#owns) return false;
    this.#letGo();
    return true;
  }

  /** Leaves the moves for anyone to claim. */
  release() {
    if (this.#owns) this.#write(0);
    this.#letGo();
  }

  discard() {
    if (this.#owns) forget(this.#name);
    this.#letGo();
  }

  get #owns() {
    return this.held !== undefined && savedNames().includes(this.#name);
  }

  /** @param {number} until when the lease ends */
  #write(until) {
    return save(this.#name, { held: this.held, until: leaving ? 0 : until });
  }

  #keepRenewing() {
    const renew = () => this.#owns && this.#write(Date.now() + LEASE_MS);
    const timer = setInterval(renew, RENEWAL_MS);
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("pagehide", () => this.#owns && this.#write(0), { signal });
    // Only where storage is blocked or full does leaving the page lose the moves.
    addEventListener("beforeunload", (event) => this.#owns && !renew() && event.preventDefault(), {
      signal,
    });
    return () => {
      clearInterval(timer);
      listening.abort();
    };
  }

  #letGo() {
    this.#stopRenewing?.();
    this.#stopRenewing = undefined;
    this.held = undefined;
    this.#name = randomName();
  }
}

/** @param {Held} held as storage has it, which may be damaged */
function isWhole({ source, moves, sent, since }) {
  const isCount = (/** @type {number} */ value) => Number.isInteger(value) && value >= 0;
  if (!source || !Array.isArray(moves) || moves.length === 0) return false;
  const size = typeof source === "string" ? [] : [source.width, source.height];
  return [sent, since, ...size, ...moves.flatMap((move) => [move?.x, move?.y])].every(isCount);
}

/**
 * The unanswered moves that any window of this browser has made in a game.
 * @param {string} id
 */
export const heldMoves = (id) =>
  savedNames()
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => load(name, { held: /** @type {Held} */ ({}) }).held)
    .flatMap((held) => (held.source === id && isWhole(held) ? held.moves : []));
