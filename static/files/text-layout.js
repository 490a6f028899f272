// Reads a layout from text. X, x or * is a mine, and a dot is a safe cell. There are four forms:
//
//     JSON        ["X..", "..X"]     each character of a row is a cell
//     a table     X,,                each field is a cell, and an empty one is safe
//     dotted      X . .              spaces only lay the cells out
//     undotted    "X  "              each space is a safe cell
//
// A text that could mean two boards is refused. docs/page.md gives the rules in full.
import { MAX_SIDE } from "../shared/settings.js";
import { counted } from "../shared/words.js";
import { decode, linesOf } from "./text-lines.js";

/** @import {Line} from "./text-lines.js" */

const WRITE_DOTS = "write a dot for each safe cell";

/**
 * Throws an Error that names what is wrong with the text.
 * @param {Uint8Array} bytes
 */
export function readTextLayout(bytes) {
  const lines = linesOf(decode(bytes));
  const whole = lines.map(({ text }) => text).join("\n");
  if (/^\s*[[{]/.test(whole)) return layoutOf(rowsOfJson(whole), "row");

  const separator = [",", ";", "\t"].find((each) => lines.some(({ text }) => text.includes(each)));
  refuseStrays(lines, new RegExp(`[^Xx*. \t"${separator ?? ""}]`, "u"), "line");
  return layoutOf(separator ? rowsOfTable(lines, separator) : rowsOfText(lines), "line");
}

/**
 * @param {Line[]} rows with one character for each cell
 * @param {string} unit what their numbers count
 */
function layoutOf(rows, unit) {
  if (rows.every(({ text }) => text === "")) throw new Error("it has no cells");
  const width = rows[0].text.length;
  const uneven = rows.find(({ text }) => text.length !== width);
  if (uneven) {
    const has = `${unit} ${uneven.number} has ${counted(uneven.text.length, "cell")}`;
    throw new Error(`${has}, but ${unit} ${rows[0].number} has ${width}`);
  }
  if (Math.max(width, rows.length) > MAX_SIDE) {
    throw new Error(`it is ${width} × ${rows.length}, and a side may be ${MAX_SIDE} at most`);
  }
  return rows.map(({ text }) => text.replace(/[x*]/g, "X").replaceAll(" ", "."));
}

/**
 * The API's own form: a layout, or a finished game that has one.
 * @param {string} text
 */
function rowsOfJson(text) {
  let value;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Error(`it starts as JSON does, but is not valid JSON (${error})`);
  }
  const list = value.layout ?? value;
  if (!Array.isArray(list) || list.some((row) => typeof row !== "string")) {
    throw new Error("as JSON it must be a list of rows, or have one named “layout”");
  }
  const rows = list.map((text, index) => ({ number: index + 1, text }));
  refuseStrays(rows, /[^Xx*. ]/u, "row");
  return rows;
}

/**
 * @param {Line[]} lines
 * @param {string} separator
 */
function rowsOfTable(lines, separator) {
  const table = lines.map(({ text }) => text.replace(/"/g, "").split(separator));
  const cells = table.map((fields) => fields.map((field) => field.replace(/\s/g, "")));

  // Whole rows in one column are text that was indented, listed, or pasted into a spreadsheet.
  const filled = cells.filter((row) => row.some(Boolean));
  const column = filled[0]?.findIndex(Boolean);
  const isWholeRow = (/** @type {string[]} */ row) =>
    row[column]?.length > 1 && row.join("") === row[column];
  if (filled.length > 1 && filled.every(isWholeRow)) {
    return rowsOfText(lines.map((line, y) => ({ ...line, text: table[y][column] ?? "" })));
  }

  const rows = lines.map(({ number, text }, y) => {
    if (!text.includes(separator) && !cells[y][0]) return { number, text: "" };
    const crowded = cells[y].findIndex((field) => field.length > 1);
    if (crowded < 0) return { number, text: cells[y].map((cell) => cell || " ").join("") };
    const { length } = cells[y][crowded];
    const count = length === 2 ? "two cells" : counted(length, "cell");
    throw new Error(`line ${number} has ${count} in one field, the one in column ${crowded + 1}`);
  });
  refuseEmptyOuterRow(rows);
  refuseEmptyOuterColumn(rows);
  if (rows.some(({ text }) => text.includes(" "))) refuseGap(rows);
  return rows.filter(({ text }) => text !== "");
}

/** @param {Line[]} quoted */
function rowsOfText(quoted) {
  const lines = rewritten(quoted, (text) =>
    text.replace(/(^| )""(?= |$)/g, "$1.").replace(/["\t]/g, ""),
  );
  const dotted = lines.some(({ text }) => text.includes("."));
  const rows = dotted ? rowsOfDotted(lines) : rowsOfUndotted(lines);

  // A spreadsheet of one column has no separators, and saves an empty cell as an empty line.
  const numbers = new Set(rows.map(({ number }) => number));
  const skipped = lines.find(({ number }) => !numbers.has(number));
  if (skipped && rows.length > 0 && rows.every(({ text }) => text.length === 1)) {
    throw new Error(`line ${skipped.number} is empty, in a board of one column; ${WRITE_DOTS}`);
  }
  return rows;
}

/**
 * Spaces are cells among dots only where nothing else makes the rows even.
 * @param {Line[]} lines
 */
function rowsOfDotted(lines) {
  const rows = lines.filter(hasCells);
  const bare = rewritten(rows, (text) => text.replaceAll(" ", ""));
  const odd = rows.find((row) => spacingOf(row) !== spacingOf(rows[0]));
  if (!odd || !areEven(rows)) return bare;

  const hasSpacerColumn = [...rows[0].text].some((_, x) =>
    rows.every((row) => row.text[x] === " "),
  );
  if (!areEven(bare) && !hasSpacerColumn) return rowsOfUndotted(lines);
  const where = `lines ${rows[0].number} and ${odd.number} have spaces in different places`;
  throw new Error(`${where}, which may or may not be cells; ${WRITE_DOTS}`);
}

/**
 * Above and below the mines, a line of spaces is a row only if it is as long as one.
 * @param {Line[]} lines
 */
function rowsOfUndotted(lines) {
  const [first, last] = [lines.findIndex(hasCells), lines.findLastIndex(hasCells)];
  // A board with no mines has only its lines of spaces to go by.
  const width = (lines[first] ?? lines.find(({ text }) => text !== ""))?.text.length;
  const rows = lines.filter(({ text }, y) => (y >= first && y <= last) || text.length === width);
  refuseGap(rows);
  return rows;
}

/**
 * Where safe cells are blank, an empty line between two rows may be a row that an editor trimmed.
 * @param {Line[]} rows
 */
function refuseGap(rows) {
  const isRow = (/** @type {Line} */ { text }) => text !== "";
  const inner = rows.slice(rows.findIndex(isRow), rows.findLastIndex(isRow));
  const gap = inner.find((row) => !isRow(row));
  if (gap) throw new Error(`line ${gap.number} is empty; ${WRITE_DOTS}`);
}

/**
 * Above or below a table whose cells are all written out, empty rows may be a margin or safe cells.
 * @param {Line[]} lines
 */
function refuseEmptyOuterRow(lines) {
  const rows = lines.filter(({ text }) => text !== "");
  const inner = rows.slice(rows.findIndex(hasCells), rows.findLastIndex(hasCells) + 1);
  const cells = inner.map(({ text }) => text).join("");
  const empty = rows.find((row) => !hasCells(row));
  if (!empty || !cells.includes(".") || cells.includes(" ")) return;
  throw new Error(`line ${empty.number} is empty, unlike the others; delete it, or ${WRITE_DOTS}`);
}

/**
 * The same holds for empty columns beside it.
 * @param {Line[]} rows
 */
function refuseEmptyOuterColumn(rows) {
  const cells = rows.map(({ text }) => text).join("");
  const hasEmptyRow = rows.some((row) => row.text !== "" && !hasCells(row));
  // A dot in the last corner alone is there to give the size of a table of empty fields.
  if (!(hasEmptyRow ? cells.slice(0, -1) : cells).includes(".")) return;
  const [spacing, ...others] = new Set(rows.filter(hasCells).map(spacingOf));
  if (others.length > 0 || spacing === spacing.trim() || spacing.trim().includes(" ")) return;
  const edge = spacing.startsWith(" ") ? "first" : "last";
  throw new Error(`its ${edge} column is empty, unlike the others; delete it, or ${WRITE_DOTS}`);
}

/**
 * @param {Line[]} lines
 * @param {RegExp} pattern
 * @param {string} unit
 */
function refuseStrays(lines, pattern, unit) {
  for (const { number, text } of lines) {
    const stray = pattern.exec(text);
    if (!stray) continue;
    const where = `${unit} ${number}, column ${stray.index + 1}`;
    throw new Error(`${where} has “${stray[0]}”; write X or * for a mine and . for a safe cell`);
  }
}

/**
 * @param {Line[]} lines
 * @param {(text: string) => string} rewrite
 */
const rewritten = (lines, rewrite) =>
  lines.map(({ number, text }) => ({ number, text: rewrite(text) }));

/** @param {Line} line */
const hasCells = ({ text }) => text.trim() !== "";

/** @param {Line} line */
const spacingOf = ({ text }) => text.replace(/\S/g, ".");

/** @param {Line[]} rows */
const areEven = (rows) => rows.every(({ text }) => text.length === rows[0].text.length);
