// The choice of a no-guess game's grade. The server knows which sizes each grade allows, so the game
// in play stays until it has agreed.
import { byId, setText } from "../shared/dom.js";
import { explain, troubleLine } from "../shared/words.js";

/** @import {Lobby} from "../lobby.js" */

const dialog = byId("grade-dialog", HTMLDialogElement);
const choices = [...byId("grades").querySelectorAll("button")];
const error = byId("grade-error");
let starting = new AbortController();

/** @param {Lobby} lobby */
export function setUpGradeDialog(lobby) {
  dialog.addEventListener("close", () => starting.abort());
  for (const choice of choices) {
    choice.addEventListener("click", async () => {
      starting.abort();
      starting = new AbortController();
      const { signal } = starting;
      /** @param {unknown} trouble */
      const report = (trouble) => setText(error, troubleLine(trouble));
      const logic = choice.value || undefined;
      try {
        await lobby.tryToStart({ ...lobby.kind, logic }, { signal, report });
        if (!signal.aborted) dialog.close();
      } catch (refusal) {
        setText(error, explain(refusal));
      }
    });
  }
}

/** @param {string} current the grade of the game in play, or "" for none */
export function openGradeDialog(current) {
  for (const choice of choices)
    choice.setAttribute("aria-current", String(choice.value === current));
  setText(error, "");
  dialog.showModal();
  choices.find(({ value }) => value === current)?.focus();
}
