// What the two exercises share: a board in a dialog, the input on it, and the words under it.
import { Board } from "../board/board.js";
import { listenToBareClicks } from "../input/bare-click.js";
import { listenToKeyboard } from "../input/keyboard.js";
import { listenToMouse } from "../input/mouse.js";
import { listenToTouch } from "../input/touch.js";
import { announce } from "../shared/announcer.js";
import { byId, element, setText, whenClosed } from "../shared/dom.js";
import { counted } from "../shared/words.js";

/**
 * @import {Game} from "../client/game.js"
 * @import {Controls} from "../input/controls.js"
 */

const ZOOM_STEP = 1.25;

export class Exercise {
  /** Aborted when the exercise moves on or closes. */
  #waiting = new AbortController();
  #name;

  /** @param {string} name with which the ids of its elements begin */
  constructor(name) {
    this.#name = name;
    this.dialog = byId(`${name}-dialog`, HTMLDialogElement);
    this.board = new Board(byId(`${name}-viewport`), byId(`${name}-board`));
    whenClosed(this.dialog, () => this.#waiting.abort());
  }

  /**
   * @param {Controls} controls
   * @param {Record<string, () => void>} commands of the keys that are not about a cell
   */
  listen(controls, commands) {
    const { board } = this;
    listenToMouse(board, controls);
    listenToBareClicks(board, controls);
    listenToTouch(board, controls);
    listenToKeyboard(board, controls, {
      zoomIn: () => board.viewport.zoom(ZOOM_STEP),
      zoomOut: () => board.viewport.zoom(1 / ZOOM_STEP),
      status: () => announce(`${byId(`${this.#name}-mines`).textContent}.`),
      ...commands,
    });
  }

  /** Ends any wait for the server, and gives the signal for the next one. */
  moveOn() {
    this.#waiting.abort();
    this.#waiting = new AbortController();
    return this.#waiting.signal;
  }

  /**
   * @param {Game} game
   * @param {{readOnly?: boolean}} options
   */
  draw(game, options = {}) {
    this.board.show(game, options);
    setText(byId(`${this.#name}-mines`), `${counted(game.minesLeft, "mine")} left`);
  }

  /**
   * @param {string | (Node | string)[]} words
   * @param {{lead?: string, tone?: "right" | "missed", task?: string, where?: string}} options `lead`
   *   comes first and `task` last, both in bold. `where` tells a screen reader what the board shows.
   */
  say(words, { lead = "", tone, task = "", where = "" } = {}) {
    const advice = byId(`${this.#name}-text`);
    const first = element("b", tone ? { class: tone } : {}, lead);
    advice.replaceChildren(first, " ", ...[words].flat(), " ", element("b", {}, task));
    advice.scrollTop = 0;
    announce(`${advice.textContent} ${where}`.replace(/\s+/g, " ").trim());
  }
}
