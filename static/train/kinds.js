// The player's choice of what to deal, in a dialog that also shows how they do at each kind.
import { clearMistakes, dueMistakes, loadMistakes } from "../progress/mistakes.js";
import { clearSkills, KINDS, nextKind, standingAt } from "../progress/skills.js";
import { byId, element } from "../shared/dom.js";
import { load, save } from "../shared/storage.js";

/** @import {Kind} from "../progress/skills.js" */

const dialog = byId("kinds-dialog", HTMLDialogElement);

/** It is "steps", "mistakes" or the key of a kind. */
export const chosen = () => load("puzzles", { choice: "steps" }).choice;

/** Undefined unless the player stays on one kind. */
export const chosenKind = () => KINDS.find(({ key }) => key === chosen());

/** @param {Kind} kind */
function rowOf(kind) {
  const { tries, right, word } = standingAt(kind);
  const score = tries > 0 ? `${right} of ${tries}` : "not tried";
  return { key: kind.key, name: kind.name, detail: word ? `${score} · ${word}` : score, word };
}

/** @param {() => void} dealAnew is called when the puzzle on show may not be wanted any more */
export function openKinds(dealAnew) {
  byId("kinds-clear").onclick = () => byId("kinds-question", HTMLDialogElement).showModal();
  byId("kinds-confirm").onclick = () => {
    clearMistakes();
    clearSkills();
    listKinds(dealAnew);
    dealAnew();
  };
  listKinds(dealAnew);
  dialog.showModal();
}

/** @param {() => void} onChoice */
function listKinds(onChoice) {
  const mistakes = `${dueMistakes().length} due of ${loadMistakes().open.length}`;
  const rows = [
    { key: "steps", name: "Step by step", detail: `now: ${nextKind().name}`, word: "" },
    { key: "mistakes", name: "Your mistakes", detail: mistakes, word: "" },
    ...KINDS.map(rowOf),
  ];
  const buttons = rows.map(({ key, name, detail, word }) => {
    const attributes = { type: "button", "aria-pressed": String(key === chosen()) };
    const button = element(
      "button",
      attributes,
      name,
      " ",
      element("span", { class: word }, detail),
    );
    button.autofocus = key === chosen();
    button.addEventListener("click", () => {
      save("puzzles", { choice: key });
      dialog.close();
      onChoice();
    });
    return button;
  });
  byId("kinds").replaceChildren(...buttons);
}
