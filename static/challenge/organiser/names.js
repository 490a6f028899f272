// Reads a list of names as people paste it: a column or a range of a spreadsheet, a CSV file of one
// column, or lines that were typed.
import { isolated, LONGEST_NAME, tidy } from "../words.js";

const MOST_NAMES = 1000;

/** A cell in quotes, which may hold tabs and line breaks; or a bare one; or a line's end. */
const TOKEN = / *"((?:[^"]|"")*)" *(?=[\t\n]|$)|[^\t\n]+|\n/g;

/**
 * @typedef {{name: string, line: number}} Listed lines count from 1
 * @typedef {{line: number, message: string}} Fault
 */

/**
 * The cells of a row make one name, as a first and a last name do. A single row is a list.
 * @param {string} text
 * @returns {Listed[]}
 */
export function readNames(text) {
  /** @type {Listed[][]} */
  const rows = [[]];
  let line = 1;
  for (const [token, quoted] of text.replace(/\r\n?/g, "\n").matchAll(TOKEN)) {
    const name = tidy(quoted?.replaceAll('""', '"') ?? token);
    if (name) rows[rows.length - 1].push({ name, line });
    if (token === "\n") rows.push([]);
    line += token.split("\n").length - 1;
  }
  const filled = rows.filter((cells) => cells.length > 0);
  if (filled.length === 1) return filled[0];
  return filled.map((cells) => ({ ...cells[0], name: cells.map(({ name }) => name).join(" ") }));
}

/**
 * All that the server would refuse, so that a list is mended in one go.
 * @param {Listed[]} listed
 */
export function findFaults(listed) {
  /** @type {Fault[]} */
  const faults = [];
  /** @type {Map<string, number>} */
  const firstLines = new Map();
  for (const [index, { name, line }] of listed.entries()) {
    const folded = name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
    const first = firstLines.get(folded);
    /** @param {string} fault */
    const add = (fault) => faults.push({ line, message: `Line ${line} ${fault}.` });
    if (index === MOST_NAMES) add("is past the 1,000 names that a list may have");
    else if ([...name].length > LONGEST_NAME) add(`has more than ${LONGEST_NAME} characters`);
    else if (first) add(`repeats “${isolated(name)}” from line ${first}`);
    else firstLines.set(folded, line);
  }
  return faults;
}
