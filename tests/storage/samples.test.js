// Stores that earlier releases wrote. Each format has a folder in samples/, which never changes.
import assert from "node:assert/strict";
import { copyFile, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { has, ok } from "../support/client.js";
import { root } from "../support/server.js";
import { assertKept, stagedTest } from "./support.js";

const samples = `${root}tests/storage/samples`;

/** Long enough that the samples' dates never matter. */
const FOREVER = ["--ttl", String(2 ** 32 - 1)];

async function assertHolds({ client }, expected) {
  const games = (await readFile(expected, "utf8"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const { state, moves } of games) {
    const path = `/games/${state.id}`;
    assertKept(ok(await client.get(path)), state);
    assertKept(ok(await client.get(`${path}/moves`)).moves, moves);
    if (state.layout) continue;
    const y = state.board.findIndex((row) => row.includes("*"));
    const outcome = ok(await client.post(`${path}/flag`, { x: state.board[y].indexOf("*"), y }));
    has(outcome, { version: state.version + 1 });
  }
}

const formats = (await readdir(samples)).filter((name) => name.startsWith("format-"));
assert.ok(formats.length > 0);
for (const format of formats) {
  const folder = join(samples, format);

  stagedTest(`the SQLite sample of ${format} opens whole`, async (stage) => {
    const { path, args } = await stage.file();
    await copyFile(join(folder, "sqlite.db"), path);
    await assertHolds(await stage.server([...args, ...FOREVER]), join(folder, "sqlite.jsonl"));
  });

  stagedTest(`the Redis sample of ${format} opens whole`, async (stage) => {
    const redis = await stage.redis();
    await redis.cli([], { input: await readFile(join(folder, "redis.txt")) });
    await assertHolds(await stage.server([...redis.args, ...FOREVER]), join(folder, "redis.jsonl"));
  });
}
