// Enters a game that has ended in the daily streak and the statistics. It is part of the first
// screen, so that no result depends on a download.
import { hasCode } from "../client/api.js";
import { judgeLoss } from "../coach/verdict.js";
import { categoryOf, isOwn, isRanked, noteOn } from "../shared/records.js";
import { endTry } from "./days.js";
import { countGame, countVerdict } from "./tally.js";

/**
 * @import {Settings} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 */

/**
 * @param {string} id
 * @param {Game} game
 * @param {Settings} settings
 */
export function enterResult(id, game, settings) {
  const note = noteOn(id);
  if (!note) return;
  const helped = Boolean(note.helped);
  endTry(id, game, helped || !isOwn(note, game));
  if (!isRanked(note, game)) return;

  const { status, version, elapsed_ms: ms, stats } = game.progress;
  const category = categoryOf(settings);
  const won = status === "won";
  // Every move took a click, though one that was made before the game had an id may not be noted.
  const clicks = Math.max(Number(note.clicks) || 0, version);
  countGame(category, { id, at: Date.now(), won, helped, ms, bbbv: stats?.bbbv ?? 0, clicks });
  if (!won) enterVerdict(category, id, version);
}

/**
 * Asks whether a loss was avoidable. Tells whether that is settled; if not, it can be asked again.
 * @param {string} category
 * @param {string} id
 * @param {number} [version] the game's last, which saves a request
 */
export async function enterVerdict(category, id, version) {
  try {
    countVerdict(category, id, (await judgeLoss(id, version)).avoidable);
  } catch (error) {
    if (!hasCode(error, "game_not_found")) return false;
    countVerdict(category, id, null);
  }
  return true;
}
