// Decides which game is on the page. Its id is the URL's fragment, so that a reload resumes it, the
// link shares it, and Back returns to a game that was left unfinished.
import * as api from "./client/api.js";
import { Courier } from "./client/courier.js";
import { Game } from "./client/game.js";
import { follow } from "./client/live.js";
import { Outbox } from "./client/outbox.js";
import { Retrier } from "./client/retry.js";
import { Session } from "./client/session.js";
import { hideNotice, showNotice, withdrawNotice } from "./panels/notice.js";
import { troubleNotice, troubleRetrier } from "./panels/trouble.js";
import { enterResult } from "./progress/results.js";
import { linkedId, linkTo, looksLikeId } from "./shared/link.js";
import * as records from "./shared/records.js";
import { describe, kindOf, lastChoice, levelOf, rememberChoice } from "./shared/settings.js";
import { exactTime, explain } from "./shared/words.js";

/**
 * @import {GameReply, Move, Point, Settings} from "./client/api.js"
 * @import {Report} from "./client/retry.js"
 * @typedef {object} Table the game on the page
 * @property {Session} session
 * @property {Settings} settings
 * @property {boolean} fixed its mines came from a file, so there is no other game of its kind
 * @property {string} [id] once the server has created it
 * @typedef {object} Listener
 * @property {(table: Table) => void} switched another game is on the page
 * @property {(table: Table, opened?: Point[]) => void} changed
 * @property {() => void} loading a link is being opened
 */

const OVERTAKEN = {
  laid: "Another player opened the board first, so your click was not played.",
  rewound: "The server has gone back to an earlier state of this game. This is the board it has.",
};

