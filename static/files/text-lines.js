// Turns the bytes of a text file into numbered lines, however an editor or a spreadsheet saved them.
import { MAX_SIDE } from "../shared/settings.js";
import { counted } from "../shared/words.js";

/** @typedef {{number: number, text: string}} Line */

/** The highest board, with room to spare for comments and empty lines. */
const MAX_LINES = 10 * MAX_SIDE;

/** Room for the largest board as UTF-16, with a separator after each cell. */
export const MAX_FILE_BYTES = 5_000_000;

/** By the first two bytes, which are the byte-order mark. @type {Record<string, string>} */
const ENCODINGS = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** @param {Uint8Array} bytes */
export function decode(bytes) {
  const text = new TextDecoder(ENCODINGS[`${bytes[0]},${bytes[1]}`] ?? "utf-8").decode(bytes);
  // The files of spreadsheets and word processors all hold zero bytes, except for RTF.
  if (text.includes("\0") || text.startsWith("{\\rtf")) {
    throw new Error("it is not plain text; save it as CSV or text, in UTF-8");
  }
  return text
    .replaceAll("\x1a", "") // the end of a DOS file
    .replace(/[\u200b\ufeff]/g, "")
    .normalize("NFKC"); // undoes a word processor's ellipses and no-break spaces
}

/**
 * The lines that are no comments. They keep their numbers in the file.
 * @param {string} text
 * @returns {Line[]}
 */
export function linesOf(text) {
  // A program that adds a CR to each LF on Windows makes CR CR LF of a CSV file's line ends.
  const lines = text.split(/\r?\r?\n|\r/, MAX_LINES + 2);
  if (lines.at(-1) === "") lines.pop();
  if (lines.length > MAX_LINES) {
    throw new Error(`it has over ${counted(MAX_LINES, "line")}, more than any board needs`);
  }
  return lines
    .map((text, index) => ({ number: index + 1, text }))
    .filter(({ text }) => !isComment(text));
}

/** @param {string} line */
function isComment(line) {
  // A line of nothing but # and cells may be a row with # for a mine, so it is not passed over.
  if (/^[\s"]*#/.test(line)) return /[^#Xx*.,;"\s]/.test(line);
  return /^(```|"?sep=)/.test(line);
}
