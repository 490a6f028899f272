// Decides which game is on the page. Its id is the URL's fragment, so that a reload resumes it, the
// link shares it, and Back returns to a game that was left unfinished.
import { Address } from "./address.js";
import * as api from "./client/api.js";
import { BackgroundSender } from "./client/background-sender.js";
import { Game } from "./client/game.js";
import { Retrier } from "./client/retry.js";
import { hideNotice, showNotice, withdrawNotice } from "./panels/notice.js";
import { troubleRetrier } from "./panels/trouble.js";
import { enterResult } from "./progress/results.js";
import { linkedChallenge, linkedId, linkTo, looksLikeId } from "./shared/link.js";
import * as records from "./shared/records.js";
import { describe, kindOf, lastChoice, levelOf, rememberChoice } from "./shared/settings.js";
import { exactTime, explain } from "./shared/words.js";
import { Table } from "./table.js";

/**
 * @import {GameReply, Move, Point, Settings} from "./client/api.js"
 * @import {Outbox} from "./client/outbox.js"
 * @import {Report} from "./client/retry.js"
 * @import {Host} from "./table.js"
 * @typedef {{signal?: AbortSignal, report?: Report}} Waiting to cancel a start, and to hear of a delay
 * @typedef {object} Listener
 * @property {(table: Table) => void} switched another game is on the page
 * @property {(table: Table, opened?: Point[]) => void} changed
 * @property {() => void} loading a link is being opened
 * @property {(id: string) => void} challenge the address is a challenge's link
 * @property {(settings: Settings, options: Waiting) => Promise<void>} bringAlong starts the game
 *   that follows a shared one
 */

