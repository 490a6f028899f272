// Stores that earlier releases wrote. Each format has a folder in samples/, which never changes.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { copyFile, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { has, ok } from "../support/client.js";
import { root } from "../support/server.js";
import { assertGoesOn, assertShows } from "./challenge-kinds.js";
import { cannotSetClock, clockAt } from "./clock.js";
import { assertKept, stagedTest } from "./support.js";

const samples = `${root}tests/storage/samples`;

/** Long enough that the samples' dates never matter. */
const FOREVER = ["--ttl", String(2 ** 32 - 1)];

async function assertHolds({ client }, expected) {
  const games = (await readFile(expected, "utf8"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const { state, moves, saved } of games) {
    const path = `/games/${state.id}`;
    assertKept(ok(await client.get(path)), state);
    assertKept(ok(await client.get(`${path}/moves`)).moves, moves);
    if (saved) assertKept(ok(await client.get(`${path}/replay`)), saved);
    if (state.layout) continue;
    const y = state.board.findIndex((row) => row.includes("*"));
    const outcome = ok(await client.post(`${path}/flag`, { x: state.board[y].indexOf("*"), y }));
    has(outcome, { version: state.version + 1 });
  }
}

/** Each puts a sample into a new store, and gives the flags that name it. */
const loaders = {
  async sqlite(stage, folder) {
    const { path, args } = await stage.file();
    await copyFile(join(folder, "sqlite.db"), path);
    return args;
  },
  async redis(stage, folder) {
    const redis = await stage.redis();
    await redis.cli([], { input: await readFile(join(folder, "redis.txt")) });
    return redis.args;
  },
};

const formats = (await readdir(samples)).filter((name) => name.startsWith("format-"));
assert.ok(formats.length > 0);
for (const format of formats) {
  const folder = join(samples, format);
  for (const [name, load] of Object.entries(loaders)) {
    stagedTest(`the ${name} sample of ${format} opens whole`, async (stage) => {
      const server = await stage.server([...(await load(stage, folder)), ...FOREVER]);
      await assertHolds(server, join(folder, `${name}.jsonl`));
    });

    const challenges = join(folder, `${name}-challenges.jsonl`);
    if (!existsSync(challenges)) continue;
    // No flag keeps a challenge past its time, so this server's clock is set to three days after
    // the sample's. That is past --ttl, which must not cost the challenges their games.
    stagedTest(
      `its challenges open whole (${name}, ${format})`,
      { skip: cannotSetClock },
      async (stage) => {
        const played = JSON.parse(await readFile(challenges, "utf8"));
        const options = await clockAt(played.writtenAt + 3 * 86_400_000);
        const { client } = await stage.server(await load(stage, folder), options);
        await assertShows(client, played);
        await assertGoesOn(client, played);
      },
    );
  }
}
