// Reaching Redis: the address, signing in, and what is refused at start-up.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:net";
import { networkInterfaces } from "node:os";
import { has, refused } from "../support/client.js";
import { watch } from "../support/events.js";
import { SMALL } from "../support/model.js";
import { root } from "../support/server.js";
import { freePort } from "../support/stores.js";
import {
  RELEASED_ACL,
  refusesToStart,
  sideBySide,
  stagedTest,
  untilLogged,
  via,
} from "./support.js";

const PASSWORD = "hunter2 p@ss:w/rd%é";
const encoded = encodeURIComponent(PASSWORD);

async function refusesAddress(address, cause) {
  assert.doesNotMatch(await refusesToStart(["--store", address], cause), /hunter2/);
}

sideBySide("addresses", () => {
  stagedTest("an address means the same however it is written", async (stage) => {
    const { port } = await stage.redis(["--requirepass", PASSWORD]);
    const first = await stage.server(["--store", `redis://:${encoded}@127.0.0.1:${port}`]);
    const game = await first.client.create();
    for (const address of [
      `redis://default:${encoded}@127.0.0.1:${port}/0`,
      `redis://${encoded}@localhost:${port}/`,
      `valkey://:${encoded}@127.0.0.1:${port}`,
      `REDIS://:${PASSWORD}@127.0.0.1:${port}/0/`,
    ]) {
      await via(await stage.server(["--store", address]), game).read();
    }
  });

  stagedTest("an IPv6 address is written in brackets", async (stage, context) => {
    const addresses = Object.values(networkInterfaces()).flat();
    if (!addresses.some(({ address }) => address === "::1"))
      return context.skip("no IPv6 loopback");
    const redis = await stage.redis(["--bind", "127.0.0.1", "::1"]);
    const game = await (
      await stage.server(["--store", `redis://[::1]:${redis.port}`])
    ).client.create();
    await via(await stage.server(redis.args), game).read();
  });

  stagedTest(
    "each database has its own games, one key each with the id as its tag",
    async (stage) => {
      const redis = await stage.redis();
      const { client } = await stage.server(["--store", `${redis.url}/3`]);
      const game = await client.create({ layout: SMALL });
      await game.reveal(0, 0);
      assert.equal(await redis.ask("DBSIZE"), "0");
      assert.deepEqual((await redis.ask("-n", "3", "KEYS", "*")).split("\n").sort(), [
        "minesweeper:format",
        "minesweeper:key",
        `minesweeper:{${game.id}}`,
      ]);
      refused(await via(await stage.server(redis.args), game).get(), "game_not_found");
    },
  );

  stagedTest("the rights that the docs list are enough", async (stage) => {
    const redis = await stage.redis();
    const page = await readFile(`${root}docs/storage.md`, "utf8");
    assert.ok(page.includes(`\n${RELEASED_ACL}\n`));
    await redis.cli([], { input: RELEASED_ACL });
    const args = ["--store", `redis://minesweeper:PASSWORD@127.0.0.1:${redis.port}/1`];
    const [one, two] = [await stage.server(args), await stage.server(args)];
    await redis.ask("SCRIPT", "FLUSH");

    const game = await one.client.create({ layout: SMALL });
    const stream = await watch(via(two, game));
    for (const x of [0, 1, 2]) await game.flag(x, 0);
    await stream.first(3);
    has(await via(await stage.server(args), game).read(), { version: 3 });
    await game.delete();
    await stream.end();
    assert.equal(await redis.ask("ACL", "LOG"), "");
  });

  stagedTest("a mistyped address is refused, and never quoted", async () => {
    for (const [address, cause] of [
      ["redis://", /its host/],
      ["redis://me:hunter2@", /its host/],
      ["redis://me:hunter2", /its port/],
      ["redis://:hunter2@::1:6379", /IPv6 address in brackets/],
      ["redis://:hunter2@[::1", /IPv6 address in brackets/],
      ["redis://:hunter2@127.0.0.1:0", /its port/],
      ["redis://:hunter2@127.0.0.1:65536", /its port/],
      ["redis://:hunter2@127.0.0.1:1/games", /its database/],
      ["redis://127.0.0.1:1/?password=hunter2", /takes no options/],
      ["rediss://127.0.0.1:1/0?ssl_cert_reqs=none", /takes no options/],
      ["redis://127.0.0.1:1/0/hunter2", /must have the form/],
      [`redis://:${"hunter2".repeat(200)}@127.0.0.1:1`, /longer than 1024/],
    ]) {
      await refusesAddress(address, cause);
    }
  });

  stagedTest("a Redis that will not have the server is refused at start-up", async (stage) => {
    const locked = await stage.redis(["--requirepass", PASSWORD]);
    await refusesAddress(locked.url, /wants a password/);
    await refusesAddress(`redis://:hunter2@127.0.0.1:${locked.port}`, /WRONGPASS/);
    await refusesAddress(`redis://:${encoded}@127.0.0.1:${locked.port}/99`, /DB index/);

    // This one answers with the arguments of the command that it does not know.
    const echoing = await stage.redis(["--rename-command", "AUTH", ""]);
    await refusesAddress(`redis://:hunter2@127.0.0.1:${echoing.port}`, /unknown command/);

    const replica = await stage.redis(["--replicaof", "127.0.0.1", String(locked.port)]);
    await refusesAddress(replica.url, /READONLY/);
  });

  stagedTest("a Redis that is down, hung or no Redis is refused at start-up", async (stage) => {
    const port = await freePort();
    await refusesAddress(
      `redis://:hunter2@127.0.0.1:${port}`,
      RegExp(`127.0.0.1:${port}.*refused`),
    );

    const hung = await stage.redis();
    hung.signal("SIGSTOP");
    await refusesAddress(hung.url, /did not answer within 2 seconds/);

    const web = createServer((socket) => socket.resume().end("HTTP/1.1 400 Bad Request\r\n\r\n"));
    await once(web.listen(0, "127.0.0.1"), "listening");
    stage.defer(() => web.close());
    await refusesAddress(`redis://127.0.0.1:${web.address().port}`, /does not speak Redis/);
  });

  stagedTest("a newer format is refused untouched", async (stage) => {
    const redis = await stage.redis();
    await redis.ask("SET", "minesweeper:format", "2");
    await refusesAddress(redis.url, /newer format/);
    assert.match(await redis.ask("INFO", "persistence"), /changes_since_last_save:1\b/);
  });

  stagedTest("no log line holds the password or a whole id", async (stage) => {
    const redis = await stage.redis();
    await redis.ask("ACL", "SETUSER", "game", "on", `>${PASSWORD}`, "~*", "&*", "+@all");
    const address = `redis://game:${encoded}@127.0.0.1:${redis.port}`;
    const server = await stage.server(["--store", address, "--access-log"]);
    const game = await server.client.create({ layout: SMALL });

    const allButGames = ["resetkeys", "~minesweeper:format", "~minesweeper:key"];
    await redis.ask("ACL", "SETUSER", "game", ...allButGames);
    refused(await game.get(), "store_unavailable");
    await untilLogged(server, /NOPERM[\s\S]*available again/);
    await redis.ask("ACL", "DELUSER", "game");
    await untilLogged(server, /WRONGPASS/);
    await server.stop();
    assert.doesNotMatch(server.log(), RegExp(`hunter2|${game.id}`));
  });
});
