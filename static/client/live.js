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
/** A page cannot tell a quiet stream from a dead one, so after this long it asks the server. */
const QUIET_MS = 5000;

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
      if (document.hidden) session.doubt();
      await nextEvent(slot, "change", signal, document.hidden ? undefined : POLL_MS);
      // A broken stream gives no reason. This request tells a stopped server from an expired game.
      if (!signal.aborted) await session.catchUp();
    }
  } finally {
    slot.close();
  }
}

/**
 * Resolves when the stream ends or is found dead, or the slot is lost.
 * @param {string} id
 * @param {Session} session
 * @param {StreamSlot} slot
 */
async function stream(id, session, slot) {
  const { game, signal } = session;
  let heard = game.progress.version;
  const events = openEvents(id, heard);
  const ended = new AbortController();
  const end = () => ended.abort();
  /** A batch arrives as a burst of events, which is drawn once. @type {RecordedMove[]} */
  const burst = [];
  const flush = () => session.receive(burst.splice(0));
  events.addEventListener("move", ({ lastEventId, data }) => {
    heard = Number(lastEventId);
    // Our own moves come back too, and one may list a million cells: parse only what is new.
    if (heard <= game.progress.version) return;
    if (burst.push(JSON.parse(data)) === 1) setTimeout(flush);
  });
  // A stream that never opened is no break in the line, since the server may just have too many.
  events.addEventListener("open", () =>
    ended.signal.addEventListener("abort", () => session.doubt()),
  );
  events.addEventListener("error", end);
  slot.addEventListener("change", end, { signal: ended.signal });
  signal.addEventListener("abort", end, { signal: ended.signal });
  ended.signal.addEventListener("abort", () => events.close());

  try {
    while (!ended.signal.aborted && !signal.aborted) {
      const before = heard;
      await nextEvent(events, "move", ended.signal, QUIET_MS);
      if (game.ended) break;
      if (heard !== before || ended.signal.aborted) continue;
      await session.catchUp();
      if (heard !== game.progress.version && burst.length === 0) break;
    }
  } finally {
    end();
    flush();
  }
}
