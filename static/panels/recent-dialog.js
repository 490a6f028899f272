// The games that this browser played last, finished or not. Each leads back to its board.
import { hasCode, readMoves } from "../client/api.js";
import { mayLeave } from "../next-game.js";
import { byId, element, setText } from "../shared/dom.js";
import { linkTo } from "../shared/link.js";
import { playedGames } from "../shared/notes.js";

/** @import {Note} from "../shared/notes.js" */

const GAMES_LISTED = 10;

const dialog = byId("recent-dialog", HTMLDialogElement);

export function openRecentDialog() {
  // A challenge's board is reached through its challenge, which asks whose it is.
  const games = playedGames().filter(([, note]) => note.mode !== "challenge");
  byId("recent-none").hidden = games.length > 0;
  byId("recent-games").replaceChildren(...games.slice(0, GAMES_LISTED).map(buttonFor));
  dialog.showModal();
}

/** @param {[string, Note]} game */
function buttonFor([id, { about = "An earlier game", ended, won, playedAt, lastOwn, version }]) {
  const result = won === undefined ? "Finished" : won ? "Won" : "Lost";
  const time =
    playedAt &&
    new Date(playedAt).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const line = element(
    "small",
    {},
    [ended ? result : "Unfinished", time].filter(Boolean).join(" · "),
  );
  const button = element("button", { type: "button", "data-close": "" }, `${about} `, line);
  button.onclick = async () => (await mayLeave()) && location.assign(linkTo(id));
  // This is the shortest reply that tells whether the server still has the game.
  readMoves(id, lastOwn ?? version, new AbortController().signal).catch((error) => {
    if (!hasCode(error, "game_not_found")) return;
    button.toggleAttribute("disabled", true);
    setText(line, "No longer on the server");
  });
  return button;
}
