// Wires the parts together. Input becomes a move, the session sends it, and `render` draws the game.

import { Board } from "./board/board.js";
import { lookOf } from "./board/cell-look.js";
import { restorePlace, savePlace } from "./board/places.js";
import { readMoves } from "./client/api.js";
import { showLossLine } from "./coach/loss-line.js";
import { listenForFiles, saveBoard } from "./files/files.js";
import { listenToBareClicks } from "./input/bare-click.js";
import { Controls } from "./input/controls.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { listenToMouse } from "./input/mouse.js";
import { ignoreStraySecondClicks } from "./input/second-click.js";
import { listenToTouch } from "./input/touch.js";
import { Lobby } from "./lobby.js";
import { Assistant } from "./panels/assist.js";
import { showNotice } from "./panels/notice.js";
import {
  captionOf,
  showDock,
  showGauges,
  showLevel,
  showLoading,
  showPress,
  showResult,
  showRole,
} from "./panels/panels.js";
import { declareScreens } from "./screens.js";
import { announce } from "./shared/announcer.js";
import { byId } from "./shared/dom.js";
import { followPreferences } from "./shared/preferences.js";
import { noteClick } from "./shared/records.js";
import { LEVELS } from "./shared/settings.js";
import { clockTime, counted, explain } from "./shared/words.js";

/**
 * @import {Move, Point, Size} from "./client/api.js"
 * @import {Table} from "./table.js"
 * @import {Review} from "./coach/review.js"
 */

const ZOOM_STEP = 1.25;

const board = new Board(byId("viewport"), byId("board"));
const controls = new Controls(board, play, showPress);
const lobby = new Lobby({
  switched: switchTo,
  changed: (table, opened) => {
    render(table, opened);
    lookForCompany(table);
  },
  loading: awaitLink,
  challenge: (id) => screens.challenge((screen) => screen.openChallenge(id)),
  bringAlong: (settings, options) =>
    screens.company((screen) => screen.bringAlong(settings, options)),
});
const screens = declareScreens(
  lobby,
  board,
  startReview,
  () => Boolean(review) || reviewsOpening > 0,
);
/** The game on the board. @type {Table | undefined} */
let shown;
/** @type {Assistant | undefined} */
let assistant;
/** @type {Review | undefined} */
let review;
let reviewsOpening = 0;
/** The game that the screen for shared games was last called for. @type {Table | undefined} */
let accompanied;

/** @param {Table} table */
function switchTo(table) {
  keepPlace();
  if (!table.id || table.id !== shown?.id) setFlagMode(false);
  const stripChanges = table.host?.strip !== shown?.host?.strip;
  shown = table;
  closeReview();
  assistant?.close();
  assistant = new Assistant(board, table);
  showLevel(table);
  showRole(table);
  announce(`${captionOf(table)}.`);
  render(table);
  if (stripChanges) board.viewport.refit();
  lookForCompany(table);
  // On a board larger than the screen, a game opens where it was left, or else where there is
  // something to do.
  if (table.id && restorePlace(board, table.id)) return;
  if (table.settings.practice) return; // It goes on from the place that the review showed.
  const unfinished = !board.game.ended && board.game.nextUnfinished({ x: 0, y: 0 });
  if (unfinished) board.viewport.jumpTo(unfinished);
}

/** @param {Table} table */
function lookForCompany(table) {
  if (table === accompanied || !table.sharing) return;
  accompanied = table;
  screens.company((screen) => screen.attend());
}

function awaitLink() {
  endReview();
  showLoading();
}

function keepPlace() {
  if (shown?.id) savePlace(board, shown.id);
}

/**
 * @param {Table} table
 * @param {Point[]} opened the cells that have just opened
 */
function render(table, opened = []) {
  if (review) return;
  const { game, signal, concluded } = table.session;

  assistant?.update();
  board.show(game, { readOnly: signal.aborted || table.watching, rippleFrom: opened[0] });
  showGauges(game, !signal.aborted);
  if (showDock(concluded ? "result" : "tools"))
    board.focus(board.cursor, { pointing: board.pointing });
  const { blast } = game;
  if (blast) board.viewport.bringIntoView(blast);

  if (concluded) showLossLine(table);
  if (concluded) showResult(table);
  else if (opened.length === 1) announce(`Opened: ${lookOf(game.at(opened[0])).name}.`);
  else if (opened.length > 1) announce(`Opened ${counted(opened.length, "cell")}.`);
}

