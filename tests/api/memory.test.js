// The memory budget for games.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest } from "../support/harness.js";
import { grid, marks } from "../support/model.js";

const MIB = 2 ** 20;
const budget = { args: ["--max-memory", "2"] };
// A click at (0, 0) opens one cell, and one in the middle opens nearly all without winning.
const layout = grid(150, 150, (x, y) => (x === 148 || x + y === 1 ? "X" : "."));

/** Creates games until that is refused, and gives them. */
async function fill(api) {
  const games = [];
  await assert.rejects(async () => {
    while (games.length < 1000) games.push(await api.create({ layout, start: { x: 0, y: 0 } }));
  }, /server_full/);
  return games;
}

apiTest(
  "creation stops at three quarters of the budget, and play at the whole",
  budget,
  async (api) => {
    const games = await fill(api);
    const used = () => api.metric(/_memory_bytes/);
    assert.ok(Math.abs((await used()) / (2 * MIB) - 0.75) < 0.05, `${await used()} bytes`);

    const taken = [];
    for (const game of games) {
      const reply = await game.post("/reveal", { x: 75, y: 75 });
      if (reply.status !== 200) refused(reply, "server_full");
      taken.push(reply.status === 200);
    }
    assert.ok(taken[0] && taken.includes(false), String(taken));
    assert.ok((await used()) <= 2 * MIB && (await used()) > 1.8 * MIB, `${await used()} bytes`);
    for (const [index, game] of games.entries()) {
      has(await game.read(), { status: "playing", version: taken[index] ? 2 : 1 });
    }
  },
);

apiTest("a batch that does not fit is not half made", budget, async (api) => {
  const games = await fill(api);
  const moves = marks(10_000).map((move) => ({ ...move, x: 5 }));
  for (const game of games) {
    const reply = await game.post("/moves", { moves });
    if (reply.status === 200) continue;
    refused(reply, "server_full");
    has(await game.read(), { version: 1, board: game.created.board });
    return;
  }
  assert.fail("every batch fitted");
});

apiTest("ended games leave to make room, oldest first", budget, async (api) => {
  const games = await fill(api);
  const [kept, ...ended] = games.slice(0, 9);
  for (const game of ended) has(await game.reveal(148, 0), { status: "lost" });
  await api.create({ layout });
  refused(await ended[0].get(), "game_not_found");
  ok(await ended.at(-1).get());
  for (const game of [kept, ...games.slice(9)]) ok(await game.get());
});

apiTest("deleting games gives their memory back", budget, async (api) => {
  const games = await fill(api);
  for (const game of games) await game.delete();
  assert.equal((await fill(api)).length, games.length);
});
