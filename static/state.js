// The page's one state. The *table* is the game on the page, and the *view* is what the board shows:
// that game, or a screen that has taken the board over. Any change to either calls every listener.

/**
 * @import {Point} from "./client/api.js"
 * @import {Table} from "./table.js"
 * @typedef {object} View
 * @property {string} name
 * @property {() => void} [close] is called when another view or another table takes the board
 * @property {() => void} [hint] takes over the Hint command
 * @typedef {(opened: Point[]) => void} Listener is given the cells that have just opened
 */

/** The table's game. @type {View} */
export const GAME = { name: "game" };
/** The last game, locked, while the one that a link names is read. @type {View} */
export const OPENING = { name: "opening" };

/** Only `setState` writes to it. @type {{table?: Table, view: View}} */
export const state = { view: GAME };

/** @type {Set<Listener>} */
const listeners = new Set();

/** @param {Listener} listener */
export const onChange = (listener) => listeners.add(listener);

/** @param {Point[]} opened */
export function changed(opened = []) {
  for (const listener of listeners) listener(opened);
}

/** @param {{table?: Table, view: View}} next */
export function setState(next) {
  const { view } = state;
  Object.assign(state, next);
  if (view !== state.view) view.close?.();
  changed();
}
