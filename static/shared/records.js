// Best times, and what this browser knows of its recent games, which decides whether a time counts.
import { LEVELS, levelOf } from "./settings.js";
import { load, save } from "./storage.js";

/**
 * @import {Settings} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @typedef {object} Note
 * @property {number} version up to which every move was made in this browser
 * @property {number} [seed] the server never tells it
 * @property {boolean} [fixed] made from a layout
 * @property {boolean} [helped]
 */

const NOTES_KEPT = 40;

/** @returns {Record<string, Note>} */
const loadNotes = () => load("games", {});

/** @returns {Record<string, number>} */
const loadTimes = () => load("times", {});

/**
 * Undefined for a game that was started elsewhere.
 * @param {string} id
 * @returns {Note | undefined}
 */
export const noteOn = (id) => new Map(Object.entries(loadNotes())).get(id);

/**
 * @param {string} id
 * @param {Note} note
 */
function saveNote(id, note) {
  const others = Object.entries(loadNotes()).filter(([other]) => other !== id);
  save("games", Object.fromEntries([...others, [id, note]].slice(-NOTES_KEPT)));
}

/**
 * @param {string} id
 * @param {Settings} settings
 */
export function noteCreated(id, { seed, layout }) {
  saveNote(id, { version: 0, seed, fixed: layout !== undefined });
}

/** @param {string} id */
export function noteHelp(id) {
  const note = noteOn(id);
  if (note) saveNote(id, { ...note, helped: true });
}

/**
 * @param {string} id
 * @param {number} from
 * @param {number} to
 */
export function notePlayed(id, from, to) {
  const note = noteOn(id);
  if (note?.version === from) saveNote(id, { ...note, version: to });
}

/**
 * @param {string} level
 * @param {boolean} noGuess
 */
const category = (level, noGuess) => (noGuess ? `${level} no-guess` : level);

/**
 * @param {string} level
 * @param {boolean} noGuess
 */
export function bestTime(level, noGuess) {
  const time = loadTimes()[category(level, noGuess)];
  return typeof time === "number" ? time : undefined;
}

/**
 * Keeps the time of a game if it counts and is the best, and tells whether it is.
 * @param {string} id
 * @param {Game} game
 * @param {boolean} noGuess
 */
export function submitTime(id, game, noGuess) {
  const { status, version, elapsed_ms } = game.progress;
  const level = levelOf(game);
  const note = noteOn(id);
  if (status !== "won" || !(level in LEVELS) || note?.version !== version) return false;
  if (note.helped || note.fixed || note.seed !== undefined) return false;
  if (elapsed_ms > (bestTime(level, noGuess) ?? elapsed_ms)) return false;
  save("times", { ...loadTimes(), [category(level, noGuess)]: elapsed_ms });
  return true;
}
