// The address bar. It names the game on the page, unless it is kept for a link that failed or for a
// challenge, which last until the player goes on to a game.
import { FRAMED, linkTo } from "./shared/link.js";

/** @import {Table} from "./table.js" */

export class Address {
  kept = false;

  /**
   * @param {Table} table
   * @param {boolean} keepLast whether Back is to return to the address that this replaces
   */
  show({ id = "", host }, keepLast = false) {
    this.#go(host?.address ?? id, keepLast || this.kept);
    this.kept = false;
  }

  /**
   * @param {string} fragment
   * @param {{replace?: boolean}} options
   */
  keep(fragment, { replace = false } = {}) {
    this.#go(fragment, !replace);
    this.kept = true;
  }

  /** Whether the player has come back to this address, or chosen to stay at it. */
  get settled() {
    return Boolean(history.state?.settled);
  }

  settle() {
    history.replaceState({ ...history.state, settled: true }, "");
  }

  /**
   * @param {string} fragment
   * @param {boolean} keepLast
   */
  #go(fragment, keepLast) {
    const link = linkTo(fragment);
    if (link === location.href) return;
    if (keepLast) this.settle();
    // A frame shares the history of the page around it, whose Back button is to leave that page.
    history[keepLast && !FRAMED ? "pushState" : "replaceState"](null, "", link);
  }
}
