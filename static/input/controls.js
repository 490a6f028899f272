// What pressing a cell means, whether by mouse, finger or key.
import { Cell, isMarkable, isNumber } from "../client/game.js";

/**
 * @import {Move, Point} from "../client/api.js"
 * @import {Board} from "../board/board.js"
 * @typedef {"dig" | "chord" | "mark" | "tap"} Intent a tap digs or marks, as the switch says
 */

export class Controls {
  flagMode = false;
  questionMarks = false;
  #board;
  #play;
  #onPress;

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
   * @param {Intent} intent
   * @param {Point} point
   */
  act(intent, point) {
    const move = this.moveFor(intent, point);
    if (move) this.#play(move);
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
    const { game, readOnly } = this.#board;
    // Another game may have taken the board's place during a press.
    if (readOnly || x >= game.width || y >= game.height) return undefined;
    const cell = game.at({ x, y });
    if (intent === "chord" || (intent !== "mark" && isNumber(cell))) {
      return { action: "chord", x, y };
    }
    if (!isMarkable(cell)) return undefined;
    if (intent === "dig" || (intent === "tap" && !this.flagMode)) return { action: "reveal", x, y };
    if (cell === Cell.covered) return { action: "flag", x, y, mark: "flag" };
    const mark = cell === Cell.flag && this.questionMarks ? "question" : "none";
    return { action: "flag", x, y, mark };
  }
}
