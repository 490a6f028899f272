// Turns the bytes of a text file into numbered lines, however an editor or a spreadsheet saved them.
import { MAX_SIDE } from "../shared/settings.js";
import { counted } from "../shared/words.js";

/** @typedef {{number: number, text: string}} Line */

/** The highest board, with room to spare for comments and empty lines. */
const MAX_LINES = 10 * MAX_SIDE;

/** Room for the largest board as UTF-16, with a separator after each cell. */
export const MAX_FILE_BYTES = 5_000_000;

/** @param {Uint8Array} bytes */
export function decode(bytes) {
  let encoding = "utf-8";
  if (bytes[0] === 0xff || bytes[1] === 0) encoding = "utf-16le";
  if (bytes[0] === 0xfe || bytes[0] === 0) encoding = "utf-16be";
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.includes("\0")) throw new Error("it is neither an MBF file nor plain text");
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
