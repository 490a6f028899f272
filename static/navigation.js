// Puts games on the page. A game's id is the URL's fragment, so that a reload resumes it, the link
// shares it, and Back returns to a game that was left unfinished.
import { Address } from "./address.js";
import { hasCode, readGame, request } from "./client/api.js";
import { BackgroundSender } from "./client/background-sender.js";
import { Game } from "./client/game.js";
import { Retrier } from "./client/retry.js";
import { hideNotice, showNotice, showRemark } from "./panels/notice.js";
import { troubleRetrier } from "./panels/trouble.js";
import { enterResult } from "./progress/results.js";
import { challenge, train } from "./screens.js";
import {
  EMBEDDED,
  linkedChallenge,
  linkedId,
  linkedMembers,
  linkedPuzzle,
  linkTo,
  looksLikeId,
} from "./shared/link.js";
import * as notes from "./shared/notes.js";
import { describe, kindOf, lastChoice, readMembers, rememberChoice } from "./shared/settings.js";
import { exactTime, explain } from "./shared/words.js";
import { GAME, OPENING, setState, state } from "./state.js";
import { Table } from "./table.js";
import { offerLesson } from "./train/offer.js";

/**
 * @import {GameReply, Settings} from "./client/api.js"
 * @import {Report} from "./client/retry.js"
 * @import {Note} from "./shared/notes.js"
 * @import {Source} from "./table.js"
 * @typedef {{signal?: AbortSignal, report?: Report}} Waiting to cancel a start, and to hear of a delay
 * @typedef {Source & {keepAddress?: boolean, keepLast?: boolean}} Options to leave the address as it
 *   is, or to have Back return to it
 */

export const address = new Address();
const sender = new BackgroundSender({
  created: notes.noteCreated,
  played: notes.notePlayed,
  ended,
});
/** Aborted when another game takes the place of the link that is opening. */
let opening = new AbortController();
/** Aborted when another game is asked for before the one that is awaited has come. */
let awaited = new AbortController();

/**
 * Every game comes onto the page through this function.
 * @param {Settings} settings
 * @param {Options} options
 */
export function showGame(settings, { keepAddress = false, keepLast = false, ...source } = {}) {
  stopWaiting();
  const left = state.table;
  const returnable = left && isWorthReturningTo(left);
  left?.session.close();
  sender.sendStored();
  hideNotice();

  /** @type {Table} */
  const table = new Table(settings, source, {
    // The address may hold a failed link, or one that Back has brought ahead of its event.
    created: () => linkedId() || address.show(table),
    failed: (error) => showFailure(table, error),
  });
  // Until the new game has an id, a reload must not bring back the old one.
  if (keepAddress) address.kept = true;
  else address.show(table, keepLast || returnable);
  table.begin(() => setState({ table, view: GAME }));
  if (left?.host !== table.host) left?.host?.left?.();
  return table;
}

/**
 * Shows a game that has been read from the server.
 * @param {GameReply} reply
 * @param {Options} options
 */
export function openGame(reply, options = {}) {
  // Its last session must let go of any unanswered moves before the next one can take them.
  if (state.table?.id === reply.id) state.table.lock();
  const outbox = sender.handOver(({ source }) => source === reply.id);
  return showGame(notes.settingsOf(reply), { reply, outbox, keepLast: !options.host, ...options });
}

/**
 * Shows a game that this browser has had the server create.
 * @param {GameReply} reply
 * @param {Settings} settings
 * @param {Options & {note?: Partial<Note>, made?: number}} options `made` counts the moves that came
 *   with the game
 */
export function openCreated(reply, settings, { note = {}, made = reply.version, ...options } = {}) {
  notes.noteCreated(reply.id, settings, options.mode);
  notes.notePlayed(reply.id, 0, made);
  notes.updateNote(reply.id, note);
  if (!settings.layout && !options.host && !EMBEDDED) rememberChoice(settings);
  return showGame(settings, { reply, ...options });
}

/** Puts a new game on the board, and leaves the address as it is. */
export const clearBoard = () => showGame(lastChoice(), { keepAddress: true });

/** The kind of game that New game starts. */
export const nextKind = () => state.table?.nextKind ?? lastChoice();

/** Starts a game that no one follows. Back returns to the others. */
export const goOnAlone = () => showGame(nextKind(), { keepLast: Boolean(state.table?.chain) });

