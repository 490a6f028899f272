// One game on the page: its session with the server, its mode, and what it leads to.
import { hasCode, readMoves } from "./client/api.js";
import { Game } from "./client/game.js";
import { follow } from "./client/live.js";
import { heldMoves, Outbox } from "./client/outbox.js";
import { Session } from "./client/session.js";
import { MODES, ownMode } from "./modes.js";
import { showRemark, withdrawRemark } from "./panels/notice.js";
import { troubleNotice } from "./panels/trouble.js";
import { enterResult } from "./progress/results.js";
import { JOINED, madeMove, noteCreated, noteOn, notePlayed, updateNote } from "./shared/notes.js";
import { describe, kindOf, lastChoice } from "./shared/settings.js";
import { changed } from "./state.js";

/**
 * @import {GameReply, Move, Settings} from "./client/api.js"
 * @import {Mode} from "./modes.js"
 * @import {Note} from "./shared/notes.js"
 * @typedef {{id: string, shared: boolean}} Chain the game whose rematch others will go on to, either
 *   to play in it (`shared`) or to watch it
 * @typedef {object} Host a screen that has put a game on the page, such as a challenge
 * @property {string} address the fragment that stands in the address bar in place of the game's id
 * @property {HTMLElement} [strip] is shown above the board
 * @property {() => void} next takes over New game
 * @property {string} [nextLabel] the words on that button
 * @property {() => Promise<boolean>} mayLeave asks the player before a timed board is left
 * @property {boolean} uncounted the game will have no result, however it ends
 * @property {(table: Table) => void} [ended] is called once
 * @property {() => void} [left] a game that is not this host's has taken the board
 * @typedef {object} Source
 * @property {GameReply} [reply] without it the game is played at once, while the server creates it
 * @property {Outbox} [outbox] moves that are yet to be sent
 * @property {Host} [host]
 * @property {Mode} [mode] in place of the one that the game would have by itself
 * @property {string} [arrival] tells the player how the page came here from a shared game
 */

const OVERTAKEN = {
  laid: "Another player opened the board first, so your click was not played.",
  rewound: "The server has gone back to an earlier state of this game. This is the board it has.",
};

/**
 * @param {GameReply} reply
 * @returns {Mode}
 */
function modeOf({ id, board_number, read_only, layout, replay }) {
  if (board_number !== undefined) return "challenge";
  if (read_only) return "watching";
  if (replay) return "replay";
  return noteOn(id)?.mode ?? (layout ? "visiting" : "shared");
}

export class Table {
  /** What has been asked for as the next game, and how many of those requests await an answer. */
  next = { asked: /** @type {Settings[]} */ ([]), awaited: 0 };
  /** Someone has started a rematch that this page has not gone to. */
  hasRematch = false;
  /** A move has been seen that this browser did not make. */
  hasPartner = false;
  /** Shows the list of recordings that this one was picked from. @type {(() => void) | undefined} */
  showList;
  #hintsAllowed;
  #lookingForPartner = false;
  #hostHeardEnd = false;

