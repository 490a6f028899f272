// Kills a starting server at an exact system call, with strace.
import { run } from "../support/harness.js";
import { binary } from "../support/server.js";

const trial = await run("strace", ["-o", "/dev/null", "true"]);

/** Why the tests that interrupt have to be skipped here, or false. */
export const cannotTrace = trial.status !== 0 && `strace does not work: ${trial.stderr.trim()}`;

/**
 * Starts a server and kills it as it makes its `count`th call of one of `calls`. Gives false if it
 * made fewer: it then ends by itself, after opening its store, since its host is no address.
 */
export async function killAt(calls, count, args, prefix = []) {
  const inject = `inject=${calls}:signal=KILL:when=${count}`;
  const strace = ["strace", "-o", "/dev/null", "-e", `trace=${calls}`, "-e", inject];
  const [program, ...rest] = [...prefix, ...strace, binary, "--host", "-", ...args];
  const { status } = await run(program, rest, { env: { ASAN_OPTIONS: "detect_leaks=0" } });
  return status === "SIGKILL";
}
