// Best times, and what this browser knows of its recent games, which decides whether a time counts.
import { kindOf, LEVELS, levelOf } from "./settings.js";
import { load, save } from "./storage.js";

/**
 * @import {GameReply, Settings} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @typedef {object} Note
 * @property {number} version up to which every move was made in this browser, or `JOINED`
 * @property {number} [lastOwn] the version after the latest move that was made in this browser
 * @property {number} [seed] the server never tells it
 * @property {boolean} [fixed] made from a layout
 * @property {Settings} [repeats] the kind of game that the layout was taken from
 * @property {boolean} [practice] begun in the middle of another game
 * @property {boolean} [helped]
 * @property {boolean} [ended]
 * @property {boolean} [best] it was won in the best time so far
 */

/** The `version` of a game that was created elsewhere. */
const JOINED = -1;
/** Of games that were played in, and as many again of those that were not. */
const NOTES_KEPT = 40;

/** @returns {Record<string, Note>} */
const loadNotes = () => load("games", {});

/** @returns {Record<string, number>} */
const loadTimes = () => load("times", {});

/**
 * Undefined for a game that this browser has neither created nor played in.
 * @param {string} id
 * @returns {Note | undefined}
 */
export const noteOn = (id) => new Map(Object.entries(loadNotes())).get(id);

/**
 * The settings of a game that is read from the server, with what only this browser knows of them.
 * @param {GameReply} reply
 * @returns {Settings}
 */
export function settingsOf(reply) {
  const note = noteOn(reply.id);
  if (note?.repeats) return { ...note.repeats, again: true, practice: note.practice };
  const createdHere = note && note.version !== JOINED;
  // A game that was made from a layout reports `first_click` as "any", which nobody chose.
  const chosen = reply.first_click !== "any" || (createdHere && !note.fixed);
  return {
    ...kindOf(reply),
    first_click: chosen ? reply.first_click : "opening",
    seed: note?.seed,
    practice: note?.practice,
  };
}

/** @param {Note | undefined} note */
const lastOwnVersion = (note) => note?.lastOwn ?? note?.version ?? 0;

/** The game that this browser last made a move in, unless that is known to have ended. */
export function unfinishedGame() {
  const last = Object.entries(loadNotes()).findLast(([, note]) => lastOwnVersion(note) > 0);
  return last?.[1].ended ? undefined : last?.[0];
}

/**
 * @param {string} id
 * @param {Game} game
 */
export const madeLastMove = (id, game) => lastOwnVersion(noteOn(id)) === game.progress.version;

/**
 * @param {string} id
 * @param {Note} note
 */
function saveNote(id, note) {
  const others = Object.entries(loadNotes()).filter(([other]) => other !== id);
  /** @type {[string, Note][]} */
  const notes = [...others, [id, note]];
  const latest = (/** @type {boolean} */ played) =>
    notes.filter(([, each]) => lastOwnVersion(each) > 0 === played).slice(-NOTES_KEPT);
  save("games", Object.fromEntries([...latest(false), ...latest(true)]));
}

/**
 * @param {string} id
 * @param {Settings} settings
 */
export function noteCreated(id, settings) {
  const repeats = settings.again ? kindOf(settings) : undefined;
  const { seed, layout, practice } = settings;
  saveNote(id, { version: 0, seed, fixed: layout !== undefined, repeats, practice });
}

/** @param {string} id */
export function noteHelp(id) {
  saveNote(id, { version: JOINED, ...noteOn(id), helped: true });
}

/**
 * @param {string} id
 * @param {number} from
 * @param {number} to
 */
export function notePlayed(id, from, to) {
  if (from === to) return;
  const note = noteOn(id) ?? { version: JOINED };
  saveNote(id, { ...note, version: note.version === from ? to : note.version, lastOwn: to });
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
 * Notes the end of a game, and keeps its time if that is the best. False if the game is not this
 * browser's, or if its end is noted already.
 * @param {string} id
 * @param {Game} game
 * @param {boolean} noGuess
 */
export function noteEnded(id, game, noGuess) {
  const note = noteOn(id);
  if (!note || note.ended) return false;
  const ended = { ...note, ended: true, best: submitTime(note, game, noGuess) };
  // It keeps its place, since the order of the notes tells which game was played last.
  save("games", { ...loadNotes(), [id]: ended });
  return true;
}

/**
 * Keeps the time of a game if it counts and is the best, and tells whether it is.
 * @param {Note} note
 * @param {Game} game
 * @param {boolean} noGuess
 */
function submitTime(note, game, noGuess) {
  const { status, version, elapsed_ms } = game.progress;
  const level = levelOf(game);
  if (status !== "won" || !(level in LEVELS) || note.version !== version) return false;
  if (note.helped || note.fixed || note.seed !== undefined) return false;
  if (elapsed_ms > (bestTime(level, noGuess) ?? elapsed_ms)) return false;
  save("times", { ...loadTimes(), [category(level, noGuess)]: elapsed_ms });
  return true;
}
