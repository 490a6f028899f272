// The solver's help: a hint in stages, and the odds of every covered cell. A game that uses either
// one, to any stage, cannot set a best time.

import { hasCode, readHint } from "../client/api.js";
import { Cell } from "../client/game.js";
import { oddsCaption, oddsFrom } from "../coach/odds.js";
import { onDemand } from "../on-demand.js";
import { announce } from "../shared/announcer.js";
import { byId } from "../shared/dom.js";
import { explain, NO_HELP } from "../shared/words.js";
import { showNotice } from "./notice.js";
import { showCaption } from "./panels.js";

/**
 * @import {Analysis, Point} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @import {Board} from "../board/board.js"
 * @import {Odds} from "../board/cell-look.js"
 * @import {Shown, Walkthrough} from "../coach/walkthrough.js"
 * @import {Table} from "../table.js"
 */

const coach = onDemand("coach/walkthrough", () => import("../coach/walkthrough.js"));

/** Gives the hints and odds of one game. */
export class Assistant {
  #board;
  #table;
  #oddsWanted = false;
  #fetching = { odds: false, hint: false };
  /** The game's `position` that the odds and the hint on the board are for, or -1 for none. */
  #shownAt = { odds: -1, hint: -1 };
  /** @type {Walkthrough | undefined} */
  #hint;

  /**
   * @param {Board} board
   * @param {Table} table
   */
  constructor(board, table) {
    this.#board = board;
    this.#table = table;
    showCaption(table);
  }

  /** Takes the hint and the odds off the board. */
  close() {
    this.#clearHint();
    this.#setOddsWanted(false);
  }

  get #position() {
    return this.#table.session.game.position;
  }

  /** Follows a change of the game. */
  update() {
    const { ended } = this.#table.session.game;
    if (this.#hint && (ended || this.#isHintSpent)) this.#clearHint();
    if (!this.#oddsWanted) return;
    if (ended) this.#setOddsWanted(false);
    else this.#refreshOdds();
  }

  /** Whether cells have opened since the hint, or the flag that it calls wrong has been taken off. */
  get #isHintSpent() {
    const { kind, spots = [] } = this.#hint?.stages[0] ?? {};
    if (kind === "flag" && this.#table.session.game.at(spots[0]) !== Cell.flag) return true;
    return this.#shownAt.hint !== this.#position;
  }

  /** Shows the next stage of the hint. After the last one it asks anew, as flags may have changed. */
  hint() {
    if (this.#isRefused()) return;
    if (this.#hint && !this.#hint.finished) this.#hint.next();
    else coach((screen) => this.#startHint(screen));
  }

  /** @param {typeof import("../coach/walkthrough.js")} screen */
  async #startHint(screen) {
    if (this.#fetching.hint) return;
    const answer = await this.#analyse("hint", (id, signal) =>
      screen.askWrongFlagFirst((subject) => readHint(id, "explain", signal, subject)),
    );
    if (!answer?.analysis.best) return;
    // If cells opened while the request was under way, its advice could point at one of them.
    if (answer.position !== this.#position) return void this.#startHint(screen);
    this.#hint?.clear();
    this.#shownAt.hint = answer.position;
    this.#hint = new screen.Walkthrough(this.#board, answer.analysis, {
      slot: byId("hint-steps"),
      say: (shown) => this.#say(shown),
    });
    this.#hint.next();
  }

  /** @param {Shown} shown */
  #say({ words, count, spoken }) {
    const { index, finished } = this.#hint ?? {};
    // Until the last stage the focus stays put, so that the same key asks for the next one.
    if (finished) this.#board.focus(this.#board.cursor, { pointing: this.#board.pointing });
    const more = index === 0 && !finished ? " Press Hint again for more." : "";
    showCaption(this.#table, [...words, more], count);
    announce(spoken + more);
  }

  toggleOdds() {
    if (this.#table.session.game.ended || this.#isRefused()) return;
    this.#setOddsWanted(!this.#oddsWanted);
    announce(this.#oddsWanted ? "Odds on." : "Odds off.");
    this.update();
  }

  /** Tells whether this game takes no help, and if so says why. */
  #isRefused() {
    if (this.#table.helpRefused) showNotice(NO_HELP, {}, { news: true });
    return this.#table.helpRefused;
  }

  #clearHint() {
    this.#shownAt.hint = -1;
    showCaption(this.#table);
    this.#hint?.clear();
    this.#hint = undefined;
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
    const answer = await this.#analyse("odds", (id, cut) => readHint(id, "probabilities", cut));
    const { game, signal } = this.#table.session;
    if (!this.#oddsWanted || signal.aborted) return;
    if (!answer) return this.#setOddsWanted(false);
    if (answer.position !== this.#position) return this.update();

    const { odds, caption } = readOdds(answer.analysis, game);
    this.#shownAt.odds = answer.position;
    this.#board.showOdds(odds);
    if (this.#shownAt.hint < 0) showCaption(this.#table, [caption]);
  }

  /**
   * Asks the server for its analysis until it answers. Gives undefined if that is not wanted any
   * more, and also after a refusal, which it shows to the player.
   * @param {"hint" | "odds"} kind
   * @param {(id: string, signal: AbortSignal) => Promise<Analysis>} read
   */
  async #analyse(kind, read) {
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
        const analysis = await read(id, signal);
        if (isOver()) return undefined;
        if (!this.#table.note?.helped) this.#table.update({ helped: true });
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
