// Puts a challenge's games on the page's board: the entrant's own, or someone else's to look at.
// It is the Host of those games.
import { readGame } from "../client/api.js";
import { openGame } from "../navigation.js";
import { updateNote } from "../shared/notes.js";
import { changed, GAME, state } from "../state.js";
import * as api from "./api.js";
import { ask } from "./ask.js";
import { showStrip, strip } from "./strip.js";
import { isRace } from "./words.js";

/**
 * @import {GameReply} from "../client/api.js"
 * @import {Entry} from "./api.js"
 * @import {LiveChallenge} from "./live-challenge.js"
 * @typedef {object} Listener
 * @property {() => void} next the player asks for the next board
 * @property {() => void} standings the player asks for the standings
 * @property {() => void} left a game that is not this challenge's has taken the board
 */

export class BoardHost {
  strip = strip;
  /** The challenge closed before the game on the board ended. */
  uncounted = false;
  #boardNumber = 1;
  /** While an entrant is followed from game to game, the watch id that was last asked for. */
  #followed = "";
  /** The game for which `uncounted` has been looked up. @type {unknown} */
  #checked;
  #live;
  #listener;

  /**
   * @param {LiveChallenge} live
   * @param {Listener} listener
   */
  constructor(live, listener) {
    this.#live = live;
    this.#listener = listener;
    this.address = `challenge/${live.challenge.id}`;
  }

  /** The game on the board, if it is one of this challenge's. */
  get table() {
    const { table } = state;
    return table?.host === this ? table : undefined;
  }

  get #canPlay() {
    return !this.#live.gone && this.#live.challenge.status === "open" && !this.table?.watching;
  }

  get #hasNextBoard() {
    return this.#canPlay && this.#boardNumber < this.#live.challenge.boards;
  }

  get nextLabel() {
    if (this.#hasNextBoard) return "Next board";
    return isRace(this.#live.challenge) ? "Result" : "Standings";
  }

  /** Only Give up ends a board, so during play New game shows the standings. */
  next() {
    if (this.table?.session.concluded && this.#hasNextBoard) this.#listener.next();
    else this.#listener.standings();
  }

  async mayLeave() {
    if (!this.table || this.table.session.game.ended || !this.#canPlay) return true;
    const clock = "Its clock keeps running until you come back to the challenge and finish it.";
    return ask("Leave this board?", clock, "Leave the board");
  }

  ended = () => this.#live.refresh();
  left = () => this.#listener.left();

  /**
   * The entrant's first board that is not finished. Asking twice deals it once.
   * @param {AbortSignal} signal
   */
  async deal(signal) {
    try {
      const game = await api.next(this.#live.id, signal);
      this.#followed = "";
      this.#live.watched = undefined;
      this.#open(game);
    } finally {
      this.#live.refresh();
    }
  }

  /**
   * @param {Entry} entry
   * @param {string} watchId of one of its games
   * @param {boolean} follow whether its later games are to take this one's place
   * @param {AbortSignal} signal
   */
  async watch(entry, watchId, follow, signal) {
    const game = await readGame(watchId, signal);
    this.#followed = follow ? watchId : "";
    this.#live.watched = entry;
    this.#open(game);
  }

  /** Takes in the latest reading of the challenge. */
  update() {
    const { table } = this;
    if (!table) return;
    showStrip(this.#live, this.#boardNumber, table.watching, this.uncounted);
    if (this.#live.challenge.status === "closed" && this.#checked !== table) this.#checkCounted();
    const watchId = this.#live.watched?.watch_id;
    const hasMovedOn = this.#followed && watchId && watchId !== this.#followed;
    if (hasMovedOn && state.view === GAME) this.#follow(watchId);
  }

  /** Only the server knows whether a game ended before the closing: if so, it has a result. */
  async #checkCounted() {
    const { table } = this;
    const { id, watched, challenge, signal } = this.#live;
    const entry = table?.watching ? watched : challenge.you;
    if (!table || !entry) return;
    this.#checked = table;
    try {
      const results = await api.readResults(id, entry.entry_number, signal);
      if (table !== this.table) return;
      this.uncounted = !results.some((result) => result.board_number === this.#boardNumber);
      changed();
      this.update();
    } catch {
      this.#checked = undefined; // The next update tries again.
    }
  }

  /** @param {string} watchId */
  async #follow(watchId) {
    const last = this.#followed;
    this.#followed = watchId;
    const game = await readGame(watchId, this.#live.signal).catch(() => undefined);
    if (this.#followed !== watchId) return;
    // A review that has begun meanwhile is not to be taken away.
    if (game && state.view === GAME) this.#open(game);
    else this.#followed = last; // The next update tries again.
  }

  /** @param {GameReply} game */
  #open(game) {
    if (this.#live.signal.aborted) return;
    this.#boardNumber = game.board_number ?? 1;
    this.uncounted = false;
    if (!game.read_only) updateNote(game.id, { mode: "challenge", address: this.address });
    openGame(game, { host: this });
    this.update();
  }
}
