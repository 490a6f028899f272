// What the program does when its output cannot be written, or the system refuses a call.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readlinkSync } from "node:fs";
import { test } from "node:test";
import { ok } from "../support/client.js";
import { run, until, withServer } from "../support/harness.js";
import { binary } from "../support/server.js";
import { freePort, temporaryFolder } from "../support/stores.js";

/** The arguments with which sh runs the program under a redirection such as `>&-`. */
const redirected = (redirection, args) => ["-c", `exec "$@" ${redirection}`, "sh", binary, ...args];

/** Calls `body(pid, log)` once such a server is healthy, and then stops it. */
async function withRedirected(redirection, args, body) {
  const port = await freePort();
  const child = spawn("sh", redirected(redirection, ["--port", String(port), ...args]));
  const exited = once(child, "close");
  let log = "";
  child.stderr.on("data", (data) => {
    log += data;
  });
  const isHealthy = () => fetch(`http://127.0.0.1:${port}/healthz`).catch(() => undefined);
  try {
    await until("it serves", async () => (await isHealthy())?.ok);
    await body(child.pid, () => log);
  } finally {
    child.kill();
  }
  assert.deepEqual(await exited, [0, null], log);
}

test("--help and --version fail if they cannot be written", async () => {
  for (const flag of ["--help", "--version"]) {
    for (const [redirection, cause] of [
      [">/dev/full", "No space left on device"],
      [">&-", "Bad file descriptor"],
    ]) {
      const { status, stderr } = await run("sh", redirected(redirection, [flag]));
      assert.equal(stderr, `minesweeperd: cannot write to standard output: ${cause}\n`);
      assert.equal(status, 1);
    }
  }
});

test("a server that cannot print its address logs it, and serves", () =>
  withRedirected(">/dev/full", [], (_, log) =>
    until("it is logged", () => /listening on http:\S+, but cannot write.*No space/.test(log())),
  ));

// All that is printed would otherwise be written over the start of the database.
test("no file takes the place of a closed standard stream", async (context) => {
  const folder = await temporaryFolder();
  context.after(folder.remove);
  await withRedirected("<&- >&- 2>&-", ["--store", `sqlite:${folder.path}/games.db`], (pid) => {
    for (const fd of [0, 1, 2]) assert.equal(readlinkSync(`/proc/${pid}/fd/${fd}`), "/dev/null");
  });
});

const trial = await run("strace", ["-o", "/dev/null", "true"]);
const skip = trial.status !== 0 && `strace does not work: ${trial.stderr.trim()}`;

/** Options for a server whose every `call` fails. With -D the server keeps the child's pid. */
const failing = (call) => ({
  prefix: ["strace", "-Df", "-o", "/dev/null", `-etrace=${call}`, `-einject=${call}:error=EPERM`],
  env: { ASAN_OPTIONS: "detect_leaks=0" }, // The leak check cannot run under strace.
});

for (const [call, line] of [
  ["setsockopt", "cannot set TCP_NOTSENT_LOWAT on the listening socket"],
  ["setpriority", "cannot lower a worker's priority"],
]) {
  test(`a refused ${call} is logged, and the server works`, { skip }, () =>
    withServer(failing(call), async (api, server) => {
      ok(await api.get("/healthz"));
      await until("it is logged", () => server.log().includes(line));
    }),
  );
}

test("a server that cannot learn its own address does not start", { skip }, () =>
  assert.rejects(
    withServer(failing("getsockname"), () => {}),
    /ended with 1: minesweeperd: cannot listen on 127.0.0.1 port 0: Operation not permitted/,
  ),
);
