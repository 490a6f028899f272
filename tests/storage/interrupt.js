// Kills a server at an exact system call, or spoils such a call, with strace.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { run, until } from "../support/harness.js";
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

/** Attaching to a process that is not one's child may be reserved for root. */
export const cannotAttach =
  cannotTrace || (process.getuid() !== 0 && "attaching strace needs root");

const FLUSHES = "fsync,fdatasync";
const spoiling = (fault) => ["-f", "-e", `trace=${FLUSHES}`, "-e", `inject=${FLUSHES}:${fault}`];

/** Goes before a command, to make all of its flushes fail. */
export const failingFlushes = ["strace", "-o", "/dev/null", ...spoiling("error=EIO")];

async function spoilFlushes(fault, stage, server, ...paths) {
  const strace = spawn("strace", [
    "-p",
    String(server.pid),
    ...spoiling(fault),
    ...paths.flatMap((path) => ["-P", path]),
  ]);
  const closed = once(strace, "close");
  let trace = "";
  strace.stderr.on("data", (data) => {
    trace += data;
  });
  // No milder signal ends strace while it holds back a thread of a process that has exited.
  const mend = () => {
    strace.kill("SIGKILL");
    return closed;
  };
  stage.defer(mend);
  await until("strace has begun", () => trace.includes("\n"));
  assert.match(trace, /attached/);
  return { mend, untilFlushing: () => until("a flush begins", () => trace.includes("sync(")) };
}

/** Makes a running server's flushes fail, or only those of some paths, until `mend` is called. */
export const failFlushes = (stage, server, ...paths) =>
  spoilFlushes("error=EIO", stage, server, ...paths);

/** The same, but the flushes hang. */
export const hangFlushes = (stage, server, ...paths) =>
  spoilFlushes("delay_enter=1000s", stage, server, ...paths);
