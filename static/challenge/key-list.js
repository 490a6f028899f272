// Offers the browser's saved keys as choices: all of them under "Your challenges", and those of one
// challenge when its public link asks who is playing.
import { byId, element } from "../shared/dom.js";
import { ask } from "./ask.js";
import { forgetKey, savedKeys } from "./keys.js";
import { isolated, moment } from "./words.js";

/**
 * @import {SavedKey} from "./keys.js"
 * @typedef {(key: string) => void} Open is given the key that is chosen
 */

const dialog = byId("keys-dialog", HTMLDialogElement);

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Record<string, string>} attributes
 */
function button(label, action, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {SavedKey} key
 * @param {Open} open
 */
async function choose({ id, name }, open) {
  const rights = "It shows every entrant's boards and link, and can close or delete the challenge.";
  if (!name && !(await ask("Open the organiser's view?", rights, "I am the organiser"))) return;
  dialog.close();
  open(id);
}

/**
 * @param {SavedKey} key
 * @param {Open} open
 */
function itemOf(key, open) {
  const { id, title, name, usedAt } = key;
  const heading = title || "Race";
  const role = name ? `As ${isolated(name)}` : "As organiser";
  async function forget() {
    const warning = `The challenge goes on, but only ${name ? "the entry's" : "the organiser's"} link can bring you back to it.`;
    if (!(await ask(`Forget ${isolated(heading)}?`, warning, "Forget"))) return;
    forgetKey(id);
    openKeyList(open);
    byId("keys-title").focus();
  }
  return element(
    "li",
    {},
    element(
      "div",
      {},
      element("bdi", { class: "name" }, heading),
      element("small", { class: "name" }, `${role} · ${moment(usedAt)}`),
    ),
    button("Forget", forget, { "aria-label": `Forget ${heading}, ${role}` }),
    button("Open", () => choose(key, open), { "aria-label": `Open ${heading}, ${role}` }),
  );
}

/** @param {Open} open */
export function openKeyList(open) {
  const items = savedKeys().map((key) => itemOf(key, open));
  byId("keys").replaceChildren(...items);
  byId("keys-none").hidden = items.length > 0;
  if (!dialog.open) dialog.showModal();
}

/**
 * Fills "Who is playing?" with a challenge's entrants in the order of the alphabet, and then its
 * organiser.
 * @param {string} challengeId
 * @param {Open} open
 */
export function offerKeys(challengeId, open) {
  const buttons = savedKeys()
    .filter(({ challenge }) => challenge === challengeId)
    .sort((a, b) => Number(!a.name) - Number(!b.name) || a.name.localeCompare(b.name))
    .map((key) =>
      button(`I am ${key.name ? isolated(key.name) : "the organiser…"}`, () => choose(key, open)),
    );
  byId("challenge-people").replaceChildren(...buttons);
}
