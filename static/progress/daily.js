// The daily board. Its seed is the date, so everyone gets the same one and the server keeps nothing.
// A first try is noted before its board is shown, so a reload or another tab can only continue it.
import { createGame, hasCode, readGame } from "../client/api.js";
import { Game } from "../client/game.js";
import { Retrier } from "../client/retry.js";
import { mayLeave } from "../next-game.js";
import { byId, element, icon, setText, whenClosed } from "../shared/dom.js";
import { linkTo } from "../shared/link.js";
import { noteCreated, noteOn, notePlayed } from "../shared/notes.js";
import { LEVELS } from "../shared/settings.js";
import { copyField } from "../shared/transfer.js";
import { clockTime, dayName, explain, troubleLine } from "../shared/words.js";
import * as days from "./days.js";

/** @import {Tries, Try} from "./days.js" */

const BOARD = { ...LEVELS.intermediate, logic: "medium", start: { x: 7, y: 7 } };
const INVITATION =
  "One board a day, the same for everyone. Logic alone clears it. The clock starts when you press Play, and only your first try counts.";
const NOT_KEPT = "This browser cannot save, so your streak lasts until the page closes.";
/** A timer that was set for midnight would be late after the computer has slept. */
const DATE_CHECK_MS = 1000;
const ICONS = { won: "check", lost: "mine", unfinished: "clock", unplayed: "" };

const dialog = byId("daily-dialog", HTMLDialogElement);
const line = byId("daily-line", HTMLTextAreaElement);
const status = byId("daily-status");
let date = days.today();
/** While the dialog shows today's board, this looks out for midnight. */
let midnightWatch = 0;
/** Set while the server is being asked for the game. @type {AbortController | undefined} */
let starting;

export function setUpDaily() {
  byId("daily-go").addEventListener("click", async () => {
    if (!line.hidden) return setText(status, await copyField(line));
    // Midnight may have just passed. A try goes on whatever its date, but a new one is today's.
    start(firstTry, days.loadDays().tries[date] ? date : days.today());
  });
  byId("daily-finish").addEventListener("click", () => start(firstTry, days.daysBefore(date, 1)));
  byId("daily-practise").addEventListener("click", () => start(practice, date));
  whenClosed(dialog, () => {
    clearInterval(midnightWatch);
    starting?.abort();
    starting = undefined;
  });
  addEventListener("storage", () => dialog.open && show());
}

/** @param {string} [wanted] the date, if it is not today's */
export function openDaily(wanted = days.today()) {
  date = wanted;
  setText(status, days.daysAreKept() ? "" : NOT_KEPT);
  show();
  dialog.showModal();
  clearInterval(midnightWatch);
  if (date === days.today()) midnightWatch = setInterval(followDate, DATE_CHECK_MS);
}

function followDate() {
  if (date === days.today()) return;
  date = days.today();
  show();
  setText(status, "Midnight has brought a new board.");
}

function show() {
  const { tries, best } = days.loadDays();
  const attempt = tries[date];
  setText(byId("daily-date"), dayName(date, { weekday: "long", day: "numeric", month: "long" }));
  const week = [6, 5, 4, 3, 2, 1, 0].map((back) => dayTile(tries, days.daysBefore(date, back)));
  byId("daily-week").replaceChildren(...week);
  setText(byId("daily-streak"), String(days.streakOn(tries, date)));
  setText(byId("daily-best"), String(best));

  const ended = attempt?.status !== undefined;
  setText(byId("daily-state"), stateOf(attempt));
  byId("daily-finish").hidden =
    !days.isInPlay(tries, days.daysBefore(date, 1)) || date !== days.today();
  line.hidden = byId("daily-practise").hidden = !ended;
  line.value = attempt && ended ? shareLine(attempt, days.streakTo(tries, date)) : "";
  setText(byId("daily-go"), ended ? "Copy result" : attempt ? "Continue" : "Play");
}

