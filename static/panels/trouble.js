// Tells the player that the server keeps a request waiting, for as long as it does.
import { Retrier } from "../client/retry.js";
import { explain } from "../shared/words.js";
import { showPassingNotice, withdrawNotice } from "./notice.js";

/** @import {Report} from "../client/retry.js" */

/**
 * @param {() => string} outlook says what the page is doing about it
 * @param {() => void} hurry
 * @returns {Report}
 */
export function troubleNotice(outlook, hurry) {
  let message = "";
  return (trouble) => {
    if (!trouble) return withdrawNotice(message);
    message = `${explain(trouble)} ${outlook()}`;
    showPassingNotice(message, { "Try now": hurry });
  };
}

/**
 * A retrier that shows its trouble to the player.
 * @param {AbortSignal} signal
 * @param {string} outlook
 */
export function troubleRetrier(signal, outlook) {
  const report = troubleNotice(
    () => outlook,
    () => retrier.hurry(),
  );
  /** @type {Retrier} */
  const retrier = new Retrier(signal, report);
  return retrier;
}
