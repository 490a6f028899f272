// Reads and writes board files. A layout is one string a row, with "X" for a mine and "." for none.
//
// MBF has no signature: width, height, the number of mines in two bytes (high first), and then an x
// byte and a y byte for each mine.
import { MAX_SIDE } from "./settings.js";
import { counted } from "./words.js";

const MBF_HEADER = 4;
const MBF_MAX_SIDE = 255;
/** Room for the largest board as UTF-16, with a separator after each cell. */
export const MAX_FILE_BYTES = 5_000_000;

/**
 * MBF where the board fits it, and text where it does not.
 * @param {string[]} layout
 */
export function writeBoardFile(layout) {
  const [width, height] = [layout[0].length, layout.length];
  const mines = layout.flatMap((row, y) => [...row.matchAll(/X/g)].map(({ index }) => [index, y]));
  const name = `minesweeper-${width}x${height}-${mines.length}`;
  if (Math.max(width, height) > MBF_MAX_SIDE) {
    return { name: `${name}.txt`, bytes: new TextEncoder().encode(`${layout.join("\n")}\n`) };
  }
  const header = [width, height, mines.length >> 8, mines.length & 0xff];
  return { name: `${name}.mbf`, bytes: Uint8Array.from(header.concat(mines.flat())) };
}

/**
 * The layout in a file. Throws an Error that names what is wrong with it.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function readBoardFile(name, bytes) {
  if (bytes.length > MAX_FILE_BYTES) throw new Error("it is over 5 MB, more than any board needs");
  if (bytes.length === 0) throw new Error("it is empty");
  const layout = isMbf(name, bytes) ? readMbf(bytes) : readText(decode(bytes));
  if (!layout.some((row) => row.includes("."))) throw new Error("every cell is a mine");
  return layout;
}

/**
 * Goes by the content where it can, since files get renamed.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function isMbf(name, bytes) {
  const isControl = (/** @type {number} */ byte) => byte < 9;
  if (bytes.length === mbfLength(bytes) && bytes.some(isControl)) return true;
  return /\.[ma]bf$/i.test(name) && !/^[\sXx*.]{4,}$/.test(decode(bytes));
}

/** @param {Uint8Array} bytes */
const mbfLength = (bytes) => MBF_HEADER + 2 * (bytes[2] * 256 + bytes[3]);

/** @param {Uint8Array} bytes */
function readMbf(bytes) {
  if (bytes.length < MBF_HEADER) throw new Error("it ends inside the 4 bytes of an MBF header");
  const [width, height] = bytes;
  if (width === 0 || height === 0) throw new Error(`its size is ${width} × ${height}`);
  const length = mbfLength(bytes);
  if (bytes.length !== length) {
    const mines = counted((length - MBF_HEADER) / 2, "mine");
    throw new Error(`it has ${bytes.length} bytes, but an MBF file of ${mines} has ${length}`);
  }

  const rows = Array.from({ length: height }, () => Array(width).fill("."));
  for (let offset = MBF_HEADER; offset < length; offset += 2) {
    const [x, y] = [bytes[offset], bytes[offset + 1]];
    const mine = `the mine at x ${x}, y ${y}`;
    if (x >= width || y >= height) throw new Error(`${mine} is off the ${width} × ${height} board`);
    if (rows[y][x] === "X") throw new Error(`${mine} is listed twice`);
    rows[y][x] = "X";
  }
  return rows.map((row) => row.join(""));
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  let encoding = "utf-8";
  if (bytes[0] === 0xff || bytes[1] === 0) encoding = "utf-16le";
  if (bytes[0] === 0xfe || bytes[0] === 0) encoding = "utf-16be";
  return new TextDecoder(encoding).decode(bytes);
}

/** @param {string} text */
function readText(text) {
  if (text.includes("\0") || text.includes("\ufffd")) {
    throw new Error("it is neither an MBF file nor plain text");
  }
  const lines = text
    .replaceAll("\u00a0", " ")
    .replaceAll("…", "...") // as a word processor "corrects" three safe cells
    .split(/\r*\n|\r/);
  lines.forEach((line, index) => {
    const stray = line.match(/[^Xx*. \t,;"]/u);
    if (!stray) return;
    const where = `line ${index + 1}, column ${(stray.index ?? 0) + 1}`;
    throw new Error(`${where} has “${stray[0]}”; write X or * for a mine and . for a safe cell`);
  });

  const rows = cellsOf(lines);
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

/**
 * Each line with one character a cell; a line that holds no cells becomes empty.
 * @param {string[]} lines
 */
function cellsOf(lines) {
  const usesDots = lines.some((line) => line.includes("."));
  const bare = lines.map((line) => line.replace(/[ \t,;"]/g, ""));
  // Where dots are the safe cells, all else is indentation or separators, if that gives a rectangle.
  if (usesDots && isRectangle(bare)) return bare;
  // Else a space is a safe cell, and so is an empty field of a spreadsheet.
  const isSheet = lines.some((line) => /[\t,;]/.test(line.trimEnd()));
  const rows = lines.map((line) => {
    if (!isSheet || line === "") return line.replace(/[\t"]/g, "");
    const fields = line.split(/[\t,;]/);
    return fields.map((field) => field.replace(/[ "]/g, "") || ".").join("");
  });
  return usesDots && !isRectangle(rows) ? bare : rows;
}

/** @param {string[]} rows */
const isRectangle = (rows) => new Set(rows.filter(Boolean).map((row) => row.length)).size === 1;
