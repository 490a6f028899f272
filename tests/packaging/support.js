import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Runs a command to its end. Rejects, with its output, unless it exits with 0. */
export const run = (command, args, options) => promisify(execFile)(command, args, options);

export async function post(url, body) {
  const reply = await fetch(url, { method: "POST", body: JSON.stringify(body) });
  assert.ok(reply.ok, await reply.clone().text());
  return reply.json();
}
