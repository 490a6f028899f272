// Races and challenges: which one the tab has open, as whom, and what its buttons do.
//
//     link ─▶ live-challenge (reads it) ─▶ dialog (draws it), and board-host (shows its games)
//
// A tab acts as the link that opened it. The address bar holds only the public id: a key is taken
// out of it at once, and is kept by keys.js.
import { hasCode } from "../client/api.js";
import { Retrier } from "../client/retry.js";
import { address, clearBoard, goOnAlone, nextKind } from "../navigation.js";
import { mayLeave } from "../next-game.js";
import { onDemand } from "../on-demand.js";
import { showNotice } from "../panels/notice.js";
import { troubleNotice } from "../panels/trouble.js";
import { startReview } from "../screens.js";
import { byId, setText, whenClosed } from "../shared/dom.js";
import { linkedChallenge } from "../shared/link.js";
import { copyField } from "../shared/transfer.js";
import { state } from "../state.js";
import * as api from "./api.js";
import { ask, attempt, onPress } from "./ask.js";
import { BoardHost } from "./board-host.js";
import { copyOwnLink } from "./copy.js";
import { dialog, showChallenge, showMessage } from "./dialog.js";
import { boardsDialog, openEntrantBoards } from "./entrant-boards.js";
import { offerKeys, openKeyList } from "./key-list.js";
import { savedKeys, savedRaces, saveKey, setTabKey, tabKey } from "./keys.js";
import { confirmLeaving } from "./leave.js";
import { LiveChallenge, PAGE, whyGone } from "./live-challenge.js";
import { standingsButton } from "./strip.js";
import { hasStarted, isolated, isPlaying, readName } from "./words.js";

/** @import {Challenge, Entry} from "./api.js" */

const PUBLIC_ID_LENGTH = 32;
const LONGEST_WAIT_MS = 120_000;

const form = onDemand(
  "challenge/organiser/form",
  () => import("./organiser/form.js"),
  (screen) => screen.setUpForm(organised),
);
const manage = onDemand(
  "challenge/organiser/manage",
  () => import("./organiser/manage.js"),
  (screen) => screen.setUpManage(),
);

const errorLine = byId("challenge-error");
/** Tells of a wait. It is a line of its own, so that a slow reading wipes out no refusal. */
const waitLine = byId("challenge-trouble");
const statusLine = byId("challenge-status");
const nameField = byId("challenge-name", HTMLInputElement);
const go = byId("challenge-go");

/** Ends all work for the challenge that is open or opening. */
let work = new AbortController();
/** @type {{live: LiveChallenge, host: BoardHost, mayShowBoards?: boolean} | undefined} */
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
  const retrier = new Retrier(work.signal, (trouble) => {
    setText(waitLine, troubleLine(trouble));
    if (!trouble || !dialog.open) notice(trouble);
  });
  return retrier.run((cut) =>
    request(cut).catch((error) => {
      // An allowance that is used up comes back too slowly to wait for.
      throw error.retryAfterMs > LONGEST_WAIT_MS ? new Error(error.message) : error;
    }),
  );
}

/** Ends the work for the open challenge, and closes what stands in front of its dialog. */
function stop() {
  work.abort();
  open = undefined;
  for (const id of ["boards", "leave", "question"]) byId(`${id}-dialog`, HTMLDialogElement).close();
}

function openDialog() {
  setText(statusLine, "");
  if (!dialog.open) dialog.showModal();
  draw();
}

function draw() {
  if (!open) return;
  showChallenge(open.live, Boolean(open.host.table));
  open.host.update();
}

/**
 * Makes way for another challenge or another person, who must not find the last one's board.
 * @param {string} message is shown meanwhile
 */
function prepare(message) {
  stop();
  work = new AbortController();
  if (state.table?.host) clearBoard();
  nameField.value = "";
  for (const line of [errorLine, waitLine]) setText(line, "");
  showMessage(message);
  openDialog();
  return work.signal;
}

/**
 * Opens a challenge that has been read, as whoever read it.
 * @param {Challenge} challenge
 * @param {boolean} replace whether it takes the place of the present address in the history
 */
function show(challenge, replace) {
  const signal = prepare("");
  const key = challenge.owner_id ?? challenge.you?.id ?? "";
  saveKey(challenge);
  address.keep(`challenge/${challenge.id}`, { replace });
  setTabKey(key);
  let troubled = "";
  const live = new LiveChallenge(key || challenge.id, challenge, signal, () => {
    if (troubled !== troubleLine(live.trouble)) setText(waitLine, troubleLine(live.trouble));
    troubled = troubleLine(live.trouble);
    if (live.gone) openDialog();
    else draw();
  });
  const host = new BoardHost(live, {
    next: play,
    standings: openDialog,
    left: () => open?.host === host && leave(),
  });
  open = { live, host };
  offerKeys(challenge.id, (chosen) => openChallenge(chosen));
  draw();
  // Enter must not choose a saved person for whoever sits here now.
  const first = [nameField, go].find((control) => !control.closest("[hidden]"));
  (first ?? byId("challenge-title")).focus({ preventScroll: true });
  return live;
}

