// Numbers, places and errors as the page says them.
import { ApiError } from "../client/api.js";

/** @import {Point} from "../client/api.js" */

/**
 * A whole number with commas between its thousands. The first use of `toLocaleString` loads the
 * browser's locale data, which would take longer than drawing the first board.
 * @param {number} count
 */
export const whole = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * People count from 1, as screen readers do in a grid.
 * @param {Point} point
 */
export const place = ({ x, y }) => `row ${y + 1}, column ${x + 1}`;

/** @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ value) => String(value).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/**
 * @param {string} date as "2026-01-31"
 * @param {Intl.DateTimeFormatOptions} parts
 */
export const dayName = (date, parts) =>
  new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });

/** @param {number} ms */
export const exactTime = (ms) => `${(Math.floor(ms / 10) / 100).toFixed(2)} s`;

/**
 * A chance as a percentage. It is never rounded to 0 or 100, which would read as a certainty.
 * @param {number} probability
 */
export function percent(probability) {
  const rounded = Math.round(probability * 100);
  if (rounded < 1) return "<1";
  return rounded > 99 ? ">99" : String(rounded);
}

export const NO_HELP = "This challenge allows no hints, odds or analysis during play.";

/** The API words its problems for programmers. These are for players. @type {Map<unknown, string>} */
const PROBLEMS = new Map([
  ["game_not_found", "That game has expired or was deleted."],
  ["origin_not_allowed", "The server takes no moves from a page at this address."],
  ["too_many_marks", "This game has had all the flags and marks that it can take."],
  ["body_too_large", "That board is too large for the server."],
  ["no_guess_failed", "No board without guessing was found from that cell. Try another."],
  ["rate_limited", "The server has had too many requests from your network, and asks for a pause."],
  ["internal_error", "The server had a fault."],
  ["server_full", "The server has no room for this game at the moment."],
  ["server_busy", "The server is busy."],
  ["store_unavailable", "The server cannot reach its saved games."],
]);

/** @param {unknown} error */
export function explain(error) {
  const known = error instanceof ApiError && PROBLEMS.get(error.code);
  if (known) return known;
  const message = capitalised(error instanceof Error ? error.message : String(error));
  // Only the server knows a grade's sides, and it names them only in the problem's sentence.
  const sides = message.match(/height must be from (\d+ to \d+) for logic/)?.[1];
  if (sides) return `That grade needs a width and a height of ${sides}.`;
  const { code, min_mines, max_mines } = error instanceof ApiError ? error.problem : {};
  if (code === "invalid_request" && typeof max_mines === "number") {
    const most = counted(max_mines, "mine");
    return min_mines === undefined
      ? `With No guessing, a board of this size takes at most ${most}.`
      : `At that grade, a board of this size takes ${min_mines} to ${most}.`;
  }
  return /[.!?]$/.test(message) ? message : `${message}.`;
}

/**
 * What a dialog says of a Retrier's report, which is nothing once the trouble is over.
 * @param {unknown} trouble
 */
export const troubleLine = (trouble) =>
  trouble ? `${explain(trouble)} The page keeps trying.` : "";
