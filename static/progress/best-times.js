// The best time in each category of game.
import { levelOf } from "../shared/settings.js";
import { load, save } from "../shared/storage.js";

/** @returns {Record<string, unknown>} */
const loadTimes = () => load("times", {});

/**
 * The name under which a kind of game has its best time and its statistics.
 * @param {import("../client/api.js").Settings} settings
 */
export const categoryOf = (settings) =>
  settings.no_guess ? `${levelOf(settings)} ${settings.logic ?? "no-guess"}` : levelOf(settings);

/** @param {string} category */
export function bestTime(category) {
  const time = loadTimes()[category];
  return typeof time === "number" ? time : undefined;
}

/**
 * Keeps a time if it is the best, and tells whether it is.
 * @param {string} category
 * @param {number} ms
 */
export function submitTime(category, ms) {
  if (ms > (bestTime(category) ?? ms)) return false;
  save("times", { ...loadTimes(), [category]: ms });
  return true;
}
