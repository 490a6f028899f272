// Keeps those who share a game together from one game to the next. Whoever starts a game makes it the
// rematch of the last one. The others look for that rematch, and go to it when they are not busy.
import { PollTimer } from "../client/poll-timer.js";
import { Retrier } from "../client/retry.js";
import { showNotice } from "../panels/notice.js";
import { captionOf } from "../panels/panels.js";
import { troubleRetrier } from "../panels/trouble.js";
import { announce } from "../shared/announcer.js";
import { byId } from "../shared/dom.js";
import { noteOn, noteSharing } from "../shared/records.js";
import { explain } from "../shared/words.js";
import { barHasFocus, hideBar, showBar } from "./bar.js";
import { extend, fits, newestAfter } from "./chain.js";
import { Hands } from "./hands.js";

/**
 * @import {Board} from "../board/board.js"
 * @import {GameReply, Settings} from "../client/api.js"
 * @import {Lobby, Waiting} from "../lobby.js"
 * @import {Table} from "../table.js"
 * @typedef {object} Visit this page's stay at one game
 * @property {Table} table
 * @property {keyof ARRIVALS} [arrival] how it came from the game before
 * @property {boolean} [passed] a newer game is known
 * @property {number} [endedAt] when the end of the game was first seen
 * @property {Settings[]} asked what the player has asked the next game to be
 */

/** No event tells of a rematch, so it is asked for. */
const LOOK_MS = 1000;
/** A player who has pressed nothing for this long is not in the middle of a move. */
const CALM_MS = 1500;

const ARRIVALS = {
  led: "Others are brought along. No best time.",
  ledWatchers: "Watchers follow you to this game.",
  followed: "Another player started this game.",
  followedPlayer: "You are watching the next game.",
  met: "You are on the same new board as the others.",
  outvoted: "Another player chose first. This is their game.",
};
const STANDING = {
  together: "Shared games. They set no best time.",
  // Where the link came from the address bar, only a move tells the other page of this one.
  unnoticed: "Shared game. Make a move to join in.",
  visiting: "Did a friend send this?",
  watched: "Shared for watching.",
  watching: "You are watching this game.",
};

const hands = new Hands();
/** @type {Lobby} */
let lobby;
/** @type {Board} */
let board;
/** @type {() => boolean} */
let isReviewing;
/** @type {Visit | undefined} */
let visit;
/** What the bar shows, so that it is neither drawn nor spoken twice. */
let said = "";

/**
 * @param {Lobby} pageLobby
 * @param {Board} pageBoard
 * @param {() => boolean} reviewing
 */
export function setUpCompany(pageLobby, pageBoard, reviewing) {
  [lobby, board, isReviewing] = [pageLobby, pageBoard, reviewing];
}

/** Takes up the game on the page, or a change in how it is shared. */
export function attend() {
  const { table } = lobby;
  if (table && table !== visit?.table) {
    visit = { table, asked: [] };
    table.session.signal.addEventListener("abort", draw);
    keepUp(visit).catch((error) => table.session.signal.aborted || showNotice(explain(error)));
  }
  draw();
  return visit;
}

/**
 * Starts the next game for everyone. It rejects if the server refuses, and the present game stays.
 * @param {Settings} settings
 * @param {Waiting} options
 */
export async function bringAlong(settings, options) {
  const here = attend();
  const id = here?.table.id;
  if (!id) return;
  const { table } = here;
  const { sharing, session } = table;
  const askedAt = performance.now();
  const earlier = [...here.asked];
  here.asked.push(settings);
  /** @param {GameReply} found */
  const willDo = (found) => {
    // A choice that the player has taken back may have reached the server all the same.
    const takenBack = !fits(found, settings) && earlier.some((other) => fits(found, other));
    return sharing === "together" && !found.layout && !(takenBack && found.version === 0);
  };

  table.leaving++;
  draw();
  const next = await lobby
    .waitFor(async (signal) => {
      const found = await extend(id, settings, willDo, signal);
      await hands.lifted(signal);
      return found;
    }, options)
    .finally(() => {
      table.leaving--;
      draw();
    });
  if (!next || session.signal.aborted) return;

  const { reply, outcome } = next;
  if (hands.lastPlayedAt > askedAt) hands.guard();
  if (outcome === "joined") {
    lobby.open(reply);
    return arrive(fits(reply, settings) && settings.seed === undefined ? "met" : "outvoted");
  }
  lobby.openCreated(reply, settings);
  if (outcome === "unchained") {
    return lobby.tell("The last game has expired, so no one could follow. Share this one anew.");
  }
  arrive(sharing === "together" ? "led" : "ledWatchers");
}

/**
 * Looks for a newer game for as long as this one is on the page, and goes to it at a calm moment.
 * @param {Visit} here
 */