/** Gives up the tab's key, so that Back asks who is playing, and goes on to an ordinary game. */
function leave() {
  stop();
  setTabKey("");
  dialog.close();
  if (linkedChallenge() === undefined) return;
  if (state.table && !state.table.host) address.show(state.table);
  else goOnAlone();
}

async function askToLeave() {
  const key = tabKey();
  if (!key || (await confirmLeaving(key, open?.live))) leave();
}

/**
 * @param {string} linked any of a challenge's ids, or nothing for the list of saved keys
 * @param {boolean} replace whether it takes the place of the present address in the history
 */
export async function openChallenge(linked, replace = true) {
  const isKey = linked.length > PUBLIC_ID_LENGTH;
  const key = isKey ? linked : tabKey();
  const id = key || linked;
  if (!id) {
    leave();
    return listChallenges();
  }
  const signal = prepare("Opening the challenge…");
  if (isKey) address.keep("challenge", { replace });
  setTabKey(key);
  try {
    const challenge = await persist((cut) => api.read(id, 0, PAGE, cut));
    if (signal.aborted) return;
    show(challenge, true);
    if (challenge.status === "open" && challenge.you && isPlaying(challenge.you)) play();
  } catch (error) {
    const known = savedKeys().find((saved) => saved.id === id);
    const why = hasCode(error, "challenge_not_found")
      ? await whyGone(id, known?.challenge, signal).catch(api.explainProblem)
      : api.explainProblem(error);
    if (!signal.aborted) showMessage(why, known?.title || undefined);
  }
}

export const listChallenges = () =>
  openKeyList(async (key) => (await mayLeave()) && openChallenge(key, false));

export async function raceFriend() {
  if (!(await mayLeave()) || racing) return;
  racing = true;
  const { width, height, mines, no_guess, logic } = nextKind();
  const signal = prepare("Setting up the race…");
  try {
    // Whoever starts a race is only an entrant: its owner would be shown the rival's board.
    const game = { width, height, mines, no_guess, logic };
    const { owner_id: _, ...challenge } = await api.create({ game }, signal);
    if (signal.aborted) return;
    show(challenge, false);
    nameField.value = savedRaces()[0]?.name ?? "";
    nameField.select();
  } catch (error) {
    if (signal.aborted) return;
    leave();
    showNotice(api.explainProblem(error), { "Try again": raceFriend });
  } finally {
    racing = false;
  }
}

export const organise = async () => (await mayLeave()) && form((screen) => screen.openForm());

/** @param {Challenge} challenge */
async function organised(challenge) {
  const standings = challenge.standings.slice(0, PAGE);
  const live = show({ ...challenge, standings }, false);
  await form((screen) => screen.handOver(challenge, live.signal));
  if (standings.length > 0 && !live.signal.aborted) manage((screen) => screen.openEntrants(live));
}

/** @param {string} [idempotencyKey] */
async function join(idempotencyKey) {
  if (!open) return;
  const { challenge, signal } = open.live;
  const name = readName(nameField.value);
  const you = await api.enter(challenge, name, idempotencyKey);
  // The new row is drawn at once, since one that came later would move Start from under the pointer.
  const isNew = !challenge.standings.some((entry) => entry.entry_number === you.entry_number);
  const standings = [...challenge.standings, ...(isNew ? [you] : [])].slice(0, PAGE);
  const entry_count = challenge.entry_count + Number(isNew);
  const entered = { ...challenge, you, standings, entry_count };
  if (signal.aborted) saveKey(entered);
  else show(entered, true).refresh();
}

/**
 * Does what the main button stands for, once at a time. A failure is told in the dialog.
 * @param {() => Promise<unknown>} step
 */
function proceed(step) {
  const { signal } = work;
  return attempt(go, errorLine, () =>
    step().catch((error) => {
      if (signal.aborted) return;
      openDialog();
      throw error;
    }),
  );
}

/**
 * Turns from the dialogs to the game that a request puts on the board.
 * @param {(signal: AbortSignal) => Promise<void>} request
 */
async function toBoard(request) {
  const { signal } = work;
  await persist(request);
  if (signal.aborted) return;
  draw();
  boardsDialog.close();
  dialog.close();
}

function play() {
  const host = open?.host;
  if (host) proceed(() => toBoard((cut) => host.deal(cut)));
}

