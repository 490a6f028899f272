// What pressing a cell of the analysis board means: it becomes what the palette has chosen, or is
// explained. The mouse and touch modules drive this as they drive a game's Controls.
import { lookOf } from "../board/cell-look.js";
import { Cell } from "../client/game.js";
import { listenToBareClicks } from "../input/bare-click.js";
import { motionOf } from "../input/keyboard.js";
import { commandOf, keyOf } from "../input/keymap.js";
import { listenToMouse } from "../input/mouse.js";
import { listenToTouch } from "../input/touch.js";
import { element, icon } from "../shared/dom.js";
import { capitalised } from "../shared/words.js";

/**
 * @import {Move, Point} from "../client/api.js"
 * @import {Board} from "../board/board.js"
 * @import {Intent} from "../input/controls.js"
 */

const EXPLAIN = "explain";
const EXPLAIN_LOOK = { classes: "", name: "explain a cell", icon: "bulb", text: "" };
const BRUSHES = [Cell.covered, Cell.flag, ..."012345678", EXPLAIN];
const COVERING_KEYS = ["Backspace", "Delete", "*"];

export class Editor {
  #brush = "1";
  #board;
  #write;
  #explain;

  /**
   * @param {Board} board
   * @param {HTMLElement} palette is given a button for each kind of cell
   * @param {(point: Point, cell: string) => void} write
   * @param {(point: Point) => void} explain
   * @param {Record<string, (() => void) | undefined>} commands of the keys that are not about a cell
   */
  constructor(board, palette, write, explain, commands) {
    this.#board = board;
    this.#write = write;
    this.#explain = explain;
    palette.append(...BRUSHES.map((brush) => this.#createButton(brush, palette)));
    listenToMouse(board, this);
    listenToBareClicks(board, this);
    listenToTouch(board, this);
    board.grid.addEventListener("keydown", (event) => this.#press(event, commands));
    board.grid.addEventListener("keyup", ({ key }) => key === "Tab" && board.focus(board.cursor));
  }

  /**
   * Giving a cell what it already has covers it, so a second press takes the first back.
   * @param {Intent} intent
   * @param {Point} point
   */
  act(intent, point) {
    if (!this.moveFor(intent, point)) return;
    const cell = intent === "mark" ? Cell.flag : this.#brush;
    if (cell === EXPLAIN) this.#explain(point);
    else this.#write(point, this.#board.game.at(point) === cell ? Cell.covered : cell);
  }

  /**
   * @param {Intent} intent
   * @param {Point} point
   */
  preview(intent, point) {
    this.#board.highlight("pressed", this.moveFor(intent, point) ? [point] : []);
  }

  endPreview() {
    this.#board.highlight("pressed", []);
  }

  /**
   * @param {Intent} intent
   * @param {Point} point
   * @returns {Move | undefined}
   */
  moveFor(intent, { x, y }) {
    const { width, height } = this.#board.game;
    if (intent === "chord" || x >= width || y >= height) return undefined;
    return { action: intent === "mark" ? "flag" : "reveal", x, y };
  }

  /**
   * @param {string} brush
   * @param {HTMLElement} palette
   */
  #createButton(brush, palette) {
    const look = brush === EXPLAIN ? EXPLAIN_LOOK : lookOf(brush);
    const name = capitalised(look.name);
    const button = element(
      "button",
      {
        type: "button",
        "aria-label": name,
        title: name,
        "aria-pressed": String(brush === this.#brush),
      },
      element("span", { class: look.classes }, look.icon ? icon(look.icon) : (look.text ?? "")),
    );
    button.addEventListener("click", () => {
      this.#brush = brush;
      for (const each of palette.children)
        each.setAttribute("aria-pressed", String(each === button));
    });
    return button;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Record<string, (() => void) | undefined>} commands
   */
  #press(event, commands) {
    const board = this.#board;
    const key = keyOf(event);
    if (!key) return;
    const typed = COVERING_KEYS.includes(event.key) ? Cell.covered : key.match(/^[0-8]$/)?.[0];
    const command = commandOf(key) ?? "";
    const page = board.viewport.wholeCellsInView.height;
    const motion = motionOf(command, event.shiftKey, board.game, { width: 1, height: 1 }, page);
    const isAct = command === "dig" || command === "mark";
    if (!typed && !motion && !isAct && !commands[command]) return;

    event.preventDefault();
    board.focus(motion && !typed ? motion(board.cursor) : board.cursor);
    if (event.repeat) return;
    if (typed) this.#write(board.cursor, typed);
    else if (isAct) this.act(command, board.cursor);
    else commands[command]?.();
  }
}
