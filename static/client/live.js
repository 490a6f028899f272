// Brings in other players' moves: by an event stream where this tab may hold one, else by polling.
// Both start after the game's own version, so that nothing is missed or repeated.
import { openEvents } from "./api.js";
import { StreamSlot } from "./stream-slot.js";
import { nextEvent } from "./wait.js";

/**
 * @import {RecordedMove} from "./api.js"
 * @import {Session} from "./session.js"
 */

const POLL_MS = 700;

/**
 * Resolves when the game ends or the session is closed, and rejects if the game is gone.
 * @param {Session} session
 */
export async function follow(session) {
  const { game, signal } = session;
  const id = await session.id;
  const slot = new StreamSlot();
  try {
    while (!game.ended && !signal.aborted) {
      if (slot.held) await stream(id, session, slot);
      if (game.ended) return;
      await nextEvent(slot, "change", signal, document.hidden ? undefined : POLL_MS);
      // A broken stream gives no reason. This request tells a stopped server from an expired game.
      if (!signal.aborted) await session.retrier.run(() => session.catchUp());
    }
  } finally {
    slot.close();
  }
}

/**
 * Resolves when the stream ends or the slot is lost.
 * @param {string} id
 * @param {Session} session
 * @param {StreamSlot} slot
 */
async function stream(id, session, slot) {
  const { game, signal } = session;
  const events = openEvents(id, game.progress.version);
  const ended = new AbortController();
  /** A batch arrives as a burst of events, which is drawn once. @type {RecordedMove[]} */
  const burst = [];
  const flush = () => session.receive(burst.splice(0));
  events.addEventListener("move", ({ lastEventId, data }) => {
    // Our own moves come back too, and one may list a million cells: parse only what is new.
    if (Number(lastEventId) <= game.progress.version) return;
    if (burst.push(JSON.parse(data)) === 1) setTimeout(flush);
  });
  events.addEventListener("error", () => ended.abort());
  slot.addEventListener("change", () => ended.abort(), { signal: ended.signal });
  await nextEvent(ended.signal, "abort", signal);
  ended.abort();
  events.close();
  flush();
}
