// Reads a layout from text, however it was typed or saved: one line a row, X or * for a mine, and a
// dot or a space for a safe cell.
import { MAX_SIDE } from "../shared/settings.js";
import { counted } from "../shared/words.js";

/**
 * Throws an Error that names what is wrong with the text.
 * @param {Uint8Array} bytes
 */
export function readTextLayout(bytes) {
  const rows = cellsOf(linesOf(decode(bytes)));
  const first = rows.findIndex((row) => row !== "");
  if (first < 0) throw new Error("it has no cells");
  const width = rows[first].length;
  const uneven = rows.findIndex((row) => row !== "" && row.length !== width);
  if (uneven >= 0) {
    const cells = counted(rows[uneven].length, "cell");
    throw new Error(`line ${uneven + 1} has ${cells}, but line ${first + 1} has ${width}`);
  }
  const layout = rows.filter((row) => row !== "");
  if (Math.max(width, layout.length) > MAX_SIDE) {
    throw new Error(`it is ${width} × ${layout.length}, and a side may be ${MAX_SIDE} at most`);
  }
  return layout.map((row) => row.replace(/[x*]/g, "X").replaceAll(" ", "."));
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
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
 * The lines, checked for stray characters. A comment becomes an empty line, to keep the numbering.
 * @param {string} text
 */
function linesOf(text) {
  const lines = /^\s*[[{]/.test(text) ? rowsOfJson(text) : text.split(/\r?\n|\r/);
  return lines.map((line, index) => {
    // A line of nothing but # and cells is more likely a row with # for a mine.
    if (/^\s*#/.test(line) && /[^#Xx*.\s]/.test(line)) return "";
    if (/^(```|sep=)/.test(line)) return "";
    const stray = line.match(/[^Xx*. \t,;"]/u);
    if (!stray) return line;
    const where = `line ${index + 1}, column ${(stray.index ?? 0) + 1}`;
    throw new Error(`${where} has “${stray[0]}”; write X or * for a mine and . for a safe cell`);
  });
}

/**
 * The API's own form: a layout, or a finished game that has one.
 * @param {string} text
 * @returns {string[]}
 */
function rowsOfJson(text) {
  try {
    const value = JSON.parse(text);
    return (value.layout ?? value).map((/** @type {string} */ row) => row.replaceAll(" ", "."));
  } catch {
    throw new Error("as JSON it must be a list of rows, or have one named “layout”");
  }
}

/**
 * Each line with one character a cell; a line that holds no cells becomes empty.
 * @param {string[]} lines
 */
function cellsOf(lines) {
  const usesDots = lines.some((line) => line.includes("."));
  const bare = lines.map((line) => line.replace(/[ \t,;"]/g, ""));
  if (lines.some((line) => /[,;]|\t[Xx*.]/.test(line))) {
    return usesDots && isRectangle(bare) ? bare : lines.map(fieldsOf);
  }
  const rows = lines.map((line) => line.replace(/[\t"]/g, ""));
  if (!usesDots) return withoutMargins(rows);
  // Where the text has dots, its spaces only indent and separate cells. They are cells themselves
  // only if the rows are all as long as each other and have their spaces in different places.
  const spacings = new Set(rows.filter(Boolean).map((row) => row.replace(/\S/g, ".")));
  return isRectangle(rows) && spacings.size > 1 ? rows : bare;
}

/**
 * A spreadsheet's row, in which an empty field is safe.
 * @param {string} line
 */
function fieldsOf(line) {
  if (line === "") return "";
  const fields = line.split(/[\t,;]/);
  return fields.map((field) => field.replace(/[ "]/g, "") || ".").join("");
}

/**
 * Where spaces are the safe cells, a blank line counts as a row if it is as long as one. Between
 * two rows with mines it always counts: an editor may have trimmed it, and leaving it out would
 * move the rows below.
 * @param {string[]} rows
 */
function withoutMargins(rows) {
  const hasMine = (/** @type {string} */ row) => row.trim() !== "";
  const [first, last] = [rows.findIndex(hasMine), rows.findLastIndex(hasMine)];
  const lost = rows.indexOf("", first);
  if (first >= 0 && lost >= 0 && lost < last) {
    throw new Error(`line ${lost + 1} is empty; write a dot for each safe cell`);
  }
  const isMargin = (/** @type {string} */ row, /** @type {number} */ index) =>
    (index < first || index > last) && row.length !== rows[first]?.length;
  return rows.map((row, index) => (isMargin(row, index) ? "" : row));
}

/** @param {string[]} rows */
const isRectangle = (rows) => new Set(rows.filter(Boolean).map((row) => row.length)).size === 1;
