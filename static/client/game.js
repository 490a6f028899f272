// A game as the player sees it: the board that the server has confirmed, with the moves that it has
// not yet answered drawn on top. No network and no DOM.

/**
 * @import {Change, GameReply, Point, Progress, SentMove, Size} from "./api.js"
 * @typedef {SentMove & {since: number, blind?: boolean}} QueuedMove `since` is the version that the
 *   player saw, and a blind move was meant to open a board that had no open cell
 */

/** What a cell shows, besides "0" to "8". The last two are the page's own; the rest are the API's. */
export const Cell = {
  covered: "*",
  flag: "F",
  question: "?",
  exploded: "!",
  mine: "X",
  wrongFlag: "W",
  opening: "_",
};

const MARKS = { flag: Cell.flag, question: Cell.question, none: Cell.covered };

/** @param {string} cell */
export const isNumber = (cell) => cell >= "0" && cell <= "8";

/** @param {string} cell */
export const isMarkable = (cell) =>
  cell === Cell.covered || cell === Cell.flag || cell === Cell.question;

export class Game {
  /** @type {Progress} */
  progress;
  /** The moves still to be confirmed, oldest first. @type {QueuedMove[]} */
  queue = [];
  /** Changes whenever the open cells do, and so tells whether an analysis is out of date. */
  position = 0;
  /** @type {string[][]} */
  #rows;
  /** What the queue will make of a cell, by its index. @type {Map<number, string>} */
  #expected = new Map();
  #expectedFlags = 0;
  #startedAt = Number.POSITIVE_INFINITY;

  /** @param {Size | GameReply} source a game from the server, or the size of an untouched one */
  constructor(source) {
    const { width, height, mines } = source;
    this.width = width;
    this.height = height;
    this.mines = mines;
    const safe_remaining = width * height - mines;
    this.progress = { status: "ready", version: 0, flags: 0, safe_remaining, elapsed_ms: 0 };
    const board = "board" in source ? source.board : Array(height).fill(Cell.covered.repeat(width));
    this.#rows = board.map((row) => row.split(""));
    if ("board" in source) this.#advance(source);
  }

  get ended() {
    return this.progress.status === "won" || this.progress.status === "lost";
  }

  get minesLeft() {
    return this.mines - this.progress.flags - this.#expectedFlags;
  }

  get elapsedMs() {
    if (this.progress.status !== "playing") return this.progress.elapsed_ms;
    return Math.max(Date.now() - this.#startedAt, this.progress.elapsed_ms);
  }

  /**
   * Sets the clock from the server's report. A report takes time to arrive, which makes the start
   * seem later than it was, so the earliest start that any report implies is kept.
   * @param {Progress} report
   */
  #setClock({ status, elapsed_ms }) {
    if (status === "playing") this.#startedAt = Math.min(this.#startedAt, Date.now() - elapsed_ms);
  }

  /** @param {Point} point */
  at({ x, y }) {
    return this.#expected.get(y * this.width + x) ?? this.#rows[y][x];
  }