/**
 * @param {Tries} tries
 * @param {string} day
 */
function dayTile(tries, day) {
  const result = tries[day]?.status === "won" ? "won" : "lost";
  const state = tries[day]?.status ? result : tries[day] ? "unfinished" : "unplayed";
  return element(
    "li",
    {},
    dayName(day, { weekday: "short" }),
    element("span", { class: `day ${state}` }, ICONS[state] && icon(ICONS[state])),
    element("span", { class: "unseen" }, `: ${state}`),
  );
}

/** @param {Try | undefined} attempt */
function stateOf(attempt) {
  if (!attempt) return INVITATION;
  if (!attempt.status) return "Your first try is under way, and its clock is running.";
  const next = date === days.today() ? "A new board comes at midnight." : "Today has a new board.";
  return `${attempt.status === "won" ? "Cleared!" : "Not this time."} ${next}`;
}

/**
 * It names no cell, and its link is the page's: the game's own would show the mines.
 * @param {Try} attempt
 * @param {number} streak
 */
function shareLine({ status, ms = 0, cleared = 0, helped, restarted }, streak) {
  const share = Math.floor(cleared * 100);
  const parts = [status === "won" ? `✅ cleared in ${clockTime(ms)}` : `💥 ${share}% cleared`];
  if (helped) parts.push("with help");
  if (restarted) parts.push("restarted");
  if (streak > 1) parts.push(`${streak} days in a row`);
  return `Minesweeper ${date} ${parts.join(" · ")} ${location.origin}${location.pathname}`;
}

/**
 * Puts a game on the page, and leaves the present one as it is until the server has answered.
 * @param {(date: string, signal: AbortSignal) => Promise<string>} find gives the game's id
 * @param {string} day
 */
async function start(find, day) {
  if (!(await mayLeave()) || starting) return;
  starting = new AbortController();
  const { signal } = starting;
  const retrier = new Retrier(signal, (trouble) => setText(status, troubleLine(trouble)));
  try {
    const id = await retrier.run((cut) => find(day, cut));
    if (signal.aborted) return;
    dialog.close();
    location.assign(linkTo(id));
  } catch (error) {
    if (signal.aborted) return;
    starting = undefined;
    setText(status, explain(error));
  }
}

/**
 * @param {string} day
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
async function firstTry(day, signal) {
  const earlier = days.loadDays().tries[day];
  if (earlier && (await stillExists(earlier.id, signal))) return earlier.id;
  const game = await createBoard(day, signal);
  // Another tab may have started while this one waited.
  const latest = days.loadDays().tries[day];
  if (latest && (latest.id !== earlier?.id || latest.status)) return latest.id;
  days.saveTry(day, { id: game.id, restarted: earlier !== undefined });
  return adopt(game, { date: day, first: true });
}

/**
 * @param {string} day
 * @param {AbortSignal} signal
 */
const practice = async (day, signal) =>
  adopt(await createBoard(day, signal), { date: day, first: false });

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function stillExists(id, signal) {
  try {
    const game = new Game(await readGame(id, signal));
    // No result is entered for a game whose note has made room for newer ones.
    if (game.ended && !noteOn(id)) days.endTry(id, game, true);
    return true;
  } catch (error) {
    if (hasCode(error, "game_not_found")) return false;
    throw error;
  }
}

/**
 * @param {string} day
 * @param {AbortSignal} signal
 */
const createBoard = (day, signal) =>
  createGame({ ...BOARD, seed: Number(day.replaceAll("-", "")) }, signal);

/**
 * Notes a game as this browser's own, with the first cell that the server opened for it.
 * @param {import("../client/api.js").GameReply} game
 * @param {import("../client/api.js").Daily} daily
 */
function adopt({ id, version }, daily) {
  noteCreated(id, { ...BOARD, daily });
  notePlayed(id, 0, version);
  return id;
}
