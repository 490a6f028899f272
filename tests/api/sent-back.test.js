// What a reply says of a cell or a move can be sent back as a move.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest } from "../support/harness.js";
import { SMALL } from "../support/model.js";
import { spec } from "../support/spec.js";

const STARTED = { layout: SMALL, start: { x: 0, y: 0 } };

apiTest("a hint's cells are played as they came, alone or in a batch", async (api) => {
  const game = await api.create(STARTED);
  const hint = () => game.read("/hint?explain=true");
  const { best, mine_cells } = await hint();
  has(ok(await game.post("/reveal", best)).revealed[0], { x: best.x, y: best.y });
  has(ok(await game.post("/moves", { action: "flag", moves: mine_cells })), { flags: 2 });
  has(ok(await game.post("/reveal", (await hint()).explanation)), { safe_remaining: 2 });
  has(await game.batch([(await hint()).best]), { safe_remaining: 1 });
  refused(await game.post("/moves", { moves: mine_cells }), "invalid_request", "action");
});

apiTest("the moves of a history or a review replay a game", async (api) => {
  const game = await api.create(STARTED);
  await game.flag(4, 0, "question");
  await game.reveal(3, 0);
  const history = await game.history();
  for (const moves of [history, (await game.read("/review")).moves]) {
    has(await (await api.create({ layout: SMALL })).batch(moves), { status: "lost" });
    const copy = await api.create({ layout: SMALL });
    for (const move of moves) ok(await copy.post(`/${move.action}`, move));
    has(await copy.read(), { status: "lost", version: moves.length });
  }
  const other = await api.create(STARTED);
  refused(await other.post("/reveal", { action: "flag", x: 3, y: 0 }), "invalid_request", "reveal");
});

apiTest("each member that the spec gives a cell is ignored, and no other", async (api) => {
  const game = await api.create(STARTED);
  const cells = Object.values(spec.components.schemas).filter(({ properties }) => properties?.x);
  assert.ok(cells.length >= 8);
  for (const { properties } of cells) {
    const move = Object.fromEntries(Object.keys(properties).map((name) => [name, null]));
    // No reply has it, and a single move that ignored it would pass for one that is safe to repeat.
    delete move.since;
    ok(
      await game.post("/flag", {
        ...move,
        x: 3,
        y: 0,
        ...(properties.action && { action: "flag" }),
      }),
    );
  }
  for (const name of ["version", "mine_probabilty", "marks"]) {
    refused(await game.post("/reveal", { x: 3, y: 1, [name]: 1 }), "invalid_request", name);
  }
  const moves = [{ action: "reveal", x: 3, y: 1, reasons: "safe" }];
  refused(await game.post("/moves", { moves }), "invalid_request", "moves[0]", "reasons");
});