  /**
   * @param {Settings} settings
   * @param {Source} source
   * @param {{created: () => void, failed: (error: unknown) => void}} listener
   */
  constructor(settings, { reply, outbox = new Outbox(), host, mode, arrival }, listener) {
    this.settings = settings;
    this.host = host;
    this.arrival = arrival;
    /** @type {Mode} */
    this.mode = mode ?? (reply ? modeOf(reply) : ownMode(settings));
    /** Both ids are undefined until the server has created the game. */
    this.id = reply?.id;
    this.watchId = reply?.watch_id;
    /** No move can be made. Beside the mode of that name, this holds for a rival's dealt game. */
    this.watching = Boolean(reply?.read_only);
    /** What the game keeps of the recording that it was made from. */
    this.replay = reply?.replay;
    /** Its mines came from a file, so there is no other game of its kind. */
    this.fixed = Boolean((settings.layout || this.note?.fixed || this.replay) && !settings.again);
    /** The first click may be a mine. */
    this.risky = (reply ?? settings).first_click === "any";
    this.#hintsAllowed = reply?.hints_allowed ?? true;

    const outlook = () =>
      `The page ${this.session.game.queue.length > 0 ? "holds your moves and " : ""}keeps trying.`;
    /** @type {import("./client/session.js").Listener} */
    const events = {
      created: ({ id, watch_id }) => {
        this.id = id;
        this.watchId = watch_id;
        noteCreated(id, settings, this.mode);
        listener.created();
      },
      changed: (opened) => this.#report(() => changed(opened)),
      played: (from, to) => this.id && notePlayed(this.id, from, to),
      retrying: troubleNotice(outlook, () => this.session.retrier.hurry()),
      overtaken: (cause) => showRemark(OVERTAKEN[cause]),
      failed: listener.failed,
    };
    /** @type {Session} */
    this.session = new Session(new Game(reply ?? settings), reply?.id ?? settings, events, outbox);
    follow(this.session).catch(listener.failed);
    addEventListener("storage", (event) => this.#hearOtherWindow(event), {
      signal: this.session.signal,
    });
  }

  /** @param {() => void} show puts the game on the page */
  begin(show) {
    this.#report(show);
  }

  get note() {
    return this.id ? noteOn(this.id) : undefined;
  }

  /**
   * Writes to the game's note, which carries its mode to other windows and past a reload.
   * @param {Partial<Note>} changes
   */
  update(changes = {}) {
    if (!this.id || this.watching) return;
    this.mode = changes.mode ?? this.mode;
    updateNote(this.id, { mode: this.mode, about: describe(this.settings), ...changes });
    changed();
  }

  /** @param {Move | {action: "resign"}} move */
  play(move) {
    // A press that follows New game is meant for the next board, and must not spoil this one.
    if (this.next.awaited > 0) return;
    withdrawRemark();
    if (!this.note?.about) this.update();
    this.session.play(move);
  }

  /** Leaves the game on the page, where it can be seen but not played. */
  lock() {
    this.session.close();
    changed();
  }

  get canGiveUp() {
    const { game, signal } = this.session;
    return game.progress.status === "playing" && !signal.aborted && !this.watching;
  }

  get helpRefused() {
    return !this.#hintsAllowed && !this.session.game.ended;
  }

  get touched() {
    const { progress, queue } = this.session.game;
    return progress.version > 0 || queue.length > 0;
  }

  /** This game's kind, or the last choice where this one is a file's or a daily board. */
  get nextKind() {
    return this.fixed || this.settings.daily ? lastChoice() : kindOf(this.settings);
  }

  /** Undefined where nobody is to follow to the next game. @returns {Chain | undefined} */
  get chain() {
    const { id, note } = this;
    if (!id || this.session.signal.aborted) return undefined;
    const shared = Boolean(MODES[this.mode].leads);
    return shared || note?.watched ? { id, shared } : note?.resumes;
  }

  get othersMayFollow() {
    return Boolean(this.chain) || this.mayHavePartner;
  }

  /**
   * Whether a game that was created here has moves that are not known to be this browser's. They are
   * a friend's who was sent the address, or the player's own whose answer is still on its way.
   */
  get mayHavePartner() {
    const own = this.note?.version ?? JOINED;
    const { game, signal } = this.session;
    return !this.hasPartner && !signal.aborted && own !== JOINED && own < game.progress.version;
  }

  /**
   * Settles that question, and makes the game a shared one if there is a partner.
   * @param {AbortSignal} signal
   */
  async lookForPartner(signal) {
    const { id, note } = this;
    if (!id || !note || !this.mayHavePartner) return;
    const moves = await readMoves(id, note.version, signal).catch((error) => {
      if (!hasCode(error, "game_not_found")) throw error;
      return [];
    });
    const [held, latest] = [heldMoves(id), this.note];
    const isHeld = (/** @type {Move} */ { action, x = 0, y = 0 }) =>
      held.some((move) => move.action === action && move.x === x && move.y === y);
    if (moves.every((move) => madeMove(latest, move.version) || isHeld(move))) return;
    this.hasPartner = true;
    this.update({ mode: "shared" });
  }

  /**
   * The end of the game is entered before it is drawn, since the result shows a best time.
   * @param {() => void} draw
   */
  async #report(draw) {
    const { concluded, game, signal } = this.session;
    if (this.id && concluded) enterResult(this.id, game, this.settings);
    draw();
    if (concluded && !this.#hostHeardEnd) {
      this.#hostHeardEnd = true;
      this.host?.ended?.(this);
    }
    if (game.queue.length > 0 || this.#lookingForPartner || !this.mayHavePartner) return;
    this.#lookingForPartner = true;
    // After a failure, the next change or New game asks again.
    await this.lookForPartner(signal).catch(() => {});
    this.#lookingForPartner = false;
  }

  /** @param {StorageEvent} event */
  #hearOtherWindow({ key }) {
    const { note } = this;
    if (!note || !key?.endsWith("games")) return;
    this.mode = note.mode ?? this.mode;
    changed();
  }
}
