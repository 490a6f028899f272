// Reads and writes board files. A layout is one string a row, with "X" for a mine and "." for none.
//
// MBF has no signature: width, height, the number of mines in two bytes (high first), and then an x
// byte and a y byte for each mine.

import { counted } from "../shared/words.js";
import { readTextLayout } from "./text-layout.js";
import { MAX_FILE_BYTES } from "./text-lines.js";

export { MAX_FILE_BYTES };

const MBF_HEADER = 4;
const MBF_MAX_SIDE = 255;

/**
 * MBF where the board fits it, and text where it does not or where that is asked for.
 * @param {string[]} layout
 */
export function writeBoardFile(layout, { asText = false } = {}) {
  const [width, height] = [layout[0].length, layout.length];
  const mines = layout.flatMap((row, y) => [...row.matchAll(/X/g)].map(({ index }) => [index, y]));
  const name = `minesweeper-${width}x${height}-${mines.length}`;
  if (asText || Math.max(width, height) > MBF_MAX_SIDE) {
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
  const layout = readEitherFormat(name, bytes);
  if (!layout.some((row) => row.includes("."))) throw new Error("every cell is a mine");
  return layout;
}

/**
 * Files get renamed, so a file is read in the format that it is valid in. Its name only says which
 * to try first, and whose complaint to pass on.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function readEitherFormat(name, bytes) {
  const [named, other] = /\.[ma]bf$/i.test(name)
    ? [readMbf, readTextLayout]
    : [readTextLayout, readMbf];
  try {
    return named(bytes);
  } catch (complaint) {
    try {
      return other(bytes);
    } catch {
      throw complaint;
    }
  }
}

/** @param {Uint8Array} bytes */
function readMbf(bytes) {
  if (bytes.length < MBF_HEADER) throw new Error("it ends inside the 4 bytes of an MBF header");
  const [width, height] = bytes;
  if (width === 0 || height === 0) throw new Error(`its size is ${width} × ${height}`);
  const length = MBF_HEADER + 2 * (bytes[2] * 256 + bytes[3]);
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
