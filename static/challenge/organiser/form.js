// The form that makes a challenge. What is typed stays in it until the challenge exists.
import { byId } from "../../shared/dom.js";
import { findMistake, LEVELS, readNumber } from "../../shared/settings.js";
import { counted, whole } from "../../shared/words.js";
import * as api from "../api.js";
import { attempt } from "../ask.js";
import { tidy } from "../words.js";
import { clearList, readList, readSoon, setUpList, takenRows, unpickedColumn } from "./names.js";

export { handOver } from "./handover.js";

/** @import {Challenge} from "../api.js" */

const MOST = {
  title: 80,
  cells: 10_000,
  boards: 10_000,
  games: 100_000,
  names: 1000,
  faultsShown: 5,
};

const dialog = byId("organise-dialog", HTMLDialogElement);
const form = byId("organise-form", HTMLFormElement);
/** Until the organiser sets the switch, entry is open for as long as no names are listed. */
let entryChosen = false;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string} name */
const numberIn = (name) => readNumber(field(name).value);

/**
 * Takes the organiser to a mistake, and gives the error to throw.
 * @param {string} name of the field
 * @param {string} message
 * @param {number} [line] to select in it
 */
function mistake(name, message, line) {
  const wrong = field(name);
  wrong.ariaInvalid = "true";
  if (line) {
    const lines = wrong.value.split("\n");
    const end = lines.slice(0, line).join("\n").length;
    wrong.setSelectionRange(end - lines[line - 1].length, end);
    wrong.scrollTop = (wrong.scrollHeight * (line - 2)) / lines.length;
  }
  wrong.focus();
  return new Error(message);
}

function readGame() {
  const size = LEVELS[field("level").value] ?? {
    width: numberIn("width"),
    height: numberIn("height"),
    mines: numberIn("mines"),
  };
  const wrong = findMistake(size);
  if (wrong) throw mistake(wrong.name, wrong.message);
  if (size.width * size.height > MOST.cells) {
    throw mistake("width", `A challenge's board has at most ${whole(MOST.cells)} cells.`);
  }
  return { ...size, no_guess: field("no_guess").checked };
}

/** The names to make, as the list shows them. */
function readNames() {
  const box = unpickedColumn();
  box?.focus();
  if (box) throw new Error("The list has several columns. Tick those that make a name.");

  const taken = takenRows();
  const faults = taken.filter(({ fault }) => fault);
  if (faults.length > 0) {
    const shown = faults.slice(0, MOST.faultsShown);
    const messages = shown.map(({ line, fault }) => `Line ${line} ${fault}.`);
    if (faults.length > messages.length) messages.push(`${faults.length} lines need mending.`);
    throw mistake("names", messages.join(" "), faults[0].line);
  }
  const extra = taken[MOST.names]?.line;
  if (extra) {
    const limit = `the ${whole(MOST.names)} names that a list may have`;
    throw mistake("names", `Line ${extra} is past ${limit}.`, extra);
  }
  return taken.map(({ name }) => name);
}

/** Gives nothing if the organiser changed the list or left the form while the list was read. */
async function create() {
  const wasWarned = !byId("organise-fragile").hidden;
  if (!(await readList()) || !dialog.open) return;
  if (!wasWarned && !byId("organise-fragile").hidden) {
    throw new Error("Nothing has been made yet. Press Create again to go on.");
  }

  const title = tidy(field("title").value) || "Challenge";
  if ([...title].length > MOST.title) {
    throw mistake("title", `A title has at most ${MOST.title} characters.`);
  }
  const game = readGame();

  const names = readNames();

  const boards = numberIn("boards");
  const most = Math.min(MOST.boards, Math.floor(MOST.games / names.length));
  if (!(boards >= 1 && boards <= most)) {
    const why = most < MOST.boards ? `, with ${counted(names.length, "name")}` : "";
    throw mistake("boards", `Boards must be a whole number from 1 to ${whole(most)}${why}.`);
  }

  return api.create({
    title,
    game,
    boards,
    duration_seconds: numberIn("duration"),
    same_boards: field("same_boards").checked,
    hints_allowed: field("hints_allowed").checked,
    open_entry: field("open_entry").checked,
    ...(names.length > 0 && { names }),
  });
}

/** Brings the fields into agreement with each other. */
function harmonise() {
  if (!entryChosen) field("open_entry").checked = takenRows().length === 0;
  byId("organise-size").hidden = field("level").value !== "custom";
}

/** @param {(challenge: Challenge) => void} created */
export function setUpForm(created) {
  setUpList(harmonise);
  form.addEventListener("input", ({ target }) => {
    entryChosen ||= target === field("open_entry");
    for (const invalid of form.querySelectorAll("[aria-invalid]")) invalid.ariaInvalid = null;
    harmonise();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(byId("organise-create"), byId("organise-error"), async () => {
      const challenge = await create();
      if (!challenge) return;
      dialog.close();
      form.reset();
      entryChosen = false;
      clearList();
      created(challenge);
    });
  });
}

export function openForm() {
  readSoon(0);
  dialog.showModal();
}
