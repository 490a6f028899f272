// Draws the board that a reply is about, and marks the cells that the reply names. Where the reply
// has only cells, as a move's or a hint's does, the board under them is read from the game.
import { element } from "../shared/dom.js";
import { BASE } from "./request.js";

/**
 * @import {Request} from "./request.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {{name: string, meaning: string, cells: Point[]}} Mark
 */

/** A larger board is drawn in part, around the first cell that is marked. */
const MAX_SIDE = 30;

/** @type {Record<string, string>} */
const CLASSES = { "*": "hidden", "?": "hidden", F: "flag", X: "mine", "!": "exploded" };

/**
 * @param {any} reply
 * @returns {Mark[]}
 */
function marksOf(reply) {
  const move = reply.moves?.at(-1);
  return [
    { name: "best", meaning: "best", cells: reply.best ? [reply.best] : [] },
    { name: "opened", meaning: "just opened", cells: reply.revealed ?? [] },
    { name: "best", meaning: "the last move", cells: move ? [move] : [] },
    { name: "safe", meaning: "proven safe", cells: reply.safe_cells ?? [] },
    { name: "proven-mine", meaning: "proven mine", cells: reply.mine_cells ?? [] },
    { name: "best", meaning: "cannot all hold", cells: reply.cells ?? [] },
  ].filter(({ cells }) => cells.length > 0);
}

/**
 * Up to MAX_SIDE numbers in a row below `length`, with `middle` among them.
 * @param {number} length
 */
function around(length, middle = 0) {
  const count = Math.min(length, MAX_SIDE);
  const first = Math.max(0, Math.min(middle - MAX_SIDE / 2, length - count));
  return Array.from({ length: count }, (_, index) => first + index);
}

/**
 * @param {string} symbol
 * @param {Mark[]} marks
 * @param {number} [risk]
 */
function cell(symbol, marks, risk) {
  const names = marks.map(({ name }) => name);
  const classes = [CLASSES[symbol] ?? `n${symbol.trim() || 0}`, ...names];
  const title = marks.map(({ meaning }) => meaning).join(", ");
  let text = symbol;
  if (symbol === "*" && names.includes("safe")) text = "✓";
  else if (symbol === "*" && names.includes("proven-mine")) text = "×";
  else if (symbol === "*" && risk !== undefined) {
    text = `${Math.max(1, Math.min(99, Math.round(risk * 100)))}%`;
    classes.push("risk");
  }
  return element("td", { class: classes.join(" "), ...(title && { title }) }, text);
}

/**
 * @param {string[]} rows
 * @param {any} reply
 */
function drawing(rows, reply) {
  const marks = marksOf(reply);
  const [width, height, middle] = [rows[0].length, rows.length, marks[0]?.cells[0]];
  const [xs, ys] = [around(width, middle?.x), around(height, middle?.y)];
  const marked = marks.map(({ cells }) => new Set(cells.map(({ x, y }) => y * width + x)));
  /** @type {(scope: string, index: number) => HTMLElement} */
  const heading = (scope, index) => element("th", { scope }, String(index));
  const lines = ys.map((y) => {
    const cells = xs.map((x) =>
      cell(
        rows[y][x],
        marks.filter((_, index) => marked[index].has(y * width + x)),
        reply.probabilities?.[y][x],
      ),
    );
    return element("tr", {}, heading("row", y), ...cells);
  });
  const top = element("tr", {}, element("td"), ...xs.map((x) => heading("col", x)));
  const table = element("table", {}, top, ...lines);
  const isPart = xs.length < width || ys.length < height;
  const legend = marks.map(({ name, meaning }) =>
    element("span", {}, element("i", { class: name }), meaning),
  );
  return [
    element("div", { tabindex: "0", role: "group", "aria-label": "Board" }, table),
    element("figcaption", {}, `${isPart ? "Part of " : ""}${width}×${height}`, ...legend),
  ];
}

/**
 * Where to read the game that a request was about, as it stood at the reply's version.
 * @param {Request} request
 * @param {any} reply
 */
function gameUrl(request, reply) {
  const game = request.url.slice(BASE.length).match(/^\/games\/[^/?]+/)?.[0];
  if (!game || !(reply.revealed ?? reply.safe_cells ?? reply.moves)) return undefined;
  const version = reply.next_since ?? reply.version;
  return BASE + game + (version === undefined ? "" : `?version=${version}`);
}

export class Picture {
  view = element("figure");

  /** @type {{url: string, reply: any} | undefined} the last reply, if it awaits its game's board */
  #wanted;
  #isReading = false;

  clear() {
    this.#wanted = undefined;
    this.view.replaceChildren();
  }

  /**
   * @param {Request} request
   * @param {any} reply its JSON, if it has any
   * @param {any} [sent] the request's, which may be a position to analyse
   */
  show(request, reply, sent) {
    if (!reply) return;
    const rows = reply.board ?? ((reply.safe_cells ?? reply.cells) && sent?.board);
    const url = gameUrl(request, reply);
    if (Array.isArray(rows)) this.view.replaceChildren(...drawing(rows, reply));
    else if (url) {
      this.#wanted = { url, reply };
      if (!this.#isReading) this.#readBoards();
    }
  }

  /** Reads one at a time, and so skips the moves of a stream that come meanwhile. */
  async #readBoards() {
    this.#isReading = true;
    while (this.#wanted) {
      const wanted = this.#wanted;
      const game = await fetch(wanted.url)
        .then((response) => response.json())
        .catch(() => ({}));
      if (!this.#wanted) break;
      if (this.#wanted === wanted) this.#wanted = undefined;
      const failure = element(
        "figcaption",
        {},
        `The board could not be read. ${game.detail ?? ""}`,
      );
      this.view.replaceChildren(...(game.board ? drawing(game.board, wanted.reply) : [failure]));
    }
    this.#isReading = false;
  }
}
