// Plays a finished game back from its recorded moves.

import { Game } from "../client/game.js";
import { byId, clamp, setText } from "../shared/dom.js";
import { place } from "../shared/words.js";
import { showGauges } from "./panels.js";

/**
 * @import {RecordedMove, Size} from "../client/api.js"
 * @import {Board} from "../board/board.js"
 */

// Moves keep the pace at which they were made, within these bounds.
const SHORTEST_GAP_MS = 120;
const LONGEST_GAP_MS = 1000;

const VERBS = { reveal: "Opened", chord: "Chorded", flag: "Marked" };
const slider = byId("replay-slider", HTMLInputElement);
const toggle = byId("replay-toggle");

export class Replay {
  #board;
  #moves;
  #game;
  /** @type {number | undefined} */
  #timer;

  /**
   * Starts playing.
   * @param {Board} board
   * @param {Size} size
   * @param {RecordedMove[]} moves
   */
  constructor(board, { width, height, mines }, moves) {
    this.#board = board;
    this.#moves = moves;
    this.#game = new Game({ width, height, mines });
    slider.max = String(moves.length);
    slider.oninput = () => this.#pauseAt(slider.valueAsNumber);
    byId("replay-back").onclick = () => this.#pauseAt(this.#position - 1);
    byId("replay-forward").onclick = () => this.#pauseAt(this.#position + 1);
    toggle.onclick = () => (this.#timer ? this.#pauseAt(this.#position) : this.#play());
    this.#play();
  }

  close() {
    clearTimeout(this.#timer);
    this.#board.highlight("spot", []);
  }

  /** How many moves are shown. */
  get #position() {
    return this.#game.progress.version;
  }

  #play() {
    this.#seek(this.#position < this.#moves.length ? this.#position : 0);
    setText(toggle, "Pause");
    const next = this.#moves[this.#position];
    const gap = this.#position > 0 ? next.elapsed_ms - this.#game.progress.elapsed_ms : 500;
    this.#timer = setTimeout(
      () => {
        if (next.version === this.#moves.length) return this.#pauseAt(next.version);
        this.#seek(next.version);
        this.#play();
      },
      clamp(gap, SHORTEST_GAP_MS, LONGEST_GAP_MS),
    );
  }

  /** @param {number} position */
  #pauseAt(position) {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    setText(toggle, "Play");
    this.#seek(clamp(position, 0, this.#moves.length));
  }

  /** @param {number} position */
  #seek(position) {
    const isStep = position === this.#position + 1;
    // Moves cannot be undone, so going back starts over.
    if (position < this.#position) this.#game = new Game(this.#game);
    for (const move of this.#moves.slice(this.#position, position))
      this.#game.confirm(move, [move]);

    const last = position > 0 ? this.#moves[position - 1] : undefined;
    this.#board.show(this.#game, { readOnly: true, rippleFrom: isStep ? last : undefined });
    this.#board.highlight("spot", last ? [last] : []);
    if (last) this.#board.viewport.jumpTo(last);
    showGauges(this.#game, false);

    const count = `${position} of ${this.#moves.length}`;
    slider.value = String(position);
    slider.ariaValueText = last ? `${count}. ${VERBS[last.action]} ${place(last)}` : count;
    setText(byId("replay-position"), count);
  }
}
