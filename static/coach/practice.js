// Makes a practice game: the mines of a finished game, with its first moves already made.
import { createGame, makeMoves, readGame } from "../client/api.js";

/** @import {GameReply, RecordedMove, Settings} from "../client/api.js" */

const BATCH_LIMIT = 1000;

/**
 * Gives a request for a Retrier. Each attempt goes on from where the last one broke off.
 * @param {Settings} settings with the layout
 * @param {RecordedMove[]} moves from the first on
 * @returns {(signal: AbortSignal) => Promise<GameReply>}
 */
export function practiceGame(settings, moves) {
  let id = "";
  let made = 0;
  return async (signal) => {
    id ||= (await createGame({ ...settings, start: undefined }, signal)).id;
    while (made < moves.length) {
      const batch = moves.slice(made, made + BATCH_LIMIT);
      await makeMoves(id, batch, made, signal);
      made += batch.length;
    }
    return readGame(id, signal);
  };
}

/**
 * How many of a practice game's moves were copied into it. Those of one batch share their time.
 * @param {RecordedMove[]} moves
 */
export function copiedMoves(moves) {
  const isFull = (/** @type {number} */ first) =>
    first + BATCH_LIMIT < moves.length &&
    moves[first].elapsed_ms === moves[first + BATCH_LIMIT - 1].elapsed_ms;
  let first = 0;
  while (isFull(first)) first += BATCH_LIMIT;
  // The move that ended the game is always the player's.
  return moves.findIndex(
    (move) => move === moves.at(-1) || move.elapsed_ms > moves[first].elapsed_ms,
  );
}
