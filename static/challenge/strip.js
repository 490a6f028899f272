// The two lines above a challenge's game: who the tab plays as, what is on the board, and the score.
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
 * @import {LiveChallenge} from "./live-challenge.js"
 */

const MOST_RIVALS = 2;

const person = element("bdi", { id: "strip-person", class: "name" });
const headline = element("strong", { id: "strip-headline", class: "name", role: "status" });
const detail = element("div", { id: "strip-detail" });
export const standingsButton = element("button", { type: "button" }, "Standings");
export const strip = element(
  "section",
  { id: "challenge-strip", "aria-label": "Challenge" },
  element("div", {}, element("div", { id: "strip-first" }, person, headline), detail),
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
 * @param {LiveChallenge} live
 * @param {number} boardNumber
 * @param {boolean} watching
 */
function headlineOf(live, boardNumber, watching) {
  const { challenge, watched, gone } = live;
  const board = `Board ${whole(boardNumber)} of ${whole(challenge.boards)}`;
  if (gone) return gone;
  if (watching && !watched) return "This entry was removed.";
  if (watched) {
    const name = isolated(watched.name);
    return isRace(challenge) ? `${name}'s game` : `${name}: ${board.toLowerCase()}`;
  }
  const closed = challenge.status === "closed" && "Closed";
  return duelVerdict(challenge) || closed || (isRace(challenge) ? "Race" : board);
}

/**
 * @param {LiveChallenge} live
 * @param {number} boardNumber of the game on the board
 * @param {boolean} watching
 * @param {boolean} uncounted
 */
export function showStrip(live, boardNumber, watching, uncounted) {
  const { challenge, watched } = live;
  const { you, owner_id, standings } = challenge;
  setText(person, you?.name ?? (owner_id ? "Organiser" : ""));
  setText(headline, headlineOf(live, boardNumber, watching));

  const whose = watching ? watched : you;
  const news = uncounted ? "This board does not count." : rematchOffer(live);
  const score = whose ? scoreOf(challenge, whose) : "";
  let lines = [element("span", { class: "name" }, news || score)];
  if (isRace(challenge) && !news) {
    const rivals = standings.filter((entry) => entry.entry_number !== you?.entry_number);
    const shown = watched ? [watched] : rivals.slice(0, MOST_RIVALS);
    lines = shown.map((rival) => progressOf(challenge, rival));
    if (lines.length === 0) lines = [element("span", {}, "Nobody else has joined yet.")];
  }
  // Progress changes too often to be spoken.
  detail.ariaLive = news ? "polite" : "off";
  const said = lines.map((line) => line.textContent).join();
  if (said !== drawn) detail.replaceChildren(...lines);
  drawn = said;
}
