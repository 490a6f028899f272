// Load from wrk, bounded both in requests and in time.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { temporaryFolder } from "../../support/stores.js";
import { cpuSeconds } from "./process.js";

const script = fileURLToPath(new URL("../wrk/requests.lua", import.meta.url));

export const CONNECTIONS = 64;
const SLICES = 10;

/**
 * Sends each of `requests`, `{ method, path, body }` with %s for an id, to each of `ids`, and fails
 * unless every reply is 2xx. Gives the target's CPU a request,
 * and with no `ids` the ids that came back.
 */
export async function wrk(target, requests, options = {}) {
  const { ids = [], count = ids.length * requests.length } = options;
  const { seconds = 600, connections = CONNECTIONS, pauseMs = 0, skip = 0 } = options;
  const folder = await temporaryFolder();
  try {
    const files = [join(folder.path, "requests"), join(folder.path, "ids")];
    const lines = requests.map(
      ({ method = "POST", path, body }) => `${method} ${path} ${JSON.stringify(body) ?? ""}\n`,
    );
    await writeFile(files[0], lines.join(""));
    await writeFile(files[1], ids.map((id) => `${id}\n`).join(""));

    const before = cpuSeconds(target.pid);
    const result = await run([
      ...["-t1", `-c${connections}`, `-d${seconds}s`, "--timeout", "60s", "-s", script, target.url],
      ...["--", ...files, String(count), String(pauseMs), String(skip)],
    ]);
    assert.ok(result.requests > 0, "wrk got no reply");
    assert.equal(result.failures, 0, `${result.failures} of ${result.requests} requests failed`);
    return { ...result, cpuUs: ((cpuSeconds(target.pid) - before) * 1e6) / result.requests };
  } finally {
    await folder.remove();
  }
}

/** Sends the same `count` requests in slices, for inRounds. Returns how many were answered. */
export async function* wrkInSlices(target, requests, { count, ...options }) {
  let answered = 0;
  for (let skip = 0; skip < count; skip += count / SLICES) {
    const result = await wrk(target, requests, { ...options, skip, count: count / SLICES });
    answered += result.requests;
    yield result;
  }
  return answered;
}

async function run(args) {
  const child = spawn("wrk", args, { stdio: ["ignore", "pipe", "inherit"] });
  const ids = [];
  let result;
  let interrupts;
  createInterface(child.stdout).on("line", (line) => {
    const [word, rest] = line.split(/ (.*)/);
    if (word === "id" && rest) ids.push(rest);
    // A signal that comes before wrk's main thread sleeps is lost, so it is repeated.
    if (word === "finished") interrupts ??= setInterval(() => child.kill("SIGINT"), 20);
    if (word === "result") result = JSON.parse(rest);
  });
  await once(child, "close");
  clearInterval(interrupts);
  assert.ok(result, "wrk ended without a result");
  return { ...result, ids };
}
