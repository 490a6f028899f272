// What challenges cost a client, and their longest replies.
import assert from "node:assert/strict";
import { createChallenge, parseCsv, solvable, win, wonAtOnce } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { apiTest, inWaves, storeTest, times, until } from "../support/harness.js";

const from = (address) => ({ "X-Forwarded-For": address });
const behindProxy = ["--trusted-proxy", "127.0.0.1"];

/** Repeats a request until it is refused. Gives the refusal, and how many were taken. */
async function untilRefused(send) {
  for (let taken = 0; taken < 5000; taken++) {
    const reply = await send(taken);
    if (reply.status !== 201) return { reply, taken };
  }
  assert.fail("nothing was refused");
}

const smallServer = { args: [...behindProxy, "--max-memory", "4", "--rate-limit", "1000000"] };

storeTest("one address cannot fill the room for challenges", smallServer, async (api, server) => {
  const [greedy, other] = [from("192.0.2.1"), from("192.0.2.2")];
  const settings = {
    game: { width: 2, height: 2, mines: 1 },
    boards: 2,
    names: ["Ada"],
    open_entry: true,
  };
  const early = ok(await api.post("/challenges", settings, greedy), 201);
  const path = `/challenges/${early.standings[0].id}`;
  ok(await api.post(`${path}/rematch`, {}, greedy), 201);

  const { reply, taken } = await untilRefused(() => api.post("/challenges", settings, greedy));
  refused(reply, "rate_limited", "challenges");
  // The wait is only for the last request's overdraft, out of 60 days for the whole balance.
  const wait = Number(reply.headers["retry-after"]);
  assert.ok(taken > 10 && wait > 0 && wait < (60 * 86400) / taken, `${taken}, and then ${wait} s`);
  await until("it is logged", () => /192.0.2.1 has added as much/.test(server.log()));
  const room = await api.metric(/^minesweeper_challenge_limit_bytes /);
  assert.ok((await api.metric(/^minesweeper_challenge_bytes /)) < room / 50);
  refused(await api.post(`${path}/entries`, { name: "Bo" }, greedy), "rate_limited");

  // What was begun can be finished, and nobody else is held back.
  ok(await api.post(`${path}/next`, {}, greedy), 201);
  ok(await api.post(`${path}/rematch`, {}, greedy));
  ok(await api.post("/games", {}, greedy), 201);
  ok(await api.post(`${path}/entries`, { name: "Bo" }, other), 201);
  ok(await api.post("/challenges", settings, other), 201);
});

apiTest("in a full share, a dealt board can still be won", smallServer, async (api, server) => {
  const settings = { game: solvable, boards: 2, names: ["Ada"], open_entry: true };
  const { anyone, entries } = await createChallenge(api, settings);
  const dealt = await entries[0].deal();
  const names = times(100, String);
  const create = (index) => api.post("/challenges", { names }, from(`192.0.2.${index}`));
  refused((await untilRefused(create)).reply, "server_full");
  const enter = (index) =>
    api.post(
      `${anyone.path}/entries`,
      { name: `#${index}` },
      from(`192.0.2.${100 + (index % 150)}`),
    );
  refused((await untilRefused(enter)).reply, "server_full");
  refused(await entries[0].post("/next", { board_number: 2 }), "server_full");
  await until("it is logged", () => /refusing to add to challenges/.test(server.log()));

  const y = dealt.board.findIndex((row) => row.includes("*"));
  const cell = { action: "flag", x: dealt.board[y].indexOf("*"), y };
  const moves = times(20, (index) => ({ ...cell, mark: index % 2 ? "none" : "flag" }));
  ok(await api.post(`/games/${dealt.id}/moves`, { moves }));
  await win(api, dealt);
  has((await entries[0].read()).you, { won: 1 });
  assert.ok((await api.metric(/^minesweeper_challenge_bytes /)) <= 2 ** 20);
  await api.create();
});

