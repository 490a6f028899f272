// Best times, and what this browser knows of its recent games, which decides whether a time counts.
import { kindOf, LEVELS, levelOf } from "./settings.js";
import { load, save } from "./storage.js";

/**
 * @import {Daily, GameReply, Settings} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @typedef {object} Note
 * @property {number} version up to which every move was made in this browser, or `JOINED`
 * @property {number} [lastOwn] the version after the latest move that was made in this browser
 * @property {number} [seed] the server never tells it
 * @property {boolean} [fixed] made from a layout
 * @property {Settings} [repeats] the kind of game that the layout was taken from
 * @property {boolean} [practice] begun in the middle of another game
 * @property {Daily} [daily]
 * @property {number} [clicks] on the board, whether or not they made a move
 * @property {boolean} [helped]
 * @property {boolean} [shared] its own link was given out, or that of a game before it
 * @property {boolean} [watched] the same for its watch link
 * @property {string} [address] of the challenge that dealt it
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
    daily: note?.daily,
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
  const { seed, layout, practice, daily } = settings;
  saveNote(id, { version: 0, seed, fixed: layout !== undefined, repeats, practice, daily });
}

/** @param {string} id */
export function noteClick(id) {
  const note = noteOn(id);
  if (note) saveNote(id, { ...note, clicks: (note.clicks ?? 0) + 1 });
}

/** @param {string} id */
export function noteHelp(id) {
  saveNote(id, { version: JOINED, ...noteOn(id), helped: true });
}

/**
 * @param {string} id
 * @param {Pick<Note, "shared" | "watched">} sharing
 */
export function noteSharing(id, sharing) {
  saveNote(id, { version: JOINED, ...noteOn(id), ...sharing });
}

/**
 * @param {string} id
 * @param {string} address
 */
export function noteDealt(id, address) {
  saveNote(id, { version: JOINED, ...noteOn(id), address });
}

/**
 * Who else has a game's link. One that was copied from the address bar shows by the moves that it brings.
 * @param {string} id
 * @param {Game} game
 * @param {boolean} foundEnded whether it was over when the page opened it
 */
export function sharingOf(id, game, foundEnded) {
  const note = noteOn(id) ?? { version: JOINED };
  if (foundEnded && !note.shared && lastOwnVersion(note) === JOINED) {
    return note.watched ? "watched" : "visiting";
  }
  // A move of our own may be on the board before its answer has been noted.
  const reached = game.queue.length > 0 ? lastOwnVersion(note) : game.progress.version;
  if (note.shared || note.version === JOINED || reached > note.version) return "together";
  return note.watched ? "watched" : undefined;
}

/**
 * @param {string} id
 * @param {number} from
 * @param {number} to
 */
export function notePlayed(id, from, to) {
  if (from === to) return;
  const note = noteOn(id) ?? { version: JOINED };
  const version = note.version === from ? to : note.version;
  // Another tab may have heard of the end first, and taken this move for a partner's.
  saveNote(id, { ...note, version, lastOwn: to, ended: undefined });
}

/**
 * The name under which a kind of game has its best time and its statistics.
 * @param {Settings} settings
 */
export const categoryOf = (settings) =>
  settings.no_guess ? `${levelOf(settings)} ${settings.logic ?? "no-guess"}` : levelOf(settings);

/**
 * Whether this browser created a game and made its every move.
 * @param {Note} note
 * @param {Game} game
 */
export const isOwn = (note, game) => note.version === game.progress.version;

/**
 * Whether a game compares with others: it is the player's own, of a standard level, on unknown mines.
 * @param {Note} note
 * @param {Game} game
 */
export const isRanked = (note, game) =>
  isOwn(note, game) &&
  levelOf(game) in LEVELS &&
  !note.shared &&
  !note.fixed &&
  !note.daily &&
  note.seed === undefined;

/** @param {string} category */
export function bestTime(category) {
  const time = loadTimes()[category];
  return typeof time === "number" ? time : undefined;
}

/**
 * Notes the end of a game, and keeps its time if that is the best. False if the game is not this
 * browser's, or if its end is noted already.
 * @param {string} id
 * @param {Game} game
 * @param {Settings} settings
 */
export function noteEnded(id, game, settings) {
  const note = noteOn(id);
  if (!note || note.ended) return false;
  const ended = { ...note, ended: true, best: submitTime(note, game, categoryOf(settings)) };
  // It keeps its place, since the order of the notes tells which game was played last.
  save("games", { ...loadNotes(), [id]: ended });
  return true;
}

/**
 * Keeps the time of a game if it counts and is the best, and tells whether it is.
 * @param {Note} note
 * @param {Game} game
 * @param {string} category
 */
function submitTime(note, game, category) {
  const { status, elapsed_ms } = game.progress;
  if (status !== "won" || note.helped || !isRanked(note, game)) return false;
  if (elapsed_ms > (bestTime(category) ?? elapsed_ms)) return false;
  save("times", { ...loadTimes(), [category]: elapsed_ms });
  return true;
}
