// A game's mode says whose game it is, and so whether it counts and which game comes next.

/**
 * @import {Settings} from "./client/api.js"
 * @typedef {"solo" | "practice" | "shared" | "visiting" | "watching" | "challenge" | "replay"} Mode
 * @typedef {object} Rules
 * @property {boolean} [counts] it enters the statistics, and can set a best time
 * @property {boolean} [leads] the next game that is started here is its rematch, for all to play
 * @property {boolean} [follows] the page goes on to a rematch that someone else starts
 * @property {string} [givingUp] what the player is warned of before giving it up
 */

/** @type {Record<Mode, Rules>} */
export const MODES = {
  // The player's own game, on mines that nobody knows.
  solo: { counts: true },
  // The player's own game, on mines that could be known: a seed's, a file's or an earlier game's.
  practice: {},
  // Others may play in it.
  shared: { leads: true, follows: true, givingUp: "The game ends for everyone who plays in it." },
  // Someone else's game, which had ended when the page opened it.
  visiting: { follows: true },
  // It was opened by its watch link.
  watching: { follows: true },
  // A challenge has dealt it.
  challenge: { givingUp: "It counts as lost, and you cannot try this board again." },
  // It was made from a recording.
  replay: {},
};

/**
 * The mode of a game that the player starts alone.
 * @param {Settings} settings
 * @returns {Mode}
 */
export const ownMode = ({ layout, daily, seed }) =>
  layout || daily || seed !== undefined ? "practice" : "solo";
