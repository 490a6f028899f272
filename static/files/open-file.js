// Opens one file: a board to be played, or a recording to be reviewed.
import { openGame, waitFor } from "../navigation.js";
import { mayLeave, tryToStart } from "../next-game.js";
import { showNotice } from "../panels/notice.js";
import { startReview } from "../screens.js";
import { EMBEDDED } from "../shared/link.js";
import { explain } from "../shared/words.js";
import { MAX_FILE_BYTES, readBoardFile } from "./board-file.js";
import { chooseFile } from "./files.js";
import { isSavedGame, looksRecorded, sendRecording } from "./recording-file.js";

/**
 * One byte past the limit is enough to refuse a huge file, without reading it.
 * @param {File} file
 */
export const bytesOf = async (file) =>
  new Uint8Array(await file.slice(0, MAX_FILE_BYTES + 1).arrayBuffer());

/**
 * Gives undefined for a recording, and throws for a file that is neither that nor a board.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function layoutIn(name, bytes) {
  try {
    return isSavedGame(bytes) ? undefined : readBoardFile(name, bytes);
  } catch (complaint) {
    if (!looksRecorded(name, bytes)) throw complaint;
  }
}

/** @param {string[]} layout */
function play(layout) {
  const mines = layout.reduce((sum, row) => sum + row.replaceAll(".", "").length, 0);
  return tryToStart({ width: layout[0].length, height: layout.length, mines, layout });
}

/**
 * @param {Uint8Array} bytes
 * @param {() => void} [showList]
 */
async function review(bytes, showList) {
  const reply = (await mayLeave()) && (await waitFor((cut) => sendRecording(bytes, cut)));
  if (!reply) return;
  openGame(reply).showList = showList;
  // An embedded board has no room for the review.
  if (!EMBEDDED) await startReview();
}

/**
 * @param {File} file
 * @param {() => void} [showList] goes back to the list that the file was picked from
 */
export async function openFile(file, showList) {
  try {
    const bytes = await bytesOf(file);
    const layout = layoutIn(file.name, bytes);
    await (layout ? play(layout) : review(bytes, showList));
  } catch (error) {
    showNotice(`Cannot open ${file.name}. ${explain(error)}`, {
      "Choose another": showList ?? chooseFile,
    });
  }
}
