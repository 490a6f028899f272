// Draws a Game as an ARIA grid. A large board has elements only for the cells in view, and for the
// cursor's row and column, so that scrolling never takes the focus away.

import { Game } from "../client/game.js";
import { clamp, element, icon } from "../shared/dom.js";
import { place } from "../shared/words.js";
import { lookOf } from "./cell-look.js";
import { Viewport } from "./viewport.js";

/**
 * @import {Point} from "../client/api.js"
 * @import {Odds} from "./cell-look.js"
 * @typedef {"pressed" | "held" | "refused" | "spot" | "clue" | "second" | "broken" | "shared" |
 *   "played"} Highlight
 * @typedef {{node: HTMLElement, point: Point, name?: string, skipped?: number}} DrawnCell
 * @typedef {{node: HTMLElement, cells: Map<number, DrawnCell>}} DrawnRow
 */

/** Up to this size every cell is drawn, so that a screen reader can browse them all. */
const DRAWN_WHOLE = 1024;
/** Cells drawn beyond each edge of the view. */
const MARGIN = 3;
const RIPPLE_RADIUS = 18;

export class Board {
  game = new Game({ width: 0, height: 0, mines: 0 });
  readOnly = true;
  /** The cell that the keyboard acts on, and the grid's one tab stop. */
  cursor = { x: 0, y: 0 };
  /** @type {Map<number, DrawnRow>} */
  #rows = new Map();
  /** @type {((point: Point) => Odds) | undefined} */
  #odds;
  /** @type {((point: Point) => Odds | undefined) | undefined} */
  #proven;
  /** The cells that wear each passing class. @type {Map<Highlight, Point[]>} */
  #highlights = new Map();

  /**
   * @param {HTMLElement} scroller
   * @param {HTMLElement} grid
   */
  constructor(scroller, grid) {
    this.grid = grid;
    this.viewport = new Viewport(scroller, grid, () => this.#drawWindow());
    grid.addEventListener("animationend", ({ target }) => {
      if (target instanceof Element) target.classList.remove("ripple");
    });
    // A screen reader can move the focus by itself.
    grid.addEventListener("focusin", (event) => this.setCursor(this.cellOf(event) ?? this.cursor));
  }

  /**
   * Draws a game. The view and the cursor stay where they are if it has the size of the last one.
   * @param {Game} game
   * @param {{readOnly?: boolean, rippleFrom?: Point}} options
   */
  show(game, { readOnly = false, rippleFrom } = {}) {
    const resized = game.width !== this.game.width || game.height !== this.game.height;
    this.game = game;
    this.grid.dataset.status = game.progress.status;
    this.readOnly = readOnly || game.ended;
    this.grid.setAttribute("aria-readonly", String(this.readOnly));
    if (resized) this.#rebuild();
    else this.#paintAll(rippleFrom);
  }

  /** @param {((point: Point) => Odds) | undefined} odds */
  showOdds(odds) {
    this.#odds = odds;
    this.#paintAll();
  }

  /**
   * Draws what an explanation has proven so far, over any odds.
   * @param {((point: Point) => Odds | undefined) | undefined} proven
   */
  showProven(proven) {
    this.#proven = proven;
    this.#paintAll();
  }

  /**
   * @param {Highlight} kind
   * @param {Point[]} points
   */
  highlight(kind, points) {
    for (const point of this.#highlights.get(kind) ?? [])
      this.#nodeAt(point)?.classList.remove(kind);
    this.#highlights.set(kind, points);
    for (const point of points) this.#nodeAt(point)?.classList.add(kind);
  }

  /**
   * The cell that an event happened on.
   * @param {Event} event
   * @returns {Point | undefined}
   */
  cellOf({ target }) {
    const node = target instanceof Element ? target.closest(".cell") : null;
    if (!(node instanceof HTMLElement)) return undefined;
    return { x: Number(node.dataset.x), y: Number(node.dataset.y) };
  }

  /**
   * The cell under a pointer. A browser leaves rounded corners out of an element, so there the
   * pointer's position decides.
   * @param {MouseEvent} event
   */
  cellUnder(event) {
    if (!(event.target instanceof Node && this.grid.contains(event.target))) return undefined;
    return this.cellOf(event) ?? this.#nearestCell(this.viewport.locate(event));
  }

  /** @param {Point} point with fractions, and perhaps off the board */
  #nearestCell({ x, y }) {
    const { width, height } = this.game;
    return { x: clamp(Math.floor(x), 0, width - 1), y: clamp(Math.floor(y), 0, height - 1) };
  }

  /** Whether one of the cells has the focus. */
  get focused() {
    return document.activeElement !== this.grid && this.grid.contains(document.activeElement);
  }

  /** Whether a pointer, not the keyboard, was last used on the board. */
  get pointing() {
    return this.grid.classList.contains("pointing");
  }

  /**
   * Moves the cursor and the focus to a cell, or the nearest one on the board.
   * @param {Point} point
   * @param {{pointing?: boolean}} options under a pointer, nothing scrolls and no ring is drawn
   */
  focus(point, { pointing = false } = {}) {
    this.setCursor(point);
    this.grid.classList.toggle("pointing", pointing);
    if (!pointing) {
      this.viewport.bringIntoView(this.cursor);
      this.#drawWindow();
    }
    this.#nodeAt(this.cursor)?.focus({ preventScroll: true });
  }

  /**
   * Moves the cursor alone: the focus and the view stay.
   * @param {Point} point
   */
  setCursor(point) {
    this.#nodeAt(this.cursor)?.setAttribute("tabindex", "-1");
    this.cursor = this.#nearestCell(point);
    this.#nodeAt(this.cursor)?.setAttribute("tabindex", "0");
  }

  /** @param {Point} point */
  #nodeAt({ x, y }) {
    return this.#rows.get(y)?.cells.get(x)?.node;
  }

