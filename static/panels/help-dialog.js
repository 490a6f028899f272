// The help dialog's list of keys, each of which is a button that rebinds it.

import { bind, COMMAND_NAMES, COMMANDS, keyOf, keysOf, resetKeys, suits } from "../input/keymap.js";
import { byId, element, setText } from "../shared/dom.js";

/** @import {Command} from "../input/keymap.js" */

const INSTRUCTIONS = "Choose a key to change it. With Shift, a move goes five cells.";
/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

const dialog = byId("help-dialog", HTMLDialogElement);
const status = byId("keys-status");
/** @type {Map<Command, HTMLButtonElement>} */
const buttons = new Map();
/** The command that the next key is for. @type {Command | undefined} */
let listening;

/** @param {Command} command */
const spell = (command) =>
  keysOf(command)
    .map((key) => ARROWS[key] ?? key)
    .join(" or ");

/** @param {Command} command */
const report = (command) =>
  `${COMMANDS[command].label} ${spell(command) ? `is now ${spell(command)}` : "has no key"}.`;

/**
 * @param {Command | undefined} command to listen for
 * @param {string} message
 */
function show(command, message) {
  listening = command;
  setText(status, message);
  for (const [name, button] of buttons) {
    setText(button, name === listening ? "Press a key" : spell(name) || "None");
    button.ariaLabel = `${COMMANDS[name].label}: ${button.textContent}`;
    button.ariaPressed = String(name === listening);
  }
}

/** @param {KeyboardEvent} event */
function takeKey(event) {
  // A held Enter would press the button, then be taken for the new key, and so on.
  if (event.repeat && (listening || event.key === "Enter")) return event.preventDefault();
  const key = keyOf(event);
  if (!listening || !(key || event.key === "Escape")) return;
  event.preventDefault();
  // Some browsers click a button when Space comes up, even if its going down was cancelled.
  if (key === "Space")
    dialog.addEventListener("keyup", (up) => up.preventDefault(), { once: true });
  if (!key) return show(undefined, INSTRUCTIONS);
  if (!suits(listening, key)) return show(listening, "That key is for moving. Press another.");
  const changed = [listening, bind(listening, key)].filter((command) => command !== undefined);
  show(undefined, changed.map(report).join(" "));
}

export function setUpHelpDialog() {
  for (const command of COMMAND_NAMES) {
    const { label } = COMMANDS[command];
    const button = element("button", { type: "button" });
    button.addEventListener("click", () => {
      button.focus();
      show(command, `Press the key for “${label}”, or Escape to leave it.`);
    });
    button.addEventListener("blur", () => listening === command && show(undefined, INSTRUCTIONS));
    buttons.set(command, button);
    byId("keys").append(element("li", {}, label, button));
  }
  dialog.addEventListener("keydown", takeKey);
  byId("keys-reset").addEventListener("click", () => {
    resetKeys();
    show(undefined, "The keys are back to their standard.");
  });
}

export function openHelpDialog() {
  show(undefined, INSTRUCTIONS);
  dialog.showModal();
}
