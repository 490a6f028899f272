// A shared game's rematches form a chain, and everyone who has its link belongs at the end of it.
// No DOM.
import { createGame, createRematch, hasCode, readRematch } from "../client/api.js";

/**
 * @import {GameReply, Settings} from "../client/api.js"
 * @typedef {{reply: GameReply, outcome: "created" | "joined" | "unchained"}} Next a game is unchained
 *   where the one before it is gone, so that no one can follow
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
 * Adds a game to the end of the chain, unless another player has put one there that will do.
 * @param {string} id
 * @param {Settings} settings
 * @param {(found: GameReply) => boolean} willDo
 * @param {AbortSignal} signal
 * @returns {Promise<Next>}
 */
export async function extend(id, settings, willDo, signal) {
  try {
    for (let last = id; ; ) {
      const { reply, created } = await createRematch(last, settings, signal);
      if (created) return { reply, outcome: "created" };
      const newest = (await newestAfter(reply.id, signal)) ?? reply;
      if (willDo(newest)) return { reply: newest, outcome: "joined" };
      last = newest.id;
    }
  } catch (error) {
    if (!hasCode(error, "game_not_found")) throw error;
    return { reply: await createGame(settings, signal), outcome: "unchained" };
  }
}

/**
 * Whether a game may have been made from these settings. The server tells no seed and no mines.
 * @param {GameReply} reply
 * @param {Settings} settings
 */
export function fits(reply, settings) {
  const { width, height, mines, layout } = settings;
  if (reply.width !== width || reply.height !== height || reply.mines !== mines) return false;
  if (layout) return reply.first_click === "any";
  const { first_click = "opening", no_guess = false, logic } = settings;
  return reply.first_click === first_click && reply.no_guess === no_guess && reply.logic === logic;
}
