// Keeps one Game in step with the server. One request carries moves at a time, and those made
// meanwhile go as the next batch, so order is kept and latency does not add up. A move stays in the
// queue, and in the outbox, until the server has made it or refused it.
import * as api from "./api.js";
import { Batch } from "./batch.js";
import { Retrier } from "./retry.js";

/**
 * @import {GameReply, Move, Point, RecordedMove, Settings} from "./api.js"
 * @import {Game, QueuedMove} from "./game.js"
 * @import {Outbox} from "./outbox.js"
 * @typedef {object} Listener
 * @property {(reply: GameReply) => void} [created]
 * @property {(opened?: Point[]) => void} [changed] the game looks different
 * @property {(from: number, to: number) => void} [played] our moves took it between two versions
 * @property {(trouble: api.ApiError | undefined) => void} [retrying]
 * @property {(cause: "laid" | "rewound") => void} [overtaken] the board is not the one that the
 *   player saw: someone else has laid its mines, or the server has gone back to an earlier state
 * @property {(error: unknown) => void} [failed] the server has refused something
 */

const BATCH_LIMIT = 1000;
/** A board of up to this many cells costs no more to read than its moves. */
const SMALL_BOARD = 2500;

export class Session {
  /** Resolves when the queue has been sent. @type {Promise<void> | undefined} */
  sending;
  #closer = new AbortController();
  #listener;
  #outbox;
  #source;
  /** The front of the queue, from when it is sent until its fate is known. @type {Batch | undefined} */
  #batch;
  /** Set by a break in the line, after which the server's board may be another than ours. */
  #unsure = false;

  /**
   * The game can be played at once, even while the server is still creating it.
   * @param {Game} game
   * @param {string | Settings} source its id, or the settings to create it with
   * @param {Listener} listener
   * @param {Outbox} [outbox] the moves that it already holds are sent first
   */
  constructor(game, source, listener, outbox) {
    this.game = game;
    this.signal = this.#closer.signal;
    this.#source = source;
    this.#listener = listener;
    this.#outbox = outbox;
    this.retrier = new Retrier(this.signal, (trouble) => this.#listener.retrying?.(trouble));
    this.id = typeof source === "string" ? Promise.resolve(source) : this.#create(source);
    this.#resume();
  }

  /** Whether the game has ended, and it is known which of its moves were ours. */
  get concluded() {
    return this.game.ended && !this.#batch;
  }

  /** Moves that are still queued stay in the outbox, for another session to send. */
  close() {
    this.#listener = {};
    this.#outbox?.release();
    this.#outbox = undefined;
    this.#closer.abort();
  }

  /** Forgets the queued moves, for a game that cannot take them. */
  abandon() {
    this.#drop(() => true);
    this.#store();
  }

  /** @param {Move} move */
  play(move) {
    if (this.signal.aborted) return;
    this.#yieldIfTaken();
    if (this.#outbox?.takeOver(({ source }) => source === this.#source)) {
      // The tab that held them may have known more of the game.
      this.doubt();
      this.#resume();
      this.#changed();
    }
    const blind = move.action === "reveal" && this.game.progress.status === "ready";
    if (!this.game.enqueue(blind ? { ...move, blind } : move)) return;
    this.#changed();
    this.sending ??= this.#sendQueue();
  }

  /**
   * Takes in those of the recorded moves that are not yet known.
   * @param {RecordedMove[]} moves in order
   */
  receive(moves) {
    const { game } = this;
    const news = moves.filter((move) => move.version > game.progress.version);
    if (news[0]?.version > game.progress.version + 1) return this.doubt();
    this.#batch?.hear(moves);
    for (const move of news) game.confirm(move, [move]);
    // Nothing is recorded after the end, so the result need not wait for the batch's reply.
    if (game.ended && this.#batch?.isAbreastOf(game)) this.#settle(this.#batch.findMade(game));
    if (news.length > 0) this.#changed(news.flatMap((move) => move.revealed));
  }

  /** Has the whole board checked against the server's before anything else is sent or read. */
  doubt() {
    this.#unsure = true;
  }

  /** Reads what this page has missed, and tries until the server answers. */
  async catchUp() {
    const { game } = this;
    const id = await this.id;
    await this.#persist(async (signal) => {
      const { status, version } = game.progress;
      if (!this.#unsure && game.width * game.height > SMALL_BOARD) {
        await this.#readMoves(id, version, signal);
        // A recorded move tells when it was made, not how long ago, so it cannot start the clock.
        if (status !== "ready" || game.progress.status !== "playing") return;
      }
      await this.#readBoard(id, signal);
    });
  }

  /** Goes on with the moves in the outbox, where another session left off. */
  #resume() {
    if (!this.#outbox?.held) return;
    const { game } = this;
    const { moves, sent, since } = this.#outbox.held;
    game.setQueue(moves.filter(({ x, y }) => x < game.width && y < game.height));
    if (sent > 0 && game.queue.length > 0)
      this.#batch = new Batch(game.queue.slice(0, sent), since);
    this.sending ??= this.#sendQueue();
  }

  /** The latest version that the server is known to have reached. */
  get #reached() {
    return Math.max(this.game.progress.version, this.#batch?.since ?? 0);
  }

