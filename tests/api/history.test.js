import assert from "node:assert/strict";
import { has, refused } from "../support/client.js";
import { storeTest, times } from "../support/harness.js";
import { grid, marks } from "../support/model.js";

storeTest("history is read in pages", async (api) => {
  const game = await api.create({ width: 30, height: 30 });
  assert.deepEqual(await game.read("/moves"), { version: 0, next_since: 0, moves: [] });
  await game.batch(marks(1005));
  for (const [query, since, count] of [
    ["", 0, 1000],
    ["?since=1000", 1000, 5],
    ["?since=7&limit=1", 7, 1],
    ["?limit=10000", 0, 1005],
    ["?since=1005", 1005, 0],
  ]) {
    const page = await game.read(`/moves${query}`);
    has(page, { version: 1005, next_since: since + count });
    assert.deepEqual(
      page.moves.map((move) => move.version),
      times(count, (index) => since + index + 1),
    );
  }
  refused(await game.get("/moves?since=1006"), "invalid_request", "since", "1006", "1005");
  refused(await game.get("/moves?limit=0"), "invalid_request", "limit");
  refused(await game.get("/moves?limit=10001"), "invalid_request", "limit", "10000");
});

storeTest("a page stops after the move that takes it past 100,000 cells", async (api) => {
  // A wall of mines in row 100 has exactly 100,000 safe cells above it.
  const game = await api.create({ layout: grid(1000, 102, (_, y) => (y === 100 ? "X" : ".")) });
  await game.reveal(0, 0);
  await game.flag(0, 100);
  await game.reveal(0, 101);
  await game.reveal(1, 101);
  const page = await game.read("/moves");
  has(page, { version: 4, next_since: 3 });
  assert.deepEqual(
    page.moves.map((move) => move.revealed.length),
    [100_000, 0, 1],
  );
  has(await game.read("/moves?since=3"), { next_since: 4 });
});
