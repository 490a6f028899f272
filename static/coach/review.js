// The review of a finished game: its replay, with a verdict on each move. Where it is paused it shows
// the board as the player saw it before a move, with the odds and what could have been played.
import { analyse } from "../client/api.js";
import { Retrier } from "../client/retry.js";
import { nextEvent } from "../client/wait.js";
import { practise } from "../next-game.js";
import { showNotice } from "../panels/notice.js";
import { showDock, showGauges } from "../panels/panels.js";
import { troubleRetrier } from "../panels/trouble.js";
import { announce } from "../shared/announcer.js";
import { byId, clamp, setText } from "../shared/dom.js";
import { explain, whole } from "../shared/words.js";
import { Judgements } from "./judgements.js";
import { Playback } from "./playback.js";
import { practiceGame } from "./practice.js";
import { remarkOn, summaryOf } from "./remarks.js";
import { drawMarks } from "./timeline.js";
import { Walkthrough } from "./walkthrough.js";

/**
 * @import {RecordedMove} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @import {Board} from "../board/board.js"
 * @import {Table} from "../table.js"
 * @import {Remark} from "./remarks.js"
 * @typedef {{walkthrough: Walkthrough, remark: Remark}} Study all that is known of a position
 */

const SPEEDS = [1, 2, 4, 8, 0.5];
/** A position is analysed once it has stayed for a while, so that passing through it costs nothing. */
const SETTLE_MS = { least: 100, most: 600, perCell: 0.002 };
const OUTLOOK = "The page keeps trying to review the game.";

const slider = byId("replay-slider", HTMLInputElement);
byId("replay").append(byId("review"));

export class Review {
  #board;
  #playback;
  #judgements;
  #closer = new AbortController();
  /** Aborted when another position is shown. */
  #moment = new AbortController();
  /** @type {Promise<Study | undefined> | undefined} */
  #study;
  /** @type {Walkthrough | undefined} */
  #walkthrough;
  /** The move that laid the mines. */
  #firstReveal;
  /** Whether the page made that move, on mines that the player had seen. */
  #startWasGiven;

  /**
   * @param {Board} board
   * @param {{table: Table, id: string, moves: RecordedMove[]}} game
   * @param {{position?: number, onDone: () => void}} options without a position, it starts playing
   */
  constructor(board, { table, id, moves }, { position, onDone }) {
    const playback = new Playback(table.settings, moves, (stepped) => this.#show(stepped));
    this.#board = board;
    this.#playback = playback;
    this.#firstReveal = moves.find(({ action }) => action === "reveal")?.version ?? 0;
    const { practice, again, no_guess } = table.settings;
    const survived = this.#firstReveal < moves.length;
    this.#startWasGiven = survived && Boolean(practice || (again && no_guess));
    const given = this.#startWasGiven ? this.#firstReveal : undefined;
    this.#judgements = new Judgements(id, moves.length, given, () => this.#showJudgements());

    slider.max = String(moves.length);
    slider.oninput = () => playback.pauseAt(slider.valueAsNumber);
    byId("replay-back").onclick = () => playback.pauseAt(playback.position - 1);
    byId("replay-forward").onclick = () => playback.pauseAt(playback.position + 1);
    byId("replay-toggle").onclick = () =>
      playback.playing ? playback.pauseAt(playback.position) : playback.play();
    byId("replay-speed").onclick = () => {
      this.#setSpeed(SPEEDS[(SPEEDS.indexOf(playback.speed) + 1) % SPEEDS.length]);
      announce(`Speed ${playback.speed}×.`);
    };
    byId("review-next").onclick = () => this.#jumpToRisk();
    byId("review-explain").onclick = () => this.explain();
    byId("review-try").onclick = () => this.#practise(table);
    byId("review-done").onclick = onDone;

    showDock("replay");
    this.#makeRoom(true);
    this.#setSpeed(1);
    if (position === undefined) playback.play();
    else playback.pauseAt(position);
    byId(position === undefined ? "replay-toggle" : "review-explain").focus();

    this.#showJudgements();
    const { signal } = this.#closer;
    // The summary shows how far this has come, so a slow page needs no notice.
    this.#judgements.loadFirstPages(new Retrier(signal, () => {})).catch(complainUnless(signal));
  }

  close() {
    this.#closer.abort();
    this.#playback.stop();
    this.#leavePosition();
    this.#board.highlight("played", []);
    this.#makeRoom(false);
  }

  /** Shows the next stage of what could have been played, and after the last one the odds again. */
  async explain() {
    const playback = this.#playback;
    if (playback.playing || !playback.next) playback.pauseAt(this.#latestChoice);
    const { signal } = this.#moment;
    const study = await this.#study;
    if (signal.aborted) return;
    if (!study) return announce(byId("review-remark").textContent ?? "");
    const { walkthrough, remark } = study;
    if (walkthrough.finished) return this.#showOdds(study);
    const { text, count, spoken } = walkthrough.next();
    say({ tone: "plain", title: count || remark.title, text });
    announce(spoken);
  }

  /** The position that is shown, or at the end of the game the one before it. */
  get #latestChoice() {
    return Math.min(this.#playback.position, this.#playback.moves.length - 1);
  }

  /** @param {boolean} reviewing */
  #makeRoom(reviewing) {
    document.body.classList.toggle("reviewing", reviewing);
    this.#board.viewport.refit();
  }

  /** @param {number} speed */
  #setSpeed(speed) {
    this.#playback.speed = speed;
    setText(byId("replay-speed-value"), `${speed}×`);
  }

