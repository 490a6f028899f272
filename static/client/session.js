// Keeps one Game in step with the server. One request carries moves at a time, and those made
// meanwhile go as the next batch, so order is kept and latency does not add up.
import * as api from "./api.js";
import { Retrier } from "./retry.js";

/**
 * @import {Move, Point, RecordedMove, Settings} from "./api.js"
 * @import {Game} from "./game.js"
 * @typedef {{moves: Move[], since: number}} Batch
 * @typedef {object} Listener
 * @property {(opened?: Point[]) => void} changed the game looks different
 * @property {(from: number, to: number) => void} played our own moves took it between two versions
 * @property {(trouble: api.ApiError | undefined) => void} retrying
 * @property {(error: unknown) => void} failed
 */

const BATCH_LIMIT = 1000;

export class Session {
  /** Resolves when the queue has been sent. @type {Promise<void> | undefined} */
  sending;
  #closer = new AbortController();
  /** @type {Listener | undefined} */
  #listener;

  /**
   * The game can be played at once, even while the server is still creating it.
   * @param {Game} game
   * @param {string | Settings} source its id, or the settings to create it with
   * @param {Listener} listener
   */
  constructor(game, source, listener) {
    this.game = game;
    this.signal = this.#closer.signal;
    this.#listener = listener;
    this.retrier = new Retrier(this.signal, (trouble) => this.#listener?.retrying(trouble));
    this.id =
      typeof source === "string"
        ? Promise.resolve(source)
        : this.retrier.run(() => api.createGame(source)).then((created) => created.id);
  }

  close() {
    this.#listener = undefined;
    this.#closer.abort();
  }

  /** @param {Move} move */
  play(move) {
    if (this.signal.aborted || !this.game.enqueue(move)) return;
    this.#listener?.changed();
    this.sending ??= this.#sendQueue();
  }

  /**
   * Takes in those of the recorded moves that are not yet known.
   * @param {RecordedMove[]} moves in order, with no gap after the game's version
   */
  receive(moves) {
    const news = moves.filter((move) => move.version > this.game.progress.version);
    for (const move of news) this.game.confirm(move, [move]);
    if (news.length > 0) this.#listener?.changed(news.flatMap((move) => move.revealed));
  }

  /** Reads the moves that this page has missed. */
  async catchUp() {
    const id = await this.id;
    const { status, version } = this.game.progress;
    this.receive(await api.readMoves(id, version));
    // A recorded move tells when it was made, not how long ago that was.
    if (status === "ready" && this.game.progress.status === "playing") {
      this.game.setClock(await api.readGame(id));
      this.#listener?.changed();
    }
  }

  async #sendQueue() {
    const { game } = this;
    do {
      try {
        await this.#sendBatch(await this.id);
      } catch (error) {
        const onlyMarks = api.hasCode(error, "too_many_marks");
        game.requeue(onlyMarks ? game.queue.filter(({ mark = "none" }) => mark === "none") : []);
        this.#listener?.failed(error);
      }
      this.#listener?.changed();
    } while (game.queue.length > 0);
    this.sending = undefined;
  }

  /**
   * Sends the queued moves. A batch carries `if_version`, so that it can never be applied twice. If
   * its reply is lost or reports a conflict, the recorded moves tell how much is left to send.
   * @param {string} id
   */
  async #sendBatch(id) {
    const { game } = this;
    /** @type {Batch | undefined} */
    let inDoubt;
    await this.retrier.run(async () => {
      // After a conflict the batch goes without `if_version`. Otherwise another player who keeps
      // moving could make every try fail.
      for (let guarded = true; ; guarded = false) {
        if (inDoubt) await this.#dropRecorded(id, inDoubt);
        game.requeue(game.queue);
        inDoubt = { moves: game.queue.slice(0, BATCH_LIMIT), since: game.progress.version };
        if (inDoubt.moves.length === 0) return;
        try {
          return await this.#post(id, inDoubt, guarded);
        } catch (error) {
          if (!api.hasCode(error, "version_conflict", "game_over")) throw error;
        }
      }
    });
  }

  /**
   * @param {string} id
   * @param {Batch} batch
   * @param {boolean} guarded
   */
  async #post(id, { moves, since }, guarded) {
    const { game } = this;
    const outcome = await api.makeMoves(id, moves, guarded ? since : undefined);
    if (outcome.previous_version > game.progress.version) await this.catchUp();
    const isNews = outcome.version > game.progress.version;
    game.confirm(outcome, moves.slice(0, outcome.applied));
    game.requeue(game.queue.slice(moves.length));
    this.#listener?.played(outcome.previous_version, outcome.version);
    if (isNews) this.#listener?.changed(outcome.revealed);
  }

  /**
   * Takes out of the queue those moves of a batch that the server has already made. Sending it all
   * again would not do: a chord that did nothing the first time could fire, now that a later flag
   * is in place.
   * @param {string} id
   * @param {Batch} batch
   */
  async #dropRecorded(id, { moves, since }) {
    const recorded = await api.readMoves(id, since);
    this.receive(recorded);

    // The server records a batch's moves one after another, and leaves out those that changed
    // nothing. The first move always changes something, so it shows where the batch starts.
    const start = recorded.findIndex((move) => isSameMove(move, moves[0]));
    if (start < 0) return;
    let end = start;
    let done = 0;
    for (const [index, move] of moves.entries()) {
      if (end < recorded.length && isSameMove(recorded[end], move)) {
        end++;
        done = index + 1;
      } else if (!this.game.isOpen(move)) {
        // This move would have been recorded, but is missing. So the moves that matched so far were
        // made by another player, who saw the same things to do.
        break;
      }
    }
    this.game.requeue(this.game.queue.slice(done));
    this.#listener?.played(since + start, since + end);
  }
}

/**
 * @param {Move} a
 * @param {Move} b
 */
const isSameMove = (a, b) =>
  a.action === b.action && a.x === b.x && a.y === b.y && a.mark === b.mark;
