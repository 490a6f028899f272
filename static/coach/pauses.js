// Finds the longest pauses of a game. No network and no DOM.

/**
 * @import {RecordedMove} from "../client/api.js"
 * @typedef {{position: number, ms: number}} Pause with how many moves had been made by then
 */

const MOST_PAUSES = 3;
const SHORTEST_MS = 2000;
/** A pause is at least this many times as long as the player's usual wait. */
const TIMES_USUAL = 3;

/**
 * From the longest down. Moves that were made at the same instant say nothing of the usual wait.
 * @param {RecordedMove[]} moves
 * @returns {Pause[]}
 */
export function longestPauses(moves) {
  const waits = moves
    .slice(1)
    .map((move, index) => ({ position: index + 1, ms: move.elapsed_ms - moves[index].elapsed_ms }))
    .filter(({ ms }) => ms > 0)
    .sort((a, b) => b.ms - a.ms);
  const usual = waits[Math.floor(waits.length / 2)]?.ms ?? 0;
  const least = Math.max(SHORTEST_MS, TIMES_USUAL * usual);
  return waits.slice(0, MOST_PAUSES).filter(({ ms }) => ms >= least);
}
