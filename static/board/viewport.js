// The window onto the board: the size of a cell, scrolling, and which cell is where on the screen.
import { clamp } from "../shared/dom.js";

/**
 * @import {Point} from "../client/api.js"
 * @typedef {{clientX: number, clientY: number}} ScreenPoint
 * @typedef {object} View
 * @property {number} x the spot in the middle of the window, in cells with fractions
 * @property {number} y
 * @property {number} zoom the size of a cell that the player chose, or 0 to let the board fit
 */

// Sizes of a cell, in pixels.
const SMALLEST = 10;
const LARGEST = 96;
const SMALLEST_FITTED = matchMedia("(pointer: coarse)").matches ? 20 : 16;
const LARGEST_FITTED = 52;
const WHEN_SCROLLING = 32;

/** Zooming out stops before more cells than this would be in view. */
const MOST_IN_VIEW = 5000;

export class Viewport {
  #columns = 1;
  #rows = 1;
  /** Kept unrounded, so that a slow pinch adds up. */
  #scale = WHEN_SCROLLING;
  /** The size that the player chose, or 0 to let the board fit. */
  #zoom = 0;
  /** Browsers scroll by whole pixels; the rest is carried over to the next pan. */
  #carry = { x: 0, y: 0 };
  #grid;
  #onChange;

  /**
   * @param {HTMLElement} scroller
   * @param {HTMLElement} grid
   * @param {() => void} onChange other cells may be in view
   */
  constructor(scroller, grid, onChange) {
    this.scroller = scroller;
    this.#grid = grid;
    this.#onChange = onChange;
    scroller.addEventListener("scroll", onChange);
    addEventListener("resize", () => this.refit());
  }

  /** Follows a change in the room that the page has for the board. */
  refit() {
    this.#setScale(this.#zoom || this.#fittingScale());
    this.#onChange();
  }

  /** Whole pixels keep every edge crisp. */
  get cellSize() {
    return Math.round(this.#scale);
  }

  /** Whether part of the board is out of view. */
  get scrolls() {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = this.scroller;
    return scrollWidth > clientWidth || scrollHeight > clientHeight;
  }

  get wholeCellsInView() {
    const cellsIn = (/** @type {number} */ pixels) =>
      Math.max(Math.floor(pixels / this.cellSize), 1);
    return {
      width: cellsIn(this.scroller.clientWidth),
      height: cellsIn(this.scroller.clientHeight),
    };
  }

  /** @returns {View} */
  get view() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    return {
      x: (scrollLeft + clientWidth / 2) / this.cellSize,
      y: (scrollTop + clientHeight / 2) / this.cellSize,
      zoom: this.#zoom,
    };
  }

  set view({ x, y, zoom }) {
    this.#zoom = zoom;
    this.#setScale(zoom || this.#fittingScale());
    const { clientWidth, clientHeight } = this.scroller;
    this.scroller.scrollTo(
      x * this.cellSize - clientWidth / 2,
      y * this.cellSize - clientHeight / 2,
    );
    this.#onChange();
  }

  /**
   * Shows a board whole where its cells stay large enough to hit.
   * @param {number} columns
   * @param {number} rows
   */
  fit(columns, rows) {
    this.#columns = columns;
    this.#rows = rows;
    this.#zoom = 0;
    this.#setScale(this.#fittingScale());
    this.scroller.scrollTo(0, 0);
  }

  /**
   * @param {number} factor
   * @param {ScreenPoint} [anchor] stays over the same spot of the board; the middle by default
   */
  zoom(factor, anchor = this.#middle()) {
    const before = this.locate(anchor);
    this.#setScale(this.#scale * factor);
    this.#zoom = this.#scale;
    const after = this.locate(anchor);
    const size = this.cellSize;
    this.pan((before.x - after.x) * size, (before.y - after.y) * size);
    this.#onChange();
  }

  /**
   * Scrolls by so many pixels, and tells whether the board moved.
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    const { scrollLeft, scrollTop } = this.scroller;
    const wanted = { x: x + this.#carry.x, y: y + this.#carry.y };
    this.#carry = { x: wanted.x % 1, y: wanted.y % 1 };
    this.scroller.scrollBy(Math.trunc(wanted.x), Math.trunc(wanted.y));
    return scrollLeft !== this.scroller.scrollLeft || scrollTop !== this.scroller.scrollTop;
  }

  /**
   * A place on the screen in cells, with fractions; it may be off the board.
   * @param {ScreenPoint} point
   */
  locate({ clientX, clientY }) {
    const { left, top } = this.#grid.getBoundingClientRect();
    return { x: (clientX - left) / this.cellSize, y: (clientY - top) / this.cellSize };
  }

