// The two lines above a challenge's game: whose board it is, and how the others are doing.
import { element, setText } from "../shared/dom.js";
import { whole } from "../shared/words.js";
import {
  cleared,
  duelVerdict,
  isolated,
  isRace,
  outcomeOf,
  rematchOffer,
  scoreOf,
} from "./words.js";

/**
 * @import {Challenge, Entry} from "./api.js"
 * @import {Visit} from "./visit.js"
 */

const MOST_RIVALS = 2;

const headline = element("strong", { id: "strip-headline", class: "name", role: "status" });
const detail = element("div", { id: "strip-detail" });
export const standingsButton = element("button", { type: "button" }, "Standings");
export const strip = element(
  "section",
  { id: "challenge-strip", "aria-label": "Challenge" },
  element("div", {}, headline, detail),
  standingsButton,
);
let drawn = "";

/**
 * @param {Challenge} challenge
 * @param {Entry} rival
 */
function progressOf(challenge, rival) {
  const bar = element("span", { class: "bar" });
  bar.style.setProperty("--cleared-part", `${cleared(challenge, rival)}%`);
  const name = element("bdi", { class: "name" }, rival.name);
  return element("p", {}, name, bar, outcomeOf(challenge, rival));
}

/**
 * @param {Visit} visit
 * @param {number} boardNumber
 * @param {boolean} watching
 */
function headlineOf(visit, boardNumber, watching) {
  const { challenge, watched, gone } = visit;
  const board = `Board ${whole(boardNumber)} of ${whole(challenge.boards)}`;
  if (gone) return gone;
  if (watching && !watched) return "This entry was removed.";
  if (watched) {
    const name = isolated(watched.name);
    return rematchOffer(visit) || (isRace(challenge) ? `${name}'s game` : `${board}: ${name}`);
  }
  if (challenge.status === "closed") return "This challenge is closed.";
  if (!isRace(challenge)) return board;
  return rematchOffer(visit) || duelVerdict(challenge) || "Race";
}

/**
 * @param {Visit} visit
 * @param {number} boardNumber of the game on the board
 * @param {boolean} watching
 */
export function showStrip(visit, boardNumber, watching) {
  const { challenge, watched } = visit;
  const { you, standings } = challenge;
  setText(headline, headlineOf(visit, boardNumber, watching));

  const whose = watching ? watched : you;
  let lines = [element("span", { class: "name" }, whose ? scoreOf(challenge, whose) : "")];
  if (isRace(challenge)) {
    const rivals = standings.filter((entry) => entry.entry_number !== you?.entry_number);
    const shown = watched ? [watched] : rivals.slice(0, MOST_RIVALS);
    lines = shown.map((rival) => progressOf(challenge, rival));
    if (lines.length === 0) lines = [element("span", {}, "Nobody else has joined yet.")];
  }
  const said = lines.map((line) => line.textContent).join();
  if (said !== drawn) detail.replaceChildren(...lines);
  drawn = said;
}
