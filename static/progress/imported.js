// Statistics from other devices. Totals cannot be merged game by game, since only the latest games
// are listed. So each device's tally is kept whole and apart, a later copy of it takes the place of
// an earlier one, and they are added up only to be shown.
import { load, save } from "../shared/storage.js";
import { GAMES_KEPT, soundTally, TALLY_PREFIX, tallyOf } from "./tally.js";

/** @import {Played, Tally, Totals} from "./tally.js" */

/** @param {string} category */
const storedName = (category) => `${TALLY_PREFIX}${category} imported`;

/**
 * @param {string} category
 * @returns {Tally[]}
 */
export function importedTallies(category) {
  const { tallies } = load(storedName(category), { tallies: /** @type {Tally[]} */ ([]) });
  return Array.isArray(tallies) ? tallies.filter(Boolean).map(soundTally) : [];
}

/** @param {Played} game */
const fingerprint = ({ at, ms, clicks }) => `${at} ${ms} ${clicks}`;

/**
 * Whether two tallies are copies of one. An export that names no source shows it by a common game.
 * @param {Tally} a
 * @param {Tally} b
 */
function areCopies(a, b) {
  const games = new Set(a.latest.map(fingerprint));
  return a.source === b.source || b.latest.some((game) => games.has(fingerprint(game)));
}

/** @param {Tally} tally */
const progressOf = ({ totals }) => totals.games + totals.judgedLosses;

/**
 * @param {string} category
 * @param {Tally[]} more
 */
export function mergeTallies(category, more) {
  const own = tallyOf(category);
  let tallies = importedTallies(category);
  for (const tally of more.filter(({ totals }) => totals.games > 0)) {
    const copies = tallies.filter((other) => areCopies(other, tally));
    const isKnown = copies.some((copy) => progressOf(copy) >= progressOf(tally));
    if (isKnown || (own.totals.games > 0 && areCopies(own, tally))) continue;
    tallies = [...tallies.filter((other) => !copies.includes(other)), tally];
    save(storedName(category), { tallies });
  }
}

/**
 * The statistics of all devices. The wins in a row are those of the one that was played on last.
 * @param {string} category
 */
export function combinedTally(category) {
  const lastPlayed = (/** @type {Tally} */ { latest }) => latest.at(-1)?.at ?? 0;
  const tallies = [tallyOf(category), ...importedTallies(category)];
  const [newest, ...others] = tallies.toSorted((a, b) => lastPlayed(b) - lastPlayed(a));
  const totals = { ...newest.totals };
  for (const other of others) {
    for (const name of /** @type {(keyof Totals)[]} */ (Object.keys(totals))) {
      if (name === "longestStreak") totals[name] = Math.max(totals[name], other.totals[name]);
      else if (name !== "streak") totals[name] += other.totals[name];
    }
  }
  const games = tallies.flatMap(({ latest }) => latest).sort((a, b) => a.at - b.at);
  return { totals, latest: games.slice(-GAMES_KEPT) };
}
