// Puts a challenge's games on the page's board: the entrant's own, or those of someone who is watched.
// To the lobby it is the Host of those games.
import { hasCode, readGame } from "../client/api.js";
import * as api from "./api.js";
import { showStrip, strip } from "./strip.js";
import { isRace } from "./words.js";

/**
 * @import {GameReply} from "../client/api.js"
 * @import {Lobby} from "../lobby.js"
 * @import {Entry} from "./api.js"
 * @import {Visit} from "./visit.js"
 * @typedef {object} Listener
 * @property {() => void} next the player asks for the next board
 * @property {() => void} standings the player asks for the standings
 * @property {() => void} left a game that is not this challenge's has taken the board
 */

export class Seat {
  strip = strip;
  #boardNumber = 1;
  /** The watch id that was last asked for, so that each is opened once. */
  #followed = "";
  #lobby;
  #visit;
  #listener;

  /**
   * @param {Lobby} lobby
   * @param {Visit} visit
   * @param {Listener} listener
   */
  constructor(lobby, visit, listener) {
    this.#lobby = lobby;
    this.#visit = visit;
    this.#listener = listener;
    this.address = `challenge/${visit.challenge.id}`;
  }

  get taken() {
    return this.#lobby.table?.host === this;
  }

  get #hasNextBoard() {
    const { challenge, gone } = this.#visit;
    if (gone || challenge.status === "closed" || this.#lobby.table?.watching) return false;
    return this.#boardNumber < challenge.boards;
  }

  get nextLabel() {
    if (this.#hasNextBoard) return "Next board";
    return isRace(this.#visit.challenge) ? "Result" : "Standings";
  }

  /** A board cannot be given up, so during play New game only shows the standings. */
  next() {
    const session = this.#lobby.table?.session;
    const over = session?.concluded || session?.signal.aborted;
    if (over && this.#hasNextBoard) this.#listener.next();
    else this.#listener.standings();
  }

  ended = () => this.#visit.refresh();
  left = () => this.#listener.left();

  /**
   * The entrant's first board that is not finished. Asking twice deals it once.
   * @param {AbortSignal} signal
   */
  async deal(signal) {
    try {
      const game = await api.next(this.#visit.id, signal);
      this.#visit.watched = undefined;
      this.#open(game);
    } finally {
      this.#visit.refresh();
    }
  }

  /**
   * @param {Entry} entry
   * @param {string} watchId
   * @param {AbortSignal} signal
   */
  async watch(entry, watchId, signal) {
    const game = await readGame(watchId, signal);
    this.#followed = watchId;
    this.#visit.watched = entry;
    this.#open(game);
  }

  /** Takes in what the visit has read. */
  update() {
    if (!this.taken) return;
    showStrip(this.#visit, this.#boardNumber, Boolean(this.#lobby.table?.watching));
    const watchId = this.#visit.watched?.watch_id;
    // A review that is open is not to be taken away.
    const reviewing = document.querySelector("#replay:not([hidden])");
    if (watchId && watchId !== this.#followed && !reviewing) this.#follow(watchId);
  }

  /** @param {string} watchId */
  async #follow(watchId) {
    this.#followed = watchId;
    try {
      const game = await readGame(watchId, this.#visit.signal);
      if (this.#visit.watched?.watch_id === watchId) this.#open(game);
      else this.#followed = "";
    } catch (error) {
      // The next update tries again.
      if (!hasCode(error, "game_not_found")) this.#followed = "";
    }
  }

  /** @param {GameReply} game */
  #open(game) {
    if (this.#visit.signal.aborted) return;
    this.#boardNumber = game.board_number ?? 1;
    this.#lobby.open(game, this);
    this.update();
  }
}
