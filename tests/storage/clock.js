// Sets one server's date, with libfaketime, for what takes days or was stored long ago.
import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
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

/** A date that can be set while servers run. Start them with its `options`. */
export async function movableClock(folder) {
  const file = join(folder, "clock");
  async function setAhead(seconds) {
    await writeFile(`${file}.new`, seconds < 0 ? String(seconds) : `+${seconds}`);
    await rename(`${file}.new`, file);
  }
  await setAhead(0);
  const { FAKETIME: _, ...env } = (await clockAt(Date.now())).env;
  return {
    setAhead,
    options: { env: { ...env, FAKETIME_TIMESTAMP_FILE: file, FAKETIME_NO_CACHE: "1" } },
  };
}
