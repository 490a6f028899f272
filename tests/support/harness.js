// Declares tests that each get a server of their own, and fail unless it then stops cleanly.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "./client.js";
import { longRun, startServer } from "./server.js";
import { stores } from "./stores.js";

/** Long enough for a sanitizer on a loaded machine. It only turns a hang into a failure. */
const PATIENCE_MS = 120_000;

/** Calls `body(client, server)`. `options` holds `args` and those of startServer. */
export async function withServer({ args = [], ...options }, body) {
  const server = await startServer(args, options);
  const client = new Client(server.url, { keepAlive: !args.includes("--timeout") });
  try {
    return await body(client, server);
  } finally {
    client.close();
    await server.stop();
  }
}

/** apiTest(name, [options], body), where `options` may also hold `skip`. */
export function apiTest(name, ...rest) {
  const body = rest.pop();
  const { skip, ...options } = rest[0] ?? {};
  test(name, { skip, timeout: 3 * PATIENCE_MS }, () => withServer(options, body));
}

const chosenStores = longRun ? stores : stores.filter(({ name }) => name === "memory");

/** The same, on the memory store, and in the long run once for each store. */
export function storeTest(name, ...rest) {
  const body = rest.pop();
  const { args = [] } = rest[0] ?? {};
  for (const store of chosenStores) {
    test(`${name} (${store.name})`, { timeout: 3 * PATIENCE_MS }, async () => {
      const opened = await store.open();
      try {
        await withServer({ args: [...opened.args, ...args] }, body);
      } finally {
        await opened.close();
      }
    });
  }
}

/** Polls until `condition` gives something truthy, and returns that. */
export async function until(what, condition) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
    const result = await condition();
    if (result) return result;
  }
  assert.fail(`gave up waiting until ${what}`);
}

/** Runs a program to its end, and gives `{ status, stdout, stderr }`. */
export async function run(command, args, { input, env, cwd, timeout = 2 * PATIENCE_MS } = {}) {
  const child = spawn(command, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
    timeout,
  });
  child.stdin?.end(input);
  const [stdout, stderr, [code, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { status: code ?? signal, stdout, stderr };
}

/** Runs a program that has to succeed, and gives its output. */
export async function output(command, args, options) {
  const { status, stdout, stderr } = await run(command, args, options);
  assert.equal(status, 0, `${command} ended with ${status}:\n${stdout}${stderr}`);
  return stdout;
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** As `times` for an async function, 100 at once, which is within any listen backlog. */
export async function inWaves(count, make) {
  const results = [];
  for (let first = 0; first < count; first += 100) {
    const wave = times(Math.min(100, count - first), (index) => make(first + index));
    results.push(...(await Promise.all(wave)));
  }
  return results;
}
