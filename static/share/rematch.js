// Whoever starts a game for others makes it the rematch of the last one. The rematches form a chain,
// and everyone who has a link to one of its games belongs at the end of it.
import { createGame, createRematch, hasCode, readRematch } from "../client/api.js";
import { activity, blockInput, lifted } from "../input/activity.js";
import { openCreated, openGame, waitFor } from "../navigation.js";
import { showRemark } from "../panels/notice.js";
import { noteOn, updateNote } from "../shared/notes.js";
import { changed } from "../state.js";

/**
 * @import {GameReply, Settings} from "../client/api.js"
 * @import {Waiting} from "../navigation.js"
 * @import {Table} from "../table.js"
 */

/**
 * The last of the games that follow one, or undefined if none does.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function newestAfter(id, signal) {
  /** @type {GameReply | undefined} */
  let newest;
  try {
    for (;;) newest = await readRematch(newest?.id ?? id, signal);
  } catch (error) {
    if (!hasCode(error, "game_not_found")) throw error;
    return newest;
  }
}

/**
 * Adds a game to the end of the chain, unless one is there that will do. Gives undefined if the chain
 * has expired.
 * @param {string} id
 * @param {Settings} settings
 * @param {(found: GameReply) => boolean} willDo
 * @param {AbortSignal} signal
 */
async function extend(id, settings, willDo, signal) {
  try {
    for (let last = id; ; ) {
      const { reply, created } = await createRematch(last, settings, signal);
      const newest = created ? reply : ((await newestAfter(reply.id, signal)) ?? reply);
      if (created || willDo(newest)) return { reply: newest, created };
      last = newest.id;
    }
  } catch (error) {
    if (!hasCode(error, "game_not_found")) throw error;
  }
}

/**
 * Whether a game may have been made from these settings. The server tells no seed and no mines.
 * @param {GameReply} reply
 * @param {Settings} settings
 */
function fits(reply, settings) {
  const { width, height, mines, layout } = settings;
  if (reply.width !== width || reply.height !== height || reply.mines !== mines) return false;
  if (layout) return reply.first_click === "any";
  const { first_click = "opening", no_guess = false, logic } = settings;
  return reply.first_click === first_click && reply.no_guess === no_guess && reply.logic === logic;
}

/**
 * Starts the next game for everyone. It rejects if the server refuses, and the present game stays.
 * @param {Table} table
 * @param {Settings} settings
 * @param {Waiting} options
 */
export async function startRematch(table, settings, options) {
  const askedAt = performance.now();
  const earlier = [...table.next.asked];
  table.next.asked.push(settings);
  /** @param {GameReply} found */
  const willDo = (found) => {
    // A choice that the player has taken back may have reached the server all the same.
    const takenBack = !fits(found, settings) && earlier.some((other) => fits(found, other));
    return Boolean(table.chain?.shared) && !found.layout && !(takenBack && found.version === 0);
  };
  let attempts = 0;
  /** @param {AbortSignal} signal */
  async function attempt(signal) {
    attempts++;
    if (!table.chain?.shared) await table.lookForPartner(signal);
    const found = table.chain && (await extend(table.chain.id, settings, willDo, signal));
    const reply = found?.reply ?? (await createGame(settings, signal));
    await lifted(signal);
    return { reply, chained: Boolean(found), created: found?.created ?? true };
  }

  table.next.awaited++;
  changed();
  const next = await waitFor(attempt, options).finally(() => {
    table.next.awaited--;
    changed();
  });
  if (!next || table.session.signal.aborted) return;

  const { reply, chained, created } = next;
  const { chain } = table;
  const made = settings.start ? 1 : 0;
  if (activity.playedAt > askedAt) blockInput();
  if (!chained) {
    openCreated(reply, settings);
    if (chain)
      showRemark("The last game has expired, so no one could follow. Share this one anew.");
  } else if (!chain?.shared) {
    openCreated(reply, settings, { note: { watched: true } });
  } else if (created || (attempts > 1 && fits(reply, settings))) {
    // After a lost reply, the game that is found is the one that this page asked for.
    openCreated(reply, settings, { mode: "shared", made });
  } else if (fits(reply, settings) && settings.seed === undefined) {
    openRematch(table, reply, "You are on the same new board as the others.");
  } else {
    openRematch(table, reply, "Another player chose first. This is their game.");
  }
}

/**
 * Shows a game that someone else has started.
 * @param {Table} last
 * @param {GameReply} reply
 * @param {string} arrival
 */
export function openRematch(last, reply, arrival) {
  if (reply.read_only) return void openGame(reply, { arrival: "The player started this game." });
  // The server does not tell where mines came from. Play again shows as a game of the same size
  // whose first click has lost its protection, and the games after it are to keep the old rules.
  const { nextKind, settings, session, risky } = last;
  const { layout } = session.game.progress;
  const again = layout && (!risky || settings.again) && fits(reply, { ...nextKind, layout });
  if (again && !noteOn(reply.id)) updateNote(reply.id, { repeats: nextKind });
  openGame(reply, { mode: "shared", arrival }).update();
}
