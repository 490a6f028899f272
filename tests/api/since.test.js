// Batches with `since`, whose repeated moves the server skips.
// Tags: threads
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest } from "../support/harness.js";
import { marks, SMALL } from "../support/model.js";
import { playWithoutWaiting } from "../support/overlap.js";
import { longRun } from "../support/server.js";

const STARTED = { layout: SMALL, start: { x: 0, y: 0 } };
const reveal = (x, y) => ({ action: "reveal", x, y });
const chord = (x, y) => ({ action: "chord", x, y });
const flag = (x, y, mark = "flag") => ({ action: "flag", x, y, mark });
const send = async (game, since, ...moves) => ok(await game.post("/moves", { since, moves }));

storeTest("overlapping, repeated and reordered requests make each move once", async (client) => {
  for (let seed = 1; seed <= (longRun ? 6 : 2); seed++) await playWithoutWaiting(client, seed);
});

apiTest("the reply tells what was skipped, and which versions are the batch's", async (client) => {
  const game = await client.create(STARTED);
  // The chord lacks its flag at first, and must not fire once that is there.
  const moves = [chord(2, 0), flag(3, 0), reveal(4, 0)];
  has(await send(game, 1, ...moves.slice(0, 2)), { skipped: 0, applied: 2, next_since: 2 });
  has(await send(game, 1, ...moves), { skipped: 2, previous_version: 2, own_from: 1, own_to: 3 });
  has(await send(game, 1, moves[0]), { skipped: 1, version: 3, next_since: 1, own_to: 1 });
  await game.flag(3, 2);
  has(await send(game, 1, ...moves, reveal(4, 2)), { next_since: 5, own_from: 4, own_to: 5 });
  assert.deepEqual((await game.read()).board, ["001F1", "002**", "001F1"]);
  has(ok(await game.post("/moves", "since=1&moves.0.action=flag&moves.0.x=3&moves.0.y=0")), {
    skipped: 1,
  });
});

apiTest("a repeat does not undo a partner's move, and a new move can", async (client) => {
  const game = await client.create(STARTED);
  await send(game, 1, flag(3, 0));
  await game.flag(3, 0, "none");
  await game.flag(3, 2);
  has(await send(game, 1, flag(3, 0)), { version: 4 });
  // At version 2 this would have changed nothing, but its author had seen the partner's flag.
  const unflag = { ...flag(3, 2, "none"), since: 4 };
  has(await send(game, 1, flag(3, 0), unflag), { version: 5, flags: 0 });
  // A reveal that a partner's flag stopped stays stopped.
  has(await send(game, 4, reveal(3, 2)), { skipped: 1, status: "playing" });
});

apiTest("a batch learns whether it was the one that ended the game", async (client) => {
  const game = await client.create(STARTED);
  const moves = [reveal(4, 0), reveal(3, 0), reveal(4, 2)];
  const ending = { status: "lost", applied: 2, next_since: 3, own_from: 1, own_to: 3 };
  has(await send(game, 1, ...moves), ending);
  has(await send(game, 1, ...moves), { ...ending, skipped: 2, layout: SMALL });
  has(await send(game, 2, reveal(4, 2)), { applied: 0, next_since: 2, own_from: 2, own_to: 2 });
  refused(await game.post("/moves", { since: 3, moves }), "game_over");
});

apiTest("a resignation can be repeated like any other move", async (client) => {
  const game = await client.create(STARTED);
  const moves = [flag(3, 0), { action: "resign" }];
  await send(game, 1, moves[0]);
  has(await send(game, 1, ...moves), { skipped: 1, resigned: true, own_to: 3 });
  has(await send(game, 1, ...moves), { skipped: 2, resigned: true, own_to: 3 });
});

apiTest("a first click is not played on a board that another has opened", async (client) => {
  const game = await client.create({ width: 9, height: 9, mines: 60, seed: 1 });
  has(await send(game, 0, reveal(0, 0)), { version: 1 });
  has(await send(game, 0, reveal(0, 0), chord(0, 0), flag(8, 8)), { version: 2 });
  for (const since of [0, 2]) {
    const moves = [{ ...reveal(7, 7), since: 0 }];
    refused(await game.post("/moves", { since, moves }), "version_conflict", "first click");
  }
  has(await send(game, 0, flag(7, 7)), { version: 3 });
});

apiTest("a since that cannot hold is refused", async (client) => {
  const game = await client.create(STARTED);
  const moves = [flag(3, 0)];
  const later = [{ ...flag(3, 0), since: 7 }];
  for (const [body, ...problem] of [
    [{ since: 2, moves }, "version_conflict", "since is 2", "version 1"],
    [{ since: 1, moves: later }, "version_conflict", "since is 7"],
    [{ since: -1, moves }, "invalid_request", "since"],
    [{ since: 1, if_version: 1, moves }, "invalid_request", "if_version", "since"],
    [{ moves: later }, "invalid_request", "moves[0].since"],
  ]) {
    refused(await game.post("/moves", body), ...problem);
  }
  refused(await game.post("/flag", later[0]), "invalid_request", "since");
  has(await game.read(), { version: 1 });
});

apiTest("repeats are found behind a long cascade, and in the largest batch", async (client) => {
  const game = await client.create({ width: 300, height: 300, mines: 20, seed: 1 });
  const moves = [...marks(9999), reveal(150, 150)].map((move) => ({ ...move, since: 0 }));
  assert.ok((await send(game, 0, ...moves)).revealed.length > 65_536);
  const { board } = await game.read();
  has(await send(game, 0, ...moves), { skipped: 10_000, version: 10_000 });
  has(await game.read(), { board });
});

apiTest("repeats do not count against the limit on marks", async (client) => {
  const game = await client.create(STARTED);
  const moves = marks(4 * 15 + 1000).map((move) => ({ ...move, x: 3 }));
  await send(game, 1, ...moves);
  has(await send(game, 1, ...moves, reveal(4, 0)), { version: 1062 });
  const more = { since: 1, moves: [...moves, flag(3, 2)] };
  refused(await game.post("/moves", more), "too_many_marks", "moves[1060]");
});
