// A challenge under SIGKILL at random points, and with two servers racing for the same entries.
// Tags: threads
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { ok } from "../support/client.js";
import { times } from "../support/harness.js";
import { seededRandom } from "../support/model.js";
import { instrument, longRun } from "../support/server.js";
import { RELEASED_ACL, sql, stagedTest } from "./support.js";
import { Tournament } from "./tournament.js";

// A killed server reports no leak and no coverage, so an instrumented one is killed less often.
const KILLS = longRun && !instrument ? 100 : 5;
const PROMISE = "deal no board twice, and lose or double no result";

function unlessDead(error) {
  if (!["ECONNRESET", "ECONNREFUSED", "EPIPE"].includes(error.code)) throw error;
}

stagedTest(`${KILLS} kills ${PROMISE} (sqlite)`, async (stage) => {
  const { path, args } = await stage.file();
  const random = seededRandom(KILLS);
  let server = await stage.server(args);
  const tournaments = [
    await Tournament.create(server.client, { boards: 5000 }),
    await Tournament.create(server.client, { boards: 5000, same_boards: false }),
  ];
  const bots = [...tournaments[0].bots(2), ...tournaments[1].bots(1)];

  // The boards are random, so a few more kills may be needed before each kind of ending has come up.
  const hasTriedAll = () => tournaments.every((tournament) => tournament.hasTriedAll(KILLS));
  for (let kill = 0; kill < KILLS || (!hasTriedAll() && kill < KILLS + 50); kill++) {
    let left = 1 + random(120);
    const countDown = () => {
      if (--left === 0) sleep(random(4)).then(server.kill);
      return server.client;
    };
    await Promise.all(bots.map((bot) => bot.play(countDown).catch(unlessDead)));
    assert.equal(await server.exited, "SIGKILL", server.log());
    server = await stage.server(args);
    for (const tournament of tournaments) await tournament.checkAnswered(server.client);
  }
  for (const tournament of tournaments) {
    assert.ok((await tournament.checkStandings(server.client)) > KILLS);
    assert.ok(tournament.repeats > 0);
  }
  assert.equal(await sql(path, "PRAGMA integrity_check"), "ok");
});

async function twoServersWithDocumentedRights(stage) {
  const redis = await stage.redis();
  await redis.cli([], { input: RELEASED_ACL });
  const args = ["--store", `redis://minesweeper:PASSWORD@127.0.0.1:${redis.port}`];
  return { redis, apis: [(await stage.server(args)).client, (await stage.server(args)).client] };
}

for (const same of longRun ? [true, false] : [true]) {
  stagedTest(`two racing servers ${PROMISE} (same_boards: ${same})`, async (stage) => {
    const { redis, apis } = await twoServersWithDocumentedRights(stage);
    const boards = longRun && !instrument ? 80 : 15;
    const tournament = await Tournament.create(apis[0], { boards, same_boards: same });
    const random = seededRandom(boards);
    await Promise.all(tournament.bots(3).map((bot) => bot.play(() => apis[random(2)])));

    await tournament.checkAnswered(apis[0]);
    assert.equal(await tournament.checkStandings(apis[1], apis[0]), 4 * boards);
    assert.ok(tournament.repeats > 0);
    assert.equal((await redis.ask("KEYS", "minesweeper:{*")).split("\n").length, 4 * boards);
    assert.equal(await redis.ask("ACL", "LOG"), "");
  });
}

stagedTest("two racing servers give out each name, number and rematch once", async (stage) => {
  const { apis } = await twoServersWithDocumentedRights(stage);
  const { id, owner_id: owner } = ok(await apis[0].post("/challenges"), 201);
  const enter = (index) =>
    apis[index % 2].post(`/challenges/${id}/entries`, { name: nameAt(index) });
  const nameAt = (index) => `bot ${Math.floor(index / 2)}`;
  const entered = (await Promise.all(times(60, enter))).filter(({ status }) => status !== 409);
  assert.deepEqual(
    entered.map((reply) => ok(reply, 201).entry_number).sort((a, b) => a - b),
    times(30, (index) => index + 1),
  );
  for (const { body } of entered) {
    assert.equal(ok(await apis[1].get(`/challenges/${body.id}`)).you.name, body.name);
  }

  const ask = (index) => apis[index % 2].post(`/challenges/${owner}/rematch`);
  const rematches = await Promise.all(times(20, ask));
  assert.deepEqual(rematches.map(({ status }) => status).sort(), [...times(19, () => 200), 201]);
  assert.equal(new Set(rematches.map(({ body }) => body.id)).size, 1);
});