  #rebuild() {
    const { focused, game, grid } = this;
    grid.replaceChildren();
    grid.setAttribute("aria-colcount", String(game.width));
    grid.setAttribute("aria-rowcount", String(game.height));
    this.#rows.clear();
    this.cursor = { x: 0, y: 0 };
    this.viewport.fit(game.width, game.height);
    this.#drawWindow();
    if (focused) this.#nodeAt(this.cursor)?.focus({ preventScroll: true });
  }

  #drawWindow() {
    const { width, height } = this.game;
    const { first, last } = this.viewport.visible();
    const margin = width * height <= DRAWN_WHOLE ? DRAWN_WHOLE : MARGIN;
    const columns = span(first.x - margin, last.x + margin, width, this.cursor.x);
    const rows = span(first.y - margin, last.y + margin, height, this.cursor.y);
    reconcile(this.grid, this.#rows, rows, createRow);
    for (const [y, row] of this.#rows) {
      reconcile(row.node, row.cells, columns, (x) => this.#createCell({ x, y }));
      spaceOut(row.cells, columns);
    }
  }

  /** @param {Point} point */
  #createCell(point) {
    const isHere = (/** @type {Point} */ other) => other.x === point.x && other.y === point.y;
    const node = element("div", {
      role: "gridcell",
      tabindex: isHere(this.cursor) ? "0" : "-1",
      "aria-colindex": String(point.x + 1),
      "data-x": String(point.x),
      "data-y": String(point.y),
    });

    const cell = { node, point };
    this.#paint(cell);
    for (const [kind, points] of this.#highlights) node.classList.toggle(kind, points.some(isHere));
    return cell;
  }

  /** @param {Point} [rippleFrom] */
  #paintAll(rippleFrom) {
    for (const row of this.#rows.values()) {
      for (const cell of row.cells.values()) this.#paint(cell, rippleFrom);
    }
    for (const [kind, points] of this.#highlights) this.highlight(kind, points);
  }

  /**
   * @param {DrawnCell} cell
   * @param {Point} [rippleFrom]
   */
  #paint(cell, rippleFrom) {
    const { node, point } = cell;
    const look = lookOf(this.game.at(point), this.#proven?.(point) ?? this.#odds?.(point));
    if (look.name === cell.name) return;
    cell.name = look.name;

    const uncovered = node.classList.contains("covered") && look.classes.startsWith("open");
    node.className = `cell ${look.classes}`;
    node.setAttribute("aria-label", `${look.name}, ${place(point)}`);
    node.replaceChildren(look.icon ? icon(look.icon) : (look.text ?? ""));
    if (look.risk !== undefined) node.style.setProperty("--risk", look.risk.toFixed(2));

    if (!rippleFrom || !uncovered) return;
    const distance = Math.hypot(point.x - rippleFrom.x, point.y - rippleFrom.y);
    if (distance > RIPPLE_RADIUS) return;
    node.style.setProperty("--distance", distance.toFixed(1));
    node.classList.add("ripple");
  }
}

/**
 * @param {number} y
 * @returns {DrawnRow}
 */
function createRow(y) {
  const node = element("div", { role: "row", "aria-rowindex": String(y + 1) });
  node.style.setProperty("--y", String(y));
  return { node, cells: new Map() };
}

/**
 * Gives each cell a margin as wide as the cells before it that are not drawn.
 * @param {Map<number, DrawnCell>} cells
 * @param {Set<number>} columns
 */
function spaceOut(cells, columns) {
  const ascending = [...columns].reverse();
  ascending.forEach((x, index) => {
    const cell = cells.get(x);
    const skipped = index > 0 ? x - ascending[index - 1] - 1 : x;
    if (!cell || skipped === (cell.skipped ?? 0)) return;
    cell.skipped = skipped;
    cell.node.style.marginLeft = `calc(${skipped} * var(--cell))`;
  });
}

/**
 * The indexes from `first` to `last` that are below `count`, and `extra`, from the highest down.
 * @param {number} first
 * @param {number} last
 * @param {number} count
 * @param {number} extra
 */
function span(first, last, count, extra) {
  const indexes = count > 0 ? [extra] : [];
  for (let index = Math.max(first, 0); index <= Math.min(last, count - 1); index++) {
    indexes.push(index);
  }
  return new Set(indexes.sort((a, b) => b - a));
}

/**
 * Gives `parent` one child for each wanted index, in order, and leaves those that stay untouched.
 * @template {{node: HTMLElement}} T
 * @param {HTMLElement} parent
 * @param {Map<number, T>} drawn
 * @param {Set<number>} wanted from the highest down
 * @param {(index: number) => T} create
 */
function reconcile(parent, drawn, wanted, create) {
  for (const [index, { node }] of drawn) {
    if (wanted.has(index)) continue;
    node.remove();
    drawn.delete(index);
  }
  let following = null;
  for (const index of wanted) {
    let child = drawn.get(index);
    if (!child) {
      child = create(index);
      drawn.set(index, child);
      parent.insertBefore(child.node, following);
    }
    following = child.node;
  }
}
