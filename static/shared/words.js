// Numbers, places and errors as the page says them.
import { hasCode } from "../client/api.js";

/** @import {Point} from "../client/api.js" */

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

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

/** @param {unknown} error */
export function explain(error) {
  if (hasCode(error, "game_not_found")) return "That game has expired or was deleted.";
  const message = capitalised(error instanceof Error ? error.message : String(error));
  return /[.!?]$/.test(message) ? message : `${message}.`;
}
