// A key is an entry's or an owner's id: a secret that gives all of that person's rights.
//
// The browser saves every key that it has used, each under a name of its own so that two tabs cannot
// overwrite each other's. People share browsers, so a saved key is only ever offered as a choice.
// A tab acts with one key: that of the link or the choice that last opened a challenge in it.
import { forget, isKept, load, save, savedNames } from "../shared/storage.js";
import { isRace, titleOf } from "./words.js";

/**
 * @import {Challenge} from "./api.js"
 * @typedef {object} SavedKey
 * @property {string} id
 * @property {string} challenge the challenge's public id
 * @property {string} title empty for a race
 * @property {string} name the entrant's, or empty for the owner
 * @property {number} usedAt
 */

const PREFIX = "challenge.";
const TAB_KEY = "minesweeper.key";
const MOST_RACES = 30;
const BLANK = { challenge: "", title: "", name: "", usedAt: 0 };

/**
 * The one that was used last comes first.
 * @returns {SavedKey[]}
 */
export const savedKeys = () =>
  savedNames()
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => ({ ...load(name, BLANK), id: name.slice(PREFIX.length) }))
    .filter((key) => key.challenge)
    .sort((a, b) => b.usedAt - a.usedAt);

export const savedRaces = () => savedKeys().filter((key) => key.name && !key.title);

/**
 * Saves the key that a challenge was read with, if it was read with one.
 * @param {Challenge} challenge
 */
export function saveKey(challenge) {
  const { id, owner_id, you } = challenge;
  const title = isRace(challenge) ? "" : titleOf(challenge);
  const key = owner_id ?? you?.id;
  if (!key) return;
  save(PREFIX + key, { challenge: id, title, name: you?.name ?? "", usedAt: Date.now() });
  // Races come by the dozen. All else stays until it is forgotten on purpose.
  for (const race of savedRaces().slice(MOST_RACES)) forgetKey(race.id);
}

/** @param {string} key */
export const forgetKey = (key) => forget(PREFIX + key);

/** @param {string} key */
export const outlastsPage = (key) => isKept(PREFIX + key);

/**
 * Makes a key the tab's own. It is written into the present entry of the tab's history, which a
 * reload keeps and a link does not, and into the tab's storage, which Back does not change.
 * @param {string} key empty for none
 */
export function setTabKey(key) {
  history.replaceState({ ...history.state, key }, "");
  try {
    sessionStorage.setItem(TAB_KEY, key);
  } catch {
    // Where storage is blocked, the history alone decides.
  }
}

/**
 * The key that the present entry of the history was opened with, unless the tab has since left it
 * or taken another. So Back never makes the tab someone else.
 * @returns {string}
 */
export function tabKey() {
  const key = history.state?.key ?? "";
  try {
    return (sessionStorage.getItem(TAB_KEY) ?? key) === key ? key : "";
  } catch {
    return key;
  }
}
