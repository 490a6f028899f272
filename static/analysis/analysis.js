// The analysis board: a position that the player can change, with its odds and its explanation. Each
// change takes the last answer off the board and asks the server for another.
import { Board } from "../board/board.js";
import { lookOf } from "../board/cell-look.js";
import { analyse } from "../client/api.js";
import { Retrier } from "../client/retry.js";
import { oddsCaption, oddsFrom, riskOf } from "../coach/odds.js";
import { askWrongFlagFirst, Walkthrough } from "../coach/walkthrough.js";
import { board as pageBoard } from "../draw.js";
import { byId, element, setText, whenClosed } from "../shared/dom.js";
import { updateNote } from "../shared/notes.js";
import { MAX_SIDE, readNumber } from "../shared/settings.js";
import { capitalised, NO_HELP, place, troubleLine, whole } from "../shared/words.js";
import { state } from "../state.js";
import { Editor } from "./editor.js";
import { faultOf } from "./faults.js";
import { openPasteDialog, setUpPasting } from "./paste.js";
import * as position from "./position.js";

/**
 * @import {Analysis, Point, Position} from "../client/api.js"
 * @import {Shown} from "../coach/walkthrough.js"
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
/** @type {{asked: Position, analysis: Analysis, walkthrough: Walkthrough, summary: string} | undefined} */
let answer;
/** Takes the place of the answer's own while a cell that was pressed is explained. @type {Walkthrough | undefined} */
let chosen;
let askingAboutCell = new AbortController();

/** Where an explanation has its buttons and its words. */
const TELLING = {
  slot: byId("analysis-steps"),
  /** @param {Shown} shown */
  say({ words, count, spoken }) {
    say("", { spoken });
    byId("analysis-text").replaceChildren(count && `${count}. `, ...words);
  },
};

export function setUpAnalysis() {
  new Editor(board, byId("analysis-palette"), write, explainCell, {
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
  whenClosed(dialog, () => asking.abort());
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
  showNumbers();
}

/** On a board larger than its window, goes to the first number that touches a covered cell. */
function showNumbers() {
  const { game } = board;
  const first = game.nextUnfinished({ x: game.width - 1, y: game.height - 1 });
  const { x, y } = first ?? { x: 0, y: 0 };
  board.viewport.view = { x: x + 0.5, y: y + 0.5, zoom: 0 };
  if (!board.focused) board.setCursor({ x, y });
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
  showNumbers();
}

/** @param {Sketch} pasted */
function takePasted(pasted) {
  const mines = pasted.mines ?? position.usualMines(pasted);
  change({ ...pasted, mines });
  showNumbers();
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
  dropChosen();
  answer?.walkthrough.clear();
  answer = undefined;
  assumption = "";
  board.highlight("refused", []);
  for (const field of Object.values(fields)) field.removeAttribute("aria-invalid");
  say("Working it out…", { spoken: "" });
}

/** @param {AbortSignal} signal */
const retrierFor = (signal) =>
  new Retrier(signal, (trouble) => {
    if (trouble && !signal.aborted) showFault({ text: troubleLine(trouble) });
  });

/**
 * @param {Position} asked
 * @param {AbortSignal} signal
 */
async function ask(asked, signal) {
  try {
    const analysis = await retrierFor(signal).run((cut) =>
      askWrongFlagFirst((subject) => analyse(asked, cut, subject)),
    );
    if (signal.aborted) return;
    const walkthrough = new Walkthrough(board, analysis, TELLING);
    const advice = walkthrough.stages.at(-1)?.text ?? "Every covered cell is a mine.";
    const legend = `Covered cells show ${oddsCaption(analysis).toLowerCase()}`;
    answer = { asked, analysis, walkthrough, summary: `${advice} ${legend}` };
    showOdds();
  } catch (refusal) {
    if (!signal.aborted) showFault(faultOf(refusal, board.game));
  }
}

function showOdds() {
  if (!answer) return;
  dropChosen();
  answer.walkthrough.showOdds();
  say(assumption + answer.summary);
}

function dropChosen() {
  askingAboutCell.abort();
  askingAboutCell = new AbortController();
  chosen?.clear();
  chosen = undefined;
}

/** @param {Point} cell */
async function explainCell(cell) {
  if (!answer) return;
  const { asked, analysis, walkthrough } = answer;
  showOdds();
  const name = capitalised(place(cell));
  if (board.game.isOpen(cell)) return say(`${name} is open. Press a covered cell or a flag.`);
  const odds = oddsFrom(analysis, board.game.width)(cell);
  if (typeof odds === "number") {
    return say(`${name} is not proven either way. It is at ${riskOf(odds, analysis.exact)}.`);
  }
  const { signal } = askingAboutCell;
  try {
    const explained = await retrierFor(signal).run((cut) => analyse(asked, cut, { cell }));
    if (signal.aborted) return;
    if (!explained.explanation) {
      return say(
        `${name} is ${odds === "mine" ? "a mine" : "safe"}, but the proof is too long to show.`,
      );
    }
    walkthrough.clear();
    chosen = new Walkthrough(board, explained, { ...TELLING, chosen: true });
    chosen.next();
  } catch (refusal) {
    if (!signal.aborted) showFault(faultOf(refusal, board.game));
  }
}

/** Goes to the next stage of the explanation, and from the last one back to the odds. */
function explainNext() {
  const walkthrough = chosen ?? answer?.walkthrough;
  if (walkthrough?.finished) showOdds();
  else walkthrough?.next();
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
  const walk = chosen ?? answer?.walkthrough;
  setText(explainButton, !walk?.stage ? "Explain" : walk.finished ? "Odds" : "Next");
  explainButton.setAttribute("aria-disabled", String(!walk?.stages.length));
}

/**
 * The page's own live region is silent behind a dialog.
 * @param {string} text
 */
const speak = (text) => byId("analysis-spoken").replaceChildren(element("span", {}, text));
