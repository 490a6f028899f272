import assert from "node:assert/strict";
import { has, refused } from "../support/client.js";
import { apiTest, storeTest, times } from "../support/harness.js";
import { grid, marks, SMALL } from "../support/model.js";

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

storeTest("?version= gives the game as it was after that move", async (api) => {
  const game = await api.create({ layout: SMALL });
  const look = async () => ({ json: await game.read(), text: await game.read("?format=text") });
  const past = [await look()];
  for (const move of [
    { action: "flag", x: 0, y: 2, mark: "question" },
    { action: "reveal", x: 0, y: 0 },
    { action: "flag", x: 3, y: 0 },
    { action: "chord", x: 2, y: 0 },
    { action: "flag", x: 3, y: 0, mark: "none" },
    { action: "reveal", x: 3, y: 2 },
  ]) {
    const { elapsed_ms } = await game.play(move);
    const { json, text } = await look();
    past.push({ json: { ...json, elapsed_ms }, text });
  }
  for (const [version, { json, text }] of past.entries()) {
    assert.deepEqual(await game.read(`?version=${version}`), json);
    assert.equal(await game.read(`?version=${version}&format=text`), text);
  }
  // The question mark kept one zero of the opening hidden, so only the chord's cell counts.
  assert.deepEqual(past[6].json.stats, { bbbv: 5, bbbv_solved: 1, openings: 1 });
  refused(await game.get("?version=7"), "invalid_request", "version", "7", "6");
  for (const version of ["-1", "last", "1.5", ""]) {
    refused(await game.get(`?version=${version}`), "invalid_request", "version");
  }
});

apiTest("an earlier version of a large board is whole, however often it is read", async (api) => {
  const game = await api.create({ width: 1000, height: 1000, mines: 20_000, seed: 1 });
  await game.flag(999, 999);
  const { board } = await game.read();
  await game.reveal(500, 500);
  // Together these pass the memory that replies may hold, so each has to give its share back.
  for (let count = 0; count < 34; count++) {
    has(await game.read("?version=1"), { status: "ready", board });
  }
});
