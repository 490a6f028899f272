// The small game that a newcomer is guided through. It is played in the page, so that it counts for
// nothing and leaves the player's own game alone. No network and no DOM.
import { Cell, Game } from "../client/game.js";

/** @import {Change, Move, Point} from "../client/api.js" */

/**
 * Every cell of its top left quarter is a 0, and it is mirrored to put that quarter under the first
 * click. From there, one number at a time clears it.
 */
const LAYOUT = ["....X.", "......", "......", ".....X", "X.X...", "..X..."];
const SIDE = LAYOUT.length;
const MINES = LAYOUT.join("").replaceAll(".", "").length;

export class LessonGame {
  game = new Game({ width: SIDE, height: SIDE, mines: MINES });
  /** @type {string[] | undefined} */
  #layout;

  /** @param {Move} move which the board's controls have allowed */
  play(move) {
    const { game } = this;
    const { version, status, flags, safe_remaining } = game.progress;
    const next = { ...game.progress, version: version + 1 };
    if (move.action === "flag") {
      const change = move.mark === "flag" ? 1 : -1;
      return game.confirm({ ...next, status, flags: flags + change, revealed: [] }, [move]);
    }
    this.#layout ??= mirroredFor(move);
    const revealed = this.#open(move.action === "chord" ? game.neighbours(move) : [move]);
    const left = safe_remaining - revealed.filter(({ mine }) => !mine).length;
    const end = revealed.some(({ mine }) => mine) ? "lost" : left === 0 ? "won" : undefined;
    const layout = end && this.#layout;
    const progress = {
      ...next,
      safe_remaining: left,
      flags: end === "won" ? MINES : flags,
      layout,
    };
    game.confirm({ ...progress, status: end ?? "playing", revealed }, [move]);
  }

  /**
   * @param {Point[]} cells
   * @returns {Change["revealed"]}
   */
  #open(cells) {
    const isMine = (/** @type {Point} */ { x, y }) => this.#layout?.[y][x] === "X";
    const opened = new Map();
    const waiting = cells.filter((cell) => this.game.at(cell) === Cell.covered);
    for (const { x, y } of waiting) {
      if (opened.has(y * SIDE + x)) continue;
      const around = this.game.neighbours({ x, y });
      const [mine, adjacent] = [isMine({ x, y }), around.filter(isMine).length];
      opened.set(y * SIDE + x, { x, y, adjacent, mine });
      if (!mine && adjacent === 0)
        waiting.push(...around.filter((cell) => !this.game.isOpen(cell)));
    }
    return [...opened.values()];
  }
}

/** @param {Point} first */
function mirroredFor({ x, y }) {
  const rows = y < SIDE / 2 ? LAYOUT : LAYOUT.toReversed();
  return x < SIDE / 2 ? rows : rows.map((row) => [...row].reverse().join(""));
}
