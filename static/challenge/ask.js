// What the dialogs of a challenge share: a question before a step that cannot be undone, and
// requests that a second press does not repeat.
import { byId, setText } from "../shared/dom.js";
import { explainProblem } from "./api.js";

const dialog = byId("question-dialog", HTMLDialogElement);
byId("question-yes").addEventListener("click", () => dialog.close("yes"));

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes the label of the button that agrees
 * @returns {Promise<boolean>}
 */
export async function ask(question, consequence, yes) {
  if (dialog.open) return false;
  setText(byId("question-title"), question);
  setText(byId("question-text"), consequence);
  setText(byId("question-yes"), yes);
  return (await answerOf(dialog)) === "yes";
}

/**
 * Shows a dialog, and gives the value that it is closed with, which is empty if it is cancelled.
 * @param {HTMLDialogElement} question
 */
export async function answerOf(question) {
  question.returnValue = "";
  question.showModal();
  await new Promise((resolve) => question.addEventListener("close", resolve, { once: true }));
  return question.returnValue;
}

/**
 * Does a control's work, unless that is still under way, and says why if it fails. The control is
 * not disabled, which would cost it the focus.
 * @param {Element} control
 * @param {HTMLElement} errorLine
 * @param {() => Promise<unknown>} work
 */
export async function attempt(control, errorLine, work) {
  if (control.ariaDisabled) return;
  control.ariaDisabled = "true";
  setText(errorLine, "");
  try {
    await work();
  } catch (error) {
    setText(errorLine, explainProblem(error));
  } finally {
    control.ariaDisabled = null;
  }
}

/**
 * Has a button, or a form's submit button, do its work through `attempt`.
 * @param {string} id of the button or the form
 * @param {HTMLElement} errorLine
 * @param {() => Promise<unknown>} work
 */
export function onPress(id, errorLine, work) {
  const target = byId(id);
  const submit = target.querySelector("[type=submit]");
  target.addEventListener(submit ? "submit" : "click", (event) => {
    event.preventDefault();
    attempt(submit ?? target, errorLine, work);
  });
}