export class Lobby {
  /** @type {Table | undefined} */
  table;
  /** Aborted when another game takes the place of the link that is opening. */
  #opening = new AbortController();
  /** Aborted when another game is asked for before the one that is awaited has come. */
  #wish = new AbortController();
  /** A notice that needs no answer, and lasts until the player's next move. */
  #remark = "";
  /** The address holds a link that failed, and keeps it until the player goes on to another game. */
  #linkFailed = false;
  #listener;
  #courier = new Courier({
    created: records.noteCreated,
    played: records.notePlayed,
    ended: (id, game, settings) => this.#ended(id, game, settings),
  });

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("hashchange", () => this.openLink());
  }

  /** Opens the game that the URL names, or else a new one. */
  async openLink() {
    this.#linkFailed = false;
    const id = linkedId();
    if (!id) return this.#welcome();
    this.#stopWaiting();
    const { signal } = this.#opening;
    // The URL no longer names the old game, so that one is not to be played on.
    if (this.table) this.#lock(this.table);
    hideNotice();
    this.#listener.loading();
    const outbox = this.#courier.handOver(({ source }) => source === id);
    const release = () => outbox?.release();
    signal.addEventListener("abort", release);
    try {
      const retrier = troubleRetrier(signal, "The page keeps trying to open the game.");
      const reply = await retrier.run((cut) => api.readGame(id, cut));
      if (signal.aborted) return;
      signal.removeEventListener("abort", release);
      this.#seat(records.settingsOf(reply), { reply, outbox });
    } catch (error) {
      if (signal.aborted) return;
      this.#seat(lastChoice(), { linkFailed: true });
      const cause = looksLikeId(id) ? explain(error) : "This link is wrong, or was cut short.";
      this.#tell(`${cause} Here is a new game.`);
    }
  }

  /**
   * Starts a game that the server may refuse. If it does, this rejects and the present game stays, as
   * does a link that is still opening.
   * @param {Settings} settings
   * @param {{signal?: AbortSignal, report?: Report}} options to cancel it, and to hear of a delay
   */
  async tryToStart(settings, options = {}) {
    const reply = await this.#await((cut) => api.createGame(settings, cut), options);
    if (!reply) return;
    records.noteCreated(reply.id, settings);
    if (!settings.layout) rememberChoice(settings);
    this.#seat(settings, { reply });
  }

  /**
   * Starts a game of the player's choosing. A standard level is never refused, so it shows at once.
   * @param {Settings} settings
   */
  async choose(settings) {
    if (levelOf(settings) === "custom") return this.tryToStart(settings);
    rememberChoice(settings);
    this.#seat(settings);
  }

  /** @param {Move} move */
  play(move) {
    withdrawNotice(this.#remark);
    if (this.#linkFailed) this.#showAddress();
    this.table?.session.play(move);
  }

  /** This game's kind, or the last choice where this one is a file's or a daily board. */
  get kind() {
    const { table } = this;
    return table && !table.fixed && !table.settings.daily ? kindOf(table.settings) : lastChoice();
  }

  restart() {
    this.#seat(this.kind);
  }

  /** The mines of the game that has ended, from the start. */
  async playAgain() {
    const { id, settings, fixed, session } = this.table ?? {};
    const layout = session?.game.progress.layout;
    if (!id || !settings || !layout) return;
    const again = { ...kindOf(settings), layout, again: !fixed };
    if (!settings.no_guess) return void this.#seat(again);
    try {
      // Logic clears such a board only from the cell that it was laid around.
      const moves = await this.#await((cut) => api.readMoves(id, 0, cut));
      const first = moves?.find(({ action }) => action === "reveal");
      if (!first) return;
      this.#seat(again);
      this.play({ action: "reveal", x: first.x, y: first.y });
    } catch (error) {
      showNotice(explain(error));
    }
  }

  /**
   * Goes on from the middle of the game that has ended. Back returns to that game.
   * @param {(signal: AbortSignal) => Promise<GameReply>} create makes a game at that position
   * @param {AbortSignal} signal
   */
  async practise(create, signal) {
    const { table } = this;
    const reply = await this.#await(create, { signal });
    if (!table || !reply) return;
    const { layout } = table.session.game.progress;
    const { width, height, mines, daily } = table.settings;
    // The player did not choose a daily board's rules, so they must not reach the next game.
    const rules = daily
      ? { width, height, mines }
      : { ...kindOf(table.settings), again: !table.fixed };
    const settings = { ...rules, layout, practice: true };
    records.noteCreated(reply.id, settings);
    this.#seat(settings, { reply, keepLast: true });
  }

  /**
   * The one place that hears of the end of a game, whether on the page or off it. What follows the
   * first line happens once for each game that this browser has created or played in.
   * @param {string} id
   * @param {Game} game
   * @param {Settings} settings
   */
  #ended(id, game, settings) {
    if (!records.noteEnded(id, game, settings)) return;
    enterResult(id, game, settings);
    if (id !== this.table?.id && records.noteOn(id)?.best) {
      this.#tell(`You won your last game in ${exactTime(game.progress.elapsed_ms)}: best time!`);
    }
  }

  /** Shows a new board at once, and offers the game that was left unfinished if it is still there. */
  async #welcome() {
    const outbox = this.#courier.handOver(({ source }, free) => free && typeof source !== "string");
    const uncreated = outbox?.held?.source;
    if (typeof uncreated === "object") return void this.#seat(uncreated, { outbox });

    const id = records.unfinishedGame();
    const { session } = this.#seat(lastChoice());
    if (!id) return;
    const carried = this.#courier.carries(id);
    const retrier = new Retrier(session.signal, () => {});
    const reply = await retrier.run((cut) => api.readGame(id, cut)).catch(() => undefined);
    if (!reply || session.signal.aborted || isTouched(session.game)) return;
    if (reply.status === "playing") {
      const message = `You have an unfinished game: ${describe(records.settingsOf(reply))}.`;
      this.#tell(message, { Continue: () => location.replace(linkTo(id)) });
    } else if (reply.layout && !carried) {
      this.#ended(id, new Game(reply), reply);
    }
  }

  /**
   * @param {string} message
   * @param {Record<string, () => void>} [ways]
   */
  #tell(message, ways) {
    this.#remark = message;
    showNotice(message, ways, { news: !this.#linkFailed });
  }

  /**
   * Waits for what the next game needs. Gives undefined if that game is not wanted any more.
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} request
   * @param {{signal?: AbortSignal, report?: Report}} options
   */
  async #await(request, { signal, report } = {}) {
    this.#wish.abort();
    const wish = new AbortController();
    this.#wish = wish;
    signal?.addEventListener("abort", () => wish.abort());
    const retrier = report
      ? new Retrier(wish.signal, report)
      : troubleRetrier(wish.signal, "The page keeps trying to start the game.");
    try {
      const answer = await retrier.run(request);
      return wish.signal.aborted ? undefined : answer;
    } catch (error) {
      if (wish.signal.aborted) return undefined;
      throw error;
    }
  }

  #stopWaiting() {
    this.#wish.abort();
    this.#opening.abort();
    this.#opening = new AbortController();
  }

  /**
   * Puts a game on the page. Without a reply it is shown at once, while the server creates it.
   * @param {Settings} settings
   * @param {{reply?: GameReply, outbox?: Outbox, linkFailed?: boolean, keepLast?: boolean}} options
   */
  #seat(settings, { reply, outbox = new Outbox(), linkFailed = false, keepLast = false } = {}) {
    this.#stopWaiting();
    const left = this.table;
    const unfinished = left?.id && !left.session.signal.aborted && isUnderWay(left.session.game);
    left?.session.close();
    this.#courier.collect();
    hideNotice();

    const outlook = () =>
      `The page ${session.game.queue.length > 0 ? "holds your moves and " : ""}keeps trying.`;
    /** @type {import("./client/session.js").Listener} */
    const listener = {
      created: (id) => {
        table.id = id;
        records.noteCreated(id, settings);
        // The address may hold a failed link, or one that Back has brought ahead of its event.
        if (!linkedId()) this.#showAddress();
      },
      changed: (opened) => this.#changed(table, opened),
      played: (from, to) => table.id && records.notePlayed(table.id, from, to),
      retrying: troubleNotice(outlook, () => session.retrier.hurry()),
      overtaken: (cause) => this.#tell(OVERTAKEN[cause]),
      failed: (error) => this.#fail(table, error),
    };
    const session = new Session(
      new Game(reply ?? settings),
      reply?.id ?? settings,
      listener,
      outbox,
    );
    const hasLayout = settings.layout || (reply && records.noteOn(reply.id)?.fixed);
    /** @type {Table} */
    const table = {
      session,
      settings,
      fixed: Boolean(hasLayout && !settings.again),
      id: reply?.id,
    };
    this.table = table;
    // Until the new game has an id, a reload must not bring back the old one.
    if (linkFailed) this.#linkFailed = true;
    else this.#showAddress(keepLast || Boolean(unfinished));
    if (table.id && session.concluded) this.#ended(table.id, session.game, settings);
    this.#listener.switched(table);
    follow(session).catch((error) => this.#fail(table, error));
    return table;
  }

  /** @param {boolean} keepLast whether Back is to return to the address that this replaces */
  #showAddress(keepLast = false) {
    const method = keepLast || this.#linkFailed ? "pushState" : "replaceState";
    history[method](null, "", linkTo(this.table?.id ?? ""));
    this.#linkFailed = false;
  }

  /**
   * @param {Table} table
   * @param {Point[]} [opened]
   */
  #changed(table, opened) {
    const { id, session, settings } = table;
    if (id && session.concluded) this.#ended(id, session.game, settings);
    this.#listener.changed(table, opened);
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
    table.session.abandon();
    this.#lock(table);
    showNotice(message, {
      "New game": () => (table.id ? this.restart() : this.#seat(lastChoice())),
    });
  }

  /**
   * Leaves a game on the page, where it can be seen but not played.
   * @param {Table} table
   */
  #lock(table) {
    table.session.close();
    this.#listener.changed(table);
  }
}

/** @param {Game} game */
const isTouched = (game) => game.progress.version > 0 || game.queue.length > 0;

/** @param {Game} game */
const isUnderWay = (game) => isTouched(game) && !game.ended;
