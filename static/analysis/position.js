// The position on the analysis board. It is a value: each change gives a new one, which shares the
// rows that stayed the same, so undoing costs little. No network and no DOM.
import { Cell, Game, isNumber } from "../client/game.js";
import { LEVELS, MAX_SIDE } from "../shared/settings.js";
import { load, save } from "../shared/storage.js";

/**
 * @import {Point} from "../client/api.js"
 * @typedef {{board: string[], mines?: number}} Sketch a position whose total may still be missing
 */

/** A larger position would take the room that moves and statistics need in storage. */
const MOST_CELLS_SAVED = 10_000;

/** @param {Sketch} sketch */
export const sizeOf = ({ board }) => ({ width: board[0].length, height: board.length });

/**
 * Cuts off or adds rows and columns at the bottom and the right. New cells are covered.
 * @param {Sketch} sketch
 * @param {{width: number, height: number}} size
 * @returns {Sketch}
 */
export function resized({ board, mines }, { width, height }) {
  const row = (/** @type {number} */ y) =>
    (board[y] ?? "").slice(0, width).padEnd(width, Cell.covered);
  return { board: Array.from({ length: height }, (_, y) => row(y)), mines };
}

/** @param {Sketch} sketch */
export const covered = (sketch) => resized({ ...sketch, board: [] }, sizeOf(sketch));

/**
 * @param {Sketch} sketch
 * @param {Point} point
 * @param {string} cell
 * @returns {Sketch}
 */
export function withCell({ board, mines }, { x, y }, cell) {
  const edit = (/** @type {string} */ row) => row.slice(0, x) + cell + row.slice(x + 1);
  return { board: board.map((row, index) => (index === y ? edit(row) : row)), mines };
}

/**
 * What a player could see of a game. The mines that a loss has shown are covered again.
 * @param {Game} game
 * @returns {Sketch}
 */
export function sketchOf(game) {
  /** @param {string} cell */
  function seen(cell) {
    if (cell === Cell.flag || cell === Cell.wrongFlag) return Cell.flag;
    return isNumber(cell) ? cell : Cell.covered;
  }
  const row = (/** @type {number} */ y) =>
    Array.from({ length: game.width }, (_, x) => seen(game.at({ x, y }))).join("");
  return { board: Array.from({ length: game.height }, (_, y) => row(y)), mines: game.mines };
}

/**
 * A Game for a Board to draw.
 * @param {Sketch} sketch
 */
export function gameOf(sketch) {
  const size = { ...sizeOf(sketch), mines: sketch.mines ?? 0 };
  const rules = { id: "", first_click: "any", no_guess: false };
  const progress = { version: 0, flags: 0, safe_remaining: 0, elapsed_ms: 0 };
  return new Game({ ...size, ...rules, ...progress, status: "playing", board: sketch.board });
}

/**
 * The total of mines that goes with a board of a standard size.
 * @param {Sketch} sketch
 */
export function usualMines(sketch) {
  const { width, height } = sizeOf(sketch);
  return Object.values(LEVELS).find((level) => level.width === width && level.height === height)
    ?.mines;
}

/** @param {Sketch} sketch */
export function saveSketch(sketch) {
  const { width, height } = sizeOf(sketch);
  save("analysis", width * height <= MOST_CELLS_SAVED ? sketch : {});
}

/** The last position, or a covered beginner board where that is missing or damaged. */
export function loadSketch() {
  const { board, mines } = load("analysis", /** @type {Sketch} */ ({ board: [] }));
  const isRow = (/** @type {unknown} */ row) =>
    typeof row === "string" && /^[0-8*F?]+$/.test(row) && row.length === board[0].length;
  const isSound = Array.isArray(board) && board.length > 0 && board.every(isRow);
  return isSound && Math.max(board.length, board[0].length) <= MAX_SIDE
    ? { board, mines: Number.isInteger(mines) ? mines : undefined }
    : resized({ board: [], mines: LEVELS.beginner.mines }, LEVELS.beginner);
}
