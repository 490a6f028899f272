// Decides which game is on the page. Its id is the URL's fragment, so that a reload resumes it, the
// link shares it, and Back returns to a game that was left unfinished.
import * as api from "./client/api.js";
import { Game } from "./client/game.js";
import { follow } from "./client/live.js";
import { Retrier } from "./client/retry.js";
import { Session } from "./client/session.js";
import { hideNotice, showNotice } from "./panels/notice.js";
import { noteCreated, noteOn, notePlayed } from "./shared/records.js";
import { lastChoice, rememberChoice } from "./shared/settings.js";
import { explain } from "./shared/words.js";

/**
 * @import {GameReply, Point, Settings} from "./client/api.js"
 * @typedef {object} Table the game on the page
 * @property {Session} session
 * @property {Settings} settings
 * @property {boolean} fixed its mines came from a layout
 * @property {string} [id] once the server has created it
 */

export class Lobby {
  /** @type {Table | undefined} */
  table;
  /** Aborted when the player asks for another game before this one has arrived. */
  #request = new AbortController();
  /** What `tryToStart` waits for, until another game is asked for. @type {Settings | undefined} */
  #wanted;
  #onSwitch;
  #onChange;

  /**
   * @param {(table: Table) => void} onSwitch
   * @param {(table: Table, opened?: Point[]) => void} onChange
   */
  constructor(onSwitch, onChange) {
    this.#onSwitch = onSwitch;
    this.#onChange = onChange;
    addEventListener("hashchange", () => this.openLink());
  }

  /** Opens the game that the URL names, or else a new one. */
  async openLink() {
    const id = location.hash.match(/^#([\w-]+)/)?.[1];
    if (!id) return this.start(lastChoice());
    const signal = this.#newRequest();
    const retrier = new Retrier(
      signal,
      (trouble) => signal.aborted || showTrouble(trouble, retrier),
    );
    // The URL no longer names the old game, so that one is not to be played on.
    if (this.table) this.#lock(this.table);
    try {
      const reply = await retrier.run(() => api.readGame(id));
      if (signal.aborted) return;
      const { width, height, mines, no_guess } = reply;
      const note = noteOn(id);
      // A game that someone else made from a layout reports `first_click` as "any". The player's
      // next game should not inherit that.
      const { first_click } = note || reply.first_click !== "any" ? reply : lastChoice();
      this.#seat({ width, height, mines, first_click, no_guess, seed: note?.seed }, reply);
    } catch (error) {
      if (signal.aborted) return;
      this.start(lastChoice());
      showNotice(`${explain(error)} Here is a new game.`);
    }
  }

  /**
   * Shows a new game at once, while the server creates it.
   * @param {Settings} settings
   */
  start(settings) {
    this.#newRequest();
    this.#seat(settings);
  }

  /**
   * Starts a game that the server may refuse. If it does, this rejects and the present game stays.
   * @param {Settings} settings
   */
  async tryToStart(settings) {
    // A link that is still opening is given up only once there is a game to take its place.
    this.#wanted = settings;
    const reply = await api.createGame(settings);
    if (this.#wanted !== settings) return;
    this.#newRequest();
    noteCreated(reply.id, settings);
    this.#seat(settings, reply);
  }

  /** Another game like this one, or like the last choice where this one's mines were given. */
  restart() {
    this.start(this.table && !this.table.fixed ? this.table.settings : lastChoice());
  }

  /**
   * Starts a game of the player's choosing, and remembers the choice if the server takes it.
   * @param {Settings} settings
   */
  choose(settings) {
    this.start(settings);
    this.table?.session.id.then(() => rememberChoice(settings)).catch(() => {});
  }

  #newRequest() {
    this.#wanted = undefined;
    this.#request.abort();
    this.#request = new AbortController();
    return this.#request.signal;
  }

  /**
   * @param {Settings} settings
   * @param {GameReply} [reply] absent for a game that is still to be created
   */
  async #seat(settings, reply) {
    const left = this.table;
    const unfinished =
      left?.session.game.progress.status === "playing" && !left.session.signal.aborted;
    left?.session.close();
    hideNotice();

    const session = new Session(new Game(reply ?? settings), reply?.id ?? settings, {
      changed: (opened) => this.#onChange(table, opened),
      played: (from, to) => table.id && notePlayed(table.id, from, to),
      retrying: (trouble) => showTrouble(trouble, session.retrier),
      failed: (error) => this.#fail(table, error),
    });
    const fixed = Boolean(settings.layout || (reply && noteOn(reply.id)?.fixed));
    /** @type {Table} */
    const table = { session, settings, fixed, id: reply?.id };
    this.table = table;
    this.#onSwitch(table);
    // Until the new game has an id, a reload must not bring back the old one.
    history[unfinished ? "pushState" : "replaceState"](null, "", `#${table.id ?? ""}`);

    try {
      table.id = await session.id;
      if (session.signal.aborted) return;
      if (!reply) noteCreated(table.id, settings);
      history.replaceState(null, "", `#${table.id}`);
      await follow(session);
    } catch (error) {
      this.#fail(table, error);
    }
  }

  /**
   * @param {Table} table
   * @param {unknown} error
   */
  #fail(table, error) {
    if (table.session.signal.aborted) return;
    const message = explain(error);
    if (table.id && !api.hasCode(error, "game_not_found")) {
      return showNotice(message, { "Reload game": () => this.openLink() });
    }
    table.session.game.requeue([]);
    this.#lock(table);
    showNotice(message, {
      "New game": () => (table.id ? this.restart() : this.start(lastChoice())),
    });
  }

  /**
   * Leaves a game on the page, where it can be seen but not played.
   * @param {Table} table
   */
  #lock(table) {
    table.session.close();
    this.#onChange(table);
  }
}

/**
 * @param {api.ApiError | undefined} trouble
 * @param {Retrier} retrier
 */
function showTrouble(trouble, retrier) {
  if (!trouble) return hideNotice();
  const message = `${explain(trouble)} The page holds your moves and keeps trying.`;
  showNotice(message, { "Try now": () => retrier.hurry() });
}
