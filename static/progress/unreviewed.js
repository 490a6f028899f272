// The player's own games that have ended, and whose mistakes are still to be kept. Only this list is
// part of the first screen. With it, a game is not lost to a page that closes or a download that fails.
import { onDemandQuietly } from "../on-demand.js";
import { noteOn } from "../shared/notes.js";
import { load, save } from "../shared/storage.js";

/** @import {Size} from "../client/api.js" */

const mistakes = onDemandQuietly("progress/mistakes", () => import("./mistakes.js"));

/** The positions of a larger board would take the room that moves and statistics need in storage. */
export const MOST_CELLS_DRILLED = 2500;

/** A game's note says which moves were the player's, so a game that has lost it is dropped. */
export const unreviewedGames = () => Object.keys(load("unreviewed", {})).filter(noteOn);

/** @param {string[]} ids */
const saveGames = (ids) => save("unreviewed", Object.fromEntries(ids.map((id) => [id, true])));

/** @param {string} id */
export const noteReviewed = (id) => saveGames(unreviewedGames().filter((other) => other !== id));

/**
 * A challenge's board is left out, since the next person at this computer may be dealt the same one.
 * So is practice from the middle of a game, whose first moves are copies.
 * @param {string} id
 * @param {Size} size
 */
export function lookForMistakes(id, { width, height }) {
  const { mode, practice } = noteOn(id) ?? {};
  if (width * height > MOST_CELLS_DRILLED || mode === "challenge" || practice) return;
  saveGames([...unreviewedGames(), id]);
  mistakes(({ catchUpOnMistakes }) => catchUpOnMistakes());
}
