// Explanations as the API gives them. unit/test_coach_explain.c checks their logic at length.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest, times } from "../support/harness.js";
import { grid } from "../support/model.js";

const explain = async (api, board, mines) =>
  ok(await api.post("/analysis?explain=true", { board, mines }));

const rulesOf = ({ explanation }) => explanation.steps.map((step) => step.rule);

apiTest("best says why it was chosen", async (api) => {
  const { best, probabilities } = await api.analyse(["1**", "***", "**1"], 3);
  assert.equal(best.reason, "endgame");
  assert.ok(best.mine_probability > Math.min(...probabilities.flat().filter(Boolean)));
  assert.ok(best.win_probability > 0 && best.win_probability <= 1 - best.mine_probability + 1e-6);

  const wide = "*".repeat(80);
  for (const [board, mines, reason, win_probability] of [
    [["*1**"], 1, "safe", undefined],
    [["*1*"], 1, "endgame", 0.5],
    [["*******", "*******"], 13, "endgame", 1 / 14],
    [[`1${wide}`, `*${wide}`], 30, "fifty_fifty", undefined],
    [[`1${wide}`, `*${wide}`, `*${wide}`], 30, "look_ahead", undefined],
    [grid(61, 61, (x, y) => (x % 2 && y % 2 ? "4" : "*")), 1400, "lowest_risk", undefined],
  ]) {
    const { best } = await api.analyse(board, mines);
    assert.equal(best.reason, reason);
    assert.equal(best.win_probability?.toFixed(6), win_probability?.toFixed(6));
  }
  const game = await api.create({ difficulty: "beginner" });
  const first = await game.read("/hint?explain=true");
  has(first, { wrong_flags: [], explanation: undefined, explanation_limit: undefined });
  assert.equal(first.best.reason, "first_click");
});

apiTest("each rule has its sentence", async (api) => {
  for (const [board, mines, rule, text] of [
    [["0*"], 0, "one_number", "The 0 touches no mine, so its hidden neighbour is safe."],
    [
      ["11*", "***"],
      1,
      "two_numbers",
      "One 1 needs one mine in the cells that it shares with the other 1, which is all that the " +
        "other 1 needs, so the other 1's own cells are safe.",
    ],
    [
      ["*12*", "****"],
      2,
      "total",
      "Exactly 2 mines are left, and every way to place them that fits this number leaves these " +
        "cells safe.",
    ],
    [
      ["1121", "****"],
      2,
      "two_numbers",
      "The 2 needs two mines and can share only one with the 1, so its own cell is a mine and the " +
        "1's own cell is safe.",
    ],
    [["1F*"], 1, "total", "No mine is left to find, so every other hidden cell is safe."],
  ]) {
    has((await explain(api, board, mines)).explanation.steps.at(-1), { rule, text });
  }
});

apiTest("only the flags that are proven right save a step", async (api) => {
  assert.deepEqual(rulesOf(await explain(api, ["1*1*"], 1)), ["one_number", "one_number"]);
  assert.deepEqual(rulesOf(await explain(api, ["1?1*"], 1)), ["one_number", "one_number"]);
  assert.deepEqual(rulesOf(await explain(api, ["1F1*"], 1)), ["one_number"]);
  has(await explain(api, ["1F1?F"], 1), { wrong_flags: [{ x: 4, y: 0 }] });
  has(await explain(api, ["F1*"], 1), { wrong_flags: [], explanation: undefined });
  has(await api.analyse(["1*1F"], 1), { wrong_flags: undefined, explanation: undefined });
  refused(await api.post("/analysis?explain=why", {}), "invalid_request", "explain", "why");
});

storeTest("a hint explains the cell that is nearest to the last move", async (api) => {
  const game = await api.create({ layout: [".X.....X."] });
  await game.reveal(4, 0);
  for (const [flagged, x] of [
    [1, 0],
    [7, 8],
  ]) {
    await game.flag(flagged, 0, "question");
    has((await game.read("/hint?explain=true")).explanation, { x, y: 0 });
  }
  refused(await game.get("/hint?explain=2"), "invalid_request", "explain");
});

apiTest("an explanation has up to 128 steps, and says when it would need more", async (api) => {
  // Only the total clears the last cell, once each number has found its mines.
  const row = (numbers) => [`${"*2*".repeat(numbers)}*`];
  const longest = await explain(api, row(127), 254);
  assert.deepEqual(rulesOf(longest), [...times(127, () => "one_number"), "total"]);
  has(await explain(api, row(128), 256), { explanation: undefined, explanation_limit: "steps" });
});

apiTest("a step has up to 512 numbers, and lists up to 512 safe cells", async (api) => {
  // Each 1 holds one mine, which leaves none for the bottom row.
  const board = (numbers) =>
    grid(999, 10, (x, y) =>
      x % 3 === 1 && y % 3 === 1 && y * 111 + x / 3 - 111 < numbers ? "1" : "*",
    );
  const [step] = (await explain(api, board(512), 512)).explanation.steps;
  assert.deepEqual([step.rule, step.numbers.length, step.safe_cells.length], ["total", 512, 512]);
  has(await explain(api, board(513), 513), {
    explanation: undefined,
    explanation_limit: "numbers",
  });
});

apiTest("an explanation that takes too much work is left out", async (api) => {
  // As above, but each of the 8s' mines has to be tried against all 500 of the 1s too.
  const board = grid(999, 10, (x, y) => {
    const tile = y * 111 + x / 3 - 111;
    if (x % 3 !== 1 || y % 3 !== 1 || tile >= 620) return "*";
    return tile < 500 ? "1" : "8";
  });
  const analysis = await explain(api, board, 500 + 120 * 8);
  has(analysis, { exact: true, explanation: undefined, explanation_limit: "work" });
});

apiTest("wrong flags are listed however many they are", async (api) => {
  const { wrong_flags } = await explain(
    api,
    grid(100, 100, () => "F"),
    0,
  );
  assert.equal(wrong_flags.length, 10_000);
});
