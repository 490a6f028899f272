// Redis, or the network to it, fails and comes back.
// Tags: threads
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { watch } from "../support/events.js";
import { inWaves, until } from "../support/harness.js";
import { marks, SMALL } from "../support/model.js";
import { longRun } from "../support/server.js";
import { startProxy } from "./proxy.js";
import {
  assertHealthy,
  logLines,
  longTest,
  sideBySide,
  snapshot,
  stagedTest,
  unavailable,
  untilAllDown,
  untilHealth,
  untilLogged,
  via,
} from "./support.js";

const versions = (moves) => moves.map((move) => move.version);

/** Two servers with a game at version 1, of which the first has a stream. */
async function twoServers(stage, redis, firstArgs = redis.args) {
  const [one, two] = [await stage.server(firstArgs), await stage.server(redis.args)];
  const game = await one.client.create({ layout: SMALL });
  const stream = await watch(game);
  await via(two, game).flag(4, 0);
  await stream.first(1);
  return { one, two, game, stream };
}

async function assertAllUnavailable(server, game) {
  for (const route of ["", "/moves", "/hint", "/events"]) unavailable(await game.get(route));
  unavailable(await game.post("/flag", { x: 4, y: 0 }));
  unavailable(await server.client.send("DELETE", game.path));
  unavailable(await server.client.post("/games"));
  unavailable(await server.client.get("/healthz"));
  refused(await game.post("/flag", { y: 0 }), "invalid_request", "x is missing");
  ok(await server.client.post("/analysis", { board: ["1*"], mines: 1 }));
}

