// The dialog that lists one entrant's finished boards with their results, each with a way to its review.
import { byId, element, setText } from "../shared/dom.js";
import { whole } from "../shared/words.js";
import * as api from "./api.js";
import { attempt } from "./ask.js";
import { isolated, outcomeOf, scoreOf, timeOf } from "./words.js";

/**
 * @import {Challenge, Entry, Result} from "./api.js"
 * @import {LiveChallenge} from "./live-challenge.js"
 * @typedef {(watchId: string, live: boolean) => Promise<unknown>} Show puts a game on the board
 */

export const boardsDialog = byId("boards-dialog", HTMLDialogElement);
const errorLine = byId("boards-error");
const latest = byId("boards-latest");

/**
 * @param {Challenge} challenge
 * @param {Result} result
 * @param {Show} show
 */
function rowOf(challenge, result, show) {
  const { board_number, status, solver_won, watch_id = "" } = result;
  const score = { ...result, finished: 1, won: Number(status === "won") };
  const spoken = `Review board ${whole(board_number)}`;
  const review = element("button", { type: "button", "aria-label": spoken }, "Review");
  review.addEventListener("click", () => attempt(review, errorLine, () => show(watch_id, false)));
  const solver = solver_won === undefined ? "–" : solver_won ? "Won" : "Lost";
  const cells = [outcomeOf(challenge, score), solver, timeOf(score), watch_id && review];
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, whole(board_number)),
    ...cells.map((content) => element("td", {}, content)),
  );
}

/**
 * @param {LiveChallenge} live
 * @param {Entry} entry
 * @param {Show} show
 */
export async function openEntrantBoards({ id, challenge, signal }, entry, show) {
  const results = await api.readResults(id, entry.entry_number, signal);
  if (signal.aborted) return;
  const { name, finished, watch_id = "" } = entry;
  const isOwn = entry.entry_number === challenge.you?.entry_number;
  const hidden = results.length < finished ? " You see only boards that you have finished." : "";
  setText(byId("boards-title"), `Boards of ${isolated(name)}`);
  setText(byId("boards-score"), `${scoreOf(challenge, entry)}.${hidden}`);
  setText(errorLine, "");
  byId("boards").replaceChildren(...results.map((result) => rowOf(challenge, result, show)));
  byId("boards-table").hidden = results.length === 0;

  // After the closing, the latest game is of interest only if it is not among the results.
  const open = challenge.status === "open";
  const listed = results.some((result) => result.watch_id === watch_id);
  latest.hidden = !watch_id || (open ? isOwn || finished === challenge.boards : listed);
  setText(latest, open ? "Watch live" : "Show the board that did not count");
  latest.onclick = () => attempt(latest, errorLine, () => show(watch_id, true));
  boardsDialog.showModal();
}
