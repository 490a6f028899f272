// The last release and this server share a store, so they can be upgraded in turn and rolled back.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { Client, has, ok, refused } from "../support/client.js";
import { watch } from "../support/events.js";
import { times } from "../support/harness.js";
import { root } from "../support/server.js";
import { assertGoesOn, assertShows, playEveryChallenge } from "./challenge-kinds.js";
import { playOrdinaryKinds } from "./kinds.js";
import { builtRelease, noRelease } from "./release.js";
import { assertKept, snapshot, sql, stagedTest, via } from "./support.js";

/** As the release's manual gives it. Hosts have typed it in, so it must stay enough. */
const RELEASED_ACL =
  "ACL SETUSER minesweeper on >PASSWORD ~minesweeper:* &minesweeper:* +eval +evalsha " +
  "+script|load +select +ping +get +set +del +pexpire +rpush +lindex +llen +lrange +publish " +
  "+subscribe +unsubscribe";

/** The release's replies lack members that the spec requires, so they are not held to it. */
class ReleaseClient extends Client {
  async reply(outgoing) {
    const [incoming] = await once(outgoing, "response");
    const text = Buffer.concat(await incoming.toArray()).toString();
    return {
      status: incoming.statusCode,
      headers: incoming.headers,
      text,
      body: text && JSON.parse(text),
    };
  }
}

const releaseTest = (name, body) => stagedTest(name, { skip: noRelease }, body);

async function startRelease(stage, args) {
  const server = await stage.server(args, { program: await builtRelease() });
  const client = new ReleaseClient(server.url);
  stage.defer(() => client.close());
  return { ...server, client };
}

/** Each gives a new store's flags, and a check that it is still sound and in format 1. */
const stores = {
  async SQLite(stage) {
    const { path, args } = await stage.file();
    const assertSound = async () =>
      assert.equal(await sql(path, "PRAGMA integrity_check", "PRAGMA user_version"), "ok\n1");
    return { args, assertSound };
  },
  async Redis(stage) {
    const redis = await stage.redis();
    await redis.cli([], { input: RELEASED_ACL });
    const args = ["--store", `redis://minesweeper:PASSWORD@127.0.0.1:${redis.port}`];
    async function assertSound() {
      assert.equal(await redis.ask("GET", "minesweeper:format"), "1");
      assert.equal(await redis.ask("ACL", "LOG"), "");
    }
    return { args, assertSound };
  },
};

stagedTest("the manual gives the rights that the release's did", async () => {
  assert.ok((await readFile(`${root}docs/storage.md`, "utf8")).includes(`\n${RELEASED_ACL}\n`));
});

/** It would give hints on a dealt game, and report no result. */
async function assertRefusesDealt({ client }, { inPlay }) {
  const path = `/games/${inPlay}`;
  refused(await client.get(path), "store_unavailable", "damaged");
  refused(await client.get(`${path}/hint`), "store_unavailable", "damaged");
  refused(await client.post(`${path}/flag`, { x: 8, y: 8 }), "store_unavailable", "damaged");
  ok(await client.get("/healthz"));
}

for (const [name, open] of Object.entries(stores)) {
  releaseTest(`games in ${name} outlast an upgrade and a roll-back`, async (stage) => {
    const { args, assertSound } = await open(stage);
    const old = await startRelease(stage, args);
    const made = await playOrdinaryKinds(old.client);
    const games = Object.values(made);
    const before = await Promise.all(games.map(snapshot));
    await old.kill();

    const current = await stage.server(args);
    for (const [index, game] of games.entries()) {
      assertKept(await snapshot(via(current, game)), before[index]);
    }
    await via(current, made.ready).reveal(0, 0);
    games.push(...Object.values(await playOrdinaryKinds(current.client)));
    const after = await Promise.all(games.map((game) => snapshot(via(current, game))));
    await current.kill();

    const rolledBack = await startRelease(stage, args);
    for (const [index, game] of games.entries()) {
      assertKept(after[index], await snapshot(via(rolledBack, game)));
    }
    has(await via(rolledBack, made.untouched).flag(0, 0), { version: 1 });
    await assertSound();
  });

  releaseTest(`challenges and watch ids in ${name} outlast a roll-back`, async (stage) => {
    const { args, assertSound } = await open(stage);
    const first = await stage.server(args);
    const played = await playEveryChallenge(first.client);
    const ordinary = await first.client.create();
    await first.kill();

    const old = await startRelease(stage, args);
    await assertRefusesDealt(old, played);
    await via(old, ordinary).flag(0, 0);
    const later = await old.client.create();
    await old.stop();

    const { client } = await stage.server(args);
    await assertShows(client, played);
    await assertGoesOn(client, played);
    has(ok(await client.get(`/games/${ordinary.created.watch_id}`)), { version: 1 });
    const { watch_id } = ok(await client.get(later.path));
    has(ok(await client.get(`/games/${watch_id}`)), { read_only: true });
    await assertSound();
  });
}

releaseTest("the release and this server play the same games on one Redis", async (stage) => {
  const { args, assertSound } = await stores.Redis(stage);
  const servers = [await startRelease(stage, args), await stage.server(args)];
  for (const creator of servers) {
    const game = await creator.client.create({ width: 20, height: 20 });
    const sides = servers.map((server) => via(server, game));
    const streams = await Promise.all(sides.map((side) => watch(side)));
    await Promise.all(
      times(60, (index) => sides[index % 2].flag(index % 20, Math.floor(index / 20))),
    );

    const [old, current] = await Promise.all(sides.map(snapshot));
    has(old.state, { version: 60 });
    assertKept(current, old);
    for (const stream of streams) assertKept(await stream.first(60), old.moves);
    await game.delete();
    for (const stream of streams) await stream.end();
    for (const side of sides) refused(await side.get(), "game_not_found");
  }
  const played = await playEveryChallenge(servers[1].client);
  await assertRefusesDealt(servers[0], played);
  await assertShows(servers[1].client, played);
  await assertSound();
});
