// Control of the page's timers. All the tabs of a profile share one clock.
import { setTimeout as sleep } from "node:timers/promises";

const STEP_MS = 250;
/** The page gives a request up after 15 s, which skipping must not bring about. */
const MOST_SKIPPED_MS = 6000;

/** Stops the timers of a profile or of its page, which then move only by `clock.runFor`. */
export async function stopClock({ clock }) {
  await clock.install();
  await clock.pauseAt(Date.now() + 3_600_000);
}

/**
 * Awaits something that a tab does only after a pause, and moves its clock ahead meanwhile. The
 * test needs the option `movableClock`.
 */
export async function skipAhead({ page }, awaited) {
  const over = Promise.allSettled([awaited]);
  for (let skipped = 0; skipped < MOST_SKIPPED_MS; skipped += STEP_MS) {
    if (await Promise.race([over, sleep(20)])) break;
    await page.clock.runFor(STEP_MS);
  }
  return awaited;
}
