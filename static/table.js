// One game on the page: its session, what this page may do with it, and what the player is told when
// the line or the server fails it.
import { hasCode } from "./client/api.js";
import { Game } from "./client/game.js";
import { follow } from "./client/live.js";
import { Outbox } from "./client/outbox.js";
import { Session } from "./client/session.js";
import { showNotice } from "./panels/notice.js";
import { troubleNotice } from "./panels/trouble.js";
import * as records from "./shared/records.js";
import { explain } from "./shared/words.js";

/**
 * @import {GameReply, Point, Settings} from "./client/api.js"
 * @typedef {object} Host the challenge that has put a game on the page
 * @property {string} address the fragment that stands in the address bar in place of the game's id
 * @property {HTMLElement} [strip] is shown above the board
 * @property {() => void} next takes over New game
 * @property {string} [nextLabel] the words on that button
 * @property {() => Promise<boolean>} mayLeave asks the player before a timed board is left
 * @property {boolean} uncounted the game will have no result, however it ends
 * @property {(table: Table) => void} [ended] is called once
 * @property {() => void} [left] a game that is not this host's has taken the board
 * @typedef {object} Listener
 * @property {() => void} created
 * @property {(opened?: Point[]) => void} changed
 * @property {(id: string) => void} ended
 * @property {(message: string) => void} tell
 * @property {() => void} reload the player asks for this game to be read again
 * @property {() => void} replace the player asks for another, as this one is gone
 */

const OVERTAKEN = {
  laid: "Another player opened the board first, so your click was not played.",
  rewound: "The server has gone back to an earlier state of this game. This is the board it has.",
};

export class Table {
  /** How many requests for the shared game that follows await an answer. */
  leaving = 0;
  #listener;
  #hintsAllowed;
  #foundEnded;
  #hostHeardEnd = false;

  /**
   * Without a reply the game can be played at once, while the server creates it.
   * @param {Settings} settings
   * @param {{reply?: GameReply, outbox?: Outbox, host?: Host}} source
   * @param {Listener} listener
   */
  constructor(settings, { reply, outbox = new Outbox(), host }, listener) {
    this.#listener = listener;
    this.#hintsAllowed = reply?.hints_allowed ?? true;
    this.settings = settings;
    this.host = host;
    /** Both ids are undefined until the server has created the game. */
    this.id = reply?.id;
    this.watchId = reply?.watch_id;
    this.watching = Boolean(reply?.read_only);
    /** It is one of a challenge's boards. */
    this.dealt = reply?.board_number !== undefined;
    const hasLayout = settings.layout || (reply && records.noteOn(reply.id)?.fixed);
    /** Its mines came from a file, so there is no other game of its kind. */
    this.fixed = Boolean(hasLayout && !settings.again);

    const outlook = () =>
      `The page ${this.session.game.queue.length > 0 ? "holds your moves and " : ""}keeps trying.`;
    /** @type {import("./client/session.js").Listener} */
    const events = {
      created: ({ id, watch_id }) => {
        this.id = id;
        this.watchId = watch_id;
        records.noteCreated(id, settings);
        listener.created();
      },
      changed: (opened) => this.#report(() => listener.changed(opened)),
      played: (from, to) => this.id && records.notePlayed(this.id, from, to),
      retrying: troubleNotice(outlook, () => this.session.retrier.hurry()),
      overtaken: (cause) => listener.tell(OVERTAKEN[cause]),
      failed: (error) => this.#fail(error),
    };
    /** @type {Session} */
    this.session = new Session(new Game(reply ?? settings), reply?.id ?? settings, events, outbox);
    this.#foundEnded = this.session.game.ended;
  }

  /**
   * Starts to follow the game on the server.
   * @param {() => void} draw shows it for the first time
   */
  begin(draw) {
    this.#report(draw);
    follow(this.session).catch((error) => this.#fail(error));
  }

  /** Leaves the game on the page, where it can be seen but not played. */
  lock() {
    this.session.close();
    this.redraw();
  }

  redraw() {
    this.#listener.changed();
  }

  /**
   * How this game is tied to the one after it: others play in it, others watch it, this page
   * watches, or it has only come by after the end.
   * @returns {"together" | "watched" | "watching" | "visiting" | undefined}
   */
  get sharing() {
    const { signal, game } = this.session;
    if (!this.id || this.dealt || this.host || signal.aborted) return undefined;
    return this.watching ? "watching" : records.sharingOf(this.id, game, this.#foundEnded);
  }

  /** Whether others are to come along to the next game that is started here. */
  get leads() {
    return this.sharing === "together" || this.sharing === "watched";
  }

  get helpRefused() {
    return !this.#hintsAllowed && !this.session.game.ended;
  }

  get touched() {
    const { progress, queue } = this.session.game;
    return progress.version > 0 || queue.length > 0;
  }

  /** Whether Back is to return to it, once another game has taken its place. */
  get worthReturningTo() {
    const { signal, game } = this.session;
    if (!this.id || signal.aborted) return false;
    return this.watching || Boolean(this.host) || (this.touched && !game.ended);
  }

  /**
   * The end of the game is noted before it is drawn, since the result shows a best time.
   * @param {() => void} draw
   */
  #report(draw) {
    const { concluded } = this.session;
    if (this.id && concluded) this.#listener.ended(this.id);
    draw();
    if (!concluded || this.#hostHeardEnd) return;
    this.#hostHeardEnd = true;
    this.host?.ended?.(this);
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.session.signal.aborted) return;
    const message = explain(error);
    if (this.id && !hasCode(error, "game_not_found")) {
      return showNotice(message, { "Reload game": this.#listener.reload });
    }
    this.session.abandon();
    this.lock();
    showNotice(message, { "New game": this.#listener.replace });
  }
}
