// Starts the page. Input becomes a move or a command, either changes the state, and that is drawn.
import { lookOf } from "./board/cell-look.js";
import { assistant, board, draw, keepPlace } from "./draw.js";
import { listenForFiles } from "./files/files.js";
import { listenToActivity } from "./input/activity.js";
import { listenToBareClicks } from "./input/bare-click.js";
import { Controls } from "./input/controls.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { listenToMouse } from "./input/mouse.js";
import { ignoreStraySecondClicks } from "./input/second-click.js";
import { listenToTouch } from "./input/touch.js";
import { address, nextKind, openLink } from "./navigation.js";
import { choose, playAgain, restart } from "./next-game.js";
import { showLevel, showPress } from "./panels/panels.js";
import { screenCommands } from "./screens.js";
import { drawSharingBar } from "./share/bar.js";
import { followRematches } from "./share/follow.js";
import { announce } from "./shared/announcer.js";
import { byId } from "./shared/dom.js";
import { EMBEDDED } from "./shared/link.js";
import { noteOn, updateNote } from "./shared/notes.js";
import { followPreferences } from "./shared/preferences.js";
import { LEVELS } from "./shared/settings.js";
import { clockTime, counted } from "./shared/words.js";
import { onChange, state } from "./state.js";

/** @import {Move, Size} from "./client/api.js" */

const ZOOM_STEP = 1.25;

const controls = new Controls(board, play, showPress);
/** The game in which Flag was chosen. @type {typeof state.table} */
let flagging;

/** @param {Move} move */
function play(move) {
  if (address.kept && state.table) address.show(state.table);
  state.table?.play(move);
  const { game } = board;
  if (move.mark)
    announce(`${lookOf(game.at(move)).name}. ${counted(game.minesLeft, "mine")} left.`);
}

/** @param {string} id */
function countClick(id) {
  const note = noteOn(id);
  if (note) updateNote(id, { clicks: (note.clicks ?? 0) + 1 });
}

/** @param {boolean} flagMode */
function setFlagMode(flagMode) {
  flagging = flagMode ? state.table : undefined;
  controls.flagMode = flagMode;
  byId("dig-mode").ariaPressed = String(!flagMode);
  byId("flag-mode").ariaPressed = String(flagMode);
}

/** @param {Size} size */
async function chooseSize({ width, height, mines }) {
  const no_guess = byId("no-guess", HTMLInputElement).checked;
  await choose({ width, height, mines, no_guess, logic: no_guess ? nextKind().logic : undefined });
  // Where the game has stayed, the switch goes back.
  if (state.table) showLevel(state.table);
}

/** What a key or a button with `data-command` can ask for. @type {Record<string, () => void>} */
const commands = {
  restart,
  playAgain,
  digMode: () => setFlagMode(false),
  flagMode: () => setFlagMode(true),
  hint: () => (state.view.hint ? state.view.hint() : assistant?.hint()),
  odds: () => assistant?.toggleOdds(),
  zoomIn: () => board.viewport.zoom(ZOOM_STEP),
  zoomOut: () => board.viewport.zoom(1 / ZOOM_STEP),
  status: () =>
    announce(`${counted(board.game.minesLeft, "mine")} left. ${clockTime(board.game.elapsedMs)}.`),
  ...screenCommands,
};

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  target.closest("[data-close]")?.closest("dialog")?.close();
  const command = target.closest("button")?.dataset.command;
  if (command) commands[command]();
});
for (const button of byId("levels").querySelectorAll("button")) {
  if (button.value in LEVELS) button.onclick = () => chooseSize(LEVELS[button.value]);
}
byId("no-guess").onchange = () => chooseSize(state.table?.fixed ? board.game : nextKind());
// A phone may close a hidden page without another event. The tab that is shown at that instant must
// not save too, or it would write over this place.
document.addEventListener("visibilitychange", () => document.hidden && keepPlace());
addEventListener("pagehide", keepPlace);
addEventListener("hashchange", openLink);

document.body.classList.toggle("embedded", EMBEDDED);
onChange(draw);
onChange(drawSharingBar);
onChange(followRematches);
onChange(() => flagging?.id !== state.table?.id && flagging && setFlagMode(false));
controls.onClick = () => state.table?.session.id.then(countClick, () => {});
listenToActivity();
ignoreStraySecondClicks();
listenToMouse(board, controls);
listenToBareClicks(board, controls);
listenToTouch(board, controls);
// An embedded board has no room for what the other keys show.
const { status, zoomIn, zoomOut } = commands;
listenToKeyboard(board, controls, EMBEDDED ? { restart, status, zoomIn, zoomOut } : commands);
listenForFiles();
followPreferences(({ theme, questionMarks }) => {
  document.documentElement.dataset.theme = theme;
  controls.questionMarks = questionMarks;
});
openLink();
