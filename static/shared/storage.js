// What the browser remembers. Where storage is blocked or full, it lasts until the page closes.

const PREFIX = "minesweeper.";

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * A member that is missing, or of another type than its default, gets the default.
 * @template {object} T
 * @param {string} name
 * @param {T} defaults
 * @returns {T}
 */
export function load(name, defaults) {
  try {
    const stored = JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? "{}");
    const known = /** @type {Record<string, unknown>} */ (defaults);
    const fitting = Object.entries(stored).filter(
      ([key, value]) => value !== null && (!(key in known) || typeof value === typeof known[key]),
    );
    return { ...defaults, ...Object.fromEntries(fitting) };
  } catch {
    return { ...defaults };
  }
}

/**
 * Tells whether the value will outlast the page.
 * @param {string} name
 * @param {object} value
 */
export function save(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
  return isKept(name);
}

/**
 * False while the latest value under a name is only in this page's memory.
 * @param {string} name
 */
export const isKept = (name) => !unsaved.has(name);

/** @param {string} name */
export function forget(name) {
  unsaved.delete(name);
  try {
    localStorage.removeItem(PREFIX + name);
  } catch {
    // Blocked storage holds nothing.
  }
}

/** The names of all that is saved. */
export function savedNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...unsaved.keys(), ...keys.map((key) => key.slice(PREFIX.length))])];
  } catch {
    return [...unsaved.keys()];
  }
}
