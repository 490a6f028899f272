// Waits for an event, in a way that can be cut short.

/**
 * Resolves at the event, the abort or the timeout, whichever is first, and leaves no listener.
 * @param {EventTarget} target
 * @param {string} type
 * @param {AbortSignal} signal
 * @param {number} [timeoutMs]
 * @returns {Promise<void>}
 */
export function nextEvent(target, type, signal, timeoutMs) {
  return new Promise((resolve) => {
    const timer = timeoutMs === undefined ? undefined : setTimeout(finish, timeoutMs);
    target.addEventListener(type, finish);
    signal.addEventListener("abort", finish);
    if (signal.aborted) finish();

    function finish() {
      clearTimeout(timer);
      target.removeEventListener(type, finish);
      signal.removeEventListener("abort", finish);
      resolve();
    }
  });
}
