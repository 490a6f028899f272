// Draws a challenge's dialog: its rules, the ways in, and the standings.
import { byId, setText } from "../shared/dom.js";
import { LOCAL_ONLY } from "../shared/link.js";
import { whole } from "../shared/words.js";
import { outlastsPage } from "./keys.js";
import { PAGE } from "./live-challenge.js";
import { clearStandings, showStandings } from "./standings.js";
import {
  challengeLink,
  hasStarted,
  isolated,
  isRace,
  joinedRematch,
  rematchOffer,
  rulesOf,
  situationOf,
  titleOf,
} from "./words.js";

/** @import {LiveChallenge} from "./live-challenge.js" */

export const dialog = byId("challenge-dialog", HTMLDialogElement);

/** Each is hidden unless a challenge has a use for it. */
const PARTS = [
  "board",
  "invite",
  "ask",
  "join",
  "keep",
  "local",
  "own",
  "entrants",
  "manage",
  "go",
];

/** @param {Record<string, unknown>} wanted */
function showParts(wanted) {
  const focused = document.activeElement;
  for (const part of PARTS) byId(`challenge-${part}`).hidden = !wanted[part];
  if (dialog.contains(focused) && focused?.closest("[hidden]")) byId("challenge-title").focus();
}

/**
 * Shows a message in place of a challenge.
 * @param {string} message
 * @param {string} title
 */
export function showMessage(message, title = "Challenge") {
  setText(byId("challenge-title"), title);
  setText(byId("challenge-state"), message);
  for (const id of ["challenge-rules", "challenge-unsaved", "challenge-who", "standings-help"])
    setText(byId(id), "");
  byId("standings-pages").hidden = true;
  dialog.classList.remove("projected");
  showParts({});
  clearStandings();
}

/**
 * What the dialog's main button does, if there is anything to do.
 * @param {LiveChallenge} live
 */
function stepOf(live) {
  const { you, boards, status } = live.challenge;
  if (!you) return undefined;
  if (status === "open" && you.finished < boards) {
    if (you.safe_remaining !== undefined) return "Continue";
    return you.finished ? "Next board" : "Start";
  }
  if (!live.offersRematch) return undefined;
  if (joinedRematch(live)) return "Go to the rematch";
  return rematchOffer(live) ? "Join the rematch" : "Rematch";
}

/** @param {LiveChallenge} live */
function showPages({ offset, challenge: { entry_count } }) {
  const last = Math.min(offset + PAGE, entry_count);
  byId("standings-pages").hidden = entry_count <= PAGE;
  setText(byId("standings-range"), `${whole(offset + 1)}–${whole(last)} of ${whole(entry_count)}`);
  byId("standings-back").ariaDisabled = offset === 0 ? "true" : null;
  byId("standings-on").ariaDisabled = last === entry_count ? "true" : null;
}

/**
 * @param {LiveChallenge} live
 * @param {boolean} onBoard whether one of its games is on the board
 */
export function showChallenge(live, onBoard) {
  const { challenge, id, gone } = live;
  if (gone) return showMessage(gone, titleOf(challenge));
  const { you, owner_id, open_entry, status, standings } = challenge;
  const race = isRace(challenge);
  const enterable = open_entry && status === "open";
  const unsaved = !outlastsPage(id);
  const step = stepOf(live);
  const nobody = !you && !owner_id;
  const invite = race && enterable && !(you?.finished && standings.length > 1);
  const keep = open_entry && you && !hasStarted(you);

  dialog.classList.toggle("projected", Boolean(owner_id));
  setText(byId("challenge-title"), titleOf(challenge));
  setText(byId("challenge-rules"), rulesOf(challenge));
  setText(byId("challenge-state"), `${situationOf(challenge)} ${rematchOffer(live)}`.trim());
  const who = you ? `You play as ${isolated(you.name)}` : "Organiser's view";
  setText(byId("challenge-who"), nobody ? "" : who);
  setText(byId("challenge-local"), LOCAL_ONLY);
  const loss = "This browser cannot remember the challenge. Copy your link, and keep it safe.";
  setText(byId("challenge-unsaved"), unsaved ? loss : "");
  const link = byId("challenge-link", HTMLInputElement);
  if (link.value !== challengeLink(challenge.id)) link.value = challengeLink(challenge.id);

  showStandings(challenge);
  showPages(live);
  const watchable = standings.some((entry) => entry.watch_id || (you?.finished && entry.finished));
  const help = `Choose a name to ${challenge.boards > 1 ? "see their boards" : "see that game"}.`;
  setText(byId("standings-help"), watchable ? help : "");
  setText(byId("challenge-go"), step ?? "");
  showParts({
    board: onBoard,
    invite,
    ask: nobody && (enterable || byId("challenge-people").hasChildNodes()),
    join: nobody && enterable,
    keep,
    local: LOCAL_ONLY && (invite || keep || (owner_id && enterable)),
    own: unsaved || you,
    entrants: owner_id,
    manage: owner_id,
    go: step,
  });
}
