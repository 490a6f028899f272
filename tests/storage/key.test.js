// The key that watch ids are made with: a store that has no room for it, and one that loses it.
import assert from "node:assert/strict";
import { copyFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { has, ok, refused } from "../support/client.js";
import { until } from "../support/harness.js";
import { root } from "../support/server.js";
import { onDisk, smallDisk } from "./small-disk.js";
import { stagedTest, untilHealth } from "./support.js";

/** The release wrote this one, so it has no key. */
const sample = `${root}tests/storage/samples/format-1`;
const [firstLine] = (await readFile(join(sample, "sqlite.jsonl"), "utf8")).split("\n");
const storedGame = `/games/${JSON.parse(firstLine).state.id}`;

const watchId = async ({ client }, path) => ok(await client.get(path)).watch_id;

async function assertGainsWatchId(server, path) {
  const id = await until("the game has a watch id", () => watchId(server, path));
  has(ok(await server.client.get(`/games/${id}`)), { read_only: true });
  return id;
}

onDisk("a file on a full disk opens without a key, and gets one later", async (stage) => {
  const disk = await smallDisk(stage, 8);
  await copyFile(join(sample, "sqlite.db"), join(disk.folder, "games.db"));
  await disk.fill();
  const start = () => disk.start("--ttl", String(2 ** 32 - 1));
  const server = await start();
  assert.equal(await watchId(server, storedGame), undefined);
  refused(await server.client.get(`/challenges/${"0".repeat(32)}`), "challenge_not_found");
  assert.equal((await server.client.post("/challenges")).status, 503);

  await disk.clear();
  const id = await assertGainsWatchId(server, storedGame);
  ok(await server.client.post("/challenges"), 201);
  await server.kill();
  assert.equal(await watchId(await start(), storedGame), id);
});

stagedTest("a full Redis gives the key that it has, or gets one later", async (stage) => {
  const redis = await stage.redis();
  const first = await stage.server(redis.args);
  const game = await first.client.create();
  await first.stop();
  await redis.ask("CONFIG", "SET", "maxmemory", "1");
  const second = await stage.server(redis.args);
  assert.equal(await watchId(second, game.path), game.created.watch_id);
  await second.stop();

  await redis.ask("DEL", "minesweeper:key");
  const third = await stage.server(redis.args);
  assert.equal(await watchId(third, game.path), undefined);
  await redis.ask("CONFIG", "SET", "maxmemory", "0");
  assert.notEqual(await assertGainsWatchId(third, game.path), game.created.watch_id);
});

stagedTest("a key that Redis loses, or that is spoilt, is put back", async (stage) => {
  const redis = await stage.redis();
  const game = await (await stage.server(redis.args)).client.create();
  const stored = () => redis.ask("--csv", "GET", "minesweeper:key");
  const key = await stored();
  for (const spoil of [
    ["DEL", "minesweeper:key"],
    ["SET", "minesweeper:key", "short"],
  ]) {
    await redis.ask(...spoil);
    await until("the key is back", async () => (await stored()) === key);
  }
  assert.equal(await watchId(await stage.server(redis.args), game.path), game.created.watch_id);
});

stagedTest("servers take the key of a restored Redis before they serve from it", async (stage) => {
  const redis = await stage.redis();
  const servers = [await stage.server(redis.args), await stage.server(redis.args)];
  const game = await servers[0].client.create();
  await redis.ask("SAVE");

  await redis.ask("SET", "minesweeper:key", "k".repeat(32));
  await until("both have taken the new key", async () => {
    const [one, two] = await Promise.all(servers.map((server) => watchId(server, game.path)));
    return one === two && one !== game.created.watch_id;
  });

  await redis.kill();
  for (const server of servers) await untilHealth(server, 503);
  await redis.start();
  for (const { client } of servers) {
    const { body } = await until("the game is served", async () => {
      const reply = await client.get(game.path);
      return reply.status === 200 && reply;
    });
    has(body, { watch_id: game.created.watch_id });
  }
});
