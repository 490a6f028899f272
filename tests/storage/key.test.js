// The key that watch ids are made with, in a Redis that is full, loses it or is restored.
import assert from "node:assert/strict";
import { has, ok } from "../support/client.js";
import { until } from "../support/harness.js";
import { refusesToStart, sideBySide, stagedTest, untilAllDown } from "./support.js";

const watchId = async ({ client }, path) => ok(await client.get(path)).watch_id;

sideBySide("the key", () => {
  stagedTest(
    "a full Redis gives the key that it has, and is refused if it has none",
    async (stage) => {
      const redis = await stage.redis();
      const first = await stage.server(redis.args);
      const game = await first.client.create();
      await first.stop();
      await redis.ask("CONFIG", "SET", "maxmemory", "1");
      const second = await stage.server(redis.args);
      assert.equal(await watchId(second, game.path), game.created.watch_id);
      await second.stop();

      await redis.ask("DEL", "minesweeper:key");
      await refusesToStart(redis.args, /OOM/);
    },
  );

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

  stagedTest(
    "servers take the key of a restored Redis before they serve from it",
    async (stage) => {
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
      await untilAllDown(...servers);
      await redis.start();
      for (const { client } of servers) {
        const { body } = await until("the game is served", async () => {
          const reply = await client.get(game.path);
          return reply.status === 200 && reply;
        });
        has(body, { watch_id: game.created.watch_id });
      }
    },
  );
});
