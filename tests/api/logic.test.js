import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { has, refused } from "../support/client.js";
import { grade } from "../support/grader.js";
import { apiTest, storeTest } from "../support/harness.js";
import { cellsOf, grid, reveals, SMALL, seededRandom } from "../support/model.js";

const UNLIMITED = { args: ["--rate-limit", "0"] };

/** Ends a game that has begun, to see its mines. */
async function layoutOf(game) {
  const { board, layout } = await game.read();
  return layout ?? (await game.batch(reveals(cellsOf(board, "*")))).layout;
}

test("the grader tells the grades apart", () => {
  for (const [layout, expected] of [
    [["...", "...", "..X"], "one click"],
    [["..X."], "easy"],
    [SMALL, "medium"],
    [["...X", "...."], "luck"],
    // It takes both 1s to account for the mines of the 2 between them.
    [["..X.", "....", "X...", "...."], "hard"],
  ]) {
    assert.equal(grade(layout, { x: 0, y: 0 }), expected, layout.join("/"));
  }
});

for (const logic of ["easy", "medium", "hard"]) {
  apiTest(`${logic} boards have that grade`, UNLIMITED, async (api) => {
    const random = seededRandom(1);
    for (const [width, height, mines, boards] of [
      [5, 5, 3, 40],
      [5, 5, 6, 20],
      [9, 9, 10, 40],
      [9, 9, 20, 20],
      [16, 16, 40, 15],
      [30, 16, 99, 10],
      [5, 50, 25, 3],
    ]) {
      for (let seed = 0; seed < boards; seed++) {
        const start = { x: random(width), y: random(height) };
        const game = await api.create({ width, height, mines, logic, seed, start });
        has(game.created, { logic, no_guess: true, status: "playing" });
        const layout = await layoutOf(game);
        assert.equal(cellsOf(layout, "X").length, mines);
        assert.equal(grade(layout, start), logic, `${JSON.stringify(start)}\n${layout.join("\n")}`);
      }
    }
  });
}

storeTest("a grade is kept until the first reveal, and hints clear its board", async (api) => {
  const game = await api.create({ difficulty: "intermediate", logic: " Hard", seed: 1 });
  await game.flag(0, 0, "question");
  await game.flag(0, 0, "none");
  has(await game.read(), { logic: "hard", no_guess: true, status: "ready" });
  let outcome = await game.reveal(15, 3);
  while (outcome.status === "playing") {
    const { safe_cells } = await game.read("/hint");
    assert.ok(safe_cells.length > 0);
    outcome = await game.batch(reveals(safe_cells));
  }
  assert.equal(outcome.status, "won");
  assert.equal(grade(outcome.layout, { x: 15, y: 3 }), "hard");
  assert.ok(!("logic" in (await api.create({ no_guess: true, logic: null })).created));
});

apiTest("a grade takes the documented range, and refuses the rest", async (api) => {
  for (const [logic, side, fewest, most] of [
    ["easy", 100, 24, 144],
    ["medium", 100, 48, 144],
    ["hard", 50, 48, 120],
  ]) {
    const expert = { width: 30, height: 16, logic, seed: 1, start: { x: 0, y: 0 } };
    for (const mines of [fewest, most]) await api.create({ ...expert, mines });
    for (const mines of [fewest - 1, most + 1]) {
      const reply = await api.post("/games", { ...expert, mines });
      refused(reply, "invalid_request", `mines is ${mines}`, `${fewest} to ${most}`, logic);
      assert.deepEqual([reply.body.min_mines, reply.body.max_mines], [fewest, most]);
    }
    for (const size of [{}, { width: side, height: 5 }]) await api.create({ logic, ...size });
    for (const size of [{ width: 4 }, { height: 4 }, { width: side + 1 }, { height: side + 1 }]) {
      refused(await api.post("/games", { logic, ...size }), "invalid_request", `5 to ${side}`);
    }
  }
  for (const [settings, ...words] of [
    [{ logic: "expert" }, "logic", "easy, medium, hard"],
    [{ logic: true }, "logic"],
    [{ logic: "easy", no_guess: false }, "no_guess", "logic"],
    [{ logic: "easy", first_click: "safe" }, "first_click", "logic"],
    [{ logic: "easy", layout: grid(9, 9, (x) => (x ? "." : "X")) }, "logic", "layout"],
  ]) {
    refused(await api.post("/games", settings), "invalid_request", ...words);
  }
});

// Players on different servers share a daily board, so a change to these is a change for them.
apiTest("seeds give their known no-guess boards", UNLIMITED, async (api) => {
  for (const [settings, expected] of [
    [{ no_guess: true }, "7ef48209efa5f397"],
    [{ logic: "easy" }, "986a68153ec1a941"],
    [{ logic: "medium" }, "9726a7e68cfe39c0"],
    [{ logic: "hard" }, "829f20fee99aae7f"],
  ]) {
    const hash = createHash("sha256");
    for (const difficulty of ["beginner", "intermediate", "expert"]) {
      for (let seed = 0; seed < 5; seed++) {
        const game = await api.create({ ...settings, difficulty, seed, start: { x: 4, y: seed } });
        hash.update((await layoutOf(game)).join(""));
      }
    }
    assert.equal(hash.digest("hex").slice(0, 16), expected, JSON.stringify(settings));
  }
});
