// Watch ids and rematches across restarts, and on several servers.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createChallenge } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { times } from "../support/harness.js";
import { longRun, root } from "../support/server.js";
import { journals, stagedTest } from "./support.js";

for (const journal of journals) {
  stagedTest(`a watch id and a rematch outlast a crash (${journal.name})`, async (stage) => {
    const args = await stage.store(journal);
    const first = await stage.server(args);
    const game = await first.client.create();
    const rematch = ok(await game.post("/rematch"), 201);
    await first.kill();

    const { client } = await stage.server(args);
    const watched = `/games/${game.created.watch_id}`;
    has(ok(await client.get(watched)), { id: game.created.watch_id, read_only: true });
    has(ok(await client.get(`${watched}/rematch`)), { id: rematch.watch_id });
    assert.deepEqual(ok(await client.post(`${game.path}/rematch`)), rematch);
  });

  stagedTest(
    `a dealt game that is not in memory cannot be deleted (${journal.name})`,
    async (stage) => {
      const args = await stage.store(journal);
      const first = await stage.server(args);
      const { entries } = await createChallenge(first.client, { boards: 3, names: ["Ada"] });
      const dealt = await entries[0].lose(2);
      const ordinary = await first.client.create();
      await first.kill();

      const { client } = await stage.server(args);
      refused(await client.send("DELETE", `/games/${dealt.id}`), "id_not_allowed", "challenge");
      assert.equal(await client.metric(/_games\{status/), 0, "the game was loaded");
      ok(await client.send("DELETE", ordinary.path), 204);
      assert.deepEqual(ok(await client.get(`/games/${dealt.id}`)), dealt);
    },
  );
}

// People keep links, so these may never change. They were worked out from what rights.h says, with
// OpenSSL's AES-SIV.
stagedTest(
  "a game stored before there were watch ids has the one that its key gives",
  async (stage) => {
    const redis = await stage.redis();
    await redis.cli([], {
      input: await readFile(`${root}tests/storage/samples/format-1/redis.txt`),
    });
    await redis.ask("SET", "minesweeper:key", "0123456789abcdefghijklmnopqrstuv");
    const { client } = await stage.server([...redis.args, "--ttl", String(2 ** 32 - 1)]);
    const path = "/games/f8cd88ade51f962b44af700d7f04c4d2";
    has(ok(await client.get(path)), {
      watch_id: "ca8d2553194f2676b7849e5a039872abe3b1bfa23514dd337a421d38be1a10d717",
    });
    has(ok(await client.post(`${path}/rematch`), 201), { id: "be760467415c8acfc5acace8a5c246c1" });
  },
);

async function twoServers(stage) {
  const { args } = await stage.redis();
  return [(await stage.server(args)).client, (await stage.server(args)).client];
}

stagedTest("friends who race on two servers land on one rematch", async (stage) => {
  const clients = await twoServers(stage);
  let { id } = await clients[0].create();
  for (let round = 0; round < (longRun ? 40 : 8); round++) {
    const ask = (friend) => {
      const client = clients[friend % 2];
      return client.post(`/games/${id}/rematch`, { width: 5 + friend, start: { x: 0, y: 0 } });
    };
    const replies = await Promise.all(times(4, ask));
    assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 200, 200, 201]);
    const { body } = replies.find(({ status }) => status === 201);
    for (const reply of replies)
      has(reply.body, { id: body.id, watch_id: body.watch_id, board: body.board });
    id = body.id;
  }
});

stagedTest(
  "a rematch that is gone is made again by a server that still has a copy",
  async (stage) => {
    const [one, other] = await twoServers(stage);
    const game = await one.create();
    const again = `${game.path}/rematch`;
    const path = `/games/${ok(await one.post(again), 201).id}`;
    ok(await other.send("DELETE", path), 204);
    has(ok(await one.post(again, { width: 7 }), 201), { width: 7 });
    has(ok(await other.get(again)), { width: 7 });
  },
);

stagedTest(
  "a move goes to the new rematch, whatever the size of the copy of the old",
  async (stage) => {
    const [one, other] = await twoServers(stage);
    const game = await one.create();
    const again = `${game.path}/rematch`;
    const path = `/games/${ok(await one.post(again, { width: 5 }), 201).id}`;
    async function replaceOnOther(width) {
      ok(await other.send("DELETE", path), 204);
      ok(await other.post(again, { width }), 201);
    }

    await replaceOnOther(6);
    ok(await one.post(`${path}/flag`, { x: 0, y: 1 }));
    assert.equal(ok(await other.get(path)).board[1], "F*****");
    await replaceOnOther(8);
    ok(await one.post(`${path}/flag`, { x: 7, y: 1 }));
    assert.equal(ok(await other.get(path)).board[1], "*******F");
    await replaceOnOther(9);
    ok(await one.post(`${path}/moves`, { moves: [{ action: "flag", x: 8, y: 1 }] }));
    await replaceOnOther(3);
    refused(await one.post(`${path}/flag`, { x: 7, y: 1 }), "invalid_request", "0 to 2");
  },
);
