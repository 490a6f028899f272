// Tells the player that the server keeps a request waiting, for as long as it does.
import { Retrier } from "../client/retry.js";
import { explain } from "../shared/words.js";
import { showPassingNotice, withdrawNotice } from "./notice.js";

/** @import {Report} from "../client/retry.js" */

/**
 * @param {() => string} outlook says what the page is doing about it
 * @param {() => void} hurry
 * @param {Record<string, () => void>} [otherWays]
 * @returns {Report}
 */
export function troubleNotice(outlook, hurry, otherWays) {
  let message = "";
  return (trouble) => {
    if (!trouble) return withdrawNotice(message);
    message = `${explain(trouble)} ${outlook()}`;
    showPassingNotice(message, { "Try now": hurry, ...otherWays });
  };
}

/**
 * A retrier that shows its trouble to the player.
 * @param {AbortSignal} signal
 * @param {string} outlook
 * @param {Record<string, () => void>} [otherWays]
 */
export function troubleRetrier(signal, outlook, otherWays) {
  const report = troubleNotice(
    () => outlook,
    () => retrier.hurry(),
    otherWays,
  );
  /** @type {Retrier} */
  const retrier = new Retrier(signal, report);
  return retrier;
}
