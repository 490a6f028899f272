// The solver's help: a hint, and the odds of every covered cell. A game that uses either one cannot
// set a best time.

import { hasCode, readHint } from "../client/api.js";
import { announce } from "../shared/announcer.js";
import { byId } from "../shared/dom.js";
import { noteHelp } from "../shared/records.js";
import { explain, percent, place } from "../shared/words.js";
import { showNotice } from "./notice.js";
import { showCaption } from "./panels.js";

/**
 * @import {Analysis, Point} from "../client/api.js"
 * @import {Board} from "../board/board.js"
 * @import {Odds} from "../board/cell-look.js"
 * @import {Table} from "../lobby.js"
 */

/** Gives the hints and odds of one game. A new one clears what the last left on the board. */
export class Assistant {
  #board;
  #table;
  #oddsWanted = false;
  #fetchingOdds = false;
  /**
   * The game's `safe_remaining` when the odds and the hint were last shown. Only opening a cell
   * changes the odds, so that count tells whether they are out of date.
   */
  #shownAt = { odds: -1, hint: -1 };

  /**
   * @param {Board} board
   * @param {Table} table
   */
  constructor(board, table) {
    this.#board = board;
    this.#table = table;
    this.#setOddsWanted(false);
    this.#clearHint();
  }

  get #position() {
    return this.#table.session.game.progress.safe_remaining;
  }

  /** Follows a change of the game. */
  update() {
    const { ended } = this.#table.session.game;
    if (this.#shownAt.hint >= 0 && (ended || this.#shownAt.hint !== this.#position))
      this.#clearHint();
    if (!this.#oddsWanted) return;
    if (ended) this.#setOddsWanted(false);
    else this.#refreshOdds();
  }

  async hint() {
    const answer = await this.#analyse(false);
    const best = answer?.analysis.best;
    if (!answer || !best) return;
    // If cells opened while the request was under way, its advice could point at one of them.
    if (answer.position !== this.#position) return void this.hint();
    const text = advise(answer.analysis, best);
    this.#shownAt.hint = answer.position;
    this.#board.viewport.jumpTo(best);
    this.#board.focus(best, { pointing: this.#board.pointing });
    this.#board.highlight("spot", [best]);
    showCaption(this.#table, text);
    announce(text);
  }

  toggleOdds() {
    if (this.#table.session.game.ended) return;
    this.#setOddsWanted(!this.#oddsWanted);
    announce(this.#oddsWanted ? "Odds on." : "Odds off.");
    this.update();
  }

  #clearHint() {
    this.#shownAt.hint = -1;
    this.#board.highlight("spot", []);
    showCaption(this.#table);
  }

  /** @param {boolean} wanted */
  #setOddsWanted(wanted) {
    this.#oddsWanted = wanted;
    this.#shownAt.odds = -1;
    byId("odds").setAttribute("aria-pressed", String(wanted));
    this.#board.showOdds(undefined);
    if (this.#shownAt.hint < 0) showCaption(this.#table);
  }

  async #refreshOdds() {
    if (this.#fetchingOdds || this.#shownAt.odds === this.#position) return;
    this.#fetchingOdds = true;
    const answer = await this.#analyse(true);
    this.#fetchingOdds = false;
    if (!this.#oddsWanted || this.#table.session.signal.aborted) return;
    if (!answer) return this.#setOddsWanted(false);
    this.#shownAt.odds = answer.position;
    this.#board.showOdds(oddsFrom(answer.analysis, this.#table.session.game.width));
    const kind = answer.analysis.exact ? "The chance" : "An estimate of the chance";
    if (this.#shownAt.hint < 0) showCaption(this.#table, `${kind} of a mine, in percent.`);
    this.update();
  }

  /**
   * Asks the server for its analysis. Gives undefined if the game is over or the player has left
   * it, and also after a failure, which it shows to the player.
   * @param {boolean} probabilities
   */
  async #analyse(probabilities) {
    const { session } = this.#table;
    const isOver = () => session.signal.aborted || session.game.ended;
    if (isOver()) return undefined;
    try {
      const id = await session.id;
      await session.sending;
      if (isOver()) return undefined;
      const position = this.#position;
      const analysis = await readHint(id, probabilities);
      if (isOver()) return undefined;
      noteHelp(id);
      return { analysis, position };
    } catch (error) {
      if (!isOver() && !hasCode(error, "game_over")) showNotice(explain(error));
      return undefined;
    }
  }
}

/**
 * @param {Analysis} analysis
 * @param {NonNullable<Analysis["best"]>} best
 */
function advise({ exact, safe_cells }, best) {
  const mark = best.marked ? " Take its mark off first." : "";
  const proven = safe_cells.some(({ x, y }) => x === best.x && y === best.y);
  if (proven || (exact && best.mine_probability === 0)) return `Safe: ${place(best)}.${mark}`;
  const risk = `${exact ? "" : "about "}${percent(best.mine_probability)}% risk`;
  return `Best guess: ${place(best)}, at ${risk}.${mark}`;
}

/**
 * @param {Analysis} analysis
 * @param {number} width
 * @returns {(point: Point) => Odds}
 */
function oddsFrom({ safe_cells, mine_cells, probabilities = [] }, width) {
  const indexOf = (/** @type {Point} */ { x, y }) => y * width + x;
  const safe = new Set(safe_cells.map(indexOf));
  const mines = new Set(mine_cells.map(indexOf));
  return (point) => {
    const probability = probabilities[point.y][point.x];
    if (safe.has(indexOf(point))) return "safe";
    return mines.has(indexOf(point)) ? "mine" : probability;
  };
}
