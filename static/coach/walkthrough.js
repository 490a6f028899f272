// Draws an explained analysis on a Board: its odds, or its stages one at a time. The caller shows
// and announces the words.
//
//     const walkthrough = new Walkthrough(board, analysis, { slot, say });
//     walkthrough.showOdds();
//     walkthrough.next();      // for each press of the caller's button
//     walkthrough.clear();
import { element } from "../shared/dom.js";
import { oddsFrom, provenBy } from "./odds.js";
import { stagesOf } from "./stages.js";

/**
 * @import {Analysis, Subject} from "../client/api.js"
 * @import {Board} from "../board/board.js"
 * @import {Game} from "../client/game.js"
 * @import {Stage} from "./stages.js"
 * @typedef {Stage & {words: (Node | string)[], count: string, spoken: string}} Shown `words` is the
 *   text with its numbers marked as they are on the board
 * @typedef {object} Options
 * @property {HTMLElement} [slot] holds Back and Skip, in place of its own content, while a stage shows
 * @property {(shown: Shown) => void} [say] is called for each stage that is shown
 * @property {boolean} [chosen] the player asked about the explained cell, so it is no secret
 */

/** @type {Stage} */
const NO_STAGE = { kind: "look", text: "" };

export class Walkthrough {
  /** Of the stage on the board, or -1 for none. */
  index = -1;
  #board;
  #analysis;
  #options;
  #showsOdds = false;
  #back = element("button", { type: "button", title: "The step before" }, "Back");
  #skip = element("button", { type: "button", title: "Skip to the answer" }, "Skip");
  #buttons = element("div", { class: "steps" }, this.#back, this.#skip);

  /**
   * @param {Board} board shows the position that was analysed
   * @param {Analysis} analysis
   * @param {Options} options
   */
  constructor(board, analysis, options = {}) {
    this.#board = board;
    this.#analysis = analysis;
    this.#options = options;
    /** Empty where there is nothing to say of any cell. The last one names the cell. */
    this.stages = stagesOf(analysis, board.game, options.chosen);
    this.#back.onclick = () => this.index > 0 && this.show(this.index - 1);
    this.#skip.onclick = () => !this.finished && this.show(this.stages.length - 1);
  }

  /** @returns {Stage | undefined} */
  get stage() {
    return this.stages[this.index];
  }

  get finished() {
    return this.index === this.stages.length - 1;
  }

  /** Draws the odds, which the analysis must have, and rings the cell that the stages lead to. */
  showOdds() {
    this.clear();
    this.#showsOdds = true;
    this.#board.showOdds(oddsFrom(this.#analysis, this.#board.game.width));
    this.#board.highlight("spot", this.stages.at(-1)?.spots ?? []);
  }

  /** Draws the next stage, or after the last one the first. There must be one. */
  next() {
    return this.show((this.index + 1) % this.stages.length);
  }

  /**
   * Draws a stage, and brings all of it into view and the board's cursor onto it.
   * @param {number} index
   * @returns {Shown}
   */
  show(index) {
    const board = this.#board;
    const stage = this.stages[index];
    this.index = index;
    this.#draw(stage);
    this.#showButtons();

    const points = pointsOf(stage);
    if (points[0] && board.focused) board.focus(points[0], { pointing: board.pointing });
    else if (points[0]) board.setCursor(points[0]);

    const count = this.stages.length > 1 ? `${index + 1} of ${this.stages.length}` : "";
    const spoken = `${count && `${count}. `}${stage.text} ${stage.where ?? ""}`.trim();
    const shown = { ...stage, words: wordsOf(stage, board.game), count, spoken };
    // The words come first, since they may take some of the board's room.
    this.#options.say?.(shown);
    board.viewport.showAll(points);
    return shown;
  }

  /** Takes off the board all that this has drawn. */
  clear() {
    const board = this.#board;
    if (this.#buttons.contains(document.activeElement))
      board.focus(board.cursor, { pointing: true });
    this.#buttons.remove();
    this.#draw(NO_STAGE);
    if (this.stage) board.viewport.showAll([]);
    this.index = -1;
  }

  /** @param {Stage} stage */
  #draw({ clues = [], mine_cells = [], safe_cells = [], supposed, ...stage }) {
    const board = this.#board;
    if (this.#showsOdds) board.showOdds(undefined);
    this.#showsOdds = false;
    const proven = provenBy({ mine_cells, safe_cells }, board.game.width);
    const supposedOf = supposed && provenBy(supposed, board.game.width);
    board.showProven((point) => {
      const kind = supposedOf?.(point);
      return kind ? `supposed ${kind}` : proven(point);
    });
    board.highlight("clue", clues);
    board.highlight("second", stage.isPair ? clues.slice(1) : []);
    board.highlight("broken", stage.broken ?? []);
    board.highlight("shared", stage.shared ?? []);
    board.highlight("spot", stage.spots ?? []);
  }

  #showButtons() {
    this.#back.ariaDisabled = String(this.index === 0);
    this.#skip.ariaDisabled = String(this.finished);
    if (this.stages.length > 1 && !this.#buttons.isConnected)
      this.#options.slot?.append(this.#buttons);
  }
}

/**
 * Asks for an analysis whose explanation is of a wrong flag, if there is one, since that is what the
 * player has to hear of first.
 * @param {(subject: Subject) => Promise<Analysis>} ask
 */
export async function askWrongFlagFirst(ask) {
  const analysis = await ask({});
  const [cell] = analysis.wrong_flags ?? [];
  if (!cell) return analysis;
  return { ...analysis, explanation: (await ask({ cell })).explanation ?? analysis.explanation };
}

/**
 * The cells that a stage is about, with the one for the cursor first.
 * @param {Stage} stage
 */
function pointsOf({ kind, clues = [], spots = [], found = [], supposed }) {
  if (kind === "answer") return spots;
  const { mine_cells = [], safe_cells = [] } = supposed ?? {};
  return [...clues, ...spots, ...found, ...mine_cells, ...safe_cells];
}

/**
 * The server names the numbers of a pair as "the 2", or as "the first 1" and "the second 1".
 * @param {Stage} stage
 * @param {Game} game
 */
function wordsOf({ text, isPair, clues = [] }, game) {
  if (!isPair) return [text];
  return text.split(/(\b[Tt]he (?:first |second )?)(\d)\b/).map((part, index, parts) => {
    if (index % 3 !== 2) return part;
    const isSecond = parts[index - 1].includes("second") || part !== game.at(clues[0]);
    return element("b", { class: isSecond ? "clue second" : "clue" }, part);
  });
}
