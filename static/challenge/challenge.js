// Races and challenges: which one is open, and what its buttons do.
//
//     link ─▶ visit (reads it) ─▶ hall (its dialog), and seat (its games on the board)
//
// The address bar holds only the id that anyone may have. An entry's or an owner's id is taken out of
// it at once, and is kept by memory.js.
import { ApiError, hasCode } from "../client/api.js";
import { Retrier } from "../client/retry.js";
import { onDemand } from "../on-demand.js";
import { showNotice } from "../panels/notice.js";
import { troubleNotice } from "../panels/trouble.js";
import { byId, setText } from "../shared/dom.js";
import { linkedChallenge } from "../shared/link.js";
import { copyField } from "../shared/transfer.js";
import * as api from "./api.js";
import { ask, attempt, onPress } from "./ask.js";
import { copyUnseen } from "./copy.js";
import { hall, showHall, showMessage, stepOf } from "./hall.js";
import { keepPass, lastName, passes, rememberName, strongestId } from "./memory.js";
import { openPasses } from "./passes.js";
import { Seat } from "./seat.js";
import { standingsButton } from "./strip.js";
import { PAGE, Visit, whyGone } from "./visit.js";
import { challengeLink, hasStarted, isolated, isPlaying, LONGEST_NAME, readName } from "./words.js";

/**
 * @import {Lobby} from "../lobby.js"
 * @import {Challenge, Entry} from "./api.js"
 */

const PUBLIC_ID_LENGTH = 32;
const LONGEST_WAIT_MS = 120_000;

const form = onDemand(
  "challenge/organiser/form",
  () => import("./organiser/form.js"),
  (screen) => screen.setUpForm(organised),
);
const desk = onDemand(
  "challenge/organiser/desk",
  () => import("./organiser/desk.js"),
  (screen) => screen.setUpDesk(),
);

const errorLine = byId("challenge-error");
const statusLine = byId("challenge-status");
const nameField = byId("challenge-name", HTMLInputElement);
const go = byId("challenge-go");

/** @type {Lobby} */
let lobby;
/** Ends all work for the challenge that is open or opening. */
let stay = new AbortController();
/** @type {{visit: Visit, seat: Seat, mayShowBoards?: boolean} | undefined} */
let open;
let racing = false;

/** @param {unknown} trouble */
const troubleLine = (trouble) =>
  trouble ? `${api.explainProblem(trouble)} The page keeps trying.` : "";

/**
 * Repeats a request that is safe to repeat, and tells of the wait wherever the player is looking.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} request
 */
function persist(request) {
  const notice = troubleNotice(
    () => "The page keeps trying.",
    () => retrier.hurry(),
  );
  /** @type {Retrier} */
  const retrier = new Retrier(stay.signal, (trouble) => {
    setText(errorLine, troubleLine(trouble));
    if (!trouble || !hall.open) notice(trouble);
  });
  return retrier.run((cut) =>
    request(cut).catch((error) => {
      // An allowance that is used up comes back in days, which nobody waits for.
      throw error.retryAfterMs > LONGEST_WAIT_MS ? new Error(error.message) : error;
    }),
  );
}

function leave() {
  stay.abort();
  stay = new AbortController();
  open = undefined;
}

function openHall() {
  setText(statusLine, "");
  if (!hall.open) hall.showModal();
}

/**
 * Leaves the present challenge for one that is yet to come.
 * @param {string} message
 */
function expect(message) {
  leave();
  setText(errorLine, "");
  showMessage(message);
  openHall();
  return stay.signal;
}

/**
 * A tab keeps its own id through a reload, even where storage is blocked or holds another entry.
 * @param {string} fragment
 * @param {string | undefined} pass
 * @param {boolean} replace
 */
function setAddress(fragment, pass, replace) {
  lobby.address.keep(fragment, { replace });
  history.replaceState({ ...history.state, pass }, "");
}

/**
 * Opens a challenge that has been read.
 * @param {string} id that it was read with
 * @param {Challenge} challenge
 * @param {boolean} replace whether it takes the place of the present address in the history
 */
