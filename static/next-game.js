// The ways in which a player starts the next game. Where others are to follow, it is a rematch.
import { createGame, readMoves } from "./client/api.js";
import { nextKind, openCreated, showGame, waitFor } from "./navigation.js";
import { showNotice } from "./panels/notice.js";
import { startRematch } from "./share/rematch.js";
import { kindOf, levelOf, rememberChoice } from "./shared/settings.js";
import { explain } from "./shared/words.js";
import { state } from "./state.js";

/**
 * @import {GameReply, Settings} from "./client/api.js"
 * @import {Waiting} from "./navigation.js"
 */

/** @param {unknown} error */
const complain = (error) => showNotice(explain(error));

/** Whether another game may take the board. If this one's clock counts, the player is asked. */
export const mayLeave = async () => state.table?.host?.mayLeave() ?? true;

/**
 * Starts a game that the server may refuse. If it does, this rejects and the present game stays, as
 * does a link that is still opening.
 * @param {Settings} settings
 * @param {Waiting} options
 */
export async function tryToStart(settings, options = {}) {
  if (state.table?.host && !(await mayLeave())) return;
  if (state.table?.othersMayFollow) return startRematch(state.table, settings, options);
  const reply = await waitFor((cut) => createGame(settings, cut), options);
  if (reply) openCreated(reply, settings);
}

/**
 * Starts a game that the server will not refuse. Only a rematch has to wait for it.
 * @param {Settings} settings
 */
const start = (settings) =>
  state.table?.othersMayFollow ? tryToStart(settings).catch(complain) : showGame(settings);

/**
 * Starts a game of the player's choosing. A standard level is never refused, so it shows at once.
 * @param {Settings} settings
 */
export async function choose(settings) {
  if (levelOf(settings) === "custom") return tryToStart(settings).catch(complain);
  if (state.table?.host && !(await mayLeave())) return;
  rememberChoice(settings);
  await start(settings);
}

export const restart = () => (state.table?.host ? state.table.host.next() : start(nextKind()));

/** The mines of the game that has ended, from the start. */
export async function playAgain() {
  const { id, settings, fixed, session } = state.table ?? {};
  const layout = session?.game.progress.layout;
  if (!id || !settings || !layout) return;
  const again = { ...kindOf(settings), layout, again: !fixed };
  if (!settings.no_guess) return void start(again);
  // Logic clears such a board only from the cell that it was laid around.
  const moves = await waitFor((cut) => readMoves(id, 0, cut)).catch(complain);
  const first = moves?.find(({ action }) => action === "reveal");
  if (first) await tryToStart({ ...again, start: { x: first.x, y: first.y } }).catch(complain);
}

/**
 * Goes on alone from the middle of the game that has ended. Back returns to that game, and New game
 * to those who shared it.
 * @param {(signal: AbortSignal) => Promise<GameReply>} create makes a game at that position
 * @param {AbortSignal} signal
 */
export async function practise(create, signal) {
  const { table } = state;
  const reply = await waitFor(create, { signal });
  if (!table || !reply) return;
  const { layout } = table.session.game.progress;
  const { width, height, mines, daily } = table.settings;
  // The player did not choose a daily board's rules, so they must not reach the next game.
  const rules = daily
    ? { width, height, mines }
    : { ...kindOf(table.settings), again: !table.fixed };
  const options = { keepLast: true, note: { resumes: table.chain } };
  openCreated(reply, { ...rules, layout, practice: true }, options);
}
