// Sends the moves of games that are not on the page: one that the player has left, and those that a
// closed tab or an earlier visit left in storage.
import { readGame } from "./api.js";
import { Game } from "./game.js";
import { Outbox } from "./outbox.js";
import { Retrier } from "./retry.js";
import { Session } from "./session.js";

/**
 * @import {Settings} from "./api.js"
 * @import {Held} from "./outbox.js"
 * @typedef {object} Listener
 * @property {(id: string, settings: Settings) => void} created
 * @property {(id: string, from: number, to: number) => void} played
 * @property {(id: string, game: Game, settings: Settings) => void} ended
 */

const COLLECTION_MS = 5000;

export class BackgroundSender {
  /** The deliveries under way, and what stops each. @type {Map<Outbox, AbortController>} */
  #deliveries = new Map();
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.sendStored(), COLLECTION_MS);
  }

  /** Starts on all stored moves that have no owner. */
  sendStored() {
    for (;;) {
      const outbox = Outbox.claim((_, free) => free);
      if (!outbox?.held) return;
      this.#deliver(outbox, outbox.held.source);
    }
  }

  /** @param {string} id */
  isSending(id) {
    return [...this.#deliveries.keys()].some(({ held }) => held?.source === id);
  }

  /**
   * Gives up the moves of a game that is coming onto the page, whose own session is to send them.
   * @param {(held: Held, free: boolean) => boolean} isWanted
   */
  handOver(isWanted) {
    for (const [{ held }, delivery] of this.#deliveries) {
      if (held && isWanted(held, true)) delivery.abort();
    }
    return Outbox.claim(isWanted);
  }

  /**
   * @param {Outbox} outbox
   * @param {Held["source"]} source
   */
  async #deliver(outbox, source) {
    const delivery = new AbortController();
    const { signal } = delivery;
    this.#deliveries.set(outbox, delivery);
    signal.addEventListener("abort", () => outbox.release());
    try {
      const settings =
        typeof source === "string"
          ? await new Retrier(signal, () => {}).run((cut) => readGame(source, cut))
          : source;
      if (signal.aborted) return;
      let id = typeof source === "string" ? source : "";
      const listener = {
        created: (/** @type {{id: string}} */ reply) => {
          id = reply.id;
          this.#listener.created(id, settings);
        },
        played: (/** @type {number} */ from, /** @type {number} */ to) =>
          this.#listener.played(id, from, to),
      };
      const session = new Session(new Game(settings), source, listener, outbox);
      signal.addEventListener("abort", () => session.close());
      await session.sending;
      if (session.concluded && !signal.aborted) this.#listener.ended(id, session.game, settings);
    } catch {
      // The server has answered that the game is gone.
      outbox.discard();
    } finally {
      this.#deliveries.delete(outbox);
    }
  }
}
