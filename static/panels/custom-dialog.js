// The dialog with every option of a new game.
import { chooseFile } from "../files/files.js";
import { tryToStart } from "../next-game.js";
import { byId, setText, whenClosed } from "../shared/dom.js";
import { findMistake, LEVELS, lastChoice, levelOf, readNumber } from "../shared/settings.js";
import { explain, troubleLine } from "../shared/words.js";

/** @import {Settings, Size} from "../client/api.js" */

const dialog = byId("custom-dialog", HTMLDialogElement);
const form = byId("custom-form", HTMLFormElement);
const error = byId("custom-error");
/** Set while the server is being asked for the game. @type {AbortController | undefined} */
let starting;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string} name */
const numberIn = (name) => readNumber(field(name).value);

/** @returns {Settings} */
function readForm() {
  return {
    width: numberIn("width"),
    height: numberIn("height"),
    mines: numberIn("mines"),
    first_click: field("first_click").value,
    no_guess: field("no_guess").checked,
    logic: field("logic").value || undefined,
    seed: field("seed").value.trim() === "" ? undefined : numberIn("seed"),
  };
}

/** @param {Size} size */
function fillSize({ width, height, mines }) {
  field("width").value = String(width);
  field("height").value = String(height);
  field("mines").value = String(mines);
}

/** Brings the fields into agreement with each other. */
function harmonise() {
  field("level").value = levelOf(readForm());
  // Without an opening, the very first click would be a guess.
  if (field("no_guess").checked) field("first_click").value = "opening";
  field("first_click").disabled = field("no_guess").checked;
  if (!field("no_guess").checked) field("logic").value = "";
  field("logic").disabled = !field("no_guess").checked;
  for (const invalid of form.querySelectorAll("[aria-invalid]")) invalid.ariaInvalid = null;
  setText(error, "");
}

function stopStarting() {
  starting?.abort();
  starting = undefined;
}

export function setUpCustomDialog() {
  byId("open-file").addEventListener("click", chooseFile);
  whenClosed(dialog, stopStarting);
  form.addEventListener("input", ({ target }) => {
    stopStarting();
    if (target === field("level")) {
      if (!(field("level").value in LEVELS)) return;
      fillSize(LEVELS[field("level").value]);
    }
    harmonise();
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (starting) return;
    const settings = readForm();
    const mistake = findMistake(settings);
    if (mistake) {
      setText(error, mistake.message);
      field(mistake.name).ariaInvalid = "true";
      return field(mistake.name).focus();
    }
    starting = new AbortController();
    const { signal } = starting;
    /** @param {unknown} trouble */
    const report = (trouble) => setText(error, troubleLine(trouble));
    try {
      await tryToStart(settings, { signal, report });
      if (!signal.aborted) dialog.close();
    } catch (refusal) {
      stopStarting();
      setText(error, explain(refusal));
    }
  });
}

export function openCustomDialog() {
  const choice = lastChoice();
  fillSize(choice);
  field("first_click").value = choice.first_click ?? "opening";
  field("no_guess").checked = Boolean(choice.no_guess);
  field("logic").value = choice.logic ?? "";
  field("seed").value = "";
  harmonise();
  dialog.showModal();
}
