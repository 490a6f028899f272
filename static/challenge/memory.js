// The entries that this browser holds and the challenges that it owns. Each is saved under a name of
// its own, so that two tabs cannot overwrite each other's.
import { forget, isKept, load, save, savedNames } from "../shared/storage.js";
import { isRace, titleOf } from "./words.js";

/**
 * @import {Challenge} from "./api.js"
 * @typedef {object} Pass
 * @property {string} id an entry's or an owner's, and so a secret
 * @property {string} challenge the challenge's own id
 * @property {string} title empty for a race
 * @property {string} name the entrant's, or empty for the owner
 * @property {number} usedAt
 */

const PREFIX = "challenge.";
const MOST_RACES = 30;
const BLANK = { challenge: "", title: "", name: "", usedAt: 0 };

/**
 * The one that was used last comes first.
 * @returns {Pass[]}
 */
export const passes = () =>
  savedNames()
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => ({ ...load(name, BLANK), id: name.slice(PREFIX.length) }))
    .filter((pass) => pass.challenge)
    .sort((a, b) => b.usedAt - a.usedAt);

/**
 * The strongest id that this browser has for a challenge, or else the given one.
 * @param {string} id
 */
export function strongestId(id) {
  const held = passes().filter((pass) => pass.challenge === id);
  return (held.find((pass) => !pass.name) ?? held[0])?.id ?? id;
}

/**
 * Keeps the id that a challenge was read with, unless it is the one that anyone may have.
 * @param {Challenge} challenge
 */
export function keepPass(challenge) {
  const { id, owner_id, you } = challenge;
  const title = isRace(challenge) ? "" : titleOf(challenge);
  const secret = owner_id ?? you?.id;
  if (!secret) return;
  save(PREFIX + secret, { challenge: id, title, name: you?.name ?? "", usedAt: Date.now() });
  // Races come by the dozen. All else stays until it is forgotten on purpose.
  const races = passes().filter((pass) => pass.name && !pass.title);
  for (const pass of races.slice(MOST_RACES)) forgetPass(pass.id);
}

/** @param {string} id */
export const forgetPass = (id) => forget(PREFIX + id);

/** @param {string} id */
export const outlastsPage = (id) => isKept(PREFIX + id);

export const lastName = () => load("entrant", { name: "" }).name;

/** @param {string} name */
export const rememberName = (name) => save("entrant", { name });