export class Lobby {
  /** @type {Table | undefined} */
  table;
  address = new Address();
  /** Aborted when another game takes the place of the link that is opening. */
  #opening = new AbortController();
  /** Aborted when another game is asked for before the one that is awaited has come. */
  #wish = new AbortController();
  /** A notice that needs no answer, and lasts until the player's next move. */
  #remark = "";
  #listener;
  #sender = new BackgroundSender({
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
    const challenge = linkedChallenge();
    this.address.kept = challenge !== undefined;
    if (challenge !== undefined) return this.#openChallenge(challenge);
    const id = linkedId();
    if (!id) return this.#welcome();
    this.#stopWaiting();
    const { signal } = this.#opening;
    // The URL no longer names the old game, so that one is not to be played on.
    this.table?.lock();
    hideNotice();
    this.#listener.loading();
    const outbox = this.#sender.handOver(({ source }) => source === id);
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
      this.clear();
      const cause = looksLikeId(id) ? explain(error) : "This link is wrong, or was cut short.";
      this.tell(`${cause} Here is a new game.`, {}, { news: false });
    }
  }

  /**
   * A challenge's screen opens over a board that can be played.
   * @param {string} id
   */
  #openChallenge(id) {
    this.#stopWaiting();
    if (this.table?.session.signal.aborted !== false && !this.table?.host) this.clear();
    this.#listener.challenge(id);
  }

  /** Puts a new game on the board, and leaves the address as it is. */
  clear() {
    this.#seat(lastChoice(), { keepAddress: true });
  }

  /** Whether another game may take the board. If this one's clock counts, the player is asked. */
  async mayLeave() {
    return this.table?.host?.mayLeave() ?? true;
  }

  /**
   * Puts on the page a game that has been read from the server.
   * @param {GameReply} reply
   * @param {Host} [host]
   */
  open(reply, host) {
    // Its last session must let go of any unanswered moves before the next one can take them.
    if (this.table?.id === reply.id) this.table.lock();
    const outbox = this.#sender.handOver(({ source }) => source === reply.id);
    if (host && !reply.read_only) records.noteDealt(reply.id, host.address);
    return this.#seat(records.settingsOf(reply), { reply, outbox, host, keepLast: !host });
  }

  /**
   * Starts a game that the server may refuse. If it does, this rejects and the present game stays, as
   * does a link that is still opening.
   * @param {Settings} settings
   * @param {Waiting} options
   */
  async tryToStart(settings, options = {}) {
    if (this.table?.host && !(await this.mayLeave())) return;
    if (this.table?.leads) return this.#listener.bringAlong(settings, options);
    const reply = await this.waitFor((cut) => api.createGame(settings, cut), options);
    if (reply) this.openCreated(reply, settings);
  }

  /**
   * Puts on the page a game that this browser has had the server create.
   * @param {GameReply} reply
   * @param {Settings} settings
   */
  openCreated(reply, settings) {
    records.noteCreated(reply.id, settings);
    if (!settings.layout) rememberChoice(settings);
    return this.#seat(settings, { reply });
  }

  /**
   * Starts a game that the server will not refuse. Only a shared one has to wait for it.
   * @param {Settings} settings
   */
  async #start(settings) {
    if (!this.table?.leads) return void this.#seat(settings);
    await this.tryToStart(settings).catch((error) => showNotice(explain(error)));
  }

  /**
   * Starts a game of the player's choosing. A standard level is never refused, so it shows at once.
   * @param {Settings} settings
   */
  async choose(settings) {
    if (levelOf(settings) === "custom") return this.tryToStart(settings);
    if (this.table?.host && !(await this.mayLeave())) return;
    rememberChoice(settings);
    await this.#start(settings);
  }

  /** @param {Move} move */
  play(move) {
    // A press that follows New game is meant for the next board, and must not spoil this one.
    if (this.table?.leaving) return;
    withdrawNotice(this.#remark);
    if (this.address.kept && this.table) this.address.show(this.table);
    this.table?.session.play(move);
  }

  /** This game's kind, or the last choice where this one is a file's or a daily board. */
  get kind() {
    const { table } = this;
    return table && !table.fixed && !table.settings.daily ? kindOf(table.settings) : lastChoice();
  }

  restart() {
    if (this.table?.host) this.table.host.next();
    else this.#start(this.kind);
  }

  /** Starts a game of the player's own, which no one follows. Back returns to the others. */
  leave() {
    this.#seat(this.kind, { keepLast: this.table?.leads });
  }

  /** The mines of the game that has ended, from the start. */
  async playAgain() {
    const { id, settings, fixed, session } = this.table ?? {};
    const layout = session?.game.progress.layout;
    if (!id || !settings || !layout) return;
    const again = { ...kindOf(settings), layout, again: !fixed };
    if (!settings.no_guess) return this.#start(again);
    try {
      // Logic clears such a board only from the cell that it was laid around.
      const moves = await this.waitFor((cut) => api.readMoves(id, 0, cut));
      const first = moves?.find(({ action }) => action === "reveal");
      if (!first) return;
      await this.#start(again);
      // In a shared game, another player's choice may have come first.
      if (this.table?.settings === again) this.play({ action: "reveal", x: first.x, y: first.y });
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
    const reply = await this.waitFor(create, { signal });
    if (!table || !reply) return;
    const { layout } = table.session.game.progress;
    const { width, height, mines, daily } = table.settings;
    // The player did not choose a daily board's rules, so they must not reach the next game.
    const rules = daily
      ? { width, height, mines }
      : { ...kindOf(table.settings), again: !table.fixed };
    const settings = { ...rules, layout, practice: true };
    records.noteCreated(reply.id, settings);
    records.notePlayed(reply.id, 0, reply.version);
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
      this.tell(`You won your last game in ${exactTime(game.progress.elapsed_ms)}: best time!`);
    }
  }

  /** Shows a new board at once, and offers the game that was left unfinished if it is still there. */
  async #welcome() {
    const outbox = this.#sender.handOver(({ source }, free) => free && typeof source !== "string");
    const uncreated = outbox?.held?.source;
    if (typeof uncreated === "object") return void this.#seat(uncreated, { outbox });

    const id = records.unfinishedGame();
    const table = this.#seat(lastChoice());
    const { session } = table;
    if (!id) return;
    const carried = this.#sender.isSending(id);
    const retrier = new Retrier(session.signal, () => {});
    const reply = await retrier.run((cut) => api.readGame(id, cut)).catch(() => undefined);
    if (!reply || session.signal.aborted || table.touched) return;
    if (reply.status === "playing") {
      // A challenge's board is reached by the public link, which asks whose it is.
      const address = records.noteOn(id)?.address;
      const message = address
        ? "Someone has left a challenge's board unfinished."
        : `You have an unfinished game: ${describe(records.settingsOf(reply))}.`;
      this.tell(message, { Continue: () => location.replace(linkTo(address ?? id)) });
    } else if (reply.layout && !carried) {
      this.#ended(id, new Game(reply), reply);
    }
  }

  /**
   * Shows a notice until the player's next move.
   * @param {string} message
   * @param {Record<string, () => void>} [ways]
   * @param {{news?: boolean}} options
   */
  tell(message, ways, { news = true } = {}) {
    this.#remark = message;
    showNotice(message, ways, { news });
  }

  /**
   * Waits for what the next game needs. Gives undefined if that game is not wanted any more.
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} request
   * @param {Waiting} options
   */
  async waitFor(request, { signal, report } = {}) {
    this.#wish.abort();
    const wish = new AbortController();
    this.#wish = wish;
    if (signal?.aborted) wish.abort();
    signal?.addEventListener("abort", () => wish.abort());
    const alone = this.table?.leads ? { "Go on alone": () => this.leave() } : undefined;
    const retrier = report
      ? new Retrier(wish.signal, report)
      : troubleRetrier(wish.signal, "The page keeps trying to start the game.", alone);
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
   * @param {{reply?: GameReply, outbox?: Outbox, host?: Host, keepAddress?: boolean,
   *   keepLast?: boolean}} options
   */
  #seat(settings, { reply, outbox, host, keepAddress = false, keepLast = false } = {}) {
    this.#stopWaiting();
    const left = this.table;
    const returnable = left?.worthReturningTo;
    left?.session.close();
    this.#sender.sendStored();
    hideNotice();

    /** @type {Table} */
    const table = new Table(
      settings,
      { reply, outbox, host },
      {
        // The address may hold a failed link, or one that Back has brought ahead of its event.
        created: () => linkedId() || this.address.show(table),
        changed: (opened) => this.#listener.changed(table, opened),
        ended: (id) => this.#ended(id, table.session.game, settings),
        tell: (message) => this.tell(message),
        reload: () => this.openLink(),
        replace: () => (table.id ? this.restart() : this.#seat(lastChoice())),
      },
    );
    this.table = table;
    // Until the new game has an id, a reload must not bring back the old one.
    if (keepAddress) this.address.kept = true;
    else this.address.show(table, keepLast || returnable);
    if (left?.host !== host) left?.host?.left?.();
    table.begin(() => this.#listener.switched(table));
    return table;
  }
}
