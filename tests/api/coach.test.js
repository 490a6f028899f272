// Explanations as the API gives them. unit/test_coach_explain.c checks their logic at length.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest, times } from "../support/harness.js";
import { grid, reveals } from "../support/model.js";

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
      "The first 1 needs one mine in cells that also touch the second 1, which is all that the " +
        "second 1 needs, so the other cells beside the second 1 are safe.",
    ],
    [
      ["*12*", "****"],
      2,
      "total",
      "The board has 2 mines in all, and this number needs 2, so every other hidden cell is safe.",
    ],
    [
      ["1F1*"],
      1,
      "one_number",
      "The 1 already has its mine, so its other hidden neighbour is safe.",
    ],
    [
      ["1F**1**1**"],
      3,
      "total",
      "With 1 of the 3 mines found, 2 are left, and these two numbers share no cell and need " +
        "1 + 1 = 2, so every other hidden cell is safe.",
    ],
    [
      ["1121", "****"],
      2,
      "two_numbers",
      "The 2 needs two mines, but the cells that it shares with the 1 can hold only one, so the " +
        "other cell beside the 2 is a mine and the other cell beside the 1 is safe.",
    ],
    [["1F*"], 1, "total", "The board's only mine is found, so every other hidden cell is safe."],
  ]) {
    has((await explain(api, board, mines)).explanation.steps.at(-1), { rule, text });
  }
});

apiTest("a step has its pattern's name, and one of the total its mines left", async (api) => {
  has((await explain(api, ["121", "***"], 2)).explanation.steps[0], { pattern: "1-2-1" });
  const [first, last] = (await explain(api, ["1***1**1**"], 3)).explanation.steps;
  has(first, { pattern: undefined, mines_left: undefined });
  has(last, { rule: "total", mines_left: 2 });
});

apiTest("the step that makes a board hard supposes a mine, and refutes that", async (api) => {
  const game = await api.create({
    difficulty: "intermediate",
    logic: "hard",
    seed: 8,
    start: { x: 2, y: 2 },
  });
  let { explanation } = await game.read("/hint?explain=true");
  while (explanation.steps.at(-1).rule !== "many_numbers") {
    await game.batch(reveals(explanation.steps.at(-1).safe_cells));
    ({ explanation } = await game.read("/hint?explain=true"));
  }
  const { x, y, steps } = explanation;
  const step = steps.at(-1);
  has(step, { suppose: { x, y, mine: true }, safe_cells: [{ x, y }], mine_cells: [] });
  const text = (await game.read("/hint?format=text")).replace(/\s+/g, " ");
  const sentences = [...step.consequences, step.contradiction].map((part) => part.text);
  for (const words of [`suppose that (${x}, ${y}) is a mine`, ...sentences]) {
    assert.ok(text.includes(words), words);
  }
  assert.match(step.contradiction.text, /^Then the .* which cannot be\.$/);
});

apiTest("a chosen cell that two numbers prove takes one step", async (api) => {
  const position = { board: ["001**", "002**", "001**"], mines: 3 };
  for (const y of [0, 2]) {
    const { steps } = ok(await api.post(`/analysis?cell=3,${y}`, position)).explanation;
    assert.equal(steps.length, 1);
    has(steps[0], { pattern: "1-2-1", mine_cells: [{ x: 3, y }] });
  }
});

apiTest("any proven cell can be asked about", async (api) => {
  const position = { board: ["1F1*1**1*"], mines: 3 };
  const ask = (query) => api.post(`/analysis?${query}`, position);
  const { explanation } = ok(await ask("explain=true&cell=5,0"));
  has(explanation, { x: 5, y: 0, mine: true });
  assert.deepEqual(
    explanation.steps.map((step) => [step.safe_cells, step.mine_cells]),
    [
      [[{ x: 3, y: 0 }], []],
      [[], [{ x: 5, y: 0 }]],
    ],
  );
  has(ok(await ask("cell=(1,%200)")).explanation, { x: 1, y: 0, mine: true });
  has(ok(await ask("cell=3%2C0")).explanation, { x: 3, y: 0, mine: false });
  for (const [cell, words] of [
    ["6,0", "(6, 0) is not proven either way. Its risk is 50%."],
    ["0,0", "(0, 0) is already revealed."],
  ]) {
    has(ok(await ask(`cell=${cell}`)), { explanation: undefined, explanation_limit: undefined });
    assert.ok(ok(await ask(`cell=${cell}&format=text`)).includes(words));
  }
  assert.match(ok(await ask("cell=5,0&format=text")), /\(5, 0\) is a mine\.\s+Reveal \(3, 0\)/);
  for (const cell of ["9,0", "0,1", "3", "3,", "-1,0", "1,0,0", "(1,0", "4294967297,0", ""]) {
    refused(await ask(`cell=${cell}`), "invalid_request", "cell", "0,0 to 8,0");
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
  has((await game.read("/hint?explain=true&near=1,0")).explanation, { x: 0, y: 0 });
  has((await game.read("/hint?explain=true&cell=1,0")).explanation, { x: 1, y: 0, mine: true });
  refused(await game.get("/hint?near=9,0"), "invalid_request", "near");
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
