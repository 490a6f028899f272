// Keeps one challenge up to date, as one of its ids sees it, by asking the server at a gentle pace.
import { hasCode } from "../client/api.js";
import { PollTimer } from "../client/poll-timer.js";
import { Retrier } from "../client/retry.js";
import { nextEvent } from "../client/wait.js";
import * as api from "./api.js";
import { isRace, joinedRematch } from "./words.js";

/** @import {Challenge, Entry} from "./api.js" */

/** Three screens of a projector. The server gives the progress of the first 100 rows. */
export const PAGE = 90;

const PAUSE_MS = { race: 1000, open: 2000, closed: 15_000 };

/** @param {AbortSignal} signal */
const untilShown = (signal) => document.hidden && nextEvent(document, "visibilitychange", signal);

export class LiveChallenge {
  /** The rematch of a race, once someone has made it. @type {Challenge | undefined} */
  rematch;
  /** The entry whose games are shown, which is followed even off the page. @type {Entry | undefined} */
  watched;
  /** Why the last read failed, while the page keeps trying. @type {unknown} */
  trouble;
  /** Says why there is nothing more to read. */
  gone = "";
  /** The row at which the standings that were last read begin. */
  offset = 0;
  #wantedOffset = 0;
  /** The row at which the watched entry was last found, where that is off the page. */
  #watchedRow = 0;
  #timer;
  /** Counts the calls of `refresh`, so that one which comes during a read leads to another. */
  #wishes = 0;
  #changed;

  /**
   * @param {string} id
   * @param {Challenge} challenge as that id has just read it
   * @param {AbortSignal} signal ends the reading
   * @param {() => void} changed
   */
  constructor(id, challenge, signal, changed) {
    this.id = id;
    this.signal = signal;
    this.challenge = challenge;
    this.#changed = changed;
    this.#timer = new PollTimer(signal);
    this.#poll();
  }

  /** Reads again at once, unless the server has asked for a pause. */
  refresh() {
    this.#wishes++;
    this.#timer.hurry();
  }

  /** @param {number} pages forwards, or back if negative */
  turn(pages) {
    this.#wantedOffset = Math.max(0, this.#wantedOffset + pages * PAGE);
    this.refresh();
  }

  /** Whether the reader is in a race that is over for them. */
  get offersRematch() {
    const { you, status } = this.challenge;
    return isRace(this.challenge) && Boolean(you && (you.finished || status === "closed"));
  }

  get #pause() {
    const { status, standings } = this.challenge;
    const racing = isRace(this.challenge) && standings.some(({ finished }) => !finished);
    return PAUSE_MS[status === "open" && racing ? "race" : status];
  }

  async #poll() {
    const retrier = new Retrier(this.signal, (trouble) => {
      this.trouble = trouble;
      if (!this.signal.aborted) this.#changed();
    });
    for (let served = 0; !this.gone; ) {
      if (served === this.#wishes) await this.#timer.pause(this.#pause);
      await untilShown(this.signal);
      try {
        await retrier.run(async (cut) => {
          await untilShown(cut); // The tab may have been hidden between two tries.
          served = this.#wishes;
          await this.#read(cut);
        });
      } catch (error) {
        if (!this.signal.aborted) this.gone = api.explainProblem(error);
      }
      if (this.signal.aborted) return;
      this.#changed();
    }
  }

  /** @param {AbortSignal} signal */
  async #read(signal) {
    const offset = this.#wantedOffset;
    const challenge = await api.read(this.id, offset, PAGE, signal).catch(async (error) => {
      if (!hasCode(error, "challenge_not_found")) throw error;
      throw new Error(await whyGone(this.id, this.challenge.id, signal));
    });
    if (offset !== this.#wantedOffset) return;
    if (offset > 0 && challenge.standings.length === 0) return this.turn(-1);
    if (JSON.stringify(challenge) !== JSON.stringify(this.challenge)) this.#timer.quicken();
    this.challenge = challenge;
    this.offset = offset;
    await this.#findWatched(signal);
    if (this.offersRematch && !joinedRematch(this)) {
      this.rematch = await api.readRematch(this.id, signal).catch(unlessMissing);
    }
  }

  /**
   * Looks on the page, then near where it last was, and only then through all the standings.
   * @param {AbortSignal} signal
   */
  async #findWatched(signal) {
    const number = this.watched?.entry_number;
    if (!number) return;
    /** @param {Entry} entry */
    const isIt = (entry) => entry.entry_number === number;
    let found = this.challenge.standings.find(isIt);
    if (!found) {
      const near = await api.read(this.id, Math.max(0, this.#watchedRow - PAGE / 2), PAGE, signal);
      found = near.standings.find(isIt);
    }
    if (!found) {
      const entries = await api.readEntries(this.id, signal);
      found = entries.find(isIt);
      this.#watchedRow = entries.findIndex(isIt);
    }
    if (this.watched?.entry_number === number) this.watched = found;
  }
}

/** @param {unknown} error */
export function unlessMissing(error) {
  if (hasCode(error, "challenge_not_found")) return undefined;
  throw error;
}

/**
 * Says why an id opens nothing. The server does not tell a removed entry from a deleted challenge.
 * @param {string} id
 * @param {string | undefined} challengeId the challenge's own, if it is known
 * @param {AbortSignal} signal
 */
export async function whyGone(id, challengeId, signal) {
  if (!challengeId) {
    return "This link opens nothing. The challenge was deleted or has expired, the entry was removed, or the link was cut short.";
  }
  const there =
    id !== challengeId && (await api.read(challengeId, 0, 1, signal).catch(unlessMissing));
  return there
    ? "The organiser has removed your entry from this challenge."
    : "This challenge was deleted, or has expired.";
}
