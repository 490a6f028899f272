// Answers that other programs computed, for those who have them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { has, refused } from "../support/client.js";
import { apiTest } from "../support/harness.js";
import { cellsOf, inRowOrder, reveals } from "../support/model.js";
import { referenceData } from "../support/server.js";

const options = { skip: !referenceData && "MINESWEEPER_REFERENCE_DATA is not set" };

function cases(file) {
  const lines = readFileSync(`${referenceData}/${file}`, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

async function won(api, layout) {
  const game = await api.create({ layout });
  await game.batch(reveals(cellsOf(layout, ".")));
  return game.read();
}

apiTest("counts agree with the reference", options, async (api) => {
  for (const { layout, expected } of cases("annotate.jsonl")) {
    const board = expected.map((row) => row.replaceAll("*", "F"));
    if (layout.join("").includes(".")) has(await won(api, layout), { status: "won", board });
    else refused(await api.post("/games", { layout }), "invalid_request");
  }
});

apiTest("ZiNi agrees with the reference", options, async (api) => {
  const replays = JSON.parse(readFileSync(`${referenceData}/replays/expected.json`, "utf8"));
  for (const [name, { layout, zini }] of Object.entries(replays)) {
    const game = await api.create({ layout });
    await game.batch(reveals(cellsOf(layout, ".")));
    has(await game.read("/review"), { zini }, name);
  }
});

apiTest("3BV and openings agree with the reference", options, async (api) => {
  for (const { name, layout, bbbv, openings } of cases("boards.jsonl")) {
    has(
      { name, ...(await won(api, layout)) },
      { name, layout, stats: { bbbv, bbbv_solved: bbbv, openings } },
    );
  }
});

apiTest("probabilities and proofs agree with the reference", options, async (api) => {
  for (const { name, board, mines, probabilities } of cases("positions.jsonl")) {
    const analysis = await api.analyse(board, mines);
    const actual = analysis.probabilities.flat();
    const worst = Math.max(...probabilities.flat().map((p, cell) => Math.abs(p - actual[cell])));
    assert.ok(analysis.exact && worst <= 1e-6, `${name} is off by ${worst}`);
    const hiddenAt = (p) => cellsOf(board, "*").filter(({ x, y }) => probabilities[y][x] === p);
    assert.deepEqual(inRowOrder(analysis.safe_cells), hiddenAt(0), name);
    assert.deepEqual(inRowOrder(analysis.mine_cells), hiddenAt(1), name);
  }
});