function arrive(id, challenge, replace) {
  leave();
  keepPass(challenge);
  setAddress(`challenge/${challenge.id}`, challenge.you?.id, replace);
  let troubled = "";
  const visit = new Visit(id, challenge, stay.signal, () => {
    if (troubled !== troubleLine(visit.trouble)) setText(errorLine, troubleLine(visit.trouble));
    troubled = troubleLine(visit.trouble);
    draw();
    if (visit.gone) openHall();
  });
  const seat = new Seat(lobby, visit, {
    next: play,
    standings: openHall,
    left: () => open?.seat === seat && closeChallenge(),
  });
  open = { visit, seat };
  nameField.value ||= lastName();
  setText(errorLine, "");
  draw();
  openHall();
  if (!byId("challenge-join").hidden) nameField.focus();
  else if (!go.hidden) go.focus({ preventScroll: true });
  return visit;
}

function draw() {
  if (!open) return;
  showHall(open.visit, open.seat.taken);
  open.seat.update();
}

function closeChallenge() {
  leave();
  hall.close();
}

/**
 * @param {string} linked any of a challenge's ids, or nothing for the list of those that are kept
 * @param {boolean} replace whether the address is this link already
 */
export async function openChallenge(linked, replace = true) {
  const isSecret = linked.length > PUBLIC_ID_LENGTH;
  const id = isSecret ? linked : (history.state?.pass ?? strongestId(linked));
  if (!id) return listChallenges();
  if (isSecret) setAddress("challenge", id, replace);
  const signal = expect("Opening the challenge…");
  try {
    const challenge = await persist((cut) => api.read(id, 0, PAGE, cut));
    if (signal.aborted) return;
    arrive(id, challenge, true);
    if (challenge.status === "open" && challenge.you && isPlaying(challenge.you)) play();
  } catch (error) {
    const known = passes().find((pass) => pass.id === id);
    const why = hasCode(error, "challenge_not_found")
      ? await whyGone(id, known?.challenge, signal).catch(api.explainProblem)
      : api.explainProblem(error);
    if (!signal.aborted) showMessage(why, known?.title || undefined);
  }
}

export const listChallenges = () => openPasses((id) => openChallenge(id, false));

export async function raceFriend() {
  if (racing) return;
  racing = true;
  const signal = expect("Setting up the race…");
  const { width, height, mines, no_guess, logic } = lobby.kind;
  try {
    // Whoever starts a race is only an entrant: its owner would be shown the rival's board.
    const game = { width, height, mines, no_guess, logic };
    const { owner_id: _, ...challenge } = await api.create({ game }, signal);
    if (!signal.aborted) arrive(challenge.id, challenge, false);
  } catch (error) {
    if (signal.aborted) return;
    hall.close();
    showNotice(api.explainProblem(error), { "Try again": raceFriend });
  } finally {
    racing = false;
  }
}

export const organise = () => form((screen) => screen.openForm());

/** @param {Challenge} challenge */
async function organised(challenge) {
  const standings = challenge.standings.slice(0, PAGE);
  const visit = arrive(challenge.owner_id ?? challenge.id, { ...challenge, standings }, false);
  await form((screen) => screen.handOver(challenge));
  if (standings.length > 0 && !visit.signal.aborted) desk((screen) => screen.openEntrants(visit));
}

/** A name that was sent without an answer, and may therefore be taken by this very player. */
let unanswered = "";

async function join() {
  if (!open) return;
  const { challenge, signal } = open.visit;
  const name = readName(nameField.value);
  const you = await api.enter(challenge.id, name).catch((error) => {
    if (error instanceof ApiError && !error.code) unanswered = name;
    if (name !== unanswered || !hasCode(error, "name_taken")) throw error;
    nameField.value = `${[...name].slice(0, LONGEST_NAME - 2).join("")} 2`;
    throw new Error("Your first try took that name, but its answer was lost. Join as this one.");
  });
  rememberName(name);
  // The new row is drawn at once, since one that came later would move Start from under the pointer.
  const standings = [...challenge.standings, you].slice(0, PAGE);
  const entered = { ...challenge, you, standings, entry_count: challenge.entry_count + 1 };
  if (signal.aborted) keepPass(entered);
  else arrive(you.id, entered, true).refresh();
}

/**
 * Does what the main button stands for, once at a time. A failure is told in the dialog.
 * @param {() => Promise<unknown>} step
 */
