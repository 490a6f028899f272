// The choices of the Settings dialog, which hold from the start, before that dialog is loaded.
import { load, save } from "./storage.js";

/** @typedef {{theme: string, questionMarks: boolean}} Preferences */

/** @type {(preferences: Preferences) => void} */
let apply = () => {};

/** @returns {Preferences} */
export const preferences = () => load("preferences", { theme: "system", questionMarks: false });

/** @param {(preferences: Preferences) => void} listener is called at once, and at each change */
export function followPreferences(listener) {
  apply = listener;
  apply(preferences());
}

/**
 * Leaves the other choices as they are stored, since another tab may have changed them.
 * @param {Partial<Preferences>} changes
 */
export function setPreferences(changes) {
  const chosen = { ...preferences(), ...changes };
  save("preferences", chosen);
  apply(chosen);
}
