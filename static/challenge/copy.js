// Copies a secret link without showing it, unless the browser leaves no other way.
import { element } from "../shared/dom.js";
import { copyField } from "../shared/transfer.js";
import { challengeLink } from "./words.js";

const field = element("textarea", { "aria-label": "Text to copy", readonly: "" });
addEventListener("close", () => field.remove(), { capture: true });

/**
 * Gives the words that say how it went.
 * @param {HTMLDialogElement} dialog the one on top, since nothing outside it can be selected
 * @param {string} text
 * @param {string} what
 */
export async function copyUnseen(dialog, text, what) {
  const pressed = document.activeElement;
  Object.assign(field, { value: text, className: "unseen" });
  // Selecting it must not scroll the dialog.
  field.style.position = "fixed";
  dialog.lastElementChild?.before(field);
  const outcome = await copyField(field);
  if (outcome !== "Copied.") {
    field.className = field.style.position = "";
    field.scrollIntoView({ block: "center" });
    return outcome;
  }
  field.remove();
  if (pressed instanceof HTMLElement) pressed.focus({ preventScroll: true });
  return `Copied ${what}.`;
}

/** @type {(dialog: HTMLDialogElement, key: string) => Promise<string>} */
export const copyOwnLink = (dialog, key) =>
  copyUnseen(dialog, challengeLink(key), "your link. Keep it to yourself");