/** Opens what the URL names, or else a new game. */
export async function openLink() {
  stopWaiting();
  const { table } = state;
  const challengeId = linkedChallenge();
  const puzzle = linkedPuzzle();
  address.kept = (challengeId ?? puzzle) !== undefined;
  // Either screen opens over a board that can be played.
  if (address.kept && (!table || (table.session.signal.aborted && !table.host))) clearBoard();
  if (challengeId !== undefined) return challenge((screen) => screen.openChallenge(challengeId));
  if (puzzle !== undefined) return train((screen) => screen.openLinkedPuzzle(puzzle));
  const id = linkedId();
  if (!id) return linkedMembers().length > 0 ? startLinkedGame() : welcome();
  const { signal } = opening;
  // The URL no longer names the old game, so that one is not to be played on.
  table?.session.close();
  hideNotice();
  setState({ view: OPENING });
  const outbox = sender.handOver(({ source }) => source === id);
  const release = () => outbox?.release();
  signal.addEventListener("abort", release);
  try {
    const retrier = troubleRetrier(signal, "The page keeps trying to open the game.");
    const reply = await retrier.run((cut) => readGame(id, cut));
    if (signal.aborted) return;
    signal.removeEventListener("abort", release);
    showGame(notes.settingsOf(reply), { reply, outbox });
  } catch (error) {
    if (signal.aborted) return;
    if (linkedMembers().length > 0) return startLinkedGame();
    clearBoard();
    showRemark(`${whyNotOpened(id, error)} Here is a new game.`, {}, { news: false });
  }
}

/**
 * A watch id that is cut to 32 digits looks like a whole id, so the words must be true for both.
 * @param {string} id
 * @param {unknown} error
 */
function whyNotOpened(id, error) {
  if (!looksLikeId(id)) return "This link is wrong, or was cut short.";
  if (id.length > 32 || !hasCode(error, "game_not_found")) return explain(error);
  return "That game has expired or was deleted, or its link was cut short.";
}

/**
 * Waits for what the next game needs. Gives undefined if that game is not wanted any more.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} request
 * @param {Waiting} options
 */
export async function waitFor(request, { signal, report } = {}) {
  awaited.abort();
  const wish = new AbortController();
  awaited = wish;
  if (signal?.aborted) wish.abort();
  signal?.addEventListener("abort", () => wish.abort());
  const ways = state.table?.othersMayFollow ? { "Go on alone": goOnAlone } : undefined;
  const retrier = report
    ? new Retrier(wish.signal, report)
    : troubleRetrier(wish.signal, "The page keeps trying to start the game.", ways);
  try {
    const answer = await retrier.run(request);
    return wish.signal.aborted ? undefined : answer;
  } catch (error) {
    if (!wish.signal.aborted) throw error;
  }
}

function stopWaiting() {
  awaited.abort();
  opening.abort();
  opening = new AbortController();
}

/** @param {Table} table */
function isWorthReturningTo({ id, session, watching, host, touched }) {
  if (!id || session.signal.aborted) return false;
  return watching || Boolean(host) || (touched && !session.game.ended);
}

/**
 * @param {Table} table
 * @param {unknown} error a refusal by the server
 */
function showFailure(table, error) {
  const { id, host, session } = table;
  if (session.signal.aborted) return;
  if (id && !hasCode(error, "game_not_found")) {
    return showNotice(explain(error), { "Reload game": openLink });
  }
  session.abandon();
  table.lock();
  const replace = () => (host ? host.next() : showGame(id ? table.nextKind : lastChoice()));
  showNotice(explain(error), { "New game": replace });
}

/** A game has ended off the page. @type {typeof enterResult} */
function ended(id, game, settings) {
  const best = enterResult(id, game, settings);
  const time = exactTime(game.progress.elapsed_ms);
  if (best) showRemark(`You won your last game in ${time}: best time!`);
  return best;
}

/** Starts the game that the address sets up, or says why it cannot. */
async function startLinkedGame() {
  const body = readMembers(linkedMembers());
  state.table?.session.close();
  setState({ view: OPENING });
  try {
    if ("layout" in body) throw new Error("It cannot give a layout.");
    /** @type {GameReply | undefined} */
    const reply = await waitFor((cut) => request("games", cut, body));
    const seed = typeof body.seed === "number" ? body.seed : undefined;
    if (reply) openCreated(reply, { ...kindOf(reply), seed });
  } catch (error) {
    clearBoard();
    showRemark(`This link is wrong. ${explain(error)} Here is another game.`, {}, { news: false });
  }
}

/** Shows a new board at once, and offers the game that was left unfinished if it is still there. */
async function welcome() {
  const outbox = sender.handOver(({ source }, free) => free && typeof source !== "string");
  const uncreated = outbox?.held?.source;
  if (typeof uncreated === "object") return void showGame(uncreated, { outbox });

  const [id, note] = notes.playedGames()[0] ?? [];
  const table = showGame(lastChoice());
  const { signal } = table.session;
  if (EMBEDDED) return;
  if (!id) return offerLesson();
  if (note.ended) return;
  const reply = await new Retrier(signal, () => {}).run((cut) => readGame(id, cut)).catch(() => {});
  if (!reply || signal.aborted || table.touched) return;
  if (reply.layout) ended(id, new Game(reply), reply);
  if (reply.status !== "playing") return;
  // A challenge's board is reached by the public link, which asks whose it is.
  const message = note.address
    ? "Someone has left a challenge's board unfinished."
    : `You have an unfinished game: ${describe(notes.settingsOf(reply))}.`;
  showRemark(message, { Continue: () => location.replace(linkTo(note.address ?? id)) });
}