sideBySide("outages", () => {
  const outages = {
    stopped: { begin: (redis) => redis.kill(), end: (redis) => redis.start() },
    hung: { begin: (redis) => redis.signal("SIGSTOP"), end: (redis) => redis.signal("SIGCONT") },
  };
  for (const [name, outage] of Object.entries(outages)) {
    stagedTest(`while Redis is ${name} nothing is served, and then play goes on`, async (stage) => {
      const redis = await stage.redis();
      const { one, two, game, stream } = await twoServers(stage, redis);
      await redis.ask("SAVE");

      await outage.begin(redis);
      const refusals = inWaves(longRun ? 200 : 20, async () => unavailable(await game.get()));
      await Promise.all([refusals, untilAllDown(two)]);
      await assertAllUnavailable(one, game);

      await outage.end(redis);
      await untilHealth(two, 200);
      await via(two, game).flag(4, 1);
      await stream.first(2);
      has(await game.flag(4, 2), { version: 3 });
      assert.deepEqual(versions(await stream.first(3)), [1, 2, 3]);
      await untilLogged(one, /Redis at .* is available again/);
      assert.equal(logLines(one, /Redis at .* is unavailable/).length, 1, one.log());
    });

    stagedTest(`the server stops cleanly while Redis is ${name}`, async (stage) => {
      const redis = await stage.redis();
      const { one, stream } = await twoServers(stage, redis);
      await outage.begin(redis);
      await one.stop();
      await stream.end();
    });
  }

  stagedTest("requests that wait on Redis hold up no other connection", async (stage) => {
    const redis = await stage.redis();
    const proxy = await startProxy(stage, redis);
    const { client } = await stage.server([...proxy.args, "--threads", "1"]);
    const game = await client.create({ layout: SMALL });
    const waiting = new Promise((resolve) => {
      proxy.onCommand = (link, text) => {
        if (!text.includes(game.id)) return;
        link.held = [];
        resolve(link);
      };
    });
    const reply = game.get();
    const link = await waiting;
    ok(await client.send("HEAD", "/openapi.yaml"));
    // Had the request above waited for the timeout, this one would have failed by now.
    link.far.write(Buffer.concat(link.held));
    link.held = undefined;
    ok(await reply);
  });

  stagedTest("once Redis is known to hang, no request waits for it", async (stage) => {
    const proxy = await startProxy(stage, await stage.redis());
    const { client } = await stage.server(proxy.args);
    const games = await inWaves(100, () => client.create());
    let asked = 0;
    proxy.onCommand = (link, text) => {
      link.deaf = true;
      if (games.some((game) => text.includes(game.id))) asked++;
    };
    unavailable(await games[0].get());
    await Promise.all(games.map(async (game) => unavailable(await game.get())));
    assert.ok(asked <= 1, `Redis was asked for ${asked} games`);
  });

  stagedTest("a connection that dies under a read fails no request", async (stage) => {
    const proxy = await startProxy(stage, await stage.redis());
    const game = await (await stage.server(proxy.args)).client.create();
    let cut = false;
    proxy.onCommand = (link, text) => {
      if (cut || !text.includes(game.id)) return;
      cut = true;
      link.near.destroy();
    };
    await game.read();
    assert.ok(cut);
  });

  stagedTest("closed connections and forgotten scripts fail no request", async (stage) => {
    const redis = await stage.redis();
    const { two, game, stream } = await twoServers(stage, redis);
    await redis.ask("SCRIPT", "FLUSH");
    await redis.ask("CLIENT", "KILL", "TYPE", "normal");
    await redis.ask("CLIENT", "KILL", "TYPE", "pubsub");
    for (const move of marks(40)) await via(two, game).play(move);
    assert.equal((await stream.first(41)).length, 41);
  });

  longTest("a subscription that hangs is noticed and made again", async (stage) => {
    const redis = await stage.redis();
    const proxy = await startProxy(stage, redis);
    const { one, two, game, stream } = await twoServers(stage, redis, proxy.args);
    const subscriber = await until("it subscribes", () =>
      [...proxy.links].find((link) => link.subscriber),
    );
    subscriber.deaf = true;
    await via(two, game).flag(4, 1);
    await untilLogged(one, /did not answer a ping/);
    assert.deepEqual(versions(await stream.first(2)), [1, 2]);
  });

  /** Calls `spoil(link)` before the next append of the game, which is its only long command. */
  function onNextAppend(proxy, game, spoil) {
    proxy.onCommand = (link, text) => {
      if (!text.includes(game.id) || text.length < 400) return;
      proxy.onCommand = () => {};
      spoil(link);
    };
  }

  stagedTest("a move whose answer is lost is made once, and streamed", async (stage) => {
    const redis = await stage.redis();
    const proxy = await startProxy(stage, redis);
    const { one, game, stream } = await twoServers(stage, redis, proxy.args);
    const request = { moves: marks(100), if_version: 1 };
    onNextAppend(proxy, game, (link) => {
      link.deaf = true;
    });
    unavailable(await game.post("/moves", request));
    await stream.first(101);
    await untilHealth(one, 200);
    has(refused(await game.post("/moves", request), "version_conflict"), { version: 101 });
  });

  longTest("a move that reaches Redis after it was given up is streamed", async (stage) => {
    const redis = await stage.redis();
    const proxy = await startProxy(stage, redis);
    const { one, game, stream } = await twoServers(stage, redis, proxy.args);
    let delayed;
    onNextAppend(proxy, game, (link) => {
      link.held = [];
      delayed = link;
    });
    unavailable(await game.post("/moves", { moves: marks(100) }));
    await untilLogged(one, /available again/);
    delayed.far.write(Buffer.concat(delayed.held));
    await stream.first(101);
  });

  stagedTest("after Redis goes back to an older state, every server follows it", async (stage) => {
    const redis = await stage.redis();
    const [one, two] = [await stage.server(redis.args), await stage.server(redis.args)];
    const [behind, forked, moved] = await inWaves(3, () => one.client.create({ layout: SMALL }));
    await redis.ask("SAVE");
    const unsaved = await one.client.create();
    for (const game of [behind, forked, moved]) await game.flag(0, 0);
    const stream = await watch(behind);
    await stream.first(1);
    await redis.kill();
    await redis.start();
    await stream.end();
    await untilLogged(one, /available again/);
    await untilHealth(two, 200);

    has(await behind.read(), { version: 0, flags: 0 });
    refused(await unsaved.get(), "game_not_found");
    // These reach the version that the first server has cached, by another move.
    for (const game of [forked, moved]) await via(two, game).flag(1, 0);
    assert.deepEqual(await snapshot(forked), await snapshot(via(two, forked)));
    has(await moved.flag(2, 0), { version: 2 });
    assert.equal((await moved.read()).board[0], "*FF**");
  });

  stagedTest("a full Redis refuses moves, and still shows and deletes games", async (stage) => {
    const redis = await stage.redis();
    const { one, game, stream } = await twoServers(stage, redis);
    const spare = await one.client.create();
    await redis.ask("CONFIG", "SET", "maxmemory", "1");
    unavailable(await game.post("/flag", { x: 4, y: 1 }));
    unavailable(await one.client.post("/games"));
    unavailable(await one.client.get("/healthz"));
    has(await game.read(), { version: 1 });
    await spare.delete();
    await untilLogged(one, /OOM/);

    await redis.ask("CONFIG", "SET", "maxmemory", "0");
    await assertHealthy(one);
    await game.flag(4, 1);
    assert.deepEqual(versions(await stream.first(2)), [1, 2]);
  });

  stagedTest("a Redis that becomes a replica is not read from", async (stage) => {
    const redis = await stage.redis();
    const { one, game } = await twoServers(stage, redis);
    await redis.ask(
      "REPLICAOF",
      "127.0.0.1",
      String((await stage.redis(["--requirepass", "x"])).port),
    );
    await untilLogged(one, /READONLY/);
    await untilHealth(one, 503);
    await assertAllUnavailable(one, game);
    await redis.ask("REPLICAOF", "NO", "ONE");
    await untilHealth(one, 200);
    has(await game.flag(4, 1), { version: 2 });
  });

  longTest("a Redis that is loading its data loses no game", async (stage) => {
    const slowly = [
      "--key-load-delay",
      "100000",
      "--loading-process-events-interval-bytes",
      "1024",
    ];
    const redis = await stage.redis(slowly);
    const server = await stage.server(redis.args);
    const start = { width: 100, height: 100, mines: 5000, start: { x: 0, y: 0 } };
    const games = await inWaves(150, () => server.client.create(start));
    await redis.ask("SAVE");
    await redis.kill();
    const loaded = redis.start();
    await until("Redis has told the server that it is loading", async () => {
      unavailable(await games[0].get());
      // Redis may not be listening yet.
      return /errorstat_LOADING/.test(await redis.ask("INFO", "errorstats").catch(() => ""));
    });
    await redis.ask("CONFIG", "SET", "key-load-delay", "0");
    await until("the game is served", async () => {
      const reply = await games[0].get();
      if (reply.status !== 200) unavailable(reply);
      return reply.status === 200;
    });
    await loaded;
  });

  stagedTest("a spoiled or newer game costs only itself, and is left as it is", async (stage) => {
    const redis = await stage.redis();
    const server = await stage.server(redis.args);
    const spoilers = [
      [["damaged"], (key) => `SET ${key} text`],
      [["damaged"], (key) => `RPUSH ${key} ""`],
      [["damaged"], (key) => `RPUSH ${key} "\\x01\\x00\\x00\\x00\\x09sum!not a record"`],
      [[], (key) => `RPUSH ${key} "\\x02from a later release"`],
    ];
    for (const [words, spoil] of spoilers) {
      const game = await server.client.create({ layout: SMALL });
      const key = `minesweeper:{${game.id}}`;
      await redis.cli([], { input: spoil(key) });
      const before = await redis.ask("--no-raw", "DUMP", key);
      refused(await game.post("/flag", { x: 0, y: 0 }), "store_unavailable", ...words);
      refused(await game.get(), "store_unavailable", ...words);
      assert.equal(await redis.ask("--no-raw", "DUMP", key), before);
      await assertHealthy(server);
    }
  });

  stagedTest("a server stops using Redis once a later release has upgraded it", async (stage) => {
    const redis = await stage.redis();
    const { one, game } = await twoServers(stage, redis);
    await redis.ask("SET", "minesweeper:format", "2");
    await untilLogged(one, /newer format/);
    await untilHealth(one, 503);
    await assertAllUnavailable(one, game);
  });
});
