// The rules in their textbook form, as the oracle for the server, and boards and moves to try.

/** A seeded source of whole numbers below a bound. */
export function seededRandom(seed) {
  let state = seed + 1;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export const grid = (width, height, symbolAt) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => symbolAt(x, y)).join(""),
  );

/** The cells of a grid that hold one of `symbols`, row by row. */
export function cellsOf(rows, symbols) {
  const cells = [];
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < row.length; x++) if (symbols.includes(row[x])) cells.push({ x, y });
  }
  return cells;
}

export const inRowOrder = (cells) => [...cells].sort((a, b) => a.y - b.y || a.x - b.x);

export const reveals = (cells) => cells.map(({ x, y }) => ({ action: "reveal", x, y }));

/** `count` moves that all get recorded where (0, 0) starts hidden and without a flag. */
export const marks = (count) =>
  Array.from({ length: count }, (_, index) => ({
    action: "flag",
    x: 0,
    y: 0,
    mark: index % 2 ? "question" : "flag",
  }));

/** Two mines. A reveal of (0, 0) opens the three left columns, and four safe cells remain. */
export const SMALL = ["...X.", ".....", "...X."];

const MARK_SYMBOLS = { none: "*", flag: "F", question: "?" };

export class Model {
  status = "ready";
  version = 0;

  constructor(layout) {
    this.layout = layout;
    this.seen = layout.map((row) => [...row].fill("*"));
  }

  #isMine = ({ x, y }) => this.layout[y][x] === "X";

  #around({ x, y }) {
    const near = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ x: x + dx, y: y + dy })));
    return near.filter((at) => (at.x !== x || at.y !== y) && this.layout[at.y]?.[at.x]);
  }

  #open({ x, y }) {
    if (this.seen[y][x] !== "*") return [];
    const around = this.#around({ x, y });
    const adjacent = around.filter(this.#isMine).length;
    if (this.#isMine({ x, y })) {
      this.seen[y][x] = "!";
      return [{ x, y, adjacent, mine: true }];
    }
    this.seen[y][x] = String(adjacent);
    return [{ x, y, adjacent }, ...(adjacent ? [] : around.flatMap((at) => this.#open(at)))];
  }

  #chord({ x, y }) {
    const around = this.#around({ x, y });
    const flags = around.filter((at) => this.seen[at.y][at.x] === "F").length;
    return this.seen[y][x] === String(flags) ? around.flatMap((at) => this.#open(at)) : [];
  }

  #mark({ x, y, mark = "flag" }) {
    if (!"*F?".includes(this.seen[y][x]) || this.seen[y][x] === MARK_SYMBOLS[mark]) return;
    this.seen[y][x] = MARK_SYMBOLS[mark];
    this.version++;
  }

  /** Makes a move, and gives the cells that it opened in row order. */
  play(move) {
    if (move.action === "flag") {
      this.#mark(move);
      return [];
    }
    const opened = move.action === "chord" ? this.#chord(move) : this.#open(move);
    if (opened.length === 0) return [];
    this.version++;
    if (opened.some((cell) => cell.mine)) this.status = "lost";
    else this.status = this.#safeRemaining() === 0 ? "won" : "playing";
    return inRowOrder(opened);
  }

  #safeRemaining() {
    return cellsOf(this.seen, "*F?").filter((cell) => !this.#isMine(cell)).length;
  }

  get ended() {
    return this.status === "won" || this.status === "lost";
  }

  get board() {
    return grid(this.layout[0].length, this.layout.length, (x, y) => {
      const symbol = this.seen[y][x];
      if (!this.ended || !this.#isMine({ x, y }) || "F!".includes(symbol)) return symbol;
      return this.status === "won" ? "F" : "X";
    });
  }

  /** The members that a Game, an Outcome and a recorded move share, but for the clock. */
  get summary() {
    return {
      status: this.status,
      version: this.version,
      flags: cellsOf(this.board, "F").length,
      safe_remaining: this.#safeRemaining(),
    };
  }
}