/**
 * Joins under the same name. The old key is the idempotency key, so that whoever holds it, and
 * nobody else, comes to the same entry in the rematch each time.
 * @param {LiveChallenge} live
 */
async function rematch({ id, challenge: { you }, signal }) {
  const challenge = await persist((cut) => api.rematch(id, cut));
  if (signal.aborted) return;
  show(challenge, false);
  nameField.value = you?.name ?? "";
  await attempt(byId("challenge-enter"), errorLine, () => join(id));
}

/**
 * Shows an entry's only game, or else the list of its boards.
 * @param {Entry} entry
 */
async function lookAt(entry) {
  if (!open) return;
  const here = open;
  const { live, host } = here;
  const { boards, owner_id, same_boards, status, you } = live.challenge;

  /** @type {(watchId: string, follow: boolean) => Promise<void>} */
  async function showGame(watchId, follow) {
    if (owner_id && same_boards && status === "open" && !here.mayShowBoards) {
      const spoils =
        "Everyone plays these boards. Whoever sees this screen sees where the mines are.";
      here.mayShowBoards = await ask("Show this board?", spoils, "Show it");
      if (!here.mayShowBoards) return;
    }
    await toBoard((cut) => host.watch(entry, watchId, follow, cut));
    if (!follow && open === here) startReview();
  }

  if (boards > 1 && entry.finished > 0) return openEntrantBoards(live, entry, showGame);
  if (status === "open" && you?.entry_number === entry.entry_number && isPlaying(you)) {
    return toBoard((cut) => host.deal(cut));
  }
  if (entry.watch_id) return showGame(entry.watch_id, true);
  const hidden = you ? "until you have finished that board" : "until the challenge closes";
  const why = hasStarted(entry)
    ? `That game stays hidden ${hidden}.`
    : `${isolated(entry.name)} has not started.`;
  setText(statusLine, why);
}

/** Without one of the challenge's games behind it, closing the dialog is leaving the challenge. */
const closingLeaves = () => !open?.host.table || Boolean(open.live.gone);

function followHistory() {
  addEventListener("hashchange", () => {
    if (linkedChallenge() !== undefined) return;
    stop();
    dialog.close();
  });
  // Everyone in a challenge has the same address, so going from one's entry in the history to
  // another's changes no fragment, and `openLink` does not hear of it. Nor does it when Back brings
  // a whole page out of the browser's cache, as it was before someone else used the tab.
  for (const type of ["popstate", "pageshow"]) {
    addEventListener(type, () => {
      const id = open?.live.challenge.id;
      if (id && linkedChallenge() === id && open?.live.id !== (tabKey() || id)) openChallenge(id);
    });
  }
}

export function setUpChallenge() {
  followHistory();
  dialog.addEventListener("cancel", (event) => {
    if (!closingLeaves() || !event.cancelable) return;
    event.preventDefault();
    askToLeave();
  });
  whenClosed(dialog, () => {
    // If the tab has left already, Back may have returned before this is called.
    if (work.signal.aborted || !closingLeaves()) return;
    // Where Back has gone to a game, Forward is to return as the same person.
    if (linkedChallenge() === undefined) stop();
    else leave();
  });
  addEventListener("resize", draw);
  standingsButton.addEventListener("click", openDialog);
  byId("challenge-leave").addEventListener("click", askToLeave);

  onPress("challenge-join", errorLine, join);
  go.addEventListener("click", ({ detail }) => {
    // Rematch can turn into Start between the halves of a double click.
    if (detail > 1) return;
    const live = open?.live;
    if (live?.offersRematch) proceed(() => rematch(live));
    else play();
  });
  byId("standings").addEventListener("click", ({ target }) => {
    const number = target instanceof Element && target.closest("tr")?.dataset.entry;
    const entry = open?.live.challenge.standings.find((each) => `${each.entry_number}` === number);
    if (entry) proceed(() => lookAt(entry));
  });
  for (const [id, pages] of Object.entries({ "standings-back": -1, "standings-on": 1 })) {
    byId(id).addEventListener("click", () => {
      if (byId(id).ariaDisabled) return;
      open?.live.turn(pages);
      byId("standings").focus({ preventScroll: true });
      dialog.scrollTo(0, 0);
    });
  }

  onPress("challenge-copy", errorLine, async () =>
    setText(statusLine, await copyField(byId("challenge-link", HTMLInputElement))),
  );
  onPress("challenge-own", errorLine, async () =>
    setText(statusLine, await copyOwnLink(dialog, open?.live.id ?? "")),
  );
  byId("challenge-entrants").addEventListener("click", () =>
    manage((screen) => open && screen.openEntrants(open.live)),
  );
  byId("challenge-manage").addEventListener("click", () =>
    manage((screen) => open && screen.openManage(open.live)),
  );
}
