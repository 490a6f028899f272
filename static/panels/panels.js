// What stands around the board: the gauges above it, and the tools or the result below.

import { Cell } from "../client/game.js";
import { heldMoves } from "../client/outbox.js";
import { announce } from "../shared/announcer.js";
import { byId, setText } from "../shared/dom.js";
import { madeMove } from "../shared/notes.js";
import { describe, lastChoice, levelOf } from "../shared/settings.js";
import { clockTime, counted, exactTime } from "../shared/words.js";

/**
 * @import {Game} from "../client/game.js"
 * @import {Table} from "../table.js"
 */

const HOUR_MS = 3_600_000;
const DOCK = ["tools", "result", "replay"];
const face = byId("restart");
let nextTick = 0;
/** The verdict that was last spoken for each game. @type {WeakMap<Game, string>} */
const announced = new WeakMap();

/**
 * @param {Game} game
 * @param {boolean} running whether the clock goes on by itself
 */
export function showGauges(game, running) {
  setText(byId("mines-left"), String(game.minesLeft).replace("-", "−"));
  if (game.ended || face.dataset.face !== "tense") {
    face.dataset.face = game.ended ? game.progress.status : "calm";
  }

  clearTimeout(nextTick);
  const ticking = running && game.progress.status === "playing";
  const elapsed = ticking ? game.elapsedMs : game.progress.elapsed_ms;
  setText(byId("clock"), clockTime(elapsed));
  if (ticking) nextTick = setTimeout(() => showGauges(game, true), 1000 - (elapsed % 1000));
}

/** @param {boolean} pressed */
export function showPress(pressed) {
  if (face.dataset.face === (pressed ? "calm" : "tense")) {
    face.dataset.face = pressed ? "tense" : "calm";
  }
}

/**
 * Shows one of the dock's panels, and tells whether that hid the focused control.
 * @param {"tools" | "result" | "replay"} name
 */
export function showDock(name) {
  const focused = DOCK.find((id) => byId(id).contains(document.activeElement));
  for (const id of DOCK) byId(id).hidden = id !== name;
  return focused !== undefined && focused !== name;
}

/** @param {Table} table */
export function captionOf({ settings, watching, helpRefused }) {
  const parts = [watching && "Watching", describe(settings), helpRefused && "no hints"];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {Table} table
 * @param {(Node | string)[]} [advice] takes the place of the game's description
 * @param {string} [count] which stage of a hint the advice is
 */
export function showCaption(table, advice, count = "") {
  byId("caption").dataset.count = count;
  if (advice) byId("caption").replaceChildren(...advice);
  else setText(byId("caption"), captionOf(table));
  byId("caption").classList.toggle("advice", advice !== undefined);
}

/** Stands in for the game's description until a linked game has arrived. */
export function showLoading() {
  face.dataset.face = "calm";
  showDock("tools");
  setText(byId("caption"), "Opening the game…");
}

/** @param {Table} table */
export function showLevel({ settings, fixed, host, watching }) {
  const { daily, no_guess } = settings;
  const level = fixed ? "custom" : levelOf(settings);
  for (const button of byId("levels").querySelectorAll("button")) {
    button.setAttribute("aria-current", String(!daily && button.value === level));
  }
  // The switch decides the next game too, so a daily board leaves it as the player set it.
  byId("no-guess", HTMLInputElement).checked = Boolean(daily ? lastChoice().no_guess : no_guess);
  byId("grade").hidden = !no_guess || fixed || watching || Boolean(daily || host);
  byId("play-again").hidden = watching || Boolean(daily || host);
  byId("daily-result").hidden = !daily;
}

/**
 * Shows what differs where a game is only watched, or belongs to a challenge.
 * @param {Table} table
 */
export function showRole({ watching, host, helpRefused }) {
  const strip = byId("strip");
  strip.hidden = !host?.strip;
  if (strip.firstChild !== host?.strip) strip.replaceChildren(host?.strip ?? "");
  byId("modes").hidden = watching;
  // They keep their place and the focus, so that a press can give the reason.
  for (const button of byId("tools").querySelectorAll("[data-help]")) {
    button.setAttribute("aria-disabled", String(helpRefused));
  }
}

/**
 * @param {Table} table
 * @param {boolean} won
 */
function verdictOf({ id = "", note, session, watching, host, replay }, won) {
  if (host?.uncounted) return won ? "Won too late to count." : "Lost too late to count.";
  const { progress, queue } = session.game;
  const lost = progress.resigned ? "gave up" : "hit a mine";
  if (replay?.clicks && progress.resigned) return "The recording stops here.";
  if (watching || replay) return won ? "The player won!" : `The player ${lost}.`;
  if (won) return note?.best ? "You won: best time!" : "You won!";
  const playsInOtherWindow = heldMoves(id).length > queue.length;
  const own = madeMove(note, progress.version) || playsInOtherWindow;
  return own ? `You ${lost}.` : `Another player ${lost}.`;
}

/** @param {Table} table whose game has ended */
export function showResult(table) {
  const { game } = table.session;
  const won = game.progress.status === "won";
  const verdict = verdictOf(table, won);
  const details = won ? winDetails(table) : lossDetails(game);
  byId("result").dataset.status = game.progress.status;
  setText(byId("verdict"), verdict);
  setText(byId("details"), details);
  setText(
    byId("next-game"),
    table.host?.nextLabel ?? (table.watching ? "Play your own" : "New game"),
  );
  if (announced.get(game) === verdict) return;
  announced.set(game, verdict);
  announce(`${verdict} ${details}`);
}

/** @param {Table} table */
function winDetails({ note, session, settings }) {
  const { elapsed_ms, stats } = session.game.progress;
  const bbbv = stats?.bbbv ?? 0;
  // Practice begins with a part of the 3BV cleared, so the whole of it says nothing of speed.
  const time = elapsed_ms < HOUR_MS ? exactTime(elapsed_ms) : clockTime(elapsed_ms);
  const parts = [time, settings.practice ? "practice" : `3BV ${bbbv}`];
  if (elapsed_ms > 0 && !settings.practice) {
    parts.push(`${((bbbv * 1000) / elapsed_ms).toFixed(2)} 3BV/s`);
  }
  if (note?.helped) parts.push("with help");
  // A line may break between the figures, never inside one.
  return parts.map((part) => part.replaceAll(" ", "\u00a0")).join(" · ");
}

/** @param {Game} game */
function lossDetails(game) {
  const wrong = game.count(Cell.wrongFlag);
  const left = `${counted(game.progress.safe_remaining, "safe cell")} left.`;
  return wrong > 0 ? `${counted(wrong, "wrong flag")}, crossed out. ${left}` : left;
}
