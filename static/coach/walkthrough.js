// Draws an explained analysis on a Board: its odds, or its stages one at a time. The caller shows
// and announces the words.
//
//     const walkthrough = new Walkthrough(board, analysis);    // the board shows that position
//     walkthrough.showOdds();
//     const { text, count, spoken } = walkthrough.next();      // for each press of a button
//     walkthrough.clear();
import { oddsFrom, provenBy } from "./odds.js";
import { stagesOf } from "./stages.js";

/**
 * @import {Analysis} from "../client/api.js"
 * @import {Board} from "../board/board.js"
 * @import {Stage} from "./stages.js"
 */

export class Walkthrough {
  /** Of the stage on the board, or -1 for none. */
  index = -1;
  #board;
  #analysis;
  #showsOdds = false;

  /**
   * @param {Board} board
   * @param {Analysis} analysis
   */
  constructor(board, analysis) {
    this.#board = board;
    this.#analysis = analysis;
    /** Empty where no covered cell can be safe. The last one names the cell to open. */
    this.stages = stagesOf(analysis, board.game);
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
   * Draws a stage, and brings it into view and under the board's cursor.
   * @param {number} index
   */
  show(index) {
    const board = this.#board;
    const stage = this.stages[index];
    const { text, where = "", clues = [], spots = [], mine_cells = [], safe_cells = [] } = stage;
    this.clear();
    this.index = index;
    board.showProven(provenBy({ mine_cells, safe_cells }, board.game.width));
    board.highlight("clue", clues);
    board.highlight("shared", stage.shared ?? []);
    board.highlight("spot", spots);

    const [centre] = stage.kind === "answer" ? spots : [...clues, ...spots, ...safe_cells];
    if (centre) {
      board.viewport.jumpTo(centre);
      if (board.focused) board.focus(centre, { pointing: board.pointing });
      else board.setCursor(centre);
    }
    const count = this.stages.length > 1 ? `${index + 1} of ${this.stages.length}` : "";
    return { ...stage, count, spoken: `${count && `${count}. `}${text} ${where}`.trim() };
  }

  /** Takes off the board all that this has drawn. */
  clear() {
    this.index = -1;
    if (this.#showsOdds) this.#board.showOdds(undefined);
    this.#showsOdds = false;
    this.#board.showProven(undefined);
    this.#board.highlight("clue", []);
    this.#board.highlight("shared", []);
    this.#board.highlight("spot", []);
  }
}
