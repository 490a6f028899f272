// The choice of a no-guess game's grade. The server knows which sizes each grade allows, so the game
// in play stays until it has agreed.
import { nextKind } from "../navigation.js";
import { tryToStart } from "../next-game.js";
import { byId, setText, whenClosed } from "../shared/dom.js";
import { explain, troubleLine } from "../shared/words.js";

const dialog = byId("grade-dialog", HTMLDialogElement);
const choices = [...byId("grades").querySelectorAll("button")];
const error = byId("grade-error");
let starting = new AbortController();

export function setUpGradeDialog() {
  whenClosed(dialog, () => starting.abort());
  for (const choice of choices) {
    choice.addEventListener("click", async () => {
      starting.abort();
      starting = new AbortController();
      const { signal } = starting;
      /** @param {unknown} trouble */
      const report = (trouble) => setText(error, troubleLine(trouble));
      const logic = choice.value || undefined;
      try {
        await tryToStart({ ...nextKind(), logic }, { signal, report });
        if (!signal.aborted) dialog.close();
      } catch (refusal) {
        setText(error, explain(refusal));
      }
    });
  }
}

export function openGradeDialog() {
  const current = nextKind().logic ?? "";
  for (const choice of choices)
    choice.setAttribute("aria-current", String(choice.value === current));
  setText(error, "");
  dialog.showModal();
  choices.find(({ value }) => value === current)?.focus();
}
