// Sends the moves of games that are not on the page: one that the player has left, and those that a
// closed tab or an earlier visit left in storage.
import { hasCode, readGame } from "./api.js";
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

const LOOK_EVERY_MS = 5000;

export class BackgroundSender {
  /** The deliveries under way, and what stops each. @type {Map<Outbox, AbortController>} */
  #deliveries = new Map();
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.sendStored(), LOOK_EVERY_MS);
  }

  /** Starts on all stored moves that have no owner. */
  sendStored() {
    // All are claimed first, since a delivery that fails at once frees its moves again.
    const claim = () => Outbox.claim((_, free) => free);
    const outboxes = [];
    for (let outbox = claim(); outbox; outbox = claim()) outboxes.push(outbox);
    for (const outbox of outboxes) if (outbox.held) this.#deliver(outbox, outbox.held.source);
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
    } catch (error) {
      if (hasCode(error, "game_not_found")) outbox.discard();
    } finally {
      // Any moves that are left go back to storage, and are tried again later.
      delivery.abort();
      this.#deliveries.delete(outbox);
    }
  }
}
