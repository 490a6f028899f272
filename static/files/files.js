// Opens board files, chosen or dropped on the page, and saves them.

import { onDemand } from "../on-demand.js";
import { showNotice } from "../panels/notice.js";
import { byId } from "../shared/dom.js";
import { saveFile } from "../shared/transfer.js";
import { explain } from "../shared/words.js";

/** @import {Settings} from "../client/api.js" */

const formats = onDemand("files/board-file", () => import("./board-file.js"));
const input = byId("file", HTMLInputElement);

export const chooseFile = () => input.click();

/**
 * @param {string[]} layout
 * @returns {Settings}
 */
function settingsOf(layout) {
  const mines = layout.reduce((sum, row) => sum + row.replaceAll(".", "").length, 0);
  return { width: layout[0].length, height: layout.length, mines, layout };
}

/** @param {(settings: Settings) => Promise<void>} start */
export function listenForFiles(start) {
  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    await formats(async ({ MAX_FILE_BYTES, readBoardFile }) => {
      try {
        // One byte past the limit is enough to refuse a huge file, without reading it.
        const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES + 1).arrayBuffer());
        await start(settingsOf(readBoardFile(file.name, bytes)));
      } catch (error) {
        const message = `Cannot open ${file.name}. ${explain(error)}`;
        showNotice(message, { "Choose another": chooseFile });
      }
    });
  }

  input.addEventListener("change", async () => {
    await open(input.files?.[0]);
    input.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
}

/** @param {string[]} layout */
export function saveBoard(layout) {
  formats(({ writeBoardFile }) => {
    // At a plain-http address, Chrome blocks the download of all but a few well-known types.
    const { name, bytes } = writeBoardFile(layout, { asText: !isSecureContext });
    saveFile(name, bytes);
  });
}
