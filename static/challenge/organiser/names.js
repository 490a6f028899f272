// The form's list of names. The server reads the pasted text, and this shows its rows, so that the
// organiser can pick the columns and leave out a row before anything is made.
import { byId, element, setText } from "../../shared/dom.js";
import { counted } from "../../shared/words.js";
import { explainProblem, previewNames } from "../api.js";
import { isolated, LONGEST_NAME } from "../words.js";

/** @import {NameRow} from "../api.js" */

const TYPING_MS = 200;
const FAULTS = {
  several_columns: "has several columns",
  blank: "gives no name",
  too_long: `has more than ${LONGEST_NAME} characters`,
  control_character: "has a control character",
};

const text = byId("organise-names", HTMLTextAreaElement);
const summary = byId("organise-count");
const columnBoxes = byId("organise-columns");
const list = byId("organise-rows");

/** @type {NameRow[]} */
let rows = [];
/** The columns that make a name, from 1, in the order in which they were ticked. @type {number[]} */
let columns = [];
/** What the organiser has ticked or unticked, by `keyOf`. @type {Map<string, boolean>} */
const choices = new Map();
/** Cancels the reading of a text that has changed since. */
let reading = new AbortController();
let timer = 0;
let changed = () => {};

/**
 * A choice follows its row when other lines are edited. Rows that are alike go by their lines.
 * @param {NameRow} row
 */
const keyOf = ({ cells, repeats, line }) => JSON.stringify([cells, repeats && line]);

/** @param {NameRow} row */
const isTaken = (row) => choices.get(keyOf(row)) ?? !row.heading;

const needsColumns = () => rows.some((row) => row.fault === "several_columns");

/** The rows that are ticked, each with what is wrong with it, if anything. */
export function takenRows() {
  /** @type {Map<number, number>} */
  const firstTaken = new Map();
  return rows.filter(isTaken).map(({ line, name = "", fault, repeats = line }) => {
    const first = firstTaken.get(repeats);
    firstTaken.set(repeats, first ?? line);
    const repeat = first ? `repeats “${isolated(name)}” from line ${first}` : "";
    return { line, name, fault: fault ? FAULTS[fault] : repeat };
  });
}

/** The box to go to, if the list has several columns and none has been picked. */
export const unpickedColumn = () => (needsColumns() ? columnBoxes.querySelector("input") : null);

/** Says beside each row why it is wrong or left out, and sums up the list. */
function showNotes() {
  const faults = new Map(takenRows().map(({ line, fault }) => [line, fault]));
  for (const [index, note] of list.querySelectorAll("small").entries()) {
    const { line, heading } = rows[index];
    const fault = faults.get(line);
    setText(note, fault ?? (heading ? "heading, left out" : "left out"));
    note.classList.toggle("bad", Boolean(fault));
  }
  const wrong = [...faults.values()].filter(Boolean).length;
  const leftOut = rows.length > faults.size ? `, ${rows.length - faults.size} left out` : "";
  const next = wrong ? `Mend or untick ${counted(wrong, "row")}.` : "Each gets a link.";
  if (rows.length === 0) setText(summary, "Paste them from a spreadsheet, or add people later.");
  else if (needsColumns()) setText(summary, "Anyone with the public link sees the names.");
  else setText(summary, `${counted(faults.size, "name")}${leftOut}. ${next}`);
  changed();
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => void} ticked
 * @param {string} label
 * @param {Node[]} more
 */
function tickBox(checked, ticked, label, ...more) {
  const box = Object.assign(element("input", { type: "checkbox" }), { checked });
  box.addEventListener("change", () => ticked(box.checked));
  return element("label", {}, box, element("bdi", { class: "name", title: label }, label), ...more);
}

/**
 * Each column that holds text, with its heading or else its first text. A single column has none.
 * @param {NameRow[]} table
 */
function columnsOf(table) {
  const wide = table.filter(({ cells }) => cells.filter(Boolean).length > 1);
  /** @type {Map<number, string>} */
  const labels = new Map();
  for (const { cells } of [...wide.filter((row) => row.heading), ...wide]) {
    for (const [index, cell] of cells.entries()) {
      if (cell && !labels.has(index + 1)) labels.set(index + 1, cell);
    }
  }
  return [...labels].sort(([a], [b]) => a - b);
}

function showColumns() {
  const boxes = columnsOf(rows).map(([number, label]) => {
    /** @param {boolean} checked */
    const ticked = (checked) => {
      columns = checked ? [...columns, number] : columns.filter((other) => other !== number);
      readSoon(0);
    };
    return tickBox(false, ticked, label);
  });
  columnBoxes.replaceChildren(...boxes);
  byId("organise-picker").hidden = boxes.length === 0;
}

function showRows() {
  const items = (needsColumns() ? [] : rows).map((row) => {
    /** @param {boolean} checked */
    const ticked = (checked) => {
      choices.set(keyOf(row), checked);
      showNotes();
    };
    const label = row.name ?? row.cells.filter(Boolean).join(" · ");
    return element("li", {}, tickBox(isTaken(row), ticked, label, element("small")));
  });
  list.replaceChildren(...items);
  showNotes();
}

/**
 * Has the server read the list as it stands now, and shows that. Gives false if the list was changed
 * again meanwhile.
 * @returns {Promise<boolean>}
 */
export async function readList() {
  cancel();
  const { signal } = reading;
  const reply = await previewNames(text.value, columns, signal).catch((error) => {
    if (!signal.aborted) throw error;
  });
  if (!reply || signal.aborted) return false;
  byId("organise-fragile").hidden = reply.durable;
  const isOtherTable = `${columnsOf(reply.rows)}` !== `${columnsOf(rows)}`;
  const isSame = JSON.stringify(reply.rows) === JSON.stringify(rows);
  rows = reply.rows;
  if (isOtherTable) showColumns();
  // The columns that were picked for another table could make a birth date part of a name.
  if (isOtherTable && columns.length > 0) {
    columns = [];
    return readList();
  }
  if (isSame) showNotes();
  else showRows();
  return true;
}

function cancel() {
  clearTimeout(timer);
  reading.abort();
  reading = new AbortController();
}

/** @param {number} delayMs */
export function readSoon(delayMs) {
  cancel();
  const read = () => readList().catch((error) => setText(summary, explainProblem(error)));
  timer = setTimeout(read, delayMs);
}

/** Forgets the rows and what was picked, once the form has been emptied. */
export function clearList() {
  cancel();
  rows = [];
  columns = [];
  choices.clear();
  showColumns();
  showRows();
}

/** @param {() => void} onChange is called whenever the names may have changed */
export function setUpList(onChange) {
  changed = onChange;
  text.addEventListener("input", () => readSoon(TYPING_MS));
  showNotes();
}
