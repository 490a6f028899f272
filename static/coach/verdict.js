// Whether a lost game was bad luck or avoidable.
import { readReview } from "../client/api.js";

/**
 * @import {ReviewedMove} from "../client/api.js"
 * @typedef {{avoidable: boolean, move: ReviewedMove}} Loss with the move that hit the mine
 */

/** @type {Map<string, Promise<Loss | undefined>>} */
const losses = new Map();

/**
 * Whether a move took a risk that logic could have spared it.
 * @param {ReviewedMove} move
 */
export const isMistake = ({ verdict }) => verdict === "needless_guess" || verdict === "known_mine";

/**
 * Gives undefined for a game that was given up, where no move is to blame.
 * Asks the server once for each game. A failure is not kept, so a Retrier can call this again.
 * @param {string} id of a lost game
 * @param {number} [version] its last, which saves a request
 */
export function judgeLoss(id, version) {
  let loss = losses.get(id);
  if (!loss) {
    loss = readLoss(id, version);
    losses.set(id, loss);
    loss.catch(() => losses.delete(id));
  }
  return loss;
}

/**
 * @param {string} id
 * @param {number} [version]
 * @returns {Promise<Loss | undefined>}
 */
async function readLoss(id, version) {
  const last = version ?? (await readReview(id, 0, 1)).version;
  const [move] = (await readReview(id, last - 1, 1)).moves;
  return move && { avoidable: isMistake(move), move };
}
