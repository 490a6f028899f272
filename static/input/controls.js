// What pressing a cell means, whether by mouse, finger or key.
import { Cell, isMarkable, isNumber } from "../client/game.js";
import { announce } from "../shared/announcer.js";
import { counted } from "../shared/words.js";

/**
 * @import {Move, Point} from "../client/api.js"
 * @import {Board} from "../board/board.js"
 * @typedef {Pick<Controls, "act" | "preview" | "endPreview" | "moveFor">} Presses what a pointer drives
 * @typedef {"dig" | "chord" | "mark" | "tap"} Intent a tap digs or marks, as the switch says
 */

const BLAME_MS = 400;

export class Controls {
  flagMode = false;
  questionMarks = false;
  /** Hears of each click, whether or not it makes a move. */
  onClick = () => {};
  #markedNothing = false;
  #board;
  #play;
  #onPress;
  #blameTimer = 0;

  /**
   * @param {Board} board
   * @param {(move: Move) => void} play
   * @param {(pressed: boolean) => void} onPress
   */
  constructor(board, play, onPress) {
    this.#board = board;
    this.#play = play;
    this.#onPress = onPress;
  }

  /**
   * Plays the move, or says why there is none.
   * @param {Intent} intent
   * @param {Point} point
   */
  act(intent, point) {
    if (!this.#isPlayable(point)) return;
    const cell = this.#board.game.at(point);
    const move = this.moveFor(intent, point);
    // A chord with both buttons may begin with the right one, and is one click all the same.
    if (intent !== "chord" || !this.#markedNothing) this.onClick();
    this.#markedNothing = intent === "mark" && !move;
    if (move?.action === "chord") this.#chord(move);
    else if (move?.action === "reveal" && cell !== Cell.covered) {
      this.#refuse(`Take the ${cell === Cell.flag ? "flag" : "question mark"} off first.`, point);
    } else if (move) this.#play(move);
    else if (isNumber(cell)) announce("That cell is already open.");
  }

  /**
   * Presses down the cells that letting go would open.
   * @param {Intent} intent
   * @param {Point} point
   */
  preview(intent, point) {
    const { game } = this.#board;
    const action = this.moveFor(intent, point)?.action;
    let points = action === "reveal" ? [point] : [];
    if (action === "chord") points = [point, ...game.neighbours(point)];
    points = points.filter((other) => game.at(other) === Cell.covered);
    this.#board.highlight("pressed", points);
    this.#onPress(points.length > 0);
  }

  endPreview() {
    this.#board.highlight("pressed", []);
    this.#onPress(false);
  }

  /**
   * @param {Intent} intent
   * @param {Point} point
   * @returns {Move | undefined}
   */
  moveFor(intent, { x, y }) {
    if (!this.#isPlayable({ x, y })) return undefined;
    const cell = this.#board.game.at({ x, y });
    // The second half of a double click may come before the number that the first half opens.
    if (intent === "chord" || (intent !== "mark" && (isNumber(cell) || cell === Cell.opening))) {
      return { action: "chord", x, y };
    }
    if (!isMarkable(cell)) return undefined;
    if (intent === "dig" || (intent === "tap" && !this.flagMode)) return { action: "reveal", x, y };
    if (cell === Cell.covered) return { action: "flag", x, y, mark: "flag" };
    const mark = cell === Cell.flag && this.questionMarks ? "question" : "none";
    return { action: "flag", x, y, mark };
  }

  /**
   * Another game may have taken the board's place during a press.
   * @param {Point} point
   */
  #isPlayable({ x, y }) {
    const { game, readOnly } = this.#board;
    return !readOnly && x < game.width && y < game.height;
  }

  /** @param {Move} move */
  #chord(move) {
    const { game } = this.#board;
    const cell = game.at(move);
    const around = game.neighbours(move).map((point) => game.at(point));
    const flags = around.filter((other) => other === Cell.flag).length;
    if (cell === Cell.opening) this.#play(move);
    else if (!isNumber(cell)) announce("Only a number can be chorded.");
    else if (!around.includes(Cell.covered)) announce("Nothing to open around it.");
    else if (flags === Number(cell)) this.#play(move);
    else this.#refuse(`That ${cell} has ${counted(flags, "flag")} around it.`, move);
  }

  /**
   * @param {string} reason
   * @param {Point} blamed the cell that stands in the way, which is ringed for a moment
   */
  #refuse(reason, blamed) {
    announce(reason);
    this.#board.highlight("refused", [blamed]);
    clearTimeout(this.#blameTimer);
    this.#blameTimer = setTimeout(() => this.#board.highlight("refused", []), BLAME_MS);
  }
}
