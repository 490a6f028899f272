// Draws a page of standings. A row is kept for as long as its entry is there, and only what differs
// is written, so an update disturbs neither the focus, a press nor a screen reader.
import { byId, element, setText } from "../shared/dom.js";
import { whole } from "../shared/words.js";
import { cleared, isPlaying, outcomeOf, timeOf } from "./words.js";

/**
 * @import {Challenge, Entry} from "./api.js"
 * @typedef {[heading: string, meaning: string, value: (entry: Entry) => string]} Column
 */

/** On a wide screen tables of this many rows stand in pairs, so that a class is seen at once. */
const BLOCK = 15;
const WIDE = matchMedia("(width >= 60rem)");

const area = byId("standings");
/** @type {Map<number, HTMLTableRowElement>} */
const rows = new Map();
let headings = "";

/**
 * @param {Challenge} challenge
 * @returns {Column[]}
 */
function columnsOf(challenge) {
  /** @type {(say: (wins: number) => string) => Column} */
  const solver = (say) => [
    "Solver",
    "What the solver won of the same boards",
    ({ finished, solver_wins }) => (finished && solver_wins !== undefined ? say(solver_wins) : "–"),
  ];
  if (challenge.boards === 1) {
    return [
      ["Result", "How much of the board is cleared", (entry) => outcomeOf(challenge, entry)],
      solver((wins) => (wins ? "Won" : "Lost")),
      ["Time", "The time of a win", timeOf],
    ];
  }
  return [
    ["Won", "Boards won, of those played", (entry) => `${entry.won}/${entry.finished}`],
    solver(String),
    ["Cells", "Safe cells opened, which break a tie", (entry) => whole(entry.opened)],
    ["Time", "The time of the wins, which breaks a tie in cells", timeOf],
  ];
}

/** @param {Column[]} columns */
function newTable(columns) {
  const heads = [["#", "Rank"], ["Name", "Name"], ...columns].map(([heading, title]) =>
    element("th", { scope: "col", class: `is-${heading}`, title }, heading),
  );
  return element("table", {}, element("thead", {}, element("tr", {}, ...heads)), element("tbody"));
}

/**
 * @param {Entry} entry
 * @param {Column[]} columns
 */
const newRow = ({ entry_number, name }, columns) =>
  element(
    "tr",
    { "data-entry": String(entry_number) },
    element("td"),
    element(
      "th",
      { scope: "row" },
      element("button", { type: "button" }, element("bdi", { class: "name", title: name }, name)),
    ),
    ...columns.map(([heading]) => element("td", { class: `is-${heading}` })),
  );

/**
 * @param {Challenge} challenge
 * @param {Entry} entry
 * @param {Column[]} columns
 */
function rowOf(challenge, entry, columns) {
  const row = rows.get(entry.entry_number) ?? newRow(entry, columns);
  rows.set(entry.entry_number, row);
  const [rank, name, ...cells] = row.cells;
  setText(rank, entry.finished ? String(entry.rank) : "–");
  for (const [index, cell] of cells.entries()) setText(cell, columns[index][2](entry));
  const playing = isPlaying(entry) && challenge.status === "open";
  name.style.setProperty("--cleared-part", `${playing ? cleared(challenge, entry) : 0}%`);
  name.children[0].setAttribute("aria-describedby", "standings-help");
  row.ariaCurrent = entry.entry_number === challenge.you?.entry_number ? "true" : null;
  return row;
}

/** A name that is too long for one line gets two, in smaller type, so that it is read whole. */
function fitNames() {
  const names = [...area.querySelectorAll("bdi")];
  for (const name of names) name.classList.remove("long");
  const long = names.filter((name) => name.scrollWidth > name.clientWidth);
  for (const name of long) name.classList.add("long");
}

export function clearStandings() {
  rows.clear();
  area.replaceChildren();
}

/** @param {Challenge} challenge */
export function showStandings(challenge) {
  const { standings } = challenge;
  const columns = columnsOf(challenge);
  const shape = `${challenge.id} ${challenge.boards}`;
  if (shape !== headings) clearStandings();
  headings = shape;

  const paired = WIDE.matches && standings.length > BLOCK;
  const size = paired ? Math.min(BLOCK, Math.ceil(standings.length / 2)) : standings.length;
  const tables = size && Math.ceil(standings.length / size);
  const focused = document.activeElement;
  const focusWasHere = area.contains(focused);
  area.classList.toggle("pairs", paired);

  for (let index = 0; index < tables; index++) {
    const table = area.children[index] ?? area.appendChild(newTable(columns));
    table.ariaLabel = tables > 1 ? `Standings, part ${index + 1} of ${tables}` : "Standings";
    const body = table.children[1];
    const entries = standings.slice(index * size, (index + 1) * size);
    for (const [place, entry] of entries.entries()) {
      const row = rowOf(challenge, entry, columns);
      if (body.children[place] !== row) body.insertBefore(row, body.children[place] ?? null);
    }
    while (body.children.length > entries.length) body.lastElementChild?.remove();
  }
  while (area.children.length > tables) area.lastElementChild?.remove();
  for (const [number, row] of rows) if (!row.isConnected) rows.delete(number);
  fitNames();

  // A row that moves loses the focus.
  if (focusWasHere && focused instanceof HTMLElement && focused !== document.activeElement) {
    (focused.isConnected ? focused : area).focus({ preventScroll: true });
  }
}
