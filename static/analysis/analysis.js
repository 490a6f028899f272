// The analysis board: a position that the player can change, with its odds and its explanation. Each
// change takes the last answer off the board and asks the server for another.
import { Board } from "../board/board.js";
import { lookOf } from "../board/cell-look.js";
import { analyse } from "../client/api.js";
import { Retrier } from "../client/retry.js";
import { oddsCaption } from "../coach/odds.js";
import { Walkthrough } from "../coach/walkthrough.js";
import { board as pageBoard } from "../draw.js";
import { byId, element, setText } from "../shared/dom.js";
import { updateNote } from "../shared/notes.js";
import { MAX_SIDE, readNumber } from "../shared/settings.js";
import { capitalised, NO_HELP, troubleLine, whole } from "../shared/words.js";
import { state } from "../state.js";
import { Editor } from "./editor.js";
import { faultOf } from "./faults.js";
import { openPasteDialog, setUpPasting } from "./paste.js";
import * as position from "./position.js";

/**
 * @import {Point} from "../client/api.js"
 * @import {Fault} from "./faults.js"
 * @import {Sketch} from "./position.js"
 */

/** Edits that come faster than this share one request. */
const PAUSE_MS = 150;
const UNDO_STEPS = 50;
const ZOOM_STEP = 1.25;

const dialog = byId("analysis-dialog", HTMLDialogElement);
const board = new Board(byId("analysis-viewport"), byId("analysis-board"));
const explainButton = byId("analysis-explain");
const fields = {
  width: byId("analysis-width", HTMLInputElement),
  height: byId("analysis-height", HTMLInputElement),
  mines: byId("analysis-mines", HTMLInputElement),
};

let sketch = position.loadSketch();
/** The earlier positions, latest last. @type {Sketch[]} */
const earlier = [];
/**
 * The position from before the typing in the fields began. Sizes apply to this one, so the "1" on the
 * way to "16" cuts nothing off.
 * @type {Sketch | undefined}
 */
let typedOver;
/** Said with each answer, for as long as the total is one that the page has assumed. */
let assumption = "";
const TAKE_TITLE = byId("analysis-take").title;
let asking = new AbortController();
/** @type {{walkthrough: Walkthrough, summary: string} | undefined} */
let answer;

export function setUpAnalysis() {
  new Editor(board, byId("analysis-palette"), write, {
    hint: explainNext,
    odds: showOdds,
    zoomIn: () => board.viewport.zoom(ZOOM_STEP),
    zoomOut: () => board.viewport.zoom(1 / ZOOM_STEP),
  });
  setUpPasting(dialog, takePasted);
  byId("analysis-paste").addEventListener("click", openPasteDialog);
  byId("analysis-take").addEventListener("click", takeGame);
  byId("analysis-clear").addEventListener("click", () => change(position.covered(sketch)));
  byId("analysis-undo").addEventListener("click", undo);
  explainButton.addEventListener("click", explainNext);
  byId("analysis-fields").addEventListener("input", takeFields);
  dialog.addEventListener("close", () => dialog.open || asking.abort());
  dialog.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    if (!isUndo || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    undo();
  });
}

export function openAnalysis() {
  const take = byId("analysis-take", HTMLButtonElement);
  take.disabled = Boolean(state.table?.helpRefused);
  take.title = take.disabled ? NO_HELP : TAKE_TITLE;
  dialog.showModal();
  show(sketch);
  // The window may have changed while the board had no size.
  board.viewport.view = { x: 0, y: 0, zoom: 0 };
}

/**
 * Takes the position that the page shows, which in a review is not the game's last. Looking at a game
 * that is still in play is help, as a hint is.
 */
export function takeGame() {
  const { table } = state;
  if (!table || table.helpRefused) return;
  const { game, id } = table.session;
  const noteHelp = (/** @type {string} */ id) => updateNote(id, { helped: true });
  if (!game.ended && !table.watching) id.then(noteHelp, () => {});
  change(position.sketchOf(pageBoard.game));
}

/** @param {Sketch} pasted */
function takePasted(pasted) {
  const mines = pasted.mines ?? position.usualMines(pasted);
  change({ ...pasted, mines });
  if (mines === undefined) fields.mines.focus();
  else if (pasted.mines === undefined)
    assumption = `Assuming ${mines} mines, as usual at this size. `;
}

/**
 * @param {Point} point
 * @param {string} cell
 */
function write(point, cell) {
  if (board.game.at(point) !== cell) change(position.withCell(sketch, point, cell));
  speak(`${capitalised(lookOf(cell).name)}.`);
}

