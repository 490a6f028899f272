// The form that makes a challenge. What is typed stays in it until the challenge exists.
import { ApiError } from "../../client/api.js";
import { byId, setText } from "../../shared/dom.js";
import { findMistake, LEVELS, readNumber } from "../../shared/settings.js";
import { counted, whole } from "../../shared/words.js";
import * as api from "../api.js";
import { attempt } from "../ask.js";
import { tidy } from "../words.js";
import { findFaults, readNames } from "./names.js";

export { handOver } from "./handover.js";

/** @import {Challenge} from "../api.js" */

const MOST = { title: 80, cells: 10_000, boards: 10_000, games: 100_000, faultsShown: 5 };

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

async function create() {
  const title = tidy(field("title").value) || "Challenge";
  if ([...title].length > MOST.title) {
    throw mistake("title", `A title has at most ${MOST.title} characters.`);
  }
  const game = readGame();

  const listed = readNames(field("names").value);
  const faults = findFaults(listed);
  if (faults.length > 0) {
    const messages = faults.slice(0, MOST.faultsShown).map(({ message }) => message);
    if (faults.length > messages.length) messages.push(`${faults.length} lines need mending.`);
    throw mistake("names", messages.join(" "), faults[0].line);
  }

  const boards = numberIn("boards");
  const most = Math.min(MOST.boards, Math.floor(MOST.games / listed.length));
  if (!(boards >= 1 && boards <= most)) {
    const why = most < MOST.boards ? `, with ${counted(listed.length, "name")}` : "";
    throw mistake("boards", `Boards must be a whole number from 1 to ${whole(most)}${why}.`);
  }

  try {
    return await api.create({
      title,
      game,
      boards,
      duration_seconds: numberIn("duration"),
      same_boards: field("same_boards").checked,
      hints_allowed: field("hints_allowed").checked,
      open_entry: field("open_entry").checked,
      ...(listed.length > 0 && { names: listed.map(({ name }) => name) }),
    });
  } catch (error) {
    // The server counts the names that it was sent, and not the lines that they were on.
    const refused = error instanceof ApiError && listed[Number(error.problem.line) - 1];
    if (!refused) throw error;
    throw mistake("names", `Line ${refused.line} cannot be used as a name.`, refused.line);
  }
}

/** Brings the fields into agreement with each other. */
function harmonise() {
  const count = readNames(field("names").value).length;
  const none = "Paste a column from a spreadsheet, or add people later.";
  setText(byId("organise-count"), count ? `${counted(count, "name")}. Each gets a link.` : none);
  if (!entryChosen) field("open_entry").checked = count === 0;
  byId("organise-size").hidden = field("level").value !== "custom";
  for (const invalid of form.querySelectorAll("[aria-invalid]")) invalid.ariaInvalid = null;
}

/** @param {(challenge: Challenge) => void} created */
export function setUpForm(created) {
  form.addEventListener("input", ({ target }) => {
    entryChosen ||= target === field("open_entry");
    harmonise();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(byId("organise-create"), byId("organise-error"), async () => {
      const challenge = await create();
      dialog.close();
      form.reset();
      entryChosen = false;
      created(challenge);
    });
  });
}

export function openForm() {
  harmonise();
  dialog.showModal();
}
