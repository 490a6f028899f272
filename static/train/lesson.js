// The guided first game. After each move it asks the server for a hint, and turns the hint's first step
// into one thing to do: flag a mine, open a cell, or chord.
import { sketchOf } from "../analysis/position.js";
import { lookOf } from "../board/cell-look.js";
import { analyse } from "../client/api.js";
import { Retrier } from "../client/retry.js";
import { Controls } from "../input/controls.js";
import { keysOf } from "../input/keymap.js";
import { byId, setText } from "../shared/dom.js";
import { explain, place, troubleLine } from "../shared/words.js";
import { Exercise } from "./exercise.js";
import { LessonGame } from "./lesson-game.js";
import { withdrawOffer } from "./offer.js";

/**
 * @import {Analysis, Move, Point} from "../client/api.js"
 * @typedef {{topic: string, text: string, task: string, clues?: Point[], spots?: Point[]}} Advice
 */

const START = {
  topic: "The goal",
  text: "You win by opening every cell that has no mine, and you lose if you open a mine.",
  task: "Press any cell. The first is always safe.",
};

const exercise = new Exercise("lesson");
const { board, dialog } = exercise;
const controls = new Controls(board, play, () => {});
let lesson = new LessonGame();
/** The player's moves so far, of each action. */
let made = { reveal: 0, flag: 0, chord: 0 };

exercise.listen(controls, { restart: start });
byId("lesson-again").addEventListener("click", start);
byId("lesson-dig").addEventListener("click", () => setFlagMode(false));
byId("lesson-flag").addEventListener("click", () => setFlagMode(true));

export function openLesson() {
  withdrawOffer();
  dialog.showModal();
  start();
  board.viewport.refit();
}

function start() {
  const pointing = !document.activeElement?.matches(":focus-visible");
  exercise.moveOn();
  lesson = new LessonGame();
  made = { reveal: 0, flag: 0, chord: 0 };
  setFlagMode(false);
  draw();
  advise(START);
  board.focus(board.cursor, { pointing });
}

/** @param {boolean} flagMode */
function setFlagMode(flagMode) {
  controls.flagMode = flagMode;
  byId("lesson-dig").ariaPressed = String(!flagMode);
  byId("lesson-flag").ariaPressed = String(flagMode);
}

function draw() {
  const won = lesson.game.progress.status === "won";
  exercise.draw(lesson.game);
  board.highlight("clue", []);
  board.highlight("spot", []);
  byId("lesson-done").hidden = !won;
  byId("lesson-modes").hidden = won;
}

/** @param {Move} move */
async function play(move) {
  const signal = exercise.moveOn();
  lesson.play(move);
  made[move.action]++;
  draw();
  const { status } = lesson.game.progress;
  if (status === "ready") return advise(START);
  if (status !== "playing") return conclude(status === "won");

  const position = { board: sketchOf(lesson.game).board, mines: lesson.game.mines };
  const say = (/** @type {string} */ text) => signal.aborted || exercise.say(text);
  const retrier = new Retrier(signal, (trouble) => trouble && say(troubleLine(trouble)));
  try {
    const analysis = await retrier.run((cut) => analyse(position, cut, { near: move }));
    if (!signal.aborted) advise(adviceFrom(analysis));
  } catch (error) {
    say(explain(error));
  }
}

/** @param {boolean} won */
function conclude(won) {
  setText(byId("lesson-topic"), won ? "Done" : "A mine");
  if (!won)
    return exercise.say("Press Start again.", {
      lead: "That was a mine, which loses the game.",
      tone: "missed",
    });
  const text = "Every safe cell is open. If you get stuck in a real game, Hint shows the way.";
  exercise.say(text, { lead: "You won!", tone: "right" });
}

const howToFlag = () =>
  matchMedia("(pointer: coarse)").matches
    ? "hold it, or choose Flag and tap it"
    : `right-click it${keysOf("mark")[0] ? `, or press ${keysOf("mark")[0]} on it` : ""}`;

/**
 * @param {Analysis} analysis
 * @returns {Advice}
 */
function adviceFrom({ wrong_flags: [wrong] = [], explanation }) {
  if (wrong) {
    const task = `Take the ringed flag off: ${howToFlag()}.`;
    return { topic: "Flags", text: "That cell is no mine.", task, spots: [wrong] };
  }
  if (!explanation) return { topic: "Numbers", text: "", task: "Open any cell that has no mine." };
  const [{ text, numbers: clues, mine_cells, safe_cells }] = explanation.steps;
  const ringed = (/** @type {Point[]} */ cells) =>
    `${cells.length > 1 ? "each" : "the"} ringed cell`;
  if (mine_cells.length > 0) {
    const task = `Flag ${ringed(mine_cells)}: ${howToFlag()}.`;
    const rule = made.flag === 0 ? "A number counts the mines in the cells that touch it. " : "";
    return { topic: "Numbers and flags", text: rule + text, task, clues, spots: mine_cells };
  }
  if (safe_cells.length === 1 || (made.reveal < 2 && made.chord === 0)) {
    const task = `${controls.flagMode ? "Choose Dig, and open" : "Open"} ${ringed(safe_cells)}.`;
    return { topic: "Safe cells", text, task, clues, spots: safe_cells };
  }
  const task = "Press the ringed number to open them all at once. That is a chord.";
  return { topic: "Chords", text, task, spots: clues };
}

/** @param {Advice} advice */
function advise({ topic, text, task, clues = [], spots = [] }) {
  setText(byId("lesson-topic"), topic);
  board.highlight("clue", clues);
  board.highlight("spot", spots);
  const list = (/** @type {string} */ label, /** @type {Point[]} */ cells) =>
    cells.map((cell) => `${label}: ${lookOf(board.game.at(cell)).name}, ${place(cell)}.`).join(" ");
  exercise.say(text, { task, where: `${list("Lit", clues)} ${list("Ringed", spots)}` });
}
