// The fields of a route's form: one for each parameter, and one for the body.
import { element } from "../shared/dom.js";
import { readableJson } from "./markup.js";
import { exampleBodies } from "./spec.js";

/**
 * @import {KnownIds} from "./ids.js"
 * @import {Parameter, Route} from "./spec.js"
 * @typedef {{view: HTMLElement, value: () => string}} Field
 */

/** A phone must not correct what is typed here. */
const VERBATIM = {
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
};

/**
 * Changes a field as typing would, so that its form hears of it.
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 * @param {string} value
 */
function fill(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * An id is often pasted with more around it: a reply's quotes, a Location or the page's link.
 * @param {string} text
 */
const idIn = (text) => text.match(/[0-9a-f]{32,}/i)?.[0] ?? text;

/**
 * Keeps the newest id in `input`. Gives a line that offers the other kinds which the parameter takes,
 * or else says where to get one.
 * @param {HTMLInputElement} input
 * @param {string[]} kinds
 * @param {KnownIds} ids
 */
function carryId(input, kinds, ids) {
  const line = element("p", { class: "kinds" });
  const source = ids.sourceOf(kinds[0]);
  const link = element(
    "a",
    { href: `#${source?.operationId}` },
    `${source?.method} ${source?.path}`,
  );
  const advice = element("small", {}, link, " gives one.");
  const buttons = kinds.map((kind) => {
    const button = element("button", { type: "button" }, `${kind} id`);
    button.addEventListener("click", () => fill(input, ids.get(kind) ?? ""));
    return button;
  });
  line.append(advice, ...buttons);

  function showChoices() {
    advice.hidden = !source || input.value !== "";
    for (const [index, button] of buttons.entries()) {
      const id = ids.get(kinds[index]);
      button.hidden = !id || (kinds.length === 1 && id === input.value);
      button.setAttribute("aria-pressed", String(id === input.value));
    }
  }

  // What was typed or chosen stays until there is a newer id for this field.
  let carried = "";
  function carry() {
    const newest = ids.newest(kinds) ?? "";
    if (newest !== carried) fill(input, newest);
    carried = newest;
    showChoices();
  }
  input.addEventListener("input", showChoices);
  ids.addEventListener("change", carry);
  carry();
  return line;
}

/**
 * @param {Parameter} parameter
 * @param {KnownIds} ids
 * @returns {Field}
 */
export function parameterField({ name, schema, required, example, "x-id-kinds": kinds }, ids) {
  const choices = schema.type === "boolean" ? [true, false] : schema.enum;
  const control = choices
    ? element("select", { name }, ...["", ...choices].map((choice) => new Option(String(choice))))
    : element("input", {
        name,
        ...VERBATIM,
        inputmode: schema.type === "integer" ? "numeric" : "text",
      });
  control.required = required ?? false;
  if (required) control.value = String(example ?? schema.minimum ?? "");
  const view = element(
    "div",
    { class: kinds ? "field wide" : "field" },
    element("label", {}, name, control),
  );
  if (kinds && control instanceof HTMLInputElement) view.append(carryId(control, kinds, ids));
  return { view, value: () => (kinds ? idIn(control.value) : control.value).trim() };
}

/**
 * @param {Route} route
 * @returns {Field | undefined}
 */
export function bodyField(route) {
  const examples = exampleBodies(route);
  if (examples.length === 0) return undefined;
  const area = element("textarea", { name: "body", ...VERBATIM });
  const view = element("div", { class: "field wide" }, element("label", {}, "body", area));

  /** @param {number} index */
  function showExample(index) {
    fill(area, readableJson(examples[index][1]));
    area.rows = area.value.split("\n").length + 1;
  }
  showExample(0);
  if (examples.length > 1) {
    const choice = element("select", {}, ...examples.map(([title]) => new Option(title)));
    choice.addEventListener("change", () => showExample(choice.selectedIndex));
    view.prepend(element("label", {}, "example", choice));
  }
  return { view, value: () => area.value };
}
