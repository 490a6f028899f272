// Looks for the rematch that someone else starts, and goes to it when the player is not busy.
import { PollTimer } from "../client/poll-timer.js";
import { Retrier } from "../client/retry.js";
import { activity, blockInput } from "../input/activity.js";
import { MODES } from "../modes.js";
import { address, waitFor } from "../navigation.js";
import { showNotice } from "../panels/notice.js";
import { explain } from "../shared/words.js";
import { changed, GAME, state } from "../state.js";
import { newestAfter, openRematch } from "./rematch.js";

/** @import {Table} from "../table.js" */

/** No event tells of a rematch, so it is asked for. */
const LOOK_MS = 1000;
/** A player who has pressed nothing for this long is not in the middle of a move. */
const CALM_MS = 1500;

export const FOLLOWED = "Another player started this game.";

/** @type {WeakSet<Table>} */
const followed = new WeakSet();

/** Starts to look, once for each table, as soon as its mode asks for it. */
export function followRematches() {
  const { table } = state;
  if (!table?.id || !MODES[table.mode].follows || followed.has(table)) return;
  followed.add(table);
  const { signal } = table.session;
  keepLooking(table, table.id).catch((error) => signal.aborted || showNotice(explain(error)));
}

/**
 * @param {Table} table
 * @param {string} id
 */
async function keepLooking(table, id) {
  const { game, signal } = table.session;
  // The game's own requests tell the player of a bad line.
  const retrier = new Retrier(signal, () => {});
  const timer = new PollTimer(signal);
  let { version } = game.progress;
  let endedAt = Number.NEGATIVE_INFINITY;

  /** Whether the player loses nothing by going: no move, review or dialog, and no look at a result. */
  function isFree() {
    if (address.settled || table.next.awaited || game.queue.length > 0) return false;
    if (activity.pointers.size > 0 || state.view !== GAME) return false;
    if (document.querySelector("dialog[open]")) return false;
    return performance.now() - Math.max(activity.usedAt, endedAt) > CALM_MS;
  }

  for (; !signal.aborted; await timer.pause(LOOK_MS)) {
    if (document.hidden || table.next.awaited || (table.hasRematch && !isFree())) continue;
    const newest = await retrier.run((cut) => newestAfter(id, cut));
    if (signal.aborted) return;
    if (game.progress.version !== version) {
      version = game.progress.version;
      timer.quicken();
      if (game.ended) endedAt = performance.now();
    }
    if (newest && isFree()) {
      blockInput();
      return openRematch(table, newest, FOLLOWED);
    }
    if (table.next.awaited || table.hasRematch === Boolean(newest)) continue;
    table.hasRematch = Boolean(newest);
    changed();
  }
}

/** Goes to the rematch at the player's wish. @param {Table} table */
export async function joinRematch(table) {
  try {
    const found = await waitFor(async (cut) => ({ reply: await newestAfter(table.id ?? "", cut) }));
    if (found?.reply) openRematch(table, found.reply, FOLLOWED);
    else if (found) showNotice("The newer game has expired or was deleted.");
  } catch (error) {
    showNotice(explain(error));
  }
}