async function keepUp(here) {
  const { table } = here;
  const { game, signal } = table.session;
  // The game's own requests tell the player of a bad line.
  const retrier = new Retrier(signal, () => {});
  const timer = new PollTimer(signal);
  let { version } = game.progress;
  while (!signal.aborted) {
    if (table.sharing !== "watched" && table.sharing && !document.hidden && !table.leaving) {
      const wanted = !here.passed || isFree(here);
      const newest = wanted && (await retrier.run((cut) => newestAfter(table.id ?? "", cut)));
      if (signal.aborted) return;
      if (game.progress.version !== version) {
        version = game.progress.version;
        timer.quicken();
        if (game.ended) here.endedAt = performance.now();
      }
      if (newest && isFree(here)) {
        hands.guard();
        return follow(newest);
      }
      if (wanted && !table.leaving) here.passed = Boolean(newest);
    }
    draw();
    await timer.pause(LOOK_MS);
  }
}

/**
 * Whether the player loses nothing by going now: no move, review or dialog, and no look at a result.
 * @param {Visit} here
 */
function isFree({ table, endedAt = Number.NEGATIVE_INFINITY }) {
  if (lobby.address.settled || table.leaving || table.session.game.queue.length > 0) return false;
  if (hands.pressing || isReviewing() || document.querySelector("dialog[open]")) return false;
  return performance.now() - Math.max(hands.lastUsedAt, endedAt) > CALM_MS;
}

/** @param {GameReply} reply */
function follow(reply) {
  arrive(lobby.open(reply).watching ? "followedPlayer" : "followed");
}

/** @param {Table} table */
async function join(table) {
  const { signal } = table.session;
  try {
    const retrier = troubleRetrier(signal, "The page keeps trying to open the game.");
    const newest = await retrier.run((cut) => newestAfter(table.id ?? "", cut));
    if (signal.aborted) return;
    if (newest) follow(newest);
    else showNotice("The newer game has expired or was deleted.");
  } catch (error) {
    if (!signal.aborted) showNotice(explain(error));
  }
}

/** @param {keyof ARRIVALS} arrival */
function arrive(arrival) {
  const here = attend();
  if (!here) return;
  const { id = "", watching } = here.table;
  if (!watching) noteSharing(id, arrival === "ledWatchers" ? { watched: true } : { shared: true });
  here.arrival = arrival;
  draw();
  announce(`${ARRIVALS[arrival]} ${captionOf(here.table)}.`);
}

function stay() {
  lobby.address.settle();
  draw();
}

/** @param {Table} table */
function stopSharing({ id = "" }) {
  noteSharing(id, { watched: false });
  draw();
  lobby.tell("Watchers can see this game to its end, but will not follow you to the next.");
}

/** @param {Table} table */
function playOnTogether({ id = "" }) {
  noteSharing(id, { shared: true });
  lobby.restart();
}

/**
 * @param {Visit} here
 * @returns {{message: string, ways: Record<string, () => void>, news?: boolean} | undefined}
 */
function barFor({ table, arrival, passed }) {
  const { sharing, watching } = table;
  if (!sharing) return undefined;
  const unnoticed = !watching && !table.session.game.ended && !noteOn(table.id ?? "");
  const message = arrival ? ARRIVALS[arrival] : STANDING[unnoticed ? "unnoticed" : sharing];
  if (sharing === "watched") return { message, ways: { "Stop sharing": () => stopSharing(table) } };
  const leave = { [watching ? "Play your own" : "Go on alone"]: () => lobby.leave() };
  if (passed) {
    const go = { [watching ? "Watch it" : "Join it"]: () => join(table) };
    const other = lobby.address.settled ? leave : { Stay: stay };
    return { message: "There is a newer game.", ways: { ...go, ...other }, news: true };
  }
  if (sharing === "visiting") {
    return { message, ways: { "Play on together": () => playOnTogether(table) } };
  }
  if (arrival !== "followed" && arrival !== "followedPlayer") {
    return { message, ways: leave, news: arrival === "outvoted" };
  }
  return { message, ways: { "Go back": () => history.back(), ...leave }, news: true };
}

function draw() {
  byId("board").classList.toggle("leaving", Boolean(lobby.table?.leaving));
  const bar = visit && barFor(visit);
  const words = bar ? `${visit?.table.id} ${bar.message} ${Object.keys(bar.ways)}` : "";
  if (words === said) return;
  said = words;
  // The button that has the focus is about to go.
  if (barHasFocus()) board.focus(board.cursor, { pointing: board.pointing });
  if (!bar) return hideBar();
  showBar(bar.message, bar.ways, bar);
  if (visit?.passed) announce(bar.message);
}
