// Saves a game that has ended, either whole or as its board alone.
import { request } from "../client/api.js";
import { byId, setText } from "../shared/dom.js";
import { saveFile } from "../shared/transfer.js";
import { explain } from "../shared/words.js";
import { writeBoardFile } from "./board-file.js";

/** @import {Table} from "../table.js" */

const dialog = byId("save-dialog", HTMLDialogElement);

/** @param {string[]} layout */
function saveBoard(layout) {
  // At a plain-http address, Chrome blocks the download of all but a few well-known types.
  const { name, bytes } = writeBoardFile(layout, { asText: !isSecureContext });
  saveFile(name, bytes);
  dialog.close();
}

/** @param {Table} table */
async function saveGame({ id, session }) {
  const { width, height, mines, progress } = session.game;
  const outcome = `${progress.status}-${Math.floor(progress.elapsed_ms / 1000)}s`;
  setText(byId("save-error"), "");
  try {
    const saved = await request(`games/${id}/replay`, undefined);
    // A second press, or Cancel, has closed the dialog meanwhile.
    if (!dialog.open) return;
    saveFile(`minesweeper-${width}x${height}-${mines}-${outcome}.json`, JSON.stringify(saved));
    dialog.close();
  } catch (error) {
    setText(byId("save-error"), explain(error));
  }
}

/** @param {Table} table */
export function openSaveDialog(table) {
  const { layout } = table.session.game.progress;
  if (!layout) return;
  byId("save-board").onclick = () => saveBoard(layout);
  byId("save-game").onclick = () => saveGame(table);
  setText(byId("save-error"), "");
  dialog.showModal();
}