function proceed(step) {
  const { signal } = stay;
  return attempt(go, errorLine, () =>
    step().catch((error) => {
      if (signal.aborted) return;
      openHall();
      throw error;
    }),
  );
}

/**
 * Turns from the dialog to the game that a request puts on the board.
 * @param {(signal: AbortSignal) => Promise<void>} request
 */
async function toBoard(request) {
  const { signal } = stay;
  await persist(request);
  if (signal.aborted) return;
  draw();
  hall.close();
}

function play() {
  const seat = open?.seat;
  if (seat) proceed(() => toBoard((cut) => seat.deal(cut)));
}

/** @param {Visit} visit */
async function rematch({ id, challenge: { you }, signal }) {
  const challenge = await persist((cut) => api.rematch(id, cut));
  if (signal.aborted) return;
  const held = strongestId(challenge.id);
  if (held !== challenge.id) return openChallenge(held, false);
  arrive(challenge.id, challenge, false);
  nameField.value = you?.name ?? "";
  await attempt(byId("challenge-enter"), errorLine, join);
}

/** @param {Entry} entry */
async function watch(entry) {
  if (!open) return;
  const here = open;
  const { owner_id, same_boards, status, you } = here.visit.challenge;
  const { watch_id, name } = entry;
  if (you?.entry_number === entry.entry_number && isPlaying(you)) {
    return toBoard((cut) => here.seat.deal(cut));
  }
  if (!watch_id) {
    const hidden = you ? "until you have finished that board" : "until the challenge closes";
    const why = hasStarted(entry)
      ? `That game stays hidden ${hidden}.`
      : `${isolated(name)} has not started.`;
    return setText(statusLine, why);
  }
  if (owner_id && same_boards && status === "open" && !here.mayShowBoards) {
    const spoils =
      "Everyone plays these boards. Whoever sees this screen sees where the mines are.";
    here.mayShowBoards = await ask("Show this board?", spoils, "Watch");
    if (!here.mayShowBoards) return;
  }
  await toBoard((cut) => here.seat.watch(entry, watch_id, cut));
}

/** Without one of its games on the board, closing the dialog is leaving the challenge. */
function hallClosed() {
  if (hall.open || (open?.seat.taken && !open.visit.gone)) return;
  leave();
  // The address may have gone on to a game, which is opening.
  if (linkedChallenge() === undefined) return;
  if (lobby.table && !lobby.table.host) lobby.address.show(lobby.table);
  else lobby.leave();
}

/** @param {Lobby} pageLobby */
export function setUpChallenge(pageLobby) {
  lobby = pageLobby;
  hall.addEventListener("close", hallClosed);
  addEventListener("hashchange", () => linkedChallenge() ?? closeChallenge());
  addEventListener("resize", draw);
  standingsButton.addEventListener("click", openHall);
  byId("challenge-leave").addEventListener("click", closeChallenge);

  onPress("challenge-join", errorLine, join);
  go.addEventListener("click", () => {
    const visit = open?.visit;
    if (visit && /rematch/i.test(stepOf(visit) ?? "")) proceed(() => rematch(visit));
    else play();
  });
  byId("standings").addEventListener("click", ({ target }) => {
    const number = target instanceof Element && target.closest("tr")?.dataset.entry;
    const entry = open?.visit.challenge.standings.find((each) => `${each.entry_number}` === number);
    if (entry) proceed(() => watch(entry));
  });
  for (const [id, pages] of Object.entries({ "standings-back": -1, "standings-on": 1 })) {
    byId(id).addEventListener("click", () => {
      if (byId(id).ariaDisabled) return;
      open?.visit.turn(pages);
      byId("standings").focus({ preventScroll: true });
      hall.scrollTo(0, 0);
    });
  }

  onPress("challenge-copy", errorLine, async () =>
    setText(statusLine, await copyField(byId("challenge-link", HTMLInputElement))),
  );
  onPress("challenge-own", errorLine, async () => {
    const link = challengeLink(open?.visit.id ?? "");
    setText(statusLine, await copyUnseen(hall, link, "your link. Keep it to yourself"));
  });
  byId("challenge-entrants").addEventListener("click", () =>
    desk((screen) => open && screen.openEntrants(open.visit)),
  );
  byId("challenge-manage").addEventListener("click", () =>
    desk((screen) => open && screen.openManage(open.visit)),
  );
}