function takeFields() {
  if (!typedOver) remember();
  typedOver ??= sketch;
  const [width, height, mines] = Object.values(fields).map(({ value }) => readNumber(value));
  const wrong = Object.entries({ width, height }).find(
    ([, side]) => !(side >= 1 && side <= MAX_SIDE),
  );
  if (wrong) {
    withdrawAnswer();
    byId(`analysis-${wrong[0]}`).setAttribute("aria-invalid", "true");
    return showFault({ text: `${capitalised(wrong[0])} must be a whole number from 1 to 1,000.` });
  }
  const total = Number.isNaN(mines) ? undefined : mines;
  draw(position.resized({ ...typedOver, mines: total }, { width, height }));
}

function remember() {
  earlier.push(sketch);
  if (earlier.length > UNDO_STEPS) earlier.shift();
}

/** @param {Sketch} next */
function change(next) {
  remember();
  show(next);
}

function undo() {
  const last = earlier.pop();
  if (last) show(last);
}

/**
 * Draws a position that does not come from the fields, and so fills them in.
 * @param {Sketch} next
 */
function show(next) {
  const { width, height } = position.sizeOf(next);
  typedOver = undefined;
  fields.width.value = String(width);
  fields.height.value = String(height);
  fields.mines.value = String(next.mines ?? "");
  draw(next);
}

/** @param {Sketch} next */
function draw(next) {
  if (next !== sketch) position.saveSketch(next);
  sketch = next;
  withdrawAnswer();
  board.show(position.gameOf(sketch));
  byId("analysis-undo").setAttribute("aria-disabled", String(earlier.length === 0));

  const { board: rows, mines } = sketch;
  const cells = board.game.width * board.game.height;
  if (mines === undefined || mines < 0 || mines > cells) {
    const text = `Enter how many mines there are, flagged or not, from 0 to ${whole(cells)}.`;
    return showFault({ text, inTotal: true });
  }
  const { signal } = asking;
  setTimeout(() => signal.aborted || ask({ board: rows, mines }, signal), PAUSE_MS);
}

function withdrawAnswer() {
  asking.abort();
  asking = new AbortController();
  answer?.walkthrough.clear();
  answer = undefined;
  assumption = "";
  board.highlight("refused", []);
  for (const field of Object.values(fields)) field.removeAttribute("aria-invalid");
  say("Working it out…", { spoken: "" });
}

/**
 * @param {{board: string[], mines: number}} asked
 * @param {AbortSignal} signal
 */
async function ask(asked, signal) {
  const retrier = new Retrier(signal, (trouble) => {
    if (trouble && !signal.aborted) showFault({ text: troubleLine(trouble) });
  });
  try {
    const analysis = await retrier.run((cut) => analyse(asked, cut));
    if (signal.aborted) return;
    const walkthrough = new Walkthrough(board, analysis);
    const advice = walkthrough.stages.at(-1)?.text ?? "Every covered cell is a mine.";
    const legend = `Covered cells show ${oddsCaption(analysis).toLowerCase()}`;
    answer = { walkthrough, summary: `${advice} ${legend}` };
    showOdds();
  } catch (refusal) {
    if (!signal.aborted) showFault(faultOf(refusal, board.game));
  }
}

function showOdds() {
  if (!answer) return;
  answer.walkthrough.showOdds();
  say(assumption + answer.summary);
}

/** Goes to the next stage of the explanation, and from the last one back to the odds. */
function explainNext() {
  if (!answer) return;
  if (answer.walkthrough.finished) return showOdds();
  const { text, count, spoken } = answer.walkthrough.next();
  say(count ? `${count}. ${text}` : text, { spoken });
}

/** @param {Fault} fault */
function showFault({ text, cells = [], inTotal }) {
  board.highlight("refused", cells);
  // The board stays still under a player who is working on it.
  if (cells[0] && !board.focused) board.viewport.jumpTo(cells[0]);
  if (inTotal) fields.mines.setAttribute("aria-invalid", "true");
  say(text, { isFault: true });
}

/**
 * Writes the line beside the board, and has the button say what comes next.
 * @param {string} text
 * @param {{spoken?: string, isFault?: boolean}} options
 */
function say(text, { spoken = text, isFault = false } = {}) {
  setText(byId("analysis-text"), text);
  byId("analysis-text").classList.toggle("fault", isFault);
  if (spoken) speak(spoken);
  const walk = answer?.walkthrough;
  setText(explainButton, !walk?.stage ? "Explain" : walk.finished ? "Odds" : "Next");
  explainButton.setAttribute("aria-disabled", String(!walk?.stages.length));
}

/**
 * The page's own live region is silent behind a dialog.
 * @param {string} text
 */
const speak = (text) => byId("analysis-spoken").replaceChildren(element("span", {}, text));
