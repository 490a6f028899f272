// The puzzles dialog. It deals one position at a time, judges a press by itself, and explains.
import { gameOf } from "../analysis/position.js";
import { analyse } from "../client/api.js";
import { Cell } from "../client/game.js";
import { Retrier } from "../client/retry.js";
import { provenBy } from "../coach/odds.js";
import { Walkthrough } from "../coach/walkthrough.js";
import { Controls } from "../input/controls.js";
import { catchUpOnMistakes, loadMistakes, noteDrilled } from "../progress/mistakes.js";
import { IN_A_ROW, nextKind, noteAnswer, standingAt } from "../progress/skills.js";
import { announce } from "../shared/announcer.js";
import { byId, setText } from "../shared/dom.js";
import { LOCAL_ONLY } from "../shared/link.js";
import { copyField } from "../shared/transfer.js";
import { counted, explain, place, troubleLine } from "../shared/words.js";
import { dealKind, dealMistake, dealPosition } from "./dealer.js";
import { Exercise } from "./exercise.js";
import { chosen, chosenKind, openKinds } from "./kinds.js";
import { positionIn, puzzleLink } from "./puzzle-link.js";

/**
 * @import {Analysis, Move, Point} from "../client/api.js"
 * @import {Puzzle} from "./dealer.js"
 * @typedef {object} Attempt a puzzle on the board, and how far the player has got with it
 * @property {Puzzle} puzzle
 * @property {boolean} [helped]
 * @property {string} [sequel] what follows from the result. It is set once that has been counted.
 * @property {{cell: Point, proven?: "safe" | "mine"}} [answer]
 * @property {{walkthrough: Walkthrough, then: Analysis[]}} [walk] the explanation on show
 */

const MOST_SPOKEN = 6;
const TASKS = {
  safe: "Open a cell that is proven safe.",
  mine: "No cell is proven safe here. Press one that is a certain mine.",
};
const FINDINGS = {
  safe: "That cell is proven safe.",
  mine: "That cell is a certain mine.",
  unproven: "Nothing proves that cell, so it is a guess.",
};

const exercise = new Exercise("puzzle");
const { board, dialog } = exercise;
/** Undefined while there is no puzzle to show. @type {Attempt | undefined} */
let attempt;

exercise.listen(new Controls(board, play, () => {}), { hint: explainMore, restart: goOn });
byId("puzzle-explain").addEventListener("click", explainMore);
byId("puzzle-back").addEventListener("click", explainLess);
// The second half of a double click would skip the puzzle that the first has dealt.
byId("puzzle-next").addEventListener("click", ({ detail }) => detail > 1 || goOn());
byId("puzzle-kinds").addEventListener("click", () => openKinds(dealNext));
byId("puzzle-share").addEventListener("click", share);
byId("puzzle-copy").addEventListener("click", async () =>
  setText(byId("puzzle-copied"), await copyField(byId("puzzle-link", HTMLInputElement))),
);

/** A puzzle that was left unanswered is still there. */
export function openPuzzles() {
  dialog.showModal();
  catchUpOnMistakes();
  if (!attempt || attempt.answer) return dealNext();
  board.viewport.refit();
  showPuzzle();
  board.focus(board.cursor, { pointing: board.pointing });
}

/** @param {string} fragment of a puzzle's link */
export function openLinkedPuzzle(fragment) {
  if (!fragment) return openPuzzles();
  if (!dialog.open) dialog.showModal();
  const position = positionIn(fragment);
  deal(
    async (signal) => position && dealPosition(position, { x: 0, y: 0 }, signal),
    () => "This link is wrong, or was cut short. Next deals another puzzle.",
  );
}

function goOn() {
  if (attempt?.puzzle.mistake) count(attempt, false);
  dealNext();
}

/** Step by step, every other puzzle is a mistake for as long as one is due. */
function dealNext() {
  const afterMistake = Boolean(attempt?.puzzle.mistake);
  return deal(async (signal) => {
    if (chosen() === "mistakes") return catchUpOnMistakes().then(() => dealMistake(signal));
    const mistake = chosenKind() || afterMistake ? undefined : await dealMistake(signal);
    return mistake ?? dealKind(chosenKind() ?? nextKind(), signal);
  }, whyNoMistake);
}