  /** The first and last columns and rows in view. */
  visible() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    const cellAt = (/** @type {number} */ pixels) => Math.floor(pixels / this.cellSize);
    return {
      first: { x: cellAt(scrollLeft), y: cellAt(scrollTop) },
      last: { x: cellAt(scrollLeft + clientWidth - 1), y: cellAt(scrollTop + clientHeight - 1) },
    };
  }

  /**
   * Scrolls as little as will show a cell, or all from it to another, with their neighbours.
   * @param {Point} first
   * @param {Point} last
   */
  bringIntoView(first, last = first) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    const size = this.cellSize;
    this.scroller.scrollTo(
      clamp(scrollLeft, (last.x + 2) * size - clientWidth, (first.x - 1) * size),
      clamp(scrollTop, (last.y + 2) * size - clientHeight, (first.y - 1) * size),
    );
  }

  /**
   * Shows these cells and their neighbours, zoomed out if need be until the next call. Of cells that
   * lie too far apart for any zoom, it shows the first.
   * @param {Point[]} points
   */
  showAll(points) {
    // This undoes the zoom of the last call, and follows a change in the board's room.
    this.view = { ...this.view };
    if (points.length === 0) return;
    const corner = (/** @type {typeof Math.min} */ pick) =>
      points.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) }));
    const [first, last] = [corner(Math.min), corner(Math.max)];
    const spanned = (/** @type {"x" | "y"} */ axis, /** @type {number} */ side) =>
      Math.min(last[axis] + 2, side) - Math.max(first[axis] - 1, 0);
    const fitting = Math.min(
      Math.floor(this.scroller.clientWidth / spanned("x", this.#columns)),
      Math.floor(this.scroller.clientHeight / spanned("y", this.#rows)),
    );
    if (fitting < this.#leastScale) return this.jumpTo(points[0]);
    if (fitting < this.cellSize) this.#setScale(fitting);
    this.bringIntoView(first, last);
    this.#onChange();
  }

  /**
   * Puts a cell in the middle, unless it is in view already.
   * @param {Point} point
   */
  jumpTo({ x, y }) {
    const { first, last } = this.visible();
    if (x > first.x && x < last.x && y > first.y && y < last.y) return;
    const middle = this.locate(this.#middle());
    this.pan((x + 0.5 - middle.x) * this.cellSize, (y + 0.5 - middle.y) * this.cellSize);
  }

  #middle() {
    const { left, top, width, height } = this.scroller.getBoundingClientRect();
    return { clientX: left + width / 2, clientY: top + height / 2 };
  }

  #fittingScale() {
    // To measure the room that the page can give the board, make the grid too large for a moment.
    this.#grid.style.minWidth = this.#grid.style.minHeight = "100vmax";
    const { offsetWidth, offsetHeight, clientTop: border } = this.scroller;
    this.#grid.style.minWidth = this.#grid.style.minHeight = "";
    const spare = 2 * border + 1;
    const fitted = Math.min(
      (offsetWidth - spare) / this.#columns,
      (offsetHeight - spare) / this.#rows,
    );
    return fitted < SMALLEST_FITTED ? WHEN_SCROLLING : Math.min(Math.floor(fitted), LARGEST_FITTED);
  }

  get #leastScale() {
    const crowded = this.#columns * this.#rows > MOST_IN_VIEW;
    return Math.max(crowded ? Math.sqrt((innerWidth * innerHeight) / MOST_IN_VIEW) : 0, SMALLEST);
  }

  /** @param {number} scale */
  #setScale(scale) {
    this.#scale = clamp(scale, this.#leastScale, LARGEST);
    const { style } = this.#grid;
    style.setProperty("--cell", `${this.cellSize}px`);
    style.width = `${this.#columns * this.cellSize}px`;
    style.height = `${this.#rows * this.cellSize}px`;
    this.scroller.parentElement?.style.setProperty("--board-width", style.width);
    // Firefox makes room for a scroll bar only if it is asked for outright.
    const { scrollHeight, offsetHeight } = this.scroller;
    this.scroller.style.overflowY = scrollHeight > offsetHeight ? "scroll" : "";
    this.scroller.parentElement?.classList.toggle("scrolls", this.scrolls);
  }
}
