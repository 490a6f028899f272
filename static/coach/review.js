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
import { showFigures } from "./figures.js";
import { Judgements } from "./judgements.js";
import { longestPauses } from "./pauses.js";
import { Playback } from "./playback.js";
import { copiedMoves, practiceGame } from "./practice.js";
import { remarkOn, subjectOf, summaryOf, summaryOfPauses } from "./remarks.js";
import { drawMarks } from "./timeline.js";
import { isMistake } from "./verdict.js";
import { Walkthrough } from "./walkthrough.js";

/**
 * @import {Point, RecordedMove, Subject} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @import {Board} from "../board/board.js"
 * @import {Table} from "../table.js"
 * @import {Remark} from "./remarks.js"
 * @import {Shown} from "./walkthrough.js"
 * @typedef {object} Study all that is known of a position
 * @property {Walkthrough} walkthrough has its odds, and what could have been played
 * @property {Remark} remark
 * @property {Point} [subject] a cell of the move, which is explained in place of that
 * @property {Promise<Walkthrough | undefined>} [proof] of the subject, once it is asked for
 */

const SPEEDS = [1, 2, 4, 8, 0.5];
/** A position is analysed once it has stayed for a while, so that passing through it costs nothing. */
const SETTLE_MS = { least: 100, most: 600, perCell: 0.002 };
const OUTLOOK = "The page keeps trying to review the game.";

const slider = byId("replay-slider", HTMLInputElement);
byId("replay").append(byId("review-head"), byId("review"));
byId("review-head").hidden = false;
byId("review").hidden = false;

/** Where an explanation has its buttons and its words. */
const TELLING = {
  slot: byId("review-steps"),
  /** @param {Shown} shown */
  say({ words, count, spoken }) {
    say({ tone: "plain", title: count, text: "" });
    byId("review-text").replaceChildren(...words);
    announce(spoken);
  },
};

export class Review {
  #board;
  #table;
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
  /** Whether the mines were there before it. */
  #hadLayout;
  /** How many moves a practice game began with. */
  #copied;
  #pauses;

