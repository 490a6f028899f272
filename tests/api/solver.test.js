import assert from "node:assert/strict";

import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest } from "../support/harness.js";
import { cellsOf, grid, inRowOrder, reveals, SMALL } from "../support/model.js";
import { spec } from "../support/spec.js";

apiTest("the spec's example position gives the spec's example analysis", async (api) => {
  const { Position, Analysis } = spec.components.schemas;
  const { best, ...expected } = Analysis.example;
  for (const board of [
    Position.example.board,
    ["  1**", "  2**", "  1**"],
    ["001?F", "002F*", "001*?"],
  ]) {
    const analysis = await api.analyse(board, Position.example.mines);
    has(analysis, expected);
    assert.equal(analysis.best.mine_probability, best.mine_probability);
    assert.equal(board[analysis.best.y][analysis.best.x], "*");
  }
});

apiTest("the total of mines counts, and best suits the position", async (api) => {
  for (const [board, mines, probabilities, best] of [
    [["*1***"], 1, [0.5, 0, 0.5, 0, 0], { mine_probability: 0 }],
    [["*1***"], 3, [0.5, 0, 0.5, 1, 1], { mine_probability: 0.5 }],
    [["F1*"], 1, [0.5, 0, 0.5], { x: 2, marked: undefined }],
    [["*1F1"], 1, [0, 0, 1, 0], { x: 0, marked: undefined }],
    [["F1*1"], 1, [0, 0, 1, 0], { x: 0, marked: true }],
    [["*2*"], 2, [1, 0, 1], undefined],
    [["**"], 2, [1, 1], undefined],
    [["0"], 0, [0], undefined],
  ]) {
    const analysis = await api.analyse(board, mines);
    has(analysis, { exact: true, probabilities: [probabilities] });
    if (best) has(analysis.best, best);
    else assert.equal(analysis.best, undefined);
  }
});

apiTest("a near certainty is not rounded into a proof", async (api) => {
  const board = grid(1000, 1000, () => "*");
  for (const mines of [1, 999_999]) {
    const analysis = await api.analyse(board, mines);
    has(analysis, { exact: true, safe_cells: [], mine_cells: [] });
    assert.ok(Math.abs(analysis.probabilities[999][999] - mines / 1e6) < 5e-7);
  }
});

apiTest("a position that is malformed or impossible is refused", async (api) => {
  for (const [board, mines, code, ...words] of [
    [undefined, 1, "invalid_request", "board"],
    [["1*"], undefined, "invalid_request", "mines"],
    [["1*"], -1, "invalid_request", "mines", "-1"],
    [["1*"], 3, "invalid_request", "mines", "3"],
    [[], 0, "invalid_request", "board"],
    [["1*", "*"], 1, "invalid_request", "board"],
    [["9*"], 1, "invalid_request", "board", "9"],
    [["1#"], 1, "invalid_request", "board", "#"],
    [["1*"], 0, "impossible_position"],
    [["1*"], 2, "impossible_position"],
    [["2*"], 1, "impossible_position"],
    [["1*0"], 1, "impossible_position"],
    [["1"], 0, "impossible_position"],
  ]) {
    refused(await api.post("/analysis", { board, mines }), code, ...words);
  }
});

storeTest("a hint is the analysis of the visible board", async (api) => {
  const game = await api.create({ difficulty: "expert", seed: 3, start: { x: 3, y: 3 } });
  const [hidden] = cellsOf(game.created.board, "*");
  await game.flag(hidden.x, hidden.y);
  const { probabilities, ...hint } = await api.analyse((await game.read()).board, 99);
  assert.deepEqual(await game.read("/hint?probabilities=true"), { ...hint, probabilities });
  assert.deepEqual(await game.read("/hint?probabilities=False"), hint);
  assert.deepEqual(await game.read("/hint"), hint);
  has(await game.read(), { version: 2 });
});

apiTest("before the first reveal a hint depends on the settings alone", async (api) => {
  const firstHint = async (settings) =>
    (await api.create(settings)).read("/hint?probabilities=true");
  const hint = await firstHint({ width: 5, height: 3, mines: 2, first_click: "any" });
  assert.ok(Math.abs(hint.best.mine_probability - 2 / 15) < 1e-6);
  for (const layout of [SMALL, ["X....", ".....", "....X"], ["....X", ".....", "X...."]]) {
    assert.deepEqual(await firstHint({ layout }), hint);
  }
  for (const first_click of ["safe", "opening"]) {
    const { best, safe_cells } = await firstHint({ difficulty: "expert", first_click });
    // Any one cell is safe, but a bot that revealed a list of them would lose.
    assert.deepEqual([best.mine_probability, safe_cells], [0, []]);
  }
});

apiTest("a no-guess board is cleared by /analysis, which cannot see the mines", async (api) => {
  for (const [width, height, mines, x, y] of [
    [9, 9, 10, 0, 0],
    [16, 16, 40, 15, 7],
    [30, 16, 99, 29, 15],
    [30, 16, 99, 14, 8],
    [30, 16, 170, 3, 3],
    [100, 100, 2000, 50, 50],
    [1, 1, 0, 0, 0],
  ]) {
    const game = await api.create({ width, height, mines, no_guess: true, seed: mines + x });
    has(game.created, { no_guess: true, first_click: "opening" });
    let outcome = await game.reveal(x, y);
    assert.deepEqual(outcome.revealed[0], { x, y, adjacent: 0 });
    while (outcome.status === "playing") {
      const { board } = await game.read();
      const { safe_cells } = await api.analyse(board, mines);
      assert.ok(safe_cells.length > 0, `this needs a guess:\n${board.join("\n")}`);
      outcome = await game.batch(reveals(safe_cells));
    }
    assert.equal(outcome.status, "won");
    assert.equal(cellsOf(outcome.layout, "X").length, mines);
  }
});

storeTest("a seed decides a no-guess board, however the first reveal comes", async (api) => {
  const settings = { difficulty: "expert", no_guess: true, seed: 8 };
  const start = { x: 20, y: 5 };
  const [opening] = await (await api.create({ ...settings, start })).history();
  const clicked = ok(await (await api.create(settings)).post("/reveal", start));
  const batched = await (await api.create(settings)).batch(reveals([start]));
  for (const { revealed } of [clicked, batched]) {
    assert.deepEqual(inRowOrder(revealed), inRowOrder(opening.revealed));
  }
});
