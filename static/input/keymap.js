// Which key gives which command. The player can change any of them.
import { load, save } from "../shared/storage.js";

/** Each command's description and its standard keys. */
export const COMMANDS = {
  up: { label: "Move up", keys: ["ArrowUp"] },
  down: { label: "Move down", keys: ["ArrowDown"] },
  left: { label: "Move left", keys: ["ArrowLeft"] },
  right: { label: "Move right", keys: ["ArrowRight"] },
  rowStart: { label: "Start of the row", keys: ["Home"] },
  rowEnd: { label: "End of the row", keys: ["End"] },
  pageUp: { label: "Up a page", keys: ["PageUp"] },
  pageDown: { label: "Down a page", keys: ["PageDown"] },
  dig: { label: "Open, or chord a number", keys: ["Space", "Enter"] },
  mark: { label: "Flag", keys: ["F"] },
  nextNumber: { label: "Next unfinished number", keys: ["J"] },
  surroundings: { label: "Say what is around", keys: ["S"] },
  status: { label: "Say mines left and time", keys: ["T"] },
  hint: { label: "Hint", keys: ["H"] },
  odds: { label: "Odds", keys: ["O"] },
  zoomIn: { label: "Zoom in", keys: ["+", "="] },
  zoomOut: { label: "Zoom out", keys: ["-"] },
  restart: { label: "New game", keys: ["N", "F2"] },
  help: { label: "Help", keys: ["?"] },
};

/** @typedef {keyof typeof COMMANDS} Command */

export const COMMAND_NAMES = /** @type {Command[]} */ (Object.keys(COMMANDS));

const UNBINDABLE = [
  "Tab",
  "Escape",
  "Shift",
  "Control",
  "Alt",
  "AltGraph",
  "Meta",
  "CapsLock",
  "Dead",
];

/**
 * The name of the key that was pressed, or undefined for one that is left to the browser.
 * @param {KeyboardEvent} event
 */
export function keyOf(event) {
  const modified = event.ctrlKey || event.altKey || event.metaKey;
  if (UNBINDABLE.includes(event.key)) return undefined;
  if (modified && !event.getModifierState("AltGraph")) return undefined;
  if (event.key === " ") return "Space";
  return event.key.length === 1 ? event.key.toUpperCase() : event.key;
}

/**
 * @param {Command} command
 * @returns {string[]}
 */
export function keysOf(command) {
  const keys = load("keys", { [command]: COMMANDS[command].keys })[command];
  return Array.isArray(keys) ? keys : COMMANDS[command].keys;
}

/** @param {string} key */
export const commandOf = (key) => COMMAND_NAMES.find((command) => keysOf(command).includes(key));

/**
 * Gives a command this one key. If it was another command's only key, that command gets the keys
 * which this one had.
 * @param {Command} command
 * @param {string} key
 * @returns {Command | undefined} the command that had the key
 */
export function bind(command, key) {
  const changes = { [command]: [key] };
  const holder = commandOf(key);
  const loser = holder === command ? undefined : holder;
  if (loser) {
    const rest = keysOf(loser).filter((other) => other !== key);
    changes[loser] = rest.length > 0 ? rest : keysOf(command);
  }
  save("keys", { ...load("keys", {}), ...changes });
  return loser;
}

export const resetKeys = () => save("keys", {});
