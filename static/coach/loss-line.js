// The line under a lost game's result: bad luck or avoidable. It is a button that opens the review.
import { Retrier } from "../client/retry.js";
import { byId, setText } from "../shared/dom.js";
import { percent } from "../shared/words.js";
import { riskOf } from "./odds.js";
import { judgeLoss } from "./verdict.js";

/**
 * @import {Table} from "../table.js"
 * @import {Loss} from "./verdict.js"
 */

/** A smaller difference between two risks is not worth the player's attention. */
const NOTABLY_SAFER = 0.05;

/** The game that the line is about. @type {Table | undefined} */
let subject;

/** @param {Table} table whose game has ended */
export async function showLossLine(table) {
  if (table === subject) return;
  subject = table;
  const { game, signal } = table.session;
  const { id } = table;
  byId("loss-line").hidden = true;
  if (!id || game.progress.status !== "lost") return;
  // The player has not asked for this, so a bad line is not worth a notice.
  const loss = await new Retrier(signal, () => {})
    .run(() => judgeLoss(id, game.progress.version))
    .catch(() => undefined);
  if (!loss || table !== subject) return;
  byId("loss-line").hidden = false;
  setText(byId("loss-cause"), causeOf(loss));
}

/** @param {Loss} loss */
function causeOf({ avoidable, move }) {
  if (move.verdict === "known_mine") return "Avoidable: it was a certain mine.";
  if (avoidable) return "Avoidable: another cell was safe.";
  if (move.exact === false) return "Probably bad luck: no safe cell found.";
  const risk = riskOf(move.mine_probability, true);
  // A 50/50 is forced even while other cells are safe, so a best risk of 0 is no reproach.
  const least = move.best?.mine_probability ?? 0;
  return least > 0 && move.mine_probability - least >= NOTABLY_SAFER
    ? `Bad luck at ${risk}; the best had ${percent(least)}%.`
    : `Bad luck: a forced guess at ${risk}.`;
}
