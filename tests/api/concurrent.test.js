// Tags: threads
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { storeTest, times } from "../support/harness.js";
import {
  cellsOf,
  grid,
  inRowOrder,
  Model,
  marks,
  reveals,
  seededRandom,
} from "../support/model.js";

const options = { args: ["--threads", "4"] };

storeTest("many clients on one game report each cell once", options, async (api) => {
  const random = seededRandom(1);
  const layout = grid(16, 12, () => (random(7) === 0 ? "X" : "."));
  const safe = cellsOf(layout, ".");
  const game = await api.create({ layout });

  const outcomes = [];
  const clickAll = async () => {
    for (const left = [...safe]; left.length > 0; ) {
      const reply = await game.post("/reveal", left.splice(random(left.length), 1)[0]);
      if (reply.status !== 200) return refused(reply, "game_over");
      outcomes.push(reply.body);
    }
  };
  const readAll = async () => {
    for (let seen = game.created; seen.status !== "won"; seen = await game.read()) {
      assert.equal(cellsOf(seen.board, "*").length, seen.mines + seen.safe_remaining);
    }
  };
  await Promise.all([...times(16, clickAll), readAll()]);

  const reported = outcomes.flatMap(({ revealed }) => revealed.map(({ x, y }) => ({ x, y })));
  assert.deepEqual(inRowOrder(reported), safe);
  const changes = outcomes.filter(({ revealed }) => revealed.length > 0);
  changes.sort((a, b) => a.version - b.version);
  assert.deepEqual(
    changes.map(({ previous_version, version, revealed }) => [
      previous_version + 1,
      version,
      revealed,
    ]),
    (await game.history()).map(({ version, revealed }) => [version, version, revealed]),
  );
});

storeTest("racing first clicks lay the mines once", options, async (api) => {
  for (let round = 0; round < 10; round++) {
    // A graded board is laid on the solver's lane, and the others in place.
    const kind = [{}, { no_guess: true }, { logic: "easy" }][round % 3];
    const game = await api.create({ difficulty: "expert", ...kind });
    const replies = await Promise.all(times(8, (x) => game.post("/reveal", { x: x * 4, y: x })));
    await game.post("/moves", { moves: reveals(cellsOf(game.created.board, "*")) });

    const model = new Model((await game.read()).layout);
    const history = await game.history();
    assert.equal(history[0].revealed[0].adjacent, 0);
    for (const move of history) assert.deepEqual(inRowOrder(move.revealed), model.play(move));
    for (const { body } of replies.filter(({ body }) => body.revealed?.length > 0)) {
      assert.deepEqual(body.revealed, history[body.version - 1].revealed);
    }
  }
});

storeTest("of moves that race with one if_version, one is taken", options, async (api) => {
  const game = await api.create({ width: 16, height: 10 });
  for (let y = 0; y < 10; y++) {
    const replies = await Promise.all(
      times(16, (x) => game.post("/flag", { x, y, if_version: y })),
    );
    const codes = replies.map(({ body }) => body.code ?? "taken").sort();
    assert.deepEqual(codes, ["taken", ...times(15, () => "version_conflict")]);
  }
});

storeTest("no move comes between those of a batch", options, async (api) => {
  const game = await api.create({ width: 40, height: 40 });
  const batchOn = (x) => game.batch(marks(400).map((move) => ({ ...move, x })));
  const outcomes = await Promise.all(times(8, batchOn));
  const history = await game.history();
  for (const [x, { previous_version, version }] of outcomes.entries()) {
    assert.deepEqual(
      history.slice(previous_version, version).map((move) => move.x),
      times(400, () => x),
    );
  }
});

storeTest("a long reply shows one version while the game moves and goes", options, async (api) => {
  const game = await api.create({ width: 1000, height: 1000 });
  const flagCorners = async () => {
    for (let x = 0; x < 20; x++) {
      await game.batch([0, 999].map((y) => ({ action: "flag", x, y })));
    }
    await game.delete();
  };
  const readUntilGone = async () => {
    for (let reply = await game.get(); reply.status !== 404; reply = await game.get()) {
      const { board, version } = ok(reply);
      const row = "F".repeat(version / 2).padEnd(1000, "*");
      has(board, { 0: row, 999: row });
    }
  };
  await Promise.all([flagCorners(), ...times(3, readUntilGone)]);
});
