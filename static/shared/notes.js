// What this browser knows of its recent games and the server does not. All its windows share these
// notes, so a move is the player's own in whichever window it was made.
import { MODES, ownMode } from "../modes.js";
import { describe, kindOf } from "./settings.js";
import { load, save } from "./storage.js";

/**
 * @import {Daily, GameReply, Settings} from "../client/api.js"
 * @import {Mode} from "../modes.js"
 * @import {Chain} from "../table.js"
 * @typedef {object} Note
 * @property {Mode} [mode]
 * @property {number} version up to which every move was made in this browser, or `JOINED`
 * @property {[number, number][]} [later] the versions before and after its moves beyond that one
 * @property {number} [lastOwn] the version after its latest move
 * @property {number} [playedAt] the time of that move
 * @property {string} [about] the game's description
 * @property {number} [seed] the server never tells it
 * @property {boolean} [fixed] made from a layout
 * @property {Settings} [repeats] the kind of game that the layout was taken from
 * @property {boolean} [practice] begun in the middle of another game
 * @property {Daily} [daily]
 * @property {number} [clicks] on the board, whether or not they made a move
 * @property {boolean} [helped]
 * @property {boolean} [watched] its watch link was given out, or that of a game before it
 * @property {Chain} [resumes] the shared game that was left for this practice
 * @property {string} [address] of the challenge that dealt it
 * @property {boolean} [ended]
 * @property {boolean} [won]
 * @property {boolean} [best] it was won in the best time so far
 */

/** The `version` of a game that was created elsewhere. */
export const JOINED = -1;
/** Of games that were played in, and as many again of those that were not. */
const NOTES_KEPT = 40;
const LATER_KEPT = 20;

/** @param {Note} note */
const wasPlayed = (note) => (note.lastOwn ?? note.version) > 0;

/**
 * Earlier releases stored no mode, so it is worked out from what they did store.
 * @param {Note & {shared?: boolean}} note
 * @returns {Mode | undefined}
 */
function modeOf(note) {
  if (note.mode && note.mode in MODES) return note.mode;
  if (note.address) return "challenge";
  if (note.shared) return "shared";
  if (note.version === JOINED) return wasPlayed(note) ? "shared" : undefined;
  return note.fixed || note.daily || note.seed !== undefined ? "practice" : "solo";
}

/** By id, with the latest last. @returns {Map<string, Note>} */
const loadNotes = () =>
  new Map(
    Object.entries(load("games", {})).map(([id, note]) => [id, { ...note, mode: modeOf(note) }]),
  );

/** @param {string} id */
export const noteOn = (id) => loadNotes().get(id);

/** The games that this browser has made a move in, with the latest first. */
export const playedGames = () => [...loadNotes()].filter(([, note]) => wasPlayed(note)).reverse();

/**
 * Changes a game's note, or starts one. Only a move makes a played game the latest.
 * @param {string} id
 * @param {Partial<Note>} changes
 */
export function updateNote(id, changes) {
  const notes = loadNotes();
  const note = { version: JOINED, ...notes.get(id), ...changes };
  if (changes.playedAt) notes.delete(id);
  notes.set(id, note);
  const latest = (/** @type {boolean} */ played) =>
    [...notes].filter(([, each]) => wasPlayed(each) === played).slice(-NOTES_KEPT);
  save("games", Object.fromEntries([...latest(false), ...latest(true)]));
}

/**
 * @param {string} id
 * @param {Settings} settings
 * @param {Mode} mode
 */
export function noteCreated(id, settings, mode = ownMode(settings)) {
  const repeats = settings.again ? kindOf(settings) : undefined;
  const { seed, layout, practice, daily } = settings;
  const [about, fixed] = [describe(settings), layout !== undefined];
  updateNote(id, { mode, version: 0, about, seed, fixed, repeats, practice, daily });
}

/**
 * Notes that this browser's moves took a game between two versions. Its windows may get their
 * answers in any order.
 * @param {string} id
 * @param {number} from
 * @param {number} to
 */
export function notePlayed(id, from, to) {
  if (from === to) return;
  let { version = JOINED, later = [] } = noteOn(id) ?? {};
  later.push([from, to]);
  for (const [start, end] of later.sort(([a], [b]) => a - b)) {
    if (start <= version) version = Math.max(version, end);
  }
  later = later.filter(([start]) => start > version).slice(-LATER_KEPT);
  updateNote(id, { version, later, lastOwn: to, playedAt: Date.now(), ended: undefined });
}

/**
 * Whether the move that led to a version is known to be this browser's.
 * @param {Note | undefined} note
 * @param {number} version
 */
export function madeMove(note, version) {
  if (!note) return false;
  if (version <= note.version || version === note.lastOwn) return true;
  return (note.later ?? []).some(([from, to]) => from < version && version <= to);
}

/**
 * The settings of a game that is read from the server, with what only this browser knows of them.
 * @param {GameReply} reply
 * @returns {Settings}
 */
export function settingsOf(reply) {
  const { version = JOINED, repeats, fixed, seed, practice, daily } = noteOn(reply.id) ?? {};
  if (repeats) return { ...repeats, again: true, practice };
  // A game that was made from a layout reports `first_click` as "any", which nobody chose.
  const chosen = reply.first_click !== "any" || (version !== JOINED && !fixed);
  const first_click = chosen ? reply.first_click : "opening";
  return { ...kindOf(reply), first_click, seed, practice, daily };
}
