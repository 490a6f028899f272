// The three stores, for suites that run against each, and a private Redis for a test.
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

export async function temporaryFolder() {
  const path = await mkdtemp(join(tmpdir(), "minesweeperd-"));
  return { path, remove: () => rm(path, { recursive: true, force: true }) };
}

/** A listener at `address`, or undefined where that is taken. */
async function tryListening(...address) {
  const listener = createServer().listen(...address);
  try {
    await once(listener, "listening");
    return listener;
  } catch (error) {
    if (error.code !== "EADDRINUSE") throw error;
  }
}

/**
 * A loopback port that stays this process's own, even while its server is down. It is below those
 * that Linux hands out, and a socket named after it keeps the other test files away.
 */
export async function freePort() {
  for (;;) {
    const port = randomInt(20_000, 32_768);
    const claim = await tryListening(`\0minesweeperd-test-port-${port}`);
    claim?.unref();
    const probe = claim && (await tryListening(port, "127.0.0.1"));
    if (!probe) continue;
    await once(probe.close(), "close");
    return port;
  }
}

async function launchRedis(port, folder, args) {
  const child = spawn("redis-server", [
    ...["--bind", "127.0.0.1", "--port", String(port), "--dir", folder, "--save", ""],
    ...args,
  ]);
  running.add(child);
  const exited = once(child, "close").finally(() => running.delete(child));
  await new Promise((resolve, reject) => {
    let output = "";
    child.stdout.on("data", (data) => {
      output += data;
      if (/ready to accept connections/i.test(output)) resolve();
    });
    exited.then(() => reject(new Error(`redis-server ended: ${output}`)), reject);
  });
  return { child, exited };
}

/**
 * Starts redis-server on a free loopback port, with `args` as more of its flags. `kill` ends it
 * as a crash would, and `start` brings it back on the same port, with what it last saved.
 */
export async function startRedis(args = []) {
  const folder = await temporaryFolder();
  const port = await freePort();
  let current = await launchRedis(port, folder.path, args).catch(async (error) => {
    await folder.remove();
    throw error;
  });
  const kill = async () => {
    current.child.kill("SIGKILL");
    await current.exited;
  };
  return {
    port,
    url: `redis://127.0.0.1:${port}`,
    folder: folder.path,
    signal: (name) => current.child.kill(name),
    kill,
    async start() {
      current = await launchRedis(port, folder.path, args);
    },
    async close() {
      await kill();
      await folder.remove();
    },
  };
}

/** `open` gives the server's flags for a new, empty store. Stop the server before `close`. */
export const stores = [
  {
    name: "memory",
    open: async () => ({ args: [], close: async () => {} }),
  },
  {
    name: "sqlite",
    async open() {
      const folder = await temporaryFolder();
      return { args: ["--store", `sqlite:${join(folder.path, "games.db")}`], close: folder.remove };
    },
  },
  {
    name: "redis",
    async open() {
      const redis = await startRedis();
      return { args: ["--store", redis.url], close: redis.close };
    },
  },
];
