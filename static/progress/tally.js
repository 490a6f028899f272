// The statistics that the browser keeps: for each category of game, totals over all of its games and
// a list of the latest. Each category is stored apart, so damage to one leaves the others whole.
import { forget, isKept, load, save, savedNames } from "../shared/storage.js";

/**
 * @typedef {object} Played a finished game
 * @property {string} id
 * @property {number} at when it was counted, in milliseconds since 1970
 * @property {boolean} won
 * @property {boolean} helped
 * @property {number} ms
 * @property {number} bbbv
 * @property {number} clicks
 * @property {boolean | null} [avoidable] of a loss; absent until it is judged, null if it cannot be
 * @typedef {typeof NO_TOTALS} Totals
 * @typedef {{source?: number, totals: Totals, latest: Played[]}} Tally `source` tells it from other
 *   devices' tallies. It is the `at` of its first game, or of the first that was still listed.
 */

export const TALLY_PREFIX = "stats.";
export const GAMES_KEPT = 100;

const NO_TOTALS = {
  games: 0,
  wins: 0,
  helped: 0,
  streak: 0,
  longestStreak: 0,
  /** These three are sums over the wins that had no help. */
  bbbv: 0,
  ms: 0,
  clicks: 0,
  judgedLosses: 0,
  avoidableLosses: 0,
};

/** @param {unknown} value */
export const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;

/** @param {Played | null} game */
export const isSoundGame = (game) =>
  typeof game?.id === "string" && [game.at, game.ms, game.bbbv, game.clicks].every(isCount);

/**
 * A figure that is damaged starts again from 0, and a game that is damaged is left out.
 * @param {Tally} stored
 * @returns {Tally}
 */
export function soundTally(stored) {
  const sound = Object.entries(stored.totals ?? {}).filter(
    ([name, value]) => name in NO_TOTALS && isCount(value),
  );
  const totals = { ...NO_TOTALS, ...Object.fromEntries(sound) };
  totals.games = Math.max(totals.games, totals.wins);
  totals.judgedLosses = Math.max(totals.judgedLosses, totals.avoidableLosses);
  const latest = Array.isArray(stored.latest) ? stored.latest.filter(isSoundGame) : [];
  return { source: isCount(stored.source) ? stored.source : latest[0]?.at, totals, latest };
}

/**
 * The games that were played in this browser.
 * @param {string} category
 */
export const tallyOf = (category) =>
  soundTally(load(TALLY_PREFIX + category, { totals: NO_TOTALS, latest: [] }));

/**
 * Whether a game's speed and efficiency say something about the player.
 * @param {Played} game
 */
export const isMeasured = ({ won, helped, ms, clicks }) => won && !helped && ms > 0 && clicks > 0;

/**
 * @param {string} category
 * @param {Played} game
 */
export function countGame(category, game) {
  const { source = game.at, totals, latest } = tallyOf(category);
  if (latest.some(({ id }) => id === game.id)) return;
  totals.games++;
  totals.wins += Number(game.won);
  totals.helped += Number(game.helped);
  totals.streak = game.won ? totals.streak + 1 : 0;
  totals.longestStreak = Math.max(totals.longestStreak, totals.streak);
  if (isMeasured(game)) {
    totals.bbbv += game.bbbv;
    totals.ms += game.ms;
    totals.clicks += game.clicks;
  }
  save(TALLY_PREFIX + category, { source, totals, latest: [...latest, game].slice(-GAMES_KEPT) });
}

/** @param {Played} game */
export const awaitsVerdict = ({ won, avoidable }) => !won && avoidable === undefined;

/**
 * @param {string} category
 * @param {string} id of a loss
 * @param {boolean | null} avoidable
 */
export function countVerdict(category, id, avoidable) {
  const { source, totals, latest } = tallyOf(category);
  const game = latest.find((each) => each.id === id && awaitsVerdict(each));
  if (!game) return;
  game.avoidable = avoidable;
  totals.judgedLosses += Number(avoidable !== null);
  totals.avoidableLosses += Number(avoidable);
  save(TALLY_PREFIX + category, { source, totals, latest });
}

const storedNames = () => savedNames().filter((name) => name.startsWith(TALLY_PREFIX));

export const talliesAreKept = () => storedNames().every(isKept);

export function clearTallies() {
  for (const name of storedNames()) forget(name);
}
