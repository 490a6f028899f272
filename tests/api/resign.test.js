// Giving up: a recorded move that loses the game.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { watch } from "../support/events.js";
import { apiTest, storeTest } from "../support/harness.js";
import { SMALL } from "../support/model.js";

const RESIGN = { action: "resign" };
const RESIGNED = { status: "lost", resigned: true, layout: SMALL };

storeTest("resigning ends a game as a move does", async (api) => {
  const game = await api.create({ layout: SMALL, start: { x: 0, y: 0 } });
  const stream = await watch(game);
  await game.flag(3, 0);
  refused(await game.post("/resign", { if_version: 1 }), "version_conflict");
  const outcome = ok(await game.post("/resign"));
  has(outcome, { ...RESIGNED, previous_version: 2, version: 3, safe_remaining: 4, revealed: [] });
  const { elapsed_ms } = outcome;
  has(await game.read(), { ...RESIGNED, elapsed_ms, board: ["001F*", "002**", "001X*"] });
  has(await game.read("?version=2"), { status: "playing", resigned: undefined, layout: undefined });
  refused(await game.post("/resign"), "game_over");

  const history = await game.history();
  has(history[2], { ...RESIGN, ...RESIGNED, x: undefined, y: undefined });
  assert.deepEqual(await stream.end(), history);
  const review = await game.read("/review");
  has(review, { version: 3, next_since: 3 });
  assert.deepEqual(
    review.moves.map((move) => move.version),
    [1],
  );
  assert.match(await game.read("/review?format=text"), /was resigned at move 3/);

  const again = await api.create({ layout: SMALL });
  has(await again.batch([...history, history[0]]), { ...RESIGNED, applied: 3 });
});

apiTest("a game that has not started cannot be resigned, nor a cell", async (api) => {
  const game = await api.create({ layout: SMALL });
  refused(await game.post("/resign"), "game_not_started");
  refused(
    await game.post("/moves", { moves: [{ action: "flag", x: 0, y: 0 }, RESIGN] }),
    "game_not_started",
  );
  has(await game.read(), { status: "ready", version: 0 });
  await game.reveal(0, 0);
  refused(await game.post("/resign", "x=3&y=0"), "invalid_request", "x", "left out");
  refused(
    await game.post("/moves", { moves: [{ ...RESIGN, y: 0 }] }),
    "invalid_request",
    "moves[0].y",
  );
  refused(await game.post("/reveal", { ...RESIGN, x: 3, y: 0 }), "invalid_request", "action");
  has(await game.reveal(3, 0), { status: "lost", resigned: undefined });
});

storeTest("a board too large to end in place can be resigned", async (api) => {
  const game = await api.create({ width: 300, height: 300, mines: 30000, start: { x: 9, y: 9 } });
  has(await game.batch([RESIGN]), { status: "lost", resigned: true, version: 2 });
  has(await game.read(), { status: "lost", resigned: true });
});
