// What challenges cost a client, and their longest replies.
import assert from "node:assert/strict";
import { createChallenge, parseCsv } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { apiTest, inWaves, storeTest, times } from "../support/harness.js";

const DAY = 86400;
const from = (address) => ({ "X-Forwarded-For": address });
const behindProxy = ["--trusted-proxy", "127.0.0.1"];
/** Its start wins each of these boards, so a dealing is a result. */
const empty = { width: 2, height: 2, mines: 0 };

/** Repeats a request until it is refused. Gives the refusal, and how many were taken. */
async function untilRefused(send) {
  for (let taken = 0; taken < 5000; taken++) {
    const reply = await send(taken);
    if (reply.status !== 201) return { reply, taken };
  }
  assert.fail("nothing was refused");
}

const smallServer = { args: [...behindProxy, "--max-memory", "1", "--rate-limit", "1000000"] };

storeTest("one address cannot fill the room for challenges", smallServer, async (api) => {
  const [greedy, other] = [from("192.0.2.1"), from("192.0.2.2")];
  const settings = { game: empty, boards: 2, names: ["Ada"], open_entry: true };
  const early = ok(await api.post("/challenges", settings, greedy), 201);
  const path = `/challenges/${early.standings[0].id}`;
  ok(await api.post(`${path}/rematch`, {}, greedy), 201);

  const { reply, taken } = await untilRefused(() => api.post("/challenges", settings, greedy));
  refused(reply, "rate_limited", "challenges", "days");
  const days = reply.headers["retry-after"] / DAY;
  assert.ok(taken > 10 && days > 36 && days <= 44, `${taken} challenges, ${days} days`);
  const room = await api.metric(/^minesweeper_challenge_limit_bytes /);
  assert.ok((await api.metric(/^minesweeper_challenge_bytes /)) < room / 4);
  refused(await api.post(`${path}/entries`, { name: "Bo" }, greedy), "rate_limited");

  // What was begun can be finished, and nobody else is held back.
  ok(await api.post(`${path}/next`, {}, greedy), 201);
  ok(await api.post(`${path}/rematch`, {}, greedy));
  ok(await api.post("/games", {}, greedy), 201);
  ok(await api.post(`${path}/entries`, { name: "Bo" }, other), 201);
  ok(await api.post("/challenges", settings, other), 201);
});

storeTest("deleting a challenge gives back what it took, once", smallServer, async (api) => {
  const client = from("192.0.2.1");
  const create = () => api.post("/challenges", { game: empty, boards: 50, names: ["Ada"] }, client);
  const remove = ({ owner_id: id }) => api.send("DELETE", `/challenges/${id}`, { headers: client });
  const [open, closed] = [ok(await create(), 201), ok(await create(), 201)];
  ok(await api.post(`/challenges/${closed.owner_id}/close`, {}, client));
  refused((await untilRefused(create)).reply, "rate_limited", "deleted");

  for (const challenge of [open, closed]) {
    ok(await remove(challenge), 204);
    refused(await remove(challenge), "challenge_not_found");
    has(await untilRefused(create), { taken: 1 });
  }
});

apiTest("challenges take a quarter of the memory at most", smallServer, async (api) => {
  const create = (index) => api.post("/challenges", {}, from(`192.0.2.${index % 250}`));
  refused((await untilRefused(create)).reply, "server_full");
  assert.ok((await api.metric(/^minesweeper_challenge_bytes /)) <= 2 ** 20 / 4);
  await api.create();
});

apiTest("entries and boards count against whoever asks for them", smallServer, async (api) => {
  const owner = from("192.0.2.1");
  const game = { width: 100, height: 100, mines: 0 };
  const settings = { game, boards: 100, names: ["Ada"], open_entry: true };
  const { id, standings } = ok(await api.post("/challenges", settings, owner), 201);
  for (const send of [
    () => api.post(`/challenges/${standings[0].id}/next`, {}, from("192.0.2.2")),
    (name) => api.post(`/challenges/${id}/entries`, { name: String(name) }, from("192.0.2.3")),
  ]) {
    refused((await untilRefused(send)).reply, "rate_limited", "challenges");
  }
  ok(await api.post("/challenges", {}, owner), 201);
});

apiTest("a school's tournament takes little of its allowance", async (api) => {
  await createChallenge(api, { boards: 200, names: times(30, String) });
  const allowance = (await api.metric(/^minesweeper_challenge_limit_bytes /)) / 4;
  assert.ok((await api.metric(/^minesweeper_challenge_bytes /)) < allowance / 100);
});

apiTest(
  "a challenge costs a unit, and a dealing as much as creating its game",
  { args: [...behindProxy, "--rate-limit", "3"] },
  async (api) => {
    const created = await untilRefused(() => api.post("/challenges", {}, from("192.0.2.1")));
    assert.ok(created.taken >= 2 && created.taken <= 4, `${created.taken} were created`);

    const settings = { game: { width: 40, height: 50, mines: 0 }, boards: 9, names: ["Ada"] };
    const { standings } = ok(await api.post("/challenges", settings, from("192.0.2.2")), 201);
    const next = `/challenges/${standings[0].id}/next`;
    const dealt = await untilRefused(() => api.post(next, {}, from("192.0.2.3")));
    has(dealt, { taken: 1 });
    refused(dealt.reply, "rate_limited", "3 units");
  },
);

apiTest("a challenge takes 10,000 entries, and its CSV holds them all", async (api) => {
  const name = (index) => `${'"'.repeat(28)}${index}`;
  const { owner, entries } = await createChallenge(api, { game: empty, names: times(1000, name) });
  await inWaves(9000, (index) => owner.enter(name(1000 + index)));
  refused(await owner.post("/entries", { name: "one more" }), "challenge_full", "10000 entries");
  await inWaves(200, (index) => entries[index].deal());

  const headers = { Host: `${"long.".repeat(30)}example` };
  const rows = parseCsv(ok(await owner.get("?format=csv&limit=1&offset=5", headers)));
  assert.equal(rows.length, 10000);
  assert.equal(new Set(rows.map((row) => row.name)).size, 10000);
  assert.equal(parseCsv(await owner.read("/results?format=csv&limit=1")).length, 200);
  assert.equal((await owner.read("/results?limit=199")).results.length, 199);
});
