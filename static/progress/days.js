// The player's first try at each daily board, and the streak of days on which that try was won.
// A date is the player's own, as "2026-01-31". A try belongs to its board's date, whenever it ends.
import { isKept, load, save } from "../shared/storage.js";

/**
 * @import {Game} from "../client/game.js"
 * @typedef {object} Try
 * @property {string} id of the game
 * @property {boolean} [restarted] the server lost an earlier game before it ended
 * @property {"won" | "lost"} [status] once it has ended, with the next three
 * @property {number} [ms]
 * @property {number} [cleared] the share of the safe cells that was opened
 * @property {boolean} [helped]
 * @property {number} [carried] the streak up to the day before, once that day has been dropped
 * @typedef {Record<string, Try | undefined>} Tries by date
 */

const DAYS_KEPT = 60;
const DAY_MS = 86_400_000;

export function today() {
  const now = new Date();
  return dateAt(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

/**
 * Dates are reckoned in UTC, where every day has 24 hours.
 * @param {number} ms
 */
const dateAt = (ms) => new Date(ms).toISOString().slice(0, 10);

/**
 * @param {string} date
 * @param {number} days
 */
export const daysBefore = (date, days) => dateAt(Date.parse(date) - days * DAY_MS);

/** @param {[string, Try | undefined]} entry */
export function isSoundTry([date, each]) {
  if (Number.isNaN(Date.parse(date)) || daysBefore(date, 0) !== date) return false;
  if (typeof each?.id !== "string" || !Number.isInteger(each.carried ?? 0)) return false;
  return !each.status || [each.ms, each.cleared].every(Number.isFinite);
}

/** What is stored, without any day that is damaged. */
export function loadDays() {
  const { tries, best } = load("daily", { tries: /** @type {Tries} */ ({}), best: 0 });
  return { tries: Object.fromEntries(Object.entries(tries).filter(isSoundTry)), best };
}

export const daysAreKept = () => isKept("daily");

/**
 * The days in a row that were won, up to and including a date.
 * @param {Tries} tries
 * @param {string} date
 * @returns {number}
 */
export function streakTo(tries, date) {
  if (tries[date]?.status !== "won") return 0;
  return 1 + Math.max(tries[date].carried ?? 0, streakTo(tries, daysBefore(date, 1)));
}

/**
 * Whether the first try at a date's board has begun and not ended.
 * @param {Tries} tries
 * @param {string} date
 */
export const isInPlay = (tries, date) => tries[date] !== undefined && !tries[date].status;

/**
 * The streak as it stands on a date. Yesterday's lasts until that day's board is lost, and a try that
 * has gone on past midnight does not end it.
 * @param {Tries} tries
 * @param {string} date
 */
export function streakOn(tries, date) {
  if (tries[date]?.status) return streakTo(tries, date);
  return streakTo(tries, daysBefore(date, isInPlay(tries, daysBefore(date, 1)) ? 2 : 1));
}

/**
 * Saves the latest days, and the longest streak.
 * @param {Tries} tries
 * @param {number} best so far
 * @param {string} [spared] a date to keep however old it is
 */
function saveDays(tries, best, spared) {
  const dates = Object.keys(tries).sort();
  const longest = Math.max(best, ...dates.map((each) => streakTo(tries, each)));
  for (const dropped of dates.slice(0, -DAYS_KEPT).filter((each) => each !== spared)) {
    const next = tries[daysBefore(dropped, -1)];
    if (next) next.carried = Math.max(next.carried ?? 0, streakTo(tries, dropped));
    delete tries[dropped];
  }
  save("daily", { tries, best: longest });
}

/**
 * @param {string} date
 * @param {Try} attempt
 */
export function saveTry(date, attempt) {
  const { tries, best } = loadDays();
  saveDays({ ...tries, [date]: { ...attempt, carried: tries[date]?.carried } }, best, date);
}

/**
 * Adds another device's results, and tells how many were new. Neither device knows which of two tries
 * at one board came first, so a win stands.
 * @param {{tries: Tries, best: number}} other
 */
export function mergeDays(other) {
  const { tries, best } = loadDays();
  const merged = { ...tries };
  for (const [date, theirs] of Object.entries(other.tries)) {
    if (!theirs?.status) continue;
    const own = tries[date];
    const stands = own?.status === "won" || own?.status === theirs.status;
    merged[date] = { ...(stands ? own : theirs) };
    if ((theirs.carried ?? 0) > (own?.carried ?? 0)) merged[date].carried = theirs.carried;
    else if (own?.carried) merged[date].carried = own.carried;
  }
  saveDays(merged, Math.max(best, other.best));
  return Object.keys(merged).filter((date) => merged[date]?.status !== tries[date]?.status).length;
}

/**
 * Keeps the result of a game if it is a first try.
 * @param {string} id
 * @param {Game} game which has ended
 * @param {boolean} helped
 */
export function endTry(id, game, helped) {
  const found = Object.entries(loadDays().tries).find(([, each]) => each?.id === id);
  if (!found) return;
  const { status, elapsed_ms: ms, safe_remaining } = game.progress;
  const cleared = 1 - safe_remaining / (game.width * game.height - game.mines);
  const result = { ms, cleared, helped };
  saveTry(found[0], { ...found[1], id, status: status === "won" ? "won" : "lost", ...result });
}