  #leavePosition() {
    this.#moment.abort();
    this.#moment = new AbortController();
    this.#walkthrough?.clear();
    this.#walkthrough = this.#study = undefined;
  }

  /** @param {boolean} stepped */
  #show(stepped) {
    const { game, last, next, playing, position, moves } = this.#playback;
    this.#leavePosition();
    this.#board.show(game, { readOnly: true, rippleFrom: stepped ? last : undefined });
    showGauges(game, false);
    const move = playing ? last : (next ?? last);
    this.#board.highlight("played", move && !move.resigned ? [move] : []);
    if (move) this.#board.viewport.jumpTo(move);
    if (move && !this.#board.focused) this.#board.setCursor(move);

    const count = `${whole(position)} of ${whole(moves.length)}`;
    slider.value = String(position);
    slider.ariaValueText = count;
    const label = byId("replay-position");
    setText(label, count);
    label.style.minWidth = `${2 * whole(moves.length).length + 3}ch`;
    const toggle = byId("replay-toggle");
    toggle.ariaLabel = toggle.title = playing ? "Pause" : "Play";
    toggle.querySelector("use")?.setAttribute("href", playing ? "#icon-pause" : "#icon-play");

    if (playing || !next) {
      const summary = this.#showSummary();
      if (!playing) announce(`The end. ${summary}`);
      return;
    }
    say(remarkOn(next, this.#judgements.known(next.version)));
    const { signal } = this.#moment;
    this.#study = this.#examine(next, signal).catch(complainUnless(signal));
  }

  #showSummary() {
    const { playing } = this.#playback;
    const summary = summaryOf(this.#judgements);
    const text = playing ? `${summary} Pause to see the odds.` : summary;
    say({ tone: "plain", title: playing ? "" : "The end", text });
    return summary;
  }

  #showJudgements() {
    if (this.#closer.signal.aborted) return;
    const playback = this.#playback;
    const go = (/** @type {number} */ position) => playback.pauseAt(position);
    drawMarks(byId("review-marks"), this.#judgements.risky, playback.moves.length, go);
    if (playback.playing || !playback.next) this.#showSummary();
  }

  /**
   * Finds the verdict on a move and the analysis of the position before it, and shows them.
   * @param {RecordedMove} move
   * @param {AbortSignal} signal
   * @returns {Promise<Study | undefined>}
   */
  async #examine(move, signal) {
    const { game } = this.#playback;
    const { least, most, perCell } = SETTLE_MS;
    await nextEvent(
      signal,
      "abort",
      signal,
      clamp(game.width * game.height * perCell, least, most),
    );
    const retrier = troubleRetrier(signal, OUTLOOK);
    const judge = (/** @type {number} */ version) => this.#judgements.of(version, retrier);

    // An analysis cannot know that the mines were laid around the first click.
    if (move.version <= this.#firstReveal && (await judge(this.#firstReveal))?.verdict === "safe") {
      signal.throwIfAborted();
      const remark = remarkOn(move, this.#judgements.known(move.version));
      const why = this.#startWasGiven ? "was known to be safe" : "is safe anywhere";
      tell({ ...remark, text: `${remark.text} The first click ${why}.` });
      return undefined;
    }

    const [judged, analysis] = await Promise.all([
      move.action === "flag" ? undefined : judge(move.version),
      retrier.run((cut) => analyse({ board: rowsOf(game), mines: game.mines }, cut)),
    ]);
    signal.throwIfAborted();
    this.#walkthrough = new Walkthrough(this.#board, analysis);
    const remark = remarkOn(move, judged, analysis);
    if (!analysis.exact) remark.text += " The odds are estimates.";
    const study = { walkthrough: this.#walkthrough, remark };
    this.#showOdds(study);
    return study;
  }

  /** @param {Study} study */
  #showOdds({ walkthrough, remark }) {
    const { next } = this.#playback;
    walkthrough.showOdds();
    if (next) this.#board.viewport.jumpTo(next);
    tell(remark);
  }

  async #jumpToRisk() {
    const playback = this.#playback;
    const { position, playing } = playback;
    if (playing) playback.pauseAt(position);
    const { signal } = this.#moment;
    const onWait = (/** @type {number} */ version) => {
      const text = `Looking for a guess or a mistake, from move ${whole(version)} on…`;
      tell({ tone: "plain", title: "", text });
    };
    // Unless it was playing, the move that is about to be made has been seen.
    const seen = Math.min(playing ? position : position + 1, playback.moves.length);
    try {
      const move = await this.#judgements.riskyAfter(seen, troubleRetrier(signal, OUTLOOK), onWait);
      if (!signal.aborted) playback.pauseAt(move ? move.version - 1 : playback.moves.length);
    } catch (error) {
      complainUnless(signal)(error);
    }
  }

  /** @param {Table} table */
  async #practise({ settings, session }) {
    const playback = this.#playback;
    if (playback.playing) playback.pauseAt(playback.position);
    // On mines that are already laid no first click is protected, so that one is made too.
    const made = Math.min(
      Math.max(playback.position, this.#firstReveal),
      playback.moves.length - 1,
    );
    const { layout } = session.game.progress;
    const { signal } = this.#closer;
    await practise(
      practiceGame({ ...settings, layout }, playback.moves.slice(0, made)),
      signal,
    ).catch(complainUnless(signal));
  }
}

/** @param {Remark} remark */
function say({ tone, title, text }) {
  byId("review-title").dataset.tone = tone;
  setText(byId("review-title"), title);
  setText(byId("review-text"), text);
}

/** Says it to screen readers too. @param {Remark} remark */
function tell(remark) {
  say(remark);
  announce(remark.title ? `${remark.title}. ${remark.text}` : remark.text);
}

/**
 * @param {AbortSignal} signal
 * @returns {(error: unknown) => undefined}
 */
const complainUnless = (signal) => (error) => {
  if (!signal.aborted) showNotice(explain(error));
};

/** @param {Game} game */
const rowsOf = (game) =>
  Array.from({ length: game.height }, (_, y) =>
    Array.from({ length: game.width }, (_, x) => game.at({ x, y })).join(""),
  );
