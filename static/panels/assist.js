// The solver's help: a hint, and the odds of every covered cell. A game that uses either one cannot
// set a best time.

import { hasCode, readHint } from "../client/api.js";
import { Cell } from "../client/game.js";
import { oddsCaption, oddsFrom } from "../coach/odds.js";
import { announce } from "../shared/announcer.js";
import { byId } from "../shared/dom.js";
import { noteHelp } from "../shared/records.js";
import { explain, percent, place } from "../shared/words.js";
import { hideNotice, showNotice } from "./notice.js";
import { showCaption } from "./panels.js";

/**
 * @import {Analysis, Point} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @import {Board} from "../board/board.js"
 * @import {Odds} from "../board/cell-look.js"
 * @import {Table} from "../lobby.js"
 */

/** Gives the hints and odds of one game. A new one clears what the last left on the board. */
export class Assistant {
  #board;
  #table;
  #oddsWanted = false;
  #fetching = { odds: false, hint: false };
  /** The game's `position` that the odds and the hint on the board are for, or -1 for none. */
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
    return this.#table.session.game.position;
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
    if (this.#fetching.hint) return;
    const answer = await this.#analyse("hint");
    const best = answer?.analysis.best;
    if (!answer || !best) return;
    // If cells opened while the request was under way, its advice could point at one of them.
    if (answer.position !== this.#position) return void this.hint();
    const text = advise(answer.analysis, best);
    this.#shownAt.hint = answer.position;
    this.#board.viewport.jumpTo(best);
    this.#board.focus(best, { pointing: this.#board.pointing });
    this.#board.highlight("spot", [best]);
    hideNotice(); // It would cover the advice.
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
    byId("odds").setAttribute("aria-pressed", String(wanted));
    this.#hideOdds();
  }

  #hideOdds() {
    this.#shownAt.odds = -1;
    this.#board.showOdds(undefined);
    if (this.#shownAt.hint < 0) showCaption(this.#table);
  }

  async #refreshOdds() {
    if (this.#shownAt.odds === this.#position) return;
    if (this.#shownAt.odds >= 0) this.#hideOdds();
    if (this.#fetching.odds) return;
    const answer = await this.#analyse("odds");
    const { game, signal } = this.#table.session;
    if (!this.#oddsWanted || signal.aborted) return;
    if (!answer) return this.#setOddsWanted(false);
    if (answer.position !== this.#position) return this.update();

    const { odds, caption } = readOdds(answer.analysis, game);
    this.#shownAt.odds = answer.position;
    this.#board.showOdds(odds);
    if (this.#shownAt.hint < 0) showCaption(this.#table, caption);
  }

  /**
   * Asks the server for its analysis until it answers. Gives undefined if that is not wanted any
   * more, and also after a refusal, which it shows to the player.
   * @param {"hint" | "odds"} kind
   */
  async #analyse(kind) {
    const { session } = this.#table;
    const isOver = () =>
      session.signal.aborted || session.game.ended || (kind === "odds" && !this.#oddsWanted);
    if (isOver()) return undefined;
    this.#fetching[kind] = true;
    try {
      const id = await session.id;
      await session.sending;
      return await session.retrier.run(async (signal) => {
        if (isOver()) return undefined;
        const position = this.#position;
        const analysis = await readHint(id, kind === "odds" ? "probabilities" : "explain", signal);
        if (isOver()) return undefined;
        noteHelp(id);
        return { analysis, position };
      });
    } catch (error) {
      if (!isOver() && !hasCode(error, "game_over")) showNotice(explain(error));
      return undefined;
    } finally {
      this.#fetching[kind] = false;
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
 * @param {Game} game
 * @returns {{odds: (point: Point) => Odds, caption: string}}
 */
function readOdds(analysis, game) {
  // The mines are laid around a protected first click, wherever it falls. A flag that is called safe
  // would be crossed out, though it may yet turn out right.
  if (game.progress.status === "ready" && analysis.best?.mine_probability === 0) {
    return {
      odds: (point) => (game.at(point) === Cell.flag ? 0 : "safe"),
      caption: "The first click is safe anywhere.",
    };
  }
  return { odds: oddsFrom(analysis, game.width), caption: oddsCaption(analysis) };
}