  /**
   * Whether the server has opened a cell.
   * @param {Point} point
   */
  isOpen({ x, y }) {
    return isNumber(this.#rows[y][x]);
  }

  /** Where a mine went off, if one did. */
  get blast() {
    if (this.progress.status !== "lost" || this.progress.resigned) return undefined;
    const y = this.#rows.findIndex((row) => row.includes(Cell.exploded));
    return { x: this.#rows[y].indexOf(Cell.exploded), y };
  }

  /** @param {string} cell */
  count(cell) {
    let count = 0;
    for (const row of this.#rows) for (const other of row) if (other === cell) count++;
    return count;
  }

  /** @param {Point} point */
  neighbours({ x, y }) {
    const points = [];
    for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, this.height - 1); row++) {
      for (let column = Math.max(x - 1, 0); column <= Math.min(x + 1, this.width - 1); column++) {
        if (row !== y || column !== x) points.push({ x: column, y: row });
      }
    }
    return points;
  }

  /**
   * The next number in reading order that still touches a covered cell. After the last cell, the
   * search goes on from the first.
   * @param {Point} from
   */
  nextUnfinished(from) {
    const cells = this.width * this.height;
    for (let step = 1; step <= cells; step++) {
      const index = (from.y * this.width + from.x + step) % cells;
      const point = { x: index % this.width, y: Math.floor(index / this.width) };
      if (this.isUnfinished(point)) return point;
    }
    return undefined;
  }

  /** Whether a cell is a number that touches a covered cell. @param {Point} point */
  isUnfinished(point) {
    const cell = this.at(point);
    if (cell === "0" || !isNumber(cell)) return false;
    return this.neighbours(point).some((other) => this.at(other) === Cell.covered);
  }

  /**
   * Shows a move at once and queues it for the server. False if it would change nothing.
   * @param {QueuedMove} move
   */
  enqueue(move) {
    if (!this.#expect(move)) return false;
    this.queue.push(move);
    return true;
  }

  /**
   * Replaces the queue. Moves that change nothing stay in it, since the board may show their effect.
   * @param {QueuedMove[]} moves
   */
  setQueue(moves) {
    this.queue = moves;
    this.#expectQueue();
  }

  /**
   * Takes in what the server did. Doing so twice, or in overlapping parts, is harmless.
   * @param {Change} change
   * @param {SentMove[]} moves that led to it; the server does not list marks, so they are read here
   */
  confirm(change, moves) {
    if (change.version <= this.progress.version) return;
    for (const { action, x, y, mark = "flag" } of moves) {
      if (action === "flag" && isMarkable(this.#rows[y][x])) this.#rows[y][x] = MARKS[mark];
    }
    for (const { x, y, adjacent, mine } of change.revealed) {
      this.#rows[y][x] = mine ? Cell.exploded : String(adjacent);
    }
    if (change.revealed.length > 0) this.position++;
    this.#advance(change);
    this.#expectQueue();
  }

  /**
   * Takes the server's whole board in place of this one. It is `rewound` if it lacks something that
   * was confirmed here, as it does after the server's store has gone back to a backup.
   * @param {GameReply} reply
   */
  replace(reply) {
    /** @type {Point[]} */
    const opened = [];
    let rewound = reply.version < this.progress.version;
    this.#rows = reply.board.map((text, y) => {
      const row = text.split("");
      for (const [x, known] of this.#rows[y].entries()) {
        if (known === row[x]) continue;
        if (isNumber(known)) rewound = true;
        else if (isNumber(row[x])) opened.push({ x, y });
      }
      return row;
    });
    if (rewound) this.#startedAt = Number.POSITIVE_INFINITY;
    if (rewound || opened.length > 0) this.position++;
    this.#advance(reply);
    this.#expectQueue();
    return { opened, rewound };
  }

  /** @param {Progress} report */
  #advance({ status, version, flags, safe_remaining, elapsed_ms, layout, stats, resigned }) {
    this.progress = { status, version, flags, safe_remaining, elapsed_ms, layout, stats, resigned };
    this.#setClock(this.progress);
    if (!layout) return;
    this.#rows = this.#rows.map((row, y) =>
      row.map((cell, x) => {
        if (layout[y][x] !== "X") return cell === Cell.flag ? Cell.wrongFlag : cell;
        if (status === "won") return Cell.flag;
        return isMarkable(cell) && cell !== Cell.flag ? Cell.mine : cell;
      }),
    );
  }

  #expectQueue() {
    this.#expected.clear();
    this.#expectedFlags = 0;
    for (const move of this.queue) this.#expect(move);
  }

  /**
   * Draws what a move will do, and tells whether it may do anything.
   * @param {SentMove} move
   */
  #expect(move) {
    if (this.ended) return false;
    // Only the server can tell what a chord does on a number that has not arrived.
    if (move.action === "resign" || (move.action === "chord" && this.at(move) === Cell.opening))
      return true;
    const cell = move.action === "flag" ? MARKS[move.mark ?? "flag"] : Cell.opening;
    const targets = this.#targets(move).filter((point) => this.at(point) !== cell);
    for (const point of targets) {
      this.#expectedFlags += Number(cell === Cell.flag) - Number(this.at(point) === Cell.flag);
      this.#expected.set(point.y * this.width + point.x, cell);
    }
    return targets.length > 0;
  }

  /**
   * @param {SentMove} move
   * @returns {Point[]}
   */
  #targets(move) {
    const cell = this.at(move);
    if (move.action === "flag") return isMarkable(cell) ? [move] : [];
    if (move.action === "reveal") return cell === Cell.covered ? [move] : [];
    const around = this.neighbours(move);
    const flags = around.filter((point) => this.at(point) === Cell.flag).length;
    return cell === String(flags) ? around.filter((point) => this.at(point) === Cell.covered) : [];
  }
}
