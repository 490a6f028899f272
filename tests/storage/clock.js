// Sets one server's date, with libfaketime, for what takes days or was stored long ago.
import { output } from "../support/harness.js";
import { instrument } from "../support/server.js";

/** Why the tests that set a clock have to be skipped here, or false. */
export const cannotSetClock =
  Boolean(instrument) && "a sanitizer replaces the clock's functions too";

/** The options for a server whose date runs on from `time`. Its steady clock is left alone. */
export async function clockAt(time) {
  // The faketime command would stand between the test and the server, and take its signals.
  const library = await output("faketime", ["-m", "-f", "+0", "printenv", "LD_PRELOAD"]);
  const seconds = Math.round((time - Date.now()) / 1000);
  return {
    env: {
      LD_PRELOAD: library.trim(),
      FAKETIME: seconds < 0 ? String(seconds) : `+${seconds}`,
      FAKETIME_DONT_FAKE_MONOTONIC: "1",
    },
  };
}
