// Enters a game that has ended in the best times, the daily streak and the statistics. It is part of
// the first screen, so that no result depends on a download.
import { hasCode } from "../client/api.js";
import { heldMoves } from "../client/outbox.js";
import { judgeLoss } from "../coach/verdict.js";
import { MODES } from "../modes.js";
import { noteOn, updateNote } from "../shared/notes.js";
import { levelOf } from "../shared/settings.js";
import { categoryOf, submitTime } from "./best-times.js";
import { endTry } from "./days.js";
import { countGame, countVerdict } from "./tally.js";
import { lookForMistakes } from "./unreviewed.js";

/**
 * @import {Settings} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 */

/**
 * Enters each of this browser's games once, and tells whether this call set a best time.
 * @param {string} id
 * @param {Game} game
 * @param {Settings} settings
 */
export function enterResult(id, game, settings) {
  const note = noteOn(id);
  if (!note || note.ended) return false;
  const { status, version, elapsed_ms: ms, stats } = game.progress;
  const alone = note.version === version;
  // The window that holds the last move enters the game, once it has its answer.
  if (!alone && heldMoves(id).length > 0) return false;

  const [won, helped] = [status === "won", Boolean(note.helped)];
  const category = categoryOf(settings);
  const counts = alone && note.mode && MODES[note.mode].counts && levelOf(game) !== "custom";
  const best = Boolean(counts) && won && !helped && submitTime(category, ms);
  updateNote(id, { ended: true, won, best });
  endTry(id, game, helped || !alone);
  lookForMistakes(id, game);
  if (!counts) return false;

  // Every move took a click, though one that was made before the game had an id may not be noted.
  const clicks = Math.max(Number(note.clicks) || 0, version);
  countGame(category, { id, at: Date.now(), won, helped, ms, bbbv: stats?.bbbv ?? 0, clicks });
  if (!won) enterVerdict(category, id, version);
  return best;
}

/**
 * Asks whether a loss was avoidable. Tells whether that is settled; if not, it can be asked again.
 * @param {string} category
 * @param {string} id
 * @param {number} [version] the game's last, which saves a request
 */
export async function enterVerdict(category, id, version) {
  try {
    countVerdict(category, id, (await judgeLoss(id, version))?.avoidable ?? null);
  } catch (error) {
    if (!hasCode(error, "game_not_found")) return false;
    countVerdict(category, id, null);
  }
  return true;
}
