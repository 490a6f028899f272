// Draws the state on the board and its panels. A view that has taken the board over draws itself.
import { Board } from "./board/board.js";
import { lookOf } from "./board/cell-look.js";
import { restorePlace, savePlace } from "./board/places.js";
import { showLossLine } from "./coach/loss-line.js";
import { Assistant } from "./panels/assist.js";
import * as panels from "./panels/panels.js";
import { announce } from "./shared/announcer.js";
import { byId } from "./shared/dom.js";
import { counted } from "./shared/words.js";
import { GAME, OPENING, state } from "./state.js";

/**
 * @import {Point} from "./client/api.js"
 * @import {Table} from "./table.js"
 */

export const board = new Board(byId("viewport"), byId("board"));
/** Gives hints and odds for the table. @type {Assistant | undefined} */
export let assistant;
/** The table as of the last drawing, which tells when it has been replaced. @type {Table | undefined} */
let drawn;

export const keepPlace = () => drawn?.id && savePlace(board, drawn.id);

/** Takes the focus from a control that is going. On no cell, a repeated Enter opens none. */
export const focusGrid = () => board.grid.focus({ preventScroll: true });

/** @param {Point[]} opened the cells that have just opened */
export function draw(opened) {
  const { table, view } = state;
  if (view !== GAME && view !== OPENING) return;
  if (table && table !== drawn) drawNewTable(table);
  else if (table) drawGame(table, opened);
  if (view === OPENING) panels.showLoading();
}

/** @param {Table} table */
function drawNewTable(table) {
  keepPlace();
  const stripChanges = table.host?.strip !== drawn?.host?.strip;
  drawn = table;
  assistant?.close();
  assistant = new Assistant(board, table);
  panels.showLevel(table);
  panels.showRole(table);
  announce(`${panels.captionOf(table)}.`);
  drawGame(table, []);
  if (stripChanges) board.viewport.refit();
  // On a board larger than the screen, a game opens where it was left, or else where there is
  // something to do.
  if (table.id && restorePlace(board, table.id)) return;
  if (table.settings.practice) return; // It goes on from the place that the review showed.
  const unfinished = !board.game.ended && board.game.nextUnfinished({ x: 0, y: 0 });
  if (unfinished) board.viewport.jumpTo(unfinished);
}

/**
 * @param {Table} table
 * @param {Point[]} opened
 */
function drawGame(table, opened) {
  const { game, signal, concluded } = table.session;
  assistant?.update();
  board.show(game, { readOnly: signal.aborted || table.watching, rippleFrom: opened[0] });
  board.grid.classList.toggle("leaving", table.next.awaited > 0);
  panels.showGauges(game, !signal.aborted);
  if (panels.showDock(concluded ? "result" : "tools")) focusGrid();
  byId("give-up").hidden = !table.canGiveUp;
  const { blast } = game;
  if (blast) board.viewport.bringIntoView(blast);

  if (concluded) showLossLine(table);
  if (concluded) panels.showResult(table);
  else if (opened.length === 1) announce(`Opened: ${lookOf(game.at(opened[0])).name}.`);
  else if (opened.length > 1) announce(`Opened ${counted(opened.length, "cell")}.`);
}