apiTest("an empty balance stops endless marks, but not a board", smallServer, async (api) => {
  const client = from("192.0.2.1");
  const game = { width: 100, height: 100, mines: 5000, start: { x: 50, y: 50 } };
  const { entries } = await createChallenge(api, { game, boards: 2, names: ["Ada", "Bo"] });
  const [marked, played] = [await entries[0].deal(), await entries[1].deal()];
  const send = ({ id }, moves) => api.post(`/games/${id}/moves`, { moves }, client);
  const flag = (mark) => ({ action: "flag", x: 99, y: 99, mark });
  const toggles = times(10_000, (index) => flag(index % 2 ? "flag" : "question"));

  for (let round = 0; round < 3; round++) ok(await send(marked, Array(10_000).fill(flag("flag"))));
  ok(await send(marked, toggles));
  refused(await send(marked, toggles), "rate_limited", "challenges");
  const next = `${entries[1].path}/next`;
  refused(await api.post(next, { board_number: 2 }, client), "rate_limited");

  has(ok(await api.post(next, {}, client), 200), { id: played.id });
  has(ok(await send(played, [flag("flag")])), { flags: 1 });
  has(ok(await send(marked, [flag("none"), { action: "reveal", x: 99, y: 99 }])), { applied: 2 });
});

apiTest("an entry that emptied the balance can be asked for again", smallServer, async (api) => {
  const { anyone } = await createChallenge(api);
  const headers = { ...from("192.0.2.1"), "Idempotency-Key": "key" };
  const enter = (index) => api.post(`${anyone.path}/entries`, { name: `#${index}` }, headers);
  const { reply, taken } = await untilRefused(enter);
  refused(reply, "rate_limited");
  has(ok(await enter(taken - 1), 200), { entry_number: taken });
});

apiTest("entries and boards count against whoever asks for them", smallServer, async (api) => {
  const owner = from("192.0.2.1");
  const game = { width: 100, height: 100, mines: 9000 };
  const settings = { game, boards: 100, names: ["Ada"], open_entry: true };
  const { id, standings } = ok(await api.post("/challenges", settings, owner), 201);
  const next = `/challenges/${standings[0].id}/next`;
  for (const send of [
    (index) => api.post(next, { board_number: index + 1 }, from("192.0.2.2")),
    (name) => api.post(`/challenges/${id}/entries`, { name: String(name) }, from("192.0.2.3")),
  ]) {
    refused((await untilRefused(send)).reply, "rate_limited", "challenges");
  }
  ok(await api.post("/challenges", {}, owner), 201);
});

apiTest("boards that nobody has played take no memory", async (api) => {
  const bytes = () => api.metric(/^minesweeper_challenge_bytes /);
  await createChallenge(api, { boards: 1, names: times(10, String) });
  const ofOneBoard = await bytes();
  await createChallenge(api, { boards: 10_000, names: times(10, String) });
  assert.equal(await bytes(), 2 * ofOneBoard);
});

apiTest(
  "a challenge costs a unit, and a dealing as much as creating its game",
  { args: [...behindProxy, "--rate-limit", "3"] },
  async (api) => {
    const created = await untilRefused(() => api.post("/challenges", {}, from("192.0.2.1")));
    assert.ok(created.taken >= 2 && created.taken <= 4, `${created.taken} were created`);

    const settings = {
      layouts: Array(9).fill({ layout: Array(50).fill(".".repeat(40)) }),
      names: ["Ada"],
    };
    const { standings } = ok(await api.post("/challenges", settings, from("192.0.2.2")), 201);
    const next = `/challenges/${standings[0].id}/next`;
    const dealt = await untilRefused(() => api.post(next, {}, from("192.0.2.3")));
    has(dealt, { taken: 1 });
    refused(dealt.reply, "rate_limited", "3 units");
  },
);

apiTest("a challenge takes 10,000 entries, and its CSV holds them all", async (api) => {
  const name = (index) => `${'"'.repeat(28)}${index}`;
  const { owner, entries } = await createChallenge(api, {
    ...wonAtOnce(1),
    names: times(1000, name),
  });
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
