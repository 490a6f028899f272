// Takes in a position as text, pasted or from a file. The server reads it, so the page and the API
// agree on what a text means.
import { ApiError, analyse } from "../client/api.js";
import { Retrier } from "../client/retry.js";
import { decode, MAX_FILE_BYTES } from "../files/text-lines.js";
import { byId, setText, whenClosed } from "../shared/dom.js";
import { explain, troubleLine } from "../shared/words.js";

/** @import {Sketch} from "./position.js" */

const dialog = byId("paste-dialog", HTMLDialogElement);
const form = byId("paste-form", HTMLFormElement);
const field = byId("paste-text", HTMLTextAreaElement);
const chooser = byId("paste-file", HTMLInputElement);
const error = byId("paste-error");
let reading = new AbortController();

/**
 * @param {HTMLElement} target takes a paste or a dropped file, without a visit to the dialog
 * @param {(sketch: Sketch) => void} take
 */
export function setUpPasting(target, take) {
  whenClosed(dialog, () => reading.abort());
  field.addEventListener("input", () => {
    reading.abort();
    setText(error, "");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(take);
  });

  byId("paste-open").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    await openFile(chooser.files?.[0]);
    chooser.value = "";
  });
  for (const place of [target, dialog]) {
    place.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      // The page would open it as a game.
      event.stopPropagation();
      openFile(event.dataTransfer.files[0]);
    });
  }
  target.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    openText(text);
  });
}

export function openPasteDialog() {
  setText(error, "");
  if (!dialog.open) dialog.showModal();
  field.select();
}

/** @param {string} text */
function openText(text) {
  field.value = text;
  openPasteDialog();
  form.requestSubmit();
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  try {
    if (file.size > MAX_FILE_BYTES) throw new Error("it is too large for a position");
    const bytes = new Uint8Array(await file.arrayBuffer());
    openText(decode(bytes));
  } catch (cause) {
    openPasteDialog();
    setText(error, `Cannot open ${file.name}. ${explain(cause)}`);
  }
}

/** @param {(sketch: Sketch) => void} take */
async function submit(take) {
  reading.abort();
  reading = new AbortController();
  const { signal } = reading;
  const retrier = new Retrier(signal, (trouble) => setText(error, troubleLine(trouble)));
  try {
    const sketch = await retrier.run((cut) => read(field.value, cut));
    if (signal.aborted) return;
    dialog.close();
    take(sketch);
  } catch (refusal) {
    // The server calls it by the name of its member, "text".
    const words = explain(refusal)
      .replace(" of text", "")
      .replace(/^Text\b/, "The text");
    if (!signal.aborted) setText(error, words);
  }
}

/**
 * A position that is impossible, or has no total, is read all the same, to be mended on the board.
 * @param {string} text
 * @param {AbortSignal} signal
 */
async function read(text, signal) {
  const reply = await analyse({ text }, signal).catch((refusal) => {
    if (refusal instanceof ApiError && refusal.problem.board) return refusal.problem;
    throw refusal;
  });
  const { board, mines } = /** @type {Sketch} */ (reply);
  return { board, mines };
}
