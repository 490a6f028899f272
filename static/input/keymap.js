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
  overview: { label: "Overview of a large board", keys: ["M"] },
  restart: { label: "New game", keys: ["N", "F2"] },
  help: { label: "Help", keys: ["?"] },
  // The first command with a key gets it, so a player's own use of A comes before this.
  analysis: { label: "Analysis board", keys: ["A"] },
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

/** What the keys that Shift changes print without it, on a US layout. */
const PUNCTUATION = new Map(
  Object.entries({
    Backquote: "`",
    Minus: "-",
    Equal: "=",
    BracketLeft: "[",
    BracketRight: "]",
    Backslash: "\\",
    Semicolon: ";",
    Quote: "'",
    Comma: ",",
    Period: ".",
    Slash: "/",
  }),
);

/**
 * The name of the key that was pressed, or undefined for one that is left to the browser. A key
 * goes by what it prints. Where that is no command, it may go by its position.
 * @param {KeyboardEvent} event
 */
export function keyOf(event) {
  const modified = event.ctrlKey || event.altKey || event.metaKey;
  if (UNBINDABLE.includes(event.key)) return undefined;
  if (modified && !event.getModifierState("AltGraph")) return undefined;
  if (event.key === " ") return "Space";
  const printed = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  return commandOf(printed) ? printed : (nameByPosition(event) ?? printed);
}

/**
 * A digit is itself with Shift too, and a letter of another alphabet is the Latin one on its key.
 * Latin letters stay as they are, wherever a layout puts them.
 * @param {KeyboardEvent} event
 */
function nameByPosition({ code, key, shiftKey }) {
  if (/^(Digit|Numpad)\d$/.test(code)) return code.at(-1);
  if (!/^\p{ASCII}+$/u.test(key)) return code.match(/^Key(.)$/)?.[1];
  return shiftKey && !/[a-z]/i.test(key) ? PUNCTUATION.get(code) : undefined;
}

/** @param {string} key */
export const isMovingKey = (key) => /^(Arrow|Page|Home$|End$)/.test(key);

/**
 * Hands press the keys that move without thinking, so those never ask for a hint or a new game.
 * @param {Command} command
 * @param {string} key
 */
export const suits = (command, key) =>
  !isMovingKey(key) || COMMANDS[command].keys.some(isMovingKey);

/**
 * @param {Command} command
 * @returns {string[]}
 */
export function keysOf(command) {
  /** @type {Record<string, unknown>} */
  const chosen = load("keys", {});
  const keys = chosen[command];
  if (Array.isArray(keys)) return keys;
  // The player may have chosen a key before it became a standard one.
  const taken = Object.values(chosen).flat();
  return COMMANDS[command].keys.filter((key) => !taken.includes(key));
}

/** @param {string} key */
export const commandOf = (key) => COMMAND_NAMES.find((command) => keysOf(command).includes(key));

/**
 * Gives a command this one key. If it was another command's only key, that command gets those
 * of this one's keys that suit it, which may be none.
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
    changes[loser] = rest.length > 0 ? rest : keysOf(command).filter((old) => suits(loser, old));
  }
  save("keys", { ...load("keys", {}), ...changes });
  return loser;
}

export const resetKeys = () => save("keys", {});
