// No refusal depends on hidden cells, so none can be used to look under them.
import assert from "node:assert/strict";
import { has, refused } from "../support/client.js";
import { apiTest, storeTest } from "../support/harness.js";
import { grid, marks } from "../support/model.js";

const reveal = (x, y) => ({ action: "reveal", x, y });
const flag = (x, y) => ({ action: "flag", x, y });

storeTest("at the limit on marks, a batch is refused whatever it would open", async (api) => {
  // Revealing (2, 0) loses, wins, opens the cell that is flagged next, or opens nothing else.
  const problems = [];
  for (const row of ["..X..", "X....", "X...X", "...X."]) {
    const game = await api.create({ layout: [row] });
    await game.batch(marks(1020));
    const before = await game.read();
    const moves = [reveal(2, 0), flag(3, 0), flag(4, 0)];
    problems.push(refused(await game.post("/moves", { moves }), "too_many_marks", "moves[1]"));
    assert.deepEqual(await game.read(), before);
  }
  for (const problem of problems) assert.deepEqual(problem, problems[0]);
});

apiTest("a batch at the limit cannot draw boards until one click wins", async (api) => {
  const game = await api.create({ width: 4, height: 4, mines: 1 });
  await game.batch(marks(1064));
  for (let tries = 0; tries < 50; tries++) {
    const moves = [reveal(3, 3), flag(1, 0)];
    refused(await game.post("/moves", { moves }), "too_many_marks");
  }
  has(await game.read(), { status: "ready", version: 1064 });
});

apiTest(
  "a full server refuses a mine, a number and a cascade alike",
  { args: ["--max-memory", "2"] },
  async (api) => {
    const layout = grid(1000, 1000, (x, y) => (x + y === 0 ? "X" : "."));
    const game = await api.create({ layout });
    for (const x of [0, 1, 500]) refused(await game.post("/reveal", { x, y: 0 }), "server_full");
    has(await game.flag(0, 0), { version: 1 });
  },
);
