// The list of the entries that this browser holds and the challenges that it owns.
import { byId, element } from "../shared/dom.js";
import { ask } from "./ask.js";
import { forgetPass, passes } from "./memory.js";
import { isolated, moment } from "./words.js";

/** @import {Pass} from "./memory.js" */

const dialog = byId("passes-dialog", HTMLDialogElement);

/**
 * @param {Pass} pass
 * @param {(id: string) => void} open
 */
function itemOf({ id, title, name, usedAt }, open) {
  const heading = title || "Race";
  const role = name ? `As ${isolated(name)}` : "As organiser";
  /** @type {(label: string, action: () => void) => HTMLElement} */
  const button = (label, action) => {
    const spoken = `${label} ${heading}, ${role}`;
    const made = element("button", { type: "button", "aria-label": spoken }, label);
    made.addEventListener("click", action);
    return made;
  };
  const item = element(
    "li",
    {},
    element(
      "div",
      {},
      element("bdi", { class: "name" }, heading),
      element("small", { class: "name" }, `${role} · ${moment(usedAt)}`),
    ),
    button("Forget", async () => {
      const warning = `The challenge goes on, but only ${name ? "the entry's" : "the organiser's"} link can bring you back to it.`;
      if (!(await ask(`Forget ${isolated(heading)}?`, warning, "Forget"))) return;
      forgetPass(id);
      openPasses(open);
      byId("passes-title").focus();
    }),
    button("Open", () => {
      dialog.close();
      open(id);
    }),
  );
  return item;
}

/** @param {(id: string) => void} open is given the id that is chosen */
export function openPasses(open) {
  const items = passes().map((pass) => itemOf(pass, open));
  byId("passes").replaceChildren(...items);
  byId("passes-none").hidden = items.length > 0;
  if (!dialog.open) dialog.showModal();
}
