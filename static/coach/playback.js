// Plays a finished game back from its recorded moves. No network and no DOM.
import { Game } from "../client/game.js";
import { clamp } from "../shared/dom.js";

/** @import {RecordedMove, Size} from "../client/api.js" */

// At normal speed, moves keep the pace at which they were made, within these bounds. A recording is
// watched for its pace, so only a wait that would look like a fault is cut short.
const GAP_MS = { played: { least: 120, most: 1000 }, recorded: { least: 0, most: 5000 } };
const FIRST_GAP_MS = 500;

export class Playback {
  speed = 1;
  isRecording = false;
  /** @type {number | undefined} */
  #timer;
  #onChange;

  /**
   * @param {Size} size
   * @param {RecordedMove[]} moves
   * @param {(stepped: boolean) => void} onChange is told whether just one more move is shown
   */
  constructor({ width, height, mines }, moves, onChange) {
    this.game = new Game({ width, height, mines });
    // A resignation names no cell, so the view stays at the move before it.
    this.moves = moves.map((move, index) =>
      move.resigned ? { ...move, x: moves[index - 1].x, y: moves[index - 1].y } : move,
    );
    this.#onChange = onChange;
  }

  /** How many moves are shown. */
  get position() {
    return this.game.progress.version;
  }

  /** @returns {RecordedMove | undefined} */
  get last() {
    return this.moves[this.position - 1];
  }

  /** @returns {RecordedMove | undefined} */
  get next() {
    return this.moves[this.position];
  }

  get playing() {
    return this.#timer !== undefined;
  }

  /** Plays on, or from the start if it is at the end. */
  play() {
    this.#playFrom(this.next ? this.position : 0);
  }

  /** @param {number} position */
  pauseAt(position) {
    this.stop();
    this.#seek(clamp(position, 0, this.moves.length));
  }

  /** Stops without a word to the listener. */
  stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** @param {number} position */
  #playFrom(position) {
    const { moves } = this;
    if (position === moves.length) return this.pauseAt(position);
    const gap =
      position > 0 ? moves[position].elapsed_ms - moves[position - 1].elapsed_ms : FIRST_GAP_MS;
    const { least, most } = this.isRecording ? GAP_MS.recorded : GAP_MS.played;
    const wait = clamp(gap, least, most) / this.speed;
    this.#timer = setTimeout(() => this.#playFrom(position + 1), wait);
    this.#seek(position);
  }

  /** @param {number} position */
  #seek(position) {
    const stepped = position === this.position + 1;
    // Moves cannot be undone, so going back starts over.
    if (position < this.position) this.game = new Game(this.game);
    for (const move of this.moves.slice(this.position, position)) this.game.confirm(move, [move]);
    this.#onChange(stepped);
  }
}