function whyNoMistake() {
  const dues = loadMistakes().open.map(({ due }) => due - Date.now());
  return dues.length > 0
    ? `No mistake is due. The next comes back ${inTime(Math.min(...dues))}.`
    : "You have no mistakes to solve. Each needless guess or certain mine in your games will come here.";
}

/** @param {number} ms */
function inTime(ms) {
  const minutes = Math.max(Math.round(ms / 60_000), 1);
  if (minutes < 60) return `in ${counted(minutes, "minute")}`;
  const hours = Math.round(minutes / 60);
  return `in ${hours < 20 ? counted(hours, "hour") : counted(Math.round(hours / 24), "day")}`;
}

/**
 * @param {(signal: AbortSignal) => Promise<Puzzle | undefined>} find
 * @param {() => string} whyNone
 */
async function deal(find, whyNone) {
  const signal = exercise.moveOn();
  const fromBoard = board.focused;
  const say = (/** @type {string} */ text) => signal.aborted || exercise.say(text);
  clearBoard();
  attempt = undefined;
  showControls();
  say("Dealing…");
  try {
    const puzzle = await new Retrier(signal, (trouble) => say(troubleLine(trouble))).run(find);
    if (signal.aborted) return;
    if (!puzzle) return say(whyNone());
    attempt = { puzzle };
    showPuzzle();
    const { width, height } = board.game;
    const start = puzzle.mistake ?? { x: Math.floor(width / 2), y: Math.floor(height / 2) };
    board.viewport.view = { ...start, zoom: 0 };
    board.focus(start, { pointing: board.pointing || !(fromBoard || usesKeys()) });
  } catch (error) {
    say(explain(error));
  }
}

const usesKeys = () => Boolean(document.activeElement?.matches(":focus-visible"));

function clearBoard() {
  attempt?.walk?.walkthrough.clear();
  if (attempt) attempt.walk = undefined;
  board.showProven(undefined);
  board.highlight("played", []);
}

/** Shows the task, or the verdict once there is an answer. The player's own flags go. */
function showPuzzle() {
  if (!attempt) return;
  const { puzzle, answer, helped, sequel } = attempt;
  clearBoard();
  exercise.draw(gameOf(puzzle.position), { readOnly: Boolean(answer) });
  showControls();
  if (!answer) {
    const about = puzzle.mistake ? "You went wrong here in a game." : (puzzle.kind?.about ?? "");
    return exercise.say(about, { lead: TASKS[puzzle.wanted] });
  }

  const { safe_cells, mine_cells } = puzzle.analysis;
  const answers = puzzle.wanted === "safe" ? safe_cells : mine_cells;
  const picked = answer.proven === "mine" ? [answer.cell] : [];
  const shown = { safe_cells, mine_cells: puzzle.wanted === "mine" ? mine_cells : picked };
  board.showProven(provenBy(shown, board.game.width));
  board.highlight("played", [answer.cell]);
  const finding = FINDINGS[answer.proven ?? "unproven"];
  if (answer.proven === puzzle.wanted) {
    const lead = helped ? "Right, with help." : "Right!";
    return exercise.say(`${finding} ${sequel}`, { lead, tone: "right" });
  }
  const where = `Right: ${answers.slice(0, MOST_SPOKEN).map(place).join("; ")}.`;
  const text = `${finding} The board marks the right ${answers.length > 1 ? "ones" : "one"}. ${sequel}`;
  exercise.say(text, { lead: "Wrong.", tone: "missed", where });
}

function showControls() {
  const { puzzle, answer, walk } = attempt ?? {};
  const { kind, mistake } = puzzle ?? {};
  dialog.classList.toggle("empty", !puzzle);
  const name = kind?.name ?? (mistake ? "Your mistake" : "A shared puzzle");
  setText(byId("puzzle-kind"), puzzle ? name : "");
  const { passed = true, inARow = 0 } = kind && !chosenKind() ? standingAt(kind) : {};
  setText(byId("puzzle-progress"), passed ? "" : `· ${inARow} of ${IN_A_ROW}`);
  if (!puzzle) setText(byId("puzzle-mines"), "");

  const isLast = walk?.walkthrough.finished && walk.then.length === 0;
  setText(byId("puzzle-explain"), isLast ? "Done" : walk ? "More" : answer ? "Why?" : "Hint");
  setText(byId("puzzle-next"), puzzle && !answer ? "Skip" : "Next");
  byId("puzzle-next").classList.toggle("primary", Boolean(answer));
  byId("puzzle-back").ariaDisabled = String(!walk);
  byId("puzzle-explain").ariaDisabled = byId("puzzle-share").ariaDisabled = String(!puzzle);
}