/** @param {Move} move */
function play(move) {
  lobby.play(move);
  const { game } = board;
  if (move.mark)
    announce(`${lookOf(game.at(move)).name}. ${counted(game.minesLeft, "mine")} left.`);
}

/** @param {number} [position] to pause at, in moves. Without it the game plays from its start. */
async function startReview(position) {
  const { table } = lobby;
  const id = table?.id;
  if (!id) return;
  reviewsOpening++;
  await screens.review(async (screen) => {
    try {
      const moves = await table.session.retrier.run((signal) => readMoves(id, 0, signal));
      if (review || table !== lobby.table) return;
      review = new screen.Review(
        board,
        lobby,
        { table, id, moves },
        { position, onDone: endReview },
      );
    } catch (error) {
      if (!table.session.signal.aborted) showNotice(explain(error));
    }
  });
  reviewsOpening--;
}

function closeReview() {
  review?.close();
  review = undefined;
}

function endReview() {
  if (!review || !lobby.table) return;
  closeReview();
  render(lobby.table);
}

function save() {
  const layout = lobby.table?.session.game.progress.layout;
  if (layout) saveBoard(layout);
}

/** @param {boolean} flagMode */
function setFlagMode(flagMode) {
  controls.flagMode = flagMode;
  byId("dig-mode").ariaPressed = String(!flagMode);
  byId("flag-mode").ariaPressed = String(flagMode);
}

/** @param {Size} size */
function chooseSize({ width, height, mines }) {
  const no_guess = byId("no-guess", HTMLInputElement).checked;
  const logic = no_guess ? lobby.kind.logic : undefined;
  lobby
    .choose({ width, height, mines, no_guess, logic })
    .catch((refusal) => showNotice(explain(refusal)))
    // Where the game has stayed, the switch goes back.
    .then(() => lobby.table && showLevel(lobby.table));
}

/** What a key or a button with `data-command` can ask for. @type {Record<string, () => void>} */
const commands = {
  restart: () => lobby.restart(),
  playAgain: () => lobby.playAgain(),
  save,
  review: () => startReview(),
  reviewLoss: () => startReview(board.game.progress.version - 1),
  digMode: () => setFlagMode(false),
  flagMode: () => setFlagMode(true),
  hint: () => (review ? review.explain() : assistant?.hint()),
  odds: () => assistant?.toggleOdds(),
  zoomIn: () => board.viewport.zoom(ZOOM_STEP),
  zoomOut: () => board.viewport.zoom(1 / ZOOM_STEP),
  overview: () =>
    board.viewport.scrolls
      ? screens.overview((screen) => screen.openOverview(board))
      : announce("The whole board is in view."),
  status: () =>
    announce(`${counted(board.game.minesLeft, "mine")} left. ${clockTime(board.game.elapsedMs)}.`),
  ...screens.commands,
};

for (const button of document.querySelectorAll("button")) {
  const { command } = button.dataset;
  if (command) button.addEventListener("click", () => commands[command]());
}
for (const button of byId("levels").querySelectorAll("button")) {
  const level = LEVELS[button.value];
  button.addEventListener("click", () =>
    level ? chooseSize(level) : screens.customDialog((screen) => screen.openCustomDialog()),
  );
}
byId("no-guess").addEventListener("change", () =>
  chooseSize(lobby.table?.fixed ? lobby.table.settings : lobby.kind),
);
addEventListener("click", ({ target }) => {
  if (target instanceof Element) target.closest("[data-close]")?.closest("dialog")?.close();
});
// A phone may close a hidden page without another event.
document.addEventListener("visibilitychange", keepPlace);
addEventListener("pagehide", keepPlace);

controls.onClick = () => lobby.table?.session.id.then(noteClick, () => {});
ignoreStraySecondClicks();
listenToMouse(board, controls);
listenToBareClicks(board, controls);
listenToTouch(board, controls);
listenToKeyboard(board, controls, commands);
listenForFiles((settings) => lobby.tryToStart(settings));
followPreferences(({ theme, questionMarks }) => {
  document.documentElement.dataset.theme = theme;
  controls.questionMarks = questionMarks;
});
lobby.openLink();
