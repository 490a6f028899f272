// Tells a recording of a game from other files, and has the server open it. Only the server reads
// the formats, so a file that shows no sign of being a recording is never sent to it.
import { request } from "../client/api.js";

/** @import {GameReply} from "../client/api.js" */

const MAX_RECORDING_BYTES = 2 ** 21;
const LAST_EVF_VERSION = 4;

/** One character for each byte, without the zeros that UTF-16 has. @param {Uint8Array} bytes */
const roughText = (bytes) => new TextDecoder("latin1").decode(bytes).replaceAll("\0", "");

/**
 * A saved game has a `layout`, so it would pass for a board file too.
 * @param {Uint8Array} bytes
 */
export const isSavedGame = (bytes) => /^[^{]{0,9}\{.*"moves"\s*:/s.test(roughText(bytes));

/**
 * For a file that is no board. Its name counts too, so that a damaged one gets the server's reason.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function looksRecorded(name, bytes) {
  if (/\.[ma]bf$/i.test(name) && bytes[0] <= LAST_EVF_VERSION) return false;
  const text = roughText(bytes);
  return (
    /\.(avf|rmv|evf|rawvf|mvf)$/i.test(name) ||
    bytes[0] <= LAST_EVF_VERSION ||
    ["*rmv", "\x11M"].some((signature) => text.startsWith(signature)) ||
    /\[[0-3]\|[W\d]/.test(text) ||
    /^[ \t]*Board:[ \t]*$/im.test(text) ||
    isSavedGame(bytes)
  );
}

/**
 * @param {Uint8Array} bytes
 * @param {AbortSignal} signal
 * @returns {Promise<GameReply>}
 */
export async function sendRecording(bytes, signal) {
  if (bytes.length > MAX_RECORDING_BYTES) {
    throw new Error("it is over 2 MiB, which is the limit for a recording");
  }
  return request("replays", signal, new Blob([bytes.slice()]), "POST", {
    "Content-Type": "application/octet-stream",
  });
}
