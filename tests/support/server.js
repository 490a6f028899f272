// Starts the built server for a test, on a free loopback port.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../", import.meta.url));
export const binary = process.env.MINESWEEPERD ?? `${root}build/minesweeperd`;

/** The folder of reference data, or undefined where the tests that need it are to be skipped. */
export const referenceData = process.env.MINESWEEPER_REFERENCE_DATA;

/** What the server was built with: address, thread or coverage. Empty for the plain build. */
export const instrument = process.env.MINESWEEPER_INSTRUMENT ?? "";

/** Whether this is `scripts/test --all`, which adds the slow tests and uses the full counts. */
export const longRun = Boolean(process.env.MINESWEEPER_ALL);

const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

/**
 * Resolves once the server listens. `prefix` is a command that execs it, such as prlimit.
 * `stop` fails unless the exit is clean, which is how a sanitizer's report fails a test. A forced
 * exit is not clean, even with status 0: it hides a hang, and skips the leak check.
 */
export async function startServer(
  args = [],
  { env = {}, prefix = [], cwd, program = binary, anyPort = !args.includes("--port") } = {},
) {
  const port = anyPort ? ["--port", "0"] : [];
  const [command, ...rest] = [...prefix, program, ...port, ...args];
  const child = spawn(command, rest, { cwd, env: { ...process.env, ...env } });
  running.add(child);
  let log = "";
  child.stderr.on("data", (data) => {
    log += data;
  });
  const exited = once(child, "close").then(([code, signal]) => {
    running.delete(child);
    const status = code ?? signal;
    return /^minesweeperd: forced exit/m.test(log) ? `${status}, by force` : status;
  });

  const url = await new Promise((resolve, reject) => {
    let output = "";
    child.stdout.on("data", (data) => {
      output += data;
      const ready = output.match(/^listening on (\S+)\n/m);
      if (ready) resolve(ready[1]);
    });
    exited.then((status) => reject(new Error(`the server ended with ${status}: ${log}`)), reject);
  });

  return {
    url,
    port: Number(new URL(url).port),
    pid: child.pid,
    exited,
    log: () => log,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      const status = await exited;
      if (status !== 0) throw new Error(`the server ended with ${status}: ${log}`);
    },
    async kill() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}
