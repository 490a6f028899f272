// Makes puzzles ready to be answered with no further request: the server's, the player's mistakes,
// and the position in a link.
import { analyse, hasCode, request } from "../client/api.js";
import { Cell } from "../client/game.js";
import { provenBy } from "../coach/odds.js";
import { dueMistakes, noteDrilled } from "../progress/mistakes.js";

/**
 * @import {Analysis, Point} from "../client/api.js"
 * @import {Mistake} from "../progress/mistakes.js"
 * @import {Kind} from "../progress/skills.js"
 * @typedef {{board: string[], mines: number}} Position
 * @typedef {object} Puzzle
 * @property {Position} position whose flags are all proven right
 * @property {"safe" | "mine"} wanted the cell to find. It is a mine only where none is safe.
 * @property {Analysis} analysis which explains one such cell
 * @property {Kind} [kind]
 * @property {Mistake} [mistake]
 */

const PUZZLES_A_REQUEST = 10;

/** The server's puzzles that are still to be dealt. @type {Map<Kind, (Position & Analysis)[]>} */
const stock = new Map();

/**
 * @param {Kind} kind
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
export async function dealKind(kind, signal) {
  if (!stock.get(kind)?.length) {
    const query = `rule=${kind.rule}${kind.pattern ? `&pattern=${kind.pattern}` : ""}`;
    stock.set(kind, (await request(`puzzles?${query}&count=${PUZZLES_A_REQUEST}`, signal)).puzzles);
  }
  const [{ board, mines, safe_cells, mine_cells, explanation }, ...rest] = stock.get(kind) ?? [];
  stock.set(kind, rest);
  const best = { ...safe_cells[0], reason: "safe", mine_probability: 0 };
  const analysis = { exact: true, safe_cells, mine_cells, explanation, best };
  return { position: { board, mines }, wanted: "safe", analysis, kind };
}

/**
 * Undefined for a position in which nothing is left to prove, or which cannot be.
 * @param {Position} given
 * @param {Point} near
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle | undefined>}
 */
export async function dealPosition(given, near, signal) {
  const analysis = await analyse(given, signal, { near }).catch((error) => {
    if (!hasCode(error, "impossible_position", "invalid_request")) throw error;
  });
  if (!analysis) return undefined;
  const proven = provenBy(analysis, given.board[0].length);
  const board = given.board.map((row, y) =>
    row.replace(/F/g, (flag, x) => (proven({ x, y }) === "mine" ? flag : Cell.covered)),
  );
  const position = { board, mines: given.mines };
  if (analysis.safe_cells.length > 0) {
    return { position, wanted: "safe", analysis: { ...analysis, wrong_flags: [] } };
  }

  const distance = (/** @type {Point} */ { x, y }) => Math.hypot(x - near.x, y - near.y);
  const unflagged = analysis.mine_cells.filter(({ x, y }) => board[y][x] !== Cell.flag);
  const [mine] = unflagged.sort((a, b) => distance(a) - distance(b));
  if (!mine) return undefined;
  return { position, wanted: "mine", analysis: await analyse(position, signal, { cell: mine }) };
}

/**
 * Undefined where no mistake is due.
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle | undefined>}
 */
export async function dealMistake(signal) {
  for (const mistake of dueMistakes()) {
    const { board, mines, x, y } = mistake;
    const puzzle = await dealPosition({ board, mines }, { x, y }, signal);
    if (puzzle) return { ...puzzle, mistake };
    noteDrilled(mistake, true); // It has nothing to teach.
  }
  return undefined;
}
