// A store that the first release leaves, as a crash leaves it, opens whole in this server.
// Tags: long
import assert from "node:assert/strict";
import { once } from "node:events";
import { Client, has, ok } from "../support/client.js";
import { assertGoesOn, playEveryChallenge } from "./challenge-kinds.js";
import { playOrdinaryKinds } from "./kinds.js";
import { builtRelease, noRelease } from "./release.js";
import { assertKept, RELEASED_ACL, snapshot, sql, stagedTest, via } from "./support.js";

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

async function startRelease(stage, args) {
  const server = await stage.server(args, { program: await builtRelease() });
  const client = new ReleaseClient(server.url);
  stage.defer(() => client.close());
  return { ...server, client };
}

/** Each gives a new store's flags, and a check that it is still sound. */
const stores = {
  async SQLite(stage) {
    const { path, args } = await stage.file();
    const assertSound = async () => assert.equal(await sql(path, "PRAGMA integrity_check"), "ok");
    return { args, assertSound };
  },
  async Redis(stage) {
    const redis = await stage.redis();
    await redis.cli([], { input: RELEASED_ACL });
    const args = ["--store", `redis://minesweeper:PASSWORD@127.0.0.1:${redis.port}`];
    const assertSound = async () => assert.equal(await redis.ask("ACL", "LOG"), "");
    return { args, assertSound };
  },
};

for (const [name, open] of Object.entries(stores)) {
  stagedTest(
    `games in ${name} outlast a crash and an upgrade`,
    { skip: noRelease },
    async (stage) => {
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
      const { watch_id } = await via(current, made.ready).read();
      has(ok(await current.client.get(`/games/${watch_id}`)), { read_only: true });
      await assertGoesOn(current.client, await playEveryChallenge(current.client));
      await assertSound();
    },
  );
}
