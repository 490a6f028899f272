// Decides whether this tab may hold an event stream.
//
// A browser opens six connections to a host for all of its tabs, and an event stream keeps one. So
// only the three tabs that were used last may stream. Each tab announces when it was last used and
// counts the later announcements, which needs no leader, no heartbeat and no secure context.

const SLOTS = 3;

/** Fires "change" when `held` or the tab's visibility changes. */
export class StreamSlot extends EventTarget {
  held = false;
  #tab = Math.random();
  /** When this tab claimed a slot, or 0 while it wants none. */
  #claimedAt = 0;
  /** The claims of other tabs that are later than ours. @type {Map<number, number>} */
  #later = new Map();
  #channel = new BroadcastChannel("minesweeper-streams");
  #listening = new AbortController();

  constructor() {
    super();
    this.#channel.onmessage = ({ data: { tab, claimedAt } }) => {
      const isLater = (claimedAt - this.#claimedAt || tab - this.#tab) > 0;
      if (isLater) this.#later.set(tab, claimedAt);
      else this.#later.delete(tab);
      this.#update();
    };
    const options = { signal: this.#listening.signal, capture: true };
    const claimIfWaiting = () => this.held || this.#announce(!document.hidden);
    for (const type of ["focus", "pointerdown", "keydown", "pageshow"]) {
      addEventListener(type, claimIfWaiting, options);
    }
    addEventListener("pagehide", () => this.#announce(false), options);
    addEventListener(
      "visibilitychange",
      () => {
        this.#announce(!document.hidden);
        this.dispatchEvent(new Event("change"));
      },
      options,
    );
    this.#announce(!document.hidden);
  }

  close() {
    this.#listening.abort();
    this.#announce(false);
    this.#channel.close();
  }

  /** @param {boolean} wanted */
  #announce(wanted) {
    // Later than every claim heard, even if the clock has been set back.
    this.#claimedAt = wanted ? Math.max(Date.now(), ...this.#later.values()) + 1 : 0;
    this.#later.clear();
    this.#channel.postMessage({ tab: this.#tab, claimedAt: this.#claimedAt });
    this.#update();
  }

  #update() {
    const held = this.#claimedAt > 0 && this.#later.size < SLOTS;
    if (held === this.held) return;
    this.held = held;
    this.dispatchEvent(new Event("change"));
  }
}
