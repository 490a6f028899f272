// The player's mistakes, each kept as the position in which it was made. A mistake is due at once. It
// comes back after a longer wait each time that it is missed, until it is solved without help.
import { sketchOf } from "../analysis/position.js";
import { hasCode, readGame, readMoves, readReview } from "../client/api.js";
import { Game } from "../client/game.js";
import { isMistake } from "../coach/verdict.js";
import { madeMove, noteOn } from "../shared/notes.js";
import { forget, isKept, load, save } from "../shared/storage.js";
import { MOST_CELLS_DRILLED, noteReviewed, unreviewedGames } from "./unreviewed.js";

/**
 * @import {ReviewedMove} from "../client/api.js"
 * @typedef {object} Mistake
 * @property {string[]} board as the player saw it, just before the move
 * @property {number} mines
 * @property {number} x of the move
 * @property {number} y
 * @property {number} at when it was kept, in milliseconds since 1970
 * @property {number} misses
 * @property {number} due when it is to come back
 * @typedef {{open: Mistake[], solved: Record<string, number>}} Mistakes `solved` has the `at` of
 *   each by its key, so that an import does not bring it back
 */

const OPEN_KEPT = 200;
const SOLVED_KEPT = 2000;
const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
/** The wait after each miss. Each is a little short of whole days, for those who play at a set hour. */
const WAITS_MS = [10 * MINUTE_MS, ...[1, 3, 7, 14, 30].map((days) => (days * 24 - 4) * HOUR_MS)];
const REVIEW_PAGE = 10_000;

/**
 * A short name for a position, which leaves its flags out. It is a 64-bit FNV-1a hash.
 * @param {{board: string[], mines: number}} position
 */
function keyOf({ board, mines }) {
  let hash = 0xcbf29ce484222325n;
  for (const symbol of `${mines} ${board.join().replaceAll("F", "*")}`) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(symbol.charCodeAt(0))) * 0x100000001b3n);
  }
  return hash.toString(36);
}

/** @param {Mistake | null} mistake */
export function isSoundMistake(mistake) {
  if (!mistake || !Array.isArray(mistake.board)) return false;
  const { board, mines, x, y, at, misses, due } = mistake;
  return (
    [mines, x, y, at, misses, due].every((count) => Number.isSafeInteger(count) && count >= 0) &&
    board.every((row) => typeof row === "string" && /^[0-8*F]+$/.test(row)) &&
    board.every((row) => row.length === board[0].length) &&
    board[y]?.[x] !== undefined &&
    board.length * board[0].length <= MOST_CELLS_DRILLED
  );
}

/**
 * What is stored, without any mistake that is damaged.
 * @returns {Mistakes}
 */
export function loadMistakes() {
  const { open, solved } = load("mistakes", /** @type {Mistakes} */ ({ open: [], solved: {} }));
  return { open: Array.isArray(open) ? open.filter(isSoundMistake) : [], solved };
}

export const mistakesAreKept = () => isKept("mistakes");

/**
 * Adds to what is stored, and tells how many mistakes are new. Where both have a position, a solution
 * stands, and otherwise the later due date does.
 * @param {Mistakes} more
 */
export function mergeMistakes(more) {
  const own = loadMistakes();
  const solved = new Map([...Object.entries(more.solved), ...Object.entries(own.solved)]);
  const open = new Map(own.open.map((mistake) => [keyOf(mistake), mistake]));
  const known = new Set(open.keys());
  for (const { board, mines, x, y, at, misses, due } of more.open) {
    const key = keyOf({ board, mines });
    if (due > (open.get(key)?.due ?? -1)) open.set(key, { board, mines, x, y, at, misses, due });
  }
  const kept = [...open]
    .filter(([key]) => !solved.has(key))
    .sort(([, a], [, b]) => b.at - a.at)
    .slice(0, OPEN_KEPT);
  const latestSolved = [...solved].sort(([, a], [, b]) => b - a).slice(0, SOLVED_KEPT);
  save("mistakes", {
    open: kept.map(([, mistake]) => mistake),
    solved: Object.fromEntries(latestSolved),
  });
  return kept.filter(([key]) => !known.has(key)).length;
}

/**
 * Reviews a game that has ended.
 * @param {string} id
 * @param {(version: number) => boolean} isOwn whether the player made that move
 * @returns {Promise<Mistake[]>}
 */
async function mistakesOf(id, isOwn = () => true) {
  /** @type {ReviewedMove[]} */
  const mistakes = [];
  for (let page; !page || page.next_since < page.version; ) {
    page = await readReview(id, page?.next_since ?? 0, REVIEW_PAGE);
    mistakes.push(...page.moves.filter((move) => isMistake(move) && isOwn(move.version)));
  }
  if (mistakes.length === 0) return [];
  const [{ width, height, mines }, moves] = await Promise.all([readGame(id), readMoves(id, 0)]);
  if (width * height > MOST_CELLS_DRILLED) return [];

  const game = new Game({ width, height, mines });
  const at = Date.now();
  return mistakes.slice(-OPEN_KEPT).map(({ version, seen_version = version - 1, x, y }) => {
    for (const move of moves.slice(game.progress.version, seen_version)) game.confirm(move, [move]);
    return { board: sketchOf(game).board, mines, x, y, at, misses: 0, due: 0 };
  });
}

/** @param {Mistake[]} open */
const keep = (open) => (open.length > 0 ? mergeMistakes({ open, solved: {} }) : 0);

/**
 * Keeps all the mistakes of a game that has ended, and tells how many of them are new.
 * @param {string} id
 */
export const keepMistakesOf = async (id) => keep(await mistakesOf(id));

/** After a failure, the next call goes on from there. */
async function reviewEndedGames() {
  for (const id of unreviewedGames()) {
    try {
      const found = await mistakesOf(id, (version) => madeMove(noteOn(id), version));
      // The player may have cleared their mistakes meanwhile.
      if (unreviewedGames().includes(id)) keep(found);
    } catch (error) {
      if (!hasCode(error, "game_not_found", "game_not_over")) return;
    }
    noteReviewed(id);
  }
}

let catchingUp = Promise.resolve();

/** Keeps the mistakes of the games that have ended. Calls take turns, so no game is reviewed twice. */
export function catchUpOnMistakes() {
  catchingUp = catchingUp.then(reviewEndedGames);
  return catchingUp;
}

/** Those of the games that are still to be reviewed go too. */
export function clearMistakes() {
  for (const id of unreviewedGames()) noteReviewed(id);
  forget("mistakes");
}

/** Those that were missed come first, and then the latest. */
export const dueMistakes = () =>
  loadMistakes()
    .open.filter(({ due }) => due <= Date.now())
    .sort((a, b) => b.due - a.due);

/**
 * Notes how a mistake went as a puzzle. Gives the wait until it comes back, if it does.
 * @param {Mistake} mistake
 * @param {boolean} solved without help
 */
export function noteDrilled(mistake, solved) {
  const key = keyOf(mistake);
  // Another tab may have cleared it since it was dealt.
  if (!loadMistakes().open.some((kept) => keyOf(kept) === key)) return undefined;
  if (solved) return void mergeMistakes({ open: [], solved: { [key]: mistake.at } });
  const waitMs = WAITS_MS[Math.min(mistake.misses, WAITS_MS.length - 1)];
  keep([{ ...mistake, misses: mistake.misses + 1, due: Date.now() + waitMs }]);
  return waitMs;
}
