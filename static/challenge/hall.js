// Draws a challenge's dialog: its rules, the ways in, and the standings.
import { byId, setText } from "../shared/dom.js";
import { whole } from "../shared/words.js";
import { outlastsPage } from "./memory.js";
import { clearStandings, showStandings } from "./standings.js";
import { PAGE } from "./visit.js";
import { challengeLink, isRace, rematchOffer, rulesOf, situationOf, titleOf } from "./words.js";

/** @import {Visit} from "./visit.js" */

export const hall = byId("challenge-dialog", HTMLDialogElement);

/** Each is hidden unless a challenge has a use for it. */
const PARTS = ["board", "invite", "join", "own", "entrants", "manage", "go"];

/** @param {Record<string, unknown>} wanted */
function showParts(wanted) {
  const focused = document.activeElement;
  for (const part of PARTS) byId(`challenge-${part}`).hidden = !wanted[part];
  if (hall.contains(focused) && focused?.closest("[hidden]")) byId("challenge-title").focus();
}

/**
 * Shows a message in place of a challenge.
 * @param {string} message
 * @param {string} title
 */
export function showMessage(message, title = "Challenge") {
  setText(byId("challenge-title"), title);
  setText(byId("challenge-state"), message);
  for (const id of ["challenge-rules", "challenge-unsaved", "standings-help"])
    setText(byId(id), "");
  byId("standings-pages").hidden = true;
  hall.classList.remove("projected");
  showParts({});
  clearStandings();
}

/**
 * What the dialog's main button does, if there is anything to do.
 * @param {Visit} visit
 */
export function stepOf({ challenge, rematch }) {
  const { you, boards, status } = challenge;
  if (!you) return undefined;
  if (status === "open" && you.finished < boards) {
    if (you.safe_remaining !== undefined) return "Continue";
    return you.finished ? "Next board" : "Start";
  }
  if (isRace(challenge)) return rematch ? "Join the rematch" : "Rematch";
  return undefined;
}

/** @param {Visit} visit */
function showPages({ offset, challenge: { entry_count } }) {
  const last = Math.min(offset + PAGE, entry_count);
  byId("standings-pages").hidden = entry_count <= PAGE;
  setText(byId("standings-range"), `${whole(offset + 1)}–${whole(last)} of ${whole(entry_count)}`);
  byId("standings-back").ariaDisabled = offset === 0 ? "true" : null;
  byId("standings-on").ariaDisabled = last === entry_count ? "true" : null;
}

/**
 * @param {Visit} visit
 * @param {boolean} seated whether one of its games is on the board
 */
export function showHall(visit, seated) {
  const { challenge, id, gone } = visit;
  if (gone) return showMessage(gone, titleOf(challenge));
  const { you, owner_id, open_entry, status, standings } = challenge;
  const race = isRace(challenge);
  const enterable = open_entry && status === "open";
  const unsaved = !outlastsPage(id);
  const step = stepOf(visit);

  hall.classList.toggle("projected", Boolean(owner_id));
  setText(byId("challenge-title"), titleOf(challenge));
  setText(byId("challenge-rules"), rulesOf(challenge));
  setText(byId("challenge-state"), `${situationOf(challenge)} ${rematchOffer(visit)}`.trim());
  const loss = "This browser cannot remember the challenge. Copy your link, and keep it safe.";
  setText(byId("challenge-unsaved"), unsaved ? loss : "");
  const link = byId("challenge-link", HTMLInputElement);
  if (link.value !== challengeLink(challenge.id)) link.value = challengeLink(challenge.id);

  showStandings(challenge);
  showPages(visit);
  const watchable = standings.some((entry) => entry.watch_id);
  const help = `Choose a name to ${race ? "review that game" : "watch"}.`;
  setText(byId("standings-help"), watchable ? help : "");
  setText(byId("challenge-go"), step ?? "");
  showParts({
    board: seated,
    invite: race && enterable && !(you?.finished && standings.length > 1),
    join: enterable && !you && !owner_id,
    own: unsaved || (you && !race),
    entrants: owner_id,
    manage: owner_id,
    go: step,
  });
}