  /** @param {Settings} settings */
  async #create(settings) {
    const reply = await this.retrier.run((signal) => api.createGame(settings, signal));
    this.#source = reply.id;
    this.#store();
    this.#listener.created?.(reply);
    return reply.id;
  }

  /** @param {(signal: AbortSignal) => Promise<void>} attempt */
  #persist(attempt) {
    return this.retrier.run((signal) =>
      attempt(signal).catch((error) => {
        this.doubt();
        throw error;
      }),
    );
  }

  /**
   * @param {string} id
   * @param {number} since
   * @param {AbortSignal} signal
   */
  async #readMoves(id, since, signal) {
    try {
      this.receive(await api.readMoves(id, since, signal));
    } catch (error) {
      // The server has not reached that version, though it once had.
      if (!api.hasCode(error, "invalid_request")) throw error;
      await this.#readBoard(id, signal);
    }
  }

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  async #readBoard(id, signal) {
    const { game } = this;
    const asked = this.#reached;
    const reply = await api.readGame(id, signal);
    // Newer moves have arrived first. If there is doubt it remains, for the next reading.
    if (reply.version >= asked && reply.version < this.#reached) return;
    this.#unsure = false;
    const { opened, rewound } = game.replace(reply);
    if (rewound || reply.version < asked) {
      this.#drop(() => true);
      this.#listener.overtaken?.("rewound");
    }
    this.#changed(opened);
  }

  async #sendQueue() {
    const { game } = this;
    do {
      try {
        const id = await this.id;
        await this.#persist((signal) => this.#sendBatch(id, signal));
      } catch (error) {
        if (this.signal.aborted) break;
        this.#drop(refusedBy(error));
        this.#listener.failed?.(error);
      }
      this.#changed();
    } while (game.queue.length > 0 && !this.signal.aborted);
    this.sending = undefined;
  }

  /**
   * Sends the front of the queue. It carries `if_version`, so that it can neither be made twice nor,
   * held up on the way, be made after later moves. Even a reveal needs it: the page gives one up when
   * a partner flags its cell, and a late copy would open that cell once the flag is off.
   * @param {string} id
   * @param {AbortSignal} signal
   */
  async #sendBatch(id, signal) {
    const { game } = this;
    for (;;) {
      if (this.#unsure) await this.#readBoard(id, signal);
      while (this.#batch) {
        await this.#readMoves(id, this.#batch.since, signal);
        if (this.#batch?.isAbreastOf(game)) this.#settle(this.#batch.findMade(game));
      }
      this.#yieldIfTaken();
      this.#dropNeedless();
      if (game.queue.length === 0) return;

      const batch = new Batch(game.queue.slice(0, BATCH_LIMIT), game.progress.version);
      this.#batch = batch;
      this.#store();
      try {
        return await this.#post(id, batch, signal);
      } catch (error) {
        // Even a conflict leaves the batch in doubt, since an earlier copy of it may be the cause.
        if (!api.hasCode(error, "version_conflict", "game_over")) throw error;
      }
    }
  }

  /**
   * @param {string} id
   * @param {Batch} batch
   * @param {AbortSignal} signal
   */
  async #post(id, batch, signal) {
    const { game } = this;
    const outcome = await api.makeMoves(id, batch.moves, batch.since, signal);
    const { previous_version: from, version: to } = outcome;
    if (batch !== this.#batch) return;
    const isNews = to > game.progress.version;
    game.confirm(outcome, batch.moves.slice(0, outcome.applied));
    this.#settle({ made: batch.moves, from, to });
    if (isNews) this.#changed(outcome.revealed);
  }

  /** @param {{made: QueuedMove[], from: number, to: number}} fate of the batch */
  #settle({ made, from, to }) {
    // Our own click has laid the mines, so those that followed it were meant for this board.
    if (made.some((move) => move.blind)) for (const move of this.game.queue) delete move.blind;
    const done = new Set(made);
    this.#listener.played?.(from, to);
    this.#drop((move) => done.has(move));
  }

  #dropNeedless() {
    const { game } = this;
    game.pruneQueue();
    if (game.progress.status === "ready" || !game.queue.some((move) => move.blind)) return;
    // It was made as a first click, which is safe, but here it could hit a mine.
    this.#drop((move) => Boolean(move.blind));
    game.pruneQueue();
    this.#listener.overtaken?.("laid");
  }

  #yieldIfTaken() {
    if (this.#outbox?.wasTaken()) this.#drop(() => true);
  }

  /**
   * Ends the batch, and takes moves out of the queue.
   * @param {(move: QueuedMove) => boolean} isDropped
   */
  #drop(isDropped) {
    this.#batch = undefined;
    this.game.setQueue(this.game.queue.filter((move) => !isDropped(move)));
  }

  /** @param {Point[]} [opened] */
  #changed(opened) {
    this.#store();
    this.#listener.changed?.(opened);
  }

  #store() {
    this.#yieldIfTaken();
    const { moves, since } = this.#batch ?? { moves: [], since: this.game.progress.version };
    this.#outbox?.keep({ source: this.#source, moves: this.game.queue, sent: moves.length, since });
  }
}

/**
 * Which of the queued moves a refusal is about.
 * @param {unknown} error
 * @returns {(move: Move) => boolean}
 */
function refusedBy(error) {
  if (api.hasCode(error, "too_many_marks")) return ({ mark = "none" }) => mark !== "none";
  if (api.hasCode(error, "no_guess_failed")) return ({ action }) => action === "reveal";
  return () => true;
}
