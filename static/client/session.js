// Keeps one Game in step with the server. A move stays in the game's queue, and in the outbox, until
// the server has answered it. Each move is sent at once, in a request that carries the whole queue,
// and the server skips those that it has already. Answers are taken in the order of their requests.
import * as api from "./api.js";
import { Retrier } from "./retry.js";

/**
 * @import {GameReply, Move, Outcome, Point, RecordedMove, Settings} from "./api.js"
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
/** Of a browser's six connections to a host, this leaves one for the stream and one for the rest. */
const MOST_REQUESTS = 4;
/** How long answers are awaited once the game is known to have ended. */
const LAST_ANSWER_MS = 1000;
/** A board of up to this many cells costs no more to read than its moves. */
const SMALL_BOARD = 2500;

export class Session {
  /** Resolves when the queue has been sent. @type {Promise<void> | undefined} */
  sending;
  #closer = new AbortController();
  #listener;
  #outbox;
  #source;
  /** No queued move is recorded at this version or before it. */
  #since = 0;
  /** Those under way, oldest first. @type {{moves: QueuedMove[], answer: Promise<Outcome>}[]} */
  #requests = [];
  #canceller = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #lastAnswerTimer;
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
    return this.game.ended && this.game.queue.length === 0;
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

  /** @param {Move | {action: "resign"}} move */
  play(move) {
    const { game } = this;
    if (this.signal.aborted) return;
    this.#yieldIfTaken();
    if (this.#outbox?.takeOver(({ source }) => source === this.#source)) {
      // The tab that held them may have known more of the game.
      this.doubt();
      this.#resume();
      this.#changed();
    }
    const { status, version } = game.progress;
    const blind = move.action !== "flag" && status === "ready";
    if (game.queue.length === 0) this.#since = version;
    if (!game.enqueue({ x: 0, y: 0, ...move, since: version, blind })) return;
    // With no request under way, the queue is idle or waits to try again, and sends itself.
    if (this.#requests.length > 0) this.#send();
    this.sending ??= this.#sendQueue();
    this.#changed();
  }

  /**
   * Takes in those of the recorded moves that are not yet known.
   * @param {RecordedMove[]} moves in order
   */
  receive(moves) {
    const { game } = this;
    const news = moves.filter((move) => move.version > game.progress.version);
    if (news[0]?.version > game.progress.version + 1) return this.doubt();
    for (const move of news) game.confirm(move, [move]);
    if (news.length > 0) this.#changed(news.flatMap((move) => move.revealed));
  }

  /** Has the whole board checked against the server's before anything else is sent or read. */
  doubt() {
    this.#unsure = true;
  }

  /** Reads what this page has missed, and tries until the server answers. */
  async catchUp() {
    const id = await this.id;
    await this.#persist((signal) => this.#readMissed(id, signal));
  }

  /** Goes on with the moves in the outbox, where another session left off. */
  #resume() {
    if (!this.#outbox?.held) return;
    const { game } = this;
    const { moves, sent, since } = this.#outbox.held;
    this.#since = since;
    // Release 1.1.0 stored no version with a move. One that it had not sent cannot be a repeat.
    for (const [index, move] of moves.entries()) {
      move.since ??= index < sent || move.blind ? since : Math.max(since, game.progress.version);
    }
    game.setQueue(moves.filter(({ x, y }) => x < game.width && y < game.height));
    this.#store();
    this.sending ??= this.#sendQueue();
  }

  /** The latest version that the server is known to have reached. */
  get #reached() {
    const { progress, queue } = this.game;
    return Math.max(progress.version, queue.length > 0 ? this.#since : 0);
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
   * @param {AbortSignal} signal
   */
  async #readMissed(id, signal) {
    const { game } = this;
    const { status, version } = game.progress;
    if (!this.#unsure && game.width * game.height > SMALL_BOARD) {
      try {
        this.receive(await api.readMoves(id, version, signal));
        // A recorded move tells when it was made, not how long ago, so it cannot start the clock.
        if (status !== "ready" || game.progress.status !== "playing") return;
      } catch (error) {
        // The server has not reached that version, though it once had.
        if (!api.hasCode(error, "invalid_request")) throw error;
      }
    }
    await this.#readBoard(id, signal);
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
    try {
      do {
        await this.id
          .then((id) => this.#persist((signal) => this.#takeAnswer(id, signal)))
          .catch((error) => this.#fail(error));
      } while (this.game.queue.length > 0 && !this.signal.aborted);
    } catch (fault) {
      this.#listener.failed?.(fault);
    } finally {
      this.sending = undefined;
    }
  }

  /**
   * Only the server's refusal drops moves. After a fault of the page's own, they stay in the outbox.
   * @param {unknown} error
   */
  #fail(error) {
    if (this.signal.aborted) return;
    if (!(error instanceof api.ApiError)) throw error;
    this.#drop(refusedBy(error));
    this.#listener.failed?.(error);
    this.#changed();
  }

  /** Sends the queue, unless all of it is under way or no connection is to spare. */
  #send() {
    const moves = this.game.queue.slice(0, BATCH_LIMIT);
    const isSent = moves.at(-1) === this.#requests.at(-1)?.moves.at(-1);
    if (moves.length === 0 || isSent || this.#requests.length === MOST_REQUESTS) return;
    const answer = api.makeMoves(String(this.#source), moves, this.#since, this.#canceller.signal);
    // A failure is dealt with in its turn, or not at all if an earlier request has failed.
    answer.catch(() => {});
    this.#requests.push({ moves, answer });
  }

  /**
   * Waits for the oldest request. If that fails, the others are given up too, and the next attempt
   * sends the whole queue in one.
   * @param {string} id
   * @param {AbortSignal} signal
   */
  async #takeAnswer(id, signal) {
    const { game } = this;
    signal.addEventListener("abort", () => this.#cancelRequests());
    try {
      if (this.#unsure) await this.#readBoard(id, signal);
      this.#yieldIfTaken();
      this.#send();
      const [request] = this.#requests;
      if (!request) return this.#changed();
      const outcome = await request.answer;
      const hasMissed = () => outcome.previous_version > game.progress.version;
      if (hasMissed()) await this.#readMissed(id, signal);
      this.#requests.shift();
      // Meanwhile the server may have gone back, or another tab may have taken the moves.
      const isAwaited = game.queue.some((move) => move === request.moves.at(-1));
      if (isAwaited && !hasMissed()) this.#settle(request.moves, outcome);
    } catch (error) {
      this.#cancelRequests();
      this.#requests = [];
      if (api.hasCode(error, "game_over")) this.#drop(() => true);
      else if (api.hasCode(error, "version_conflict")) this.#dropOvertaken();
      else throw error;
      this.#changed();
      await this.#readBoard(id, signal);
    }
  }

  /** Makes the requests under way fail, after which their moves are sent again. */
  #cancelRequests() {
    this.#canceller.abort();
    this.#canceller = new AbortController();
  }

  /**
   * @param {QueuedMove[]} moves of a request
   * @param {Outcome} outcome
   */
  #settle(moves, outcome) {
    const { game } = this;
    const { next_since, own_from, own_to, version } = outcome;
    const opened = version > game.progress.version ? outcome.revealed : undefined;
    game.confirm(outcome, moves.slice(outcome.skipped, outcome.applied));
    if (own_to > this.#since) this.#listener.played?.(Math.max(own_from, this.#since), own_to);
    this.#since = Math.max(this.#since, next_since);
    // Our own click has laid the mines, so those that followed it were meant for this board.
    if (moves.some((move) => move.blind)) {
      for (const move of game.queue)
        Object.assign(move, { blind: false, since: Math.max(move.since, next_since) });
    }
    const answered = new Set(moves);
    const isLast = game.ended && next_since === game.progress.version;
    this.#drop((move) => isLast || answered.has(move));
    this.#changed(opened);
  }

  /** A blind move was meant as a first click, which is safe, but now it could hit a mine. */
  #dropOvertaken() {
    const isLaid = this.game.queue.some((move) => move.blind);
    this.#drop((move) => !isLaid || Boolean(move.blind));
    this.#listener.overtaken?.(isLaid ? "laid" : "rewound");
  }

  #yieldIfTaken() {
    if (this.#outbox?.wasTaken()) this.#drop(() => true);
  }

  /** @param {(move: QueuedMove) => boolean} isDropped */
  #drop(isDropped) {
    this.game.setQueue(this.game.queue.filter((move) => !isDropped(move)));
  }

  /** @param {Point[]} [opened] */
  #changed(opened) {
    // The result waits for these answers, so one that is lost must not take its whole timeout.
    if (this.game.ended && this.#requests.length > 0)
      this.#lastAnswerTimer ??= setTimeout(() => this.#cancelRequests(), LAST_ANSWER_MS);
    this.#store();
    this.#listener.changed?.(opened);
  }

  #store() {
    this.#yieldIfTaken();
    const moves = this.game.queue;
    this.#outbox?.keep({ source: this.#source, moves, sent: moves.length, since: this.#since });
  }
}

/**
 * Which of the queued moves a refusal is about.
 * @param {unknown} error
 * @returns {(move: QueuedMove) => boolean}
 */
function refusedBy(error) {
  if (api.hasCode(error, "too_many_marks")) return ({ mark = "none" }) => mark !== "none";
  if (api.hasCode(error, "no_guess_failed")) return ({ action }) => action !== "flag";
  return () => true;
}
