// Moves that have been sent, and whose fate is not yet known. Where the reply is lost, the moves that
// the server has recorded since tell how many of them it made. Sending them all again would not do: a
// chord that did nothing the first time could fire once a later flag is in place.

/**
 * @import {Move, RecordedMove} from "./api.js"
 * @import {Game, QueuedMove} from "./game.js"
 */

export class Batch {
  /** The moves recorded after `since`, with holes for those not heard of. @type {RecordedMove[]} */
  #recorded = [];

  /**
   * @param {QueuedMove[]} moves
   * @param {number} since the game's version when they were sent
   */
  constructor(moves, since) {
    this.moves = moves;
    this.since = since;
  }

  /** @param {RecordedMove[]} moves */
  hear(moves) {
    for (const move of moves) {
      if (move.version > this.since) this.#recorded[move.version - this.since - 1] = move;
    }
  }

  /**
   * Whether it has heard of every move that the game shows.
   * @param {Game} game
   */
  isAbreastOf(game) {
    return this.since + this.#recorded.filter(Boolean).length >= game.progress.version;
  }

  /**
   * Those of the moves that the server has made, and the versions that they took the game between.
   * @param {Game} game which the batch is abreast of
   */
  findMade(game) {
    // The server records a batch's moves one after another, and leaves out those that changed
    // nothing. The first move always changes something, so it shows where the batch starts.
    const recorded = this.#recorded;
    const start = recorded.findIndex((move) => isSameMove(move, this.moves[0]));
    if (start < 0) return { made: [], from: this.since, to: this.since };
    let end = start;
    let count = 0;
    for (const [index, move] of this.moves.entries()) {
      if (isSameMove(recorded[end], move)) {
        end++;
        count = index + 1;
      } else if (!game.isOpen(move)) {
        // This move would have been recorded, but is missing. So the moves that matched so far were
        // made by another player, who saw the same things to do.
        break;
      }
    }
    return { made: this.moves.slice(0, count), from: this.since + start, to: this.since + end };
  }
}

/**
 * @param {Move | undefined} a
 * @param {Move} b
 */
const isSameMove = (a, b) =>
  a?.action === b.action && a.x === b.x && a.y === b.y && a.mark === b.mark;
