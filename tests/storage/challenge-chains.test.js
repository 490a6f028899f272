// Challenges as the journals keep them: how long, in how much room, and through a restore.
import assert from "node:assert/strict";
import { createChallenge, Holder, win } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { times, until } from "../support/harness.js";
import { marks } from "../support/model.js";
import { assertGoesOn, assertShows, playEveryChallenge } from "./challenge-kinds.js";
import { cannotSetClock, clockAt } from "./clock.js";
import { LARGE } from "./small-disk.js";
import { logLines, sql, stagedTest, unavailable, untilHealth, untilLogged } from "./support.js";

const DAY_MS = 86_400_000;
const LONGEST = { duration_seconds: 180 * 86_400 };

stagedTest("Redis keeps a challenge until 30 days after it closes", async (stage) => {
  const redis = await stage.redis();
  const { client } = await stage.server([...redis.args, "--ttl", "60"]);
  const { id, owner_id } = (await createChallenge(client, LONGEST)).created;
  const daysLeft = async () =>
    Math.round(Number(await redis.ask("PTTL", `minesweeper:challenge:{${id}}`)) / DAY_MS);
  assert.equal(await daysLeft(), 210);
  ok(await client.post(`/challenges/${id}/entries`, { name: "Ada" }), 201);
  assert.equal(await daysLeft(), 210);
  ok(await client.post(`/challenges/${owner_id}/close`));
  assert.equal(await daysLeft(), 30);
  ok(await client.send("DELETE", `/challenges/${owner_id}`), 204);
  assert.equal(await redis.ask("KEYS", "*{*"), "");
});

stagedTest(
  "SQLite keeps one as long, and then deletes it",
  { skip: cannotSetClock },
  async (stage) => {
    const { path, args } = await stage.file();
    const first = await stage.server(args);
    const { created: open } = await createChallenge(first.client, LONGEST);
    const { created: closed } = await createChallenge(first.client, LONGEST);
    ok(await first.client.post(`/challenges/${closed.owner_id}/close`));
    assert.equal(await first.client.metric(/^minesweeper_stored_games /), 0);
    await first.stop();

    for (const [days, kept] of [
      [29, [open, closed]],
      [31, [open]],
      [209, [open]],
      [211, []],
    ]) {
      const server = await stage.server(args, await clockAt(Date.now() + days * DAY_MS));
      await until(`${kept.length} are left after ${days} days`, async () => {
        const count = await sql(path, "SELECT count(DISTINCT id) FROM challenge_records");
        return count === String(kept.length);
      });
      for (const challenge of [open, closed]) {
        const reply = await server.client.get(`/challenges/${challenge.id}`);
        if (kept.includes(challenge)) ok(reply);
        else refused(reply, "challenge_not_found");
      }
      await server.stop();
    }
  },
);

stagedTest("challenges cannot take the room of games", async (stage) => {
  const server = await stage.server([...(await stage.file()).args, "--max-disk", "4"]);
  const { client } = server;
  const names = times(1000, (index) => String(index).padEnd(32, "語"));
  const create = () => client.post("/challenges", { names });
  const made = [];
  let reply = await create();
  for (; reply.status === 201; reply = await create()) assert.ok(made.push(reply.body) < 40);
  refused(reply, "server_full", "disk");
  const cause = /refusing new challenges, since .* their share/;
  await untilLogged(server, cause);
  assert.equal(logLines(server, cause).length, 1);

  ok(await client.post(`/challenges/${made[0].standings[0].id}/next`), 201);
  for (let count = 0; count < 10; count++) await client.create(LARGE);
  ok(await client.send("DELETE", `/challenges/${made[0].owner_id}`), 204);
  ok(await create(), 201);
});

stagedTest("a backup of SQLite holds the challenges, and the key to their ids", async (stage) => {
  const [live, backup] = [await stage.file(), await stage.file()];
  const played = await playEveryChallenge((await stage.server(live.args)).client);
  await sql(live.path, `VACUUM INTO '${backup.path}'`);
  const { client } = await stage.server(backup.args);
  await assertShows(client, played);
  await assertGoesOn(client, played);
});

stagedTest("challenges follow Redis through an outage to an older state", async (stage) => {
  const redis = await stage.redis();
  const server = await stage.server(redis.args);
  const played = await playEveryChallenge(server.client);
  await redis.ask("SAVE");
  await assertGoesOn(server.client, played);

  await redis.kill();
  unavailable(await server.client.get(`/challenges/${played.player}`));
  await redis.start();
  await untilHealth(server, 200);
  await assertShows(server.client, played);
  await assertGoesOn(server.client, played);
});

stagedTest("servers that race on Redis create a chain once", async (stage) => {
  const redis = await stage.redis();
  const servers = [await stage.server(redis.args), await stage.server(redis.args)];
  const { client } = servers[0];
  const game = await client.create();
  const { owner } = await createChallenge(client);
  for (const [path, prefix] of [
    [game.path, "minesweeper:"],
    [owner.path, "minesweeper:challenge:"],
  ]) {
    const replies = await Promise.all(
      times(16, (index) => servers[index % 2].client.post(`${path}/rematch`)),
    );
    const created = replies.filter(({ status }) => status === 201);
    assert.equal(created.length, 1);
    const { id } = created[0].body;
    for (const { body } of replies) has(body, { id });
    assert.equal(await redis.ask("LLEN", `${prefix}{${id}}`), "1");
  }
});

stagedTest("on a disk that other games have filled, a dealt board is won", async (stage) => {
  const { client } = await stage.server([...(await stage.file()).args, "--max-disk", "2"]);
  const { entries } = await createChallenge(client, { boards: 2, names: ["Ada"] });
  const dealt = await entries[0].deal();
  const other = await client.create({ width: 1000, height: 1000 });
  const batch = JSON.stringify({ moves: marks(10_000) });
  let reply = await other.post("/moves", batch);
  while (reply.status === 200) reply = await other.post("/moves", batch);
  refused(reply, "server_full", "disk");

  refused(await entries[0].post("/next", { board_number: 2 }), "server_full");
  await win(client, dealt);
  has((await entries[0].read()).you, { won: 1 });
});

stagedTest("a dealt game that Redis was to expire gets its challenge's time", async (stage) => {
  const redis = await stage.redis();
  const first = await stage.server(redis.args);
  const names = times(70, String);
  const { created, entries } = await createChallenge(first.client, { names });
  const keys = [];
  for (const entry of entries) keys.push(`minesweeper:{${(await entry.deal()).id}}`);
  await first.stop();
  await redis.cli([], { input: keys.map((key) => `EXPIRE ${key} 600\n`).join("") });

  await new Holder((await stage.server(redis.args)).client, created.id).read();
  const lifetimes = await redis.cli([], { input: keys.map((key) => `PTTL ${key}\n`).join("") });
  const days = lifetimes.split("\n").map((ms) => Math.round(ms / DAY_MS));
  assert.deepEqual(days, Array(70).fill(37));
});