  /**
   * @param {Board} board
   * @param {{table: Table, id: string, moves: RecordedMove[]}} game
   * @param {{position?: number, onDone: () => void}} options without a position, it starts playing
   */
  constructor(board, { table, id, moves }, { position, onDone }) {
    const playback = new Playback(table.settings, moves, (stepped) => this.#show(stepped));
    playback.isRecording = Boolean(table.replay);
    this.#board = board;
    this.#table = table;
    this.#playback = playback;
    this.#firstReveal = moves.find(({ action }) => action === "reveal")?.version ?? 0;
    this.#hadLayout = Boolean(table.settings.layout) || table.settings.first_click === "any";
    this.#copied = table.settings.practice ? copiedMoves(moves) : 0;
    this.#pauses = longestPauses(moves);
    this.#judgements = new Judgements(id, moves.length, this.#copied, () => this.#showJudgements());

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
    byId("review-pause").onclick = () => this.#jumpToPause();
    byId("review-pause").hidden = this.#pauses.length === 0;
    byId("review-explain").onclick = () => this.explain();
    byId("review-try").onclick = () => this.#practise(table);
    byId("review-done").onclick = onDone;

    showDock("replay");
    showFigures(table, this.#judgements);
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
    this.#ring(undefined);
    this.#makeRoom(false);
  }

  /** Shows the next stage of the explanation, and after the last one the odds again. */
  async explain() {
    const playback = this.#playback;
    if (playback.playing || !playback.next) playback.pauseAt(this.#latestChoice);
    const { signal } = this.#moment;
    const study = await this.#study;
    if (signal.aborted) return;
    if (!study) return announce(byId("review-remark").textContent ?? "");
    if (study.subject) study.proof ??= this.#prove(study.subject, signal);
    const walkthrough = (await study.proof) ?? study.walkthrough;
    if (signal.aborted) return;
    if (walkthrough.finished) return this.#showOdds(study);
    // The move's ring is dashed, which in an explanation means that a cell is only supposed.
    this.#ring(undefined);
    this.#use(walkthrough).next();
  }

  /**
   * Undefined where the proof is too long to show.
   * @param {Point} cell
   * @param {AbortSignal} signal
   */
  async #prove(cell, signal) {
    const analysis = await this.#analyse({ cell }, signal).catch(complainUnless(signal));
    if (signal.aborted || !analysis?.explanation) return undefined;
    return new Walkthrough(this.#board, analysis, { ...TELLING, chosen: true });
  }

  /**
   * @param {Subject} subject
   * @param {AbortSignal} signal
   */
  #analyse(subject, signal) {
    const { game } = this.#playback;
    const position = { board: rowsOf(game), mines: game.mines };
    return troubleRetrier(signal, OUTLOOK).run((cut) => analyse(position, cut, subject));
  }

  /** Gives it the board. @param {Walkthrough} walkthrough */
  #use(walkthrough) {
    if (walkthrough !== this.#walkthrough) this.#walkthrough?.clear();
    this.#walkthrough = walkthrough;
    return walkthrough;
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

  /** @param {RecordedMove | undefined} move */
  #ring(move) {
    this.#board.highlight("played", move && !move.resigned ? [move] : []);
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
    this.#ring(move);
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
    const summary = summaryOf(this.#judgements) + summaryOfPauses(this.#pauses);
    const text = playing ? `${summary} Pause to see the odds.` : summary;
    say({ tone: "plain", title: playing ? "" : "The end", text });
    return summary;
  }

  #showJudgements() {
    if (this.#closer.signal.aborted) return;
    const playback = this.#playback;
    showFigures(this.#table, this.#judgements);
    const go = (/** @type {number} */ position) => playback.pauseAt(position);
    drawMarks(
      byId("review-marks"),
      this.#judgements.risky,
      this.#pauses,
      playback.moves.length,
      go,
    );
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

    if (move.version <= this.#copied) {
      signal.throwIfAborted();
      const remark = remarkOn(move);
      tell({ ...remark, text: `${remark.text} It was made before the practice began.` });
      return undefined;
    }

    // An analysis cannot know that the mines were laid around the first click.
    if (move.version <= this.#firstReveal && (await judge(this.#firstReveal))?.verdict === "safe") {
      signal.throwIfAborted();
      const remark = remarkOn(move, this.#judgements.known(move.version));
      const why = this.#hadLayout ? "was known to be safe" : "is safe anywhere";
      tell({ ...remark, text: `${remark.text} The first click ${why}.` });
      return undefined;
    }

    // During a pause the player was looking around the last move.
    const pause = this.#pauses.find(({ position }) => position === move.version - 1);
    const [judged, analysis] = await Promise.all([
      move.action === "flag" ? undefined : judge(move.version),
      this.#analyse({ near: pause ? this.#playback.last : move }, signal),
    ]);
    signal.throwIfAborted();
    const remark = remarkOn(move, judged, analysis, pause);
    if (!analysis.exact) remark.text += " The odds are estimates.";
    // Of a sound move after a pause, the question is what could have been played sooner.
    const isAboutPause = pause && !(judged && isMistake(judged));
    const study = {
      // A wrong flag is explained at the move that set it, and at a chord that trusted it.
      walkthrough: new Walkthrough(this.#board, { ...analysis, wrong_flags: [] }, TELLING),
      remark,
      subject: isAboutPause || move.resigned ? undefined : subjectOf(move, analysis, game),
    };
    this.#showOdds(study);
    return study;
  }

  /** @param {Study} study */
  #showOdds({ walkthrough, remark }) {
    const { next } = this.#playback;
    this.#use(walkthrough).showOdds();
    this.#ring(next);
    if (next) this.#board.viewport.jumpTo(next);
    tell(remark);
  }

  /** Goes through the pauses from the longest down, and then starts over. */
  #jumpToPause() {
    const pauses = this.#pauses;
    const shown = pauses.findIndex(({ position }) => position === this.#playback.position);
    const index = this.#playback.playing ? 0 : (shown + 1) % pauses.length;
    this.#playback.pauseAt(pauses[index].position);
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