/**
 * Only the first result counts, and a hint is one.
 * @param {Attempt} tried
 * @param {boolean} solved
 */
function count(tried, solved) {
  if (tried.sequel !== undefined) return;
  const { kind, mistake } = tried.puzzle;
  tried.sequel = "";
  if (mistake) {
    const waitMs = noteDrilled(mistake, solved);
    tried.sequel = waitMs ? `It comes back ${inTime(waitMs)}.` : "This mistake will not come back.";
  } else if (kind) {
    noteAnswer(kind, solved);
    if (!chosenKind() && nextKind() !== kind) tried.sequel = `Next: ${nextKind().name}.`;
  }
}

/**
 * A flag is only the player's note, unless a mine is wanted. A chord answers with all of its cells.
 * @param {Move} move
 */
function play(move) {
  if (!attempt) return;
  const { game } = board;
  const { analysis, wanted } = attempt.puzzle;
  if (move.action === "flag" && (wanted === "safe" || move.mark === "none")) {
    game.enqueue({ ...move, since: 0 });
    exercise.draw(game);
    return announce(move.mark === "flag" ? "Flag." : "Covered.");
  }
  const proven = provenBy(analysis, game.width);
  const isCovered = (/** @type {Point} */ point) => game.at(point) === Cell.covered;
  const cells = move.action === "chord" ? game.neighbours(move).filter(isCovered) : [move];
  const cell = cells.find((point) => proven(point) !== wanted) ?? cells[0];
  attempt.answer = { cell, proven: /** @type {"safe" | "mine" | undefined} */ (proven(cell)) };
  count(attempt, proven(cell) === wanted);
  showPuzzle();
}

async function explainMore() {
  const tried = attempt;
  if (!tried) return;
  if (tried.walk && !tried.walk.walkthrough.finished) return void tried.walk.walkthrough.next();
  const [analysis, ...then] = tried.walk?.then ?? (await explanationsOf(tried));
  if (tried !== attempt) return;
  if (!analysis) return showPuzzle();
  if (!tried.answer) tried.helped = true;
  count(tried, false);
  clearBoard();
  exercise.draw(gameOf(tried.puzzle.position), { readOnly: Boolean(tried.answer) });
  const walkthrough = new Walkthrough(board, analysis, { say: sayStage });
  tried.walk = { walkthrough, then };
  // After an answer, the player wants the reason, and not where to look.
  walkthrough.show(tried.answer && walkthrough.stages[0].kind === "look" ? 1 : 0);
}

function explainLess() {
  const { walkthrough } = attempt?.walk ?? {};
  if (!walkthrough) return;
  if (walkthrough.index > 0) walkthrough.show(walkthrough.index - 1);
  else showPuzzle();
}

/**
 * The cell that was pressed is explained first, if it is proven. That takes a request unless it is the
 * puzzle's own cell. Where the request fails, the puzzle's own explanation has to do.
 * @param {Attempt} tried
 */
async function explanationsOf({ puzzle: { position, analysis, wanted }, answer }) {
  const own = analysis.explanation;
  if (!answer?.proven || (own && place(own) === place(answer.cell))) return [analysis];
  const signal = exercise.moveOn();
  exercise.say("Working it out…");
  const ofAnswer = await analyse(position, signal, { cell: answer.cell }).catch(() => undefined);
  if (signal.aborted) return [];
  if (!ofAnswer?.explanation) return [analysis];
  return answer.proven === wanted ? [ofAnswer] : [ofAnswer, analysis];
}

/** @param {import("../coach/walkthrough.js").Shown} stage */
function sayStage({ words, count: lead, where }) {
  exercise.say(words, { lead: lead && `${lead}.`, where });
  showControls();
}

function share() {
  if (!attempt) return;
  byId("puzzle-link", HTMLInputElement).value = puzzleLink(attempt.puzzle.position);
  setText(byId("puzzle-local"), LOCAL_ONLY);
  setText(byId("puzzle-copied"), "");
  byId("puzzle-link-dialog", HTMLDialogElement).showModal();
}
