import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest, times } from "../support/harness.js";
import { cellsOf, grid, inRowOrder, Model, SMALL, seededRandom } from "../support/model.js";

/** Moves in short, as "reveal 0 0, chord 2 1, flag 3 0, question 4 0, none 4 0". */
const script = (text) =>
  text.split(", ").map((move) => {
    const [word, x, y] = move.split(" ");
    const kind = /reveal|chord/.test(word) ? { action: word } : { action: "flag", mark: word };
    return { ...kind, x: Number(x), y: Number(y) };
  });

// biome-ignore format: one case a line
const RULES = [
  ["a number starts no cascade", "... .X. ...", "reveal 0 0", "playing", 1, "1** *** ***"],
  ["a lone mine starts no cascade", "... .X. ...", "reveal 1 1", "lost", 1, "*** *!* ***"],
  ["a cascade does not wrap around", "..X.. ..X..", "reveal 4 0", "playing", 1, "***20 ***20"],
  ["a cascade crosses a corner", "..X... ...... X.....", "reveal 5 0", "playing", 1, "***100 *21100 *10000"],
  ["a board one cell wide", ". . X .", "reveal 0 0, reveal 0 3", "won", 2, "0 1 F 1"],
  ["a board one cell high", "..X.", "reveal 0 0, reveal 3 0", "won", 2, "01F1"],
  ["a board two cells wide", ".. .. X.", "reveal 1 0, reveal 1 2", "won", 2, "00 11 F1"],
  ["a board of one cell", ".", "reveal 0 0", "won", 1, "0"],
  ["marks protect from a click", "X..X", "flag 0 0, question 3 0, reveal 0 0, reveal 3 0", "ready", 2, "F**?"],
  ["marks stop a cascade", ".....X", "flag 0 0, question 3 0, reveal 1 0", "playing", 3, "F00?**"],
  ["a flag in an opening leaves it winnable", ".....X", "flag 2 0, reveal 0 0, none 2 0, reveal 2 0", "won", 4, "00001F"],
  ["flags alone win nothing", ".X.X", "reveal 0 0, flag 1 0, flag 3 0", "playing", 3, "1F*F"],
  ["a win flags every mine", "X.X", "question 0 0, reveal 1 0", "won", 2, "F2F"],
  ["a loss keeps flags, right or wrong", "X.XXX.", "flag 0 0, flag 1 0, question 2 0, question 5 0, reveal 3 0", "lost", 5, "FFX!X?"],
  ["a mark is set, not toggled", "X.", "flag 0 0, flag 0 0, none 1 0", "ready", 1, "F*"],
  ["a revealed cell takes no move", ".X.", "reveal 0 0, reveal 0 0, flag 0 0", "playing", 1, "1**"],
  ["a chord with too few flags", "X.X ...", "reveal 1 0, flag 0 0, chord 1 0", "playing", 2, "F2* ***"],
  ["a chord with too many flags", "X.. ...", "reveal 1 0, flag 0 0, flag 2 0, chord 1 0", "playing", 3, "F1F ***"],
  ["a question mark is no flag to a chord", "X..", "reveal 1 0, question 0 0, chord 1 0", "playing", 2, "?1*"],
  ["a chord on a hidden cell", "...X", "chord 0 0", "ready", 0, "****"],
  ["a chord cascades and spares marks", "X... ....", "reveal 1 0, flag 0 0, question 0 1, chord 1 0", "playing", 4, "F100 ?100"],
  ["a chord can set off two mines", "X.X ...", "reveal 1 0, flag 0 1, flag 1 1, chord 1 0", "lost", 4, "!2! FF1"],
];

storeTest("the rules, case by case", async (api) => {
  for (const [name, layout, moves, status, version, board] of RULES) {
    const game = await api.create({ layout: layout.split(" ") });
    for (const move of script(moves)) await game.play(move);
    const seen = await game.read();
    has({ name, ...seen }, { name, status, version, board: board.split(" ") });
    assert.equal(seen.flags, cellsOf(seen.board, "F").length, name);
  }
});

/** Mostly a sound move, so that games get far, and now and then any move at all. */
function randomMove({ layout, board }, random) {
  const pick = (choices) => choices[random(choices.length)];
  const cell = pick(cellsOf(layout, "X."));
  const mark = pick(["flag", "question", "none"]);
  if (random(12) === 0) return { action: "reveal", ...cell };
  if (random(5) === 0) return { action: "flag", ...cell, mark };
  if (layout[cell.y][cell.x] === "X") return { action: "flag", ...cell, mark: "flag" };
  return { action: /\d/.test(board[cell.y][cell.x]) ? "chord" : "reveal", ...cell };
}

storeTest("random games, their batches and their history agree with the textbook", async (api) => {
  const playOne = async (seed) => {
    const random = seededRandom(seed * 7919);
    const symbolAt = (x, y) => (x + y > 0 && random(6) === 0 ? "X" : ".");
    const model = new Model(grid(1 + random(9), 1 + random(7), symbolAt));
    const game = await api.create({ layout: model.layout });
    const moves = [];
    const recorded = [];
    while (!model.ended && moves.length < 60) {
      const move = randomMove(model, random);
      const previous_version = model.version;
      const revealed = model.play(move);
      const outcome = await game.play(move);
      has(outcome, { ...model.summary, previous_version });
      assert.deepEqual(inRowOrder(outcome.revealed), revealed);
      if (move.action === "reveal" && revealed.length > 0) {
        has(outcome.revealed[0], { x: move.x, y: move.y });
      }
      moves.push(move);
      const { previous_version: _, ...after } = outcome;
      if (model.version > previous_version) recorded.push({ ...move, ...after });
    }
    has(await game.read(), { ...model.summary, board: model.board });
    assert.deepEqual(await game.history(), recorded);

    const twin = await api.create({ layout: model.layout });
    const revealed = recorded.flatMap((move) => move.revealed);
    has(await twin.batch(moves), { ...model.summary, applied: moves.length, revealed });
    has(await twin.read(), { board: model.board });
    return model.status;
  };
  const statuses = await Promise.all(times(30, playOne));
  assert.ok(statuses.includes("won") && statuses.includes("lost"), String(statuses));
});

storeTest("a move that changes nothing lays no mines", async (api) => {
  const game = await api.create({ width: 9, height: 9, mines: 72 });
  await game.flag(0, 0);
  has(await game.reveal(0, 0), { status: "ready", previous_version: 1, version: 1, revealed: [] });
  has(await game.chord(8, 8), { status: "ready", version: 1, elapsed_ms: 0 });
  has(await game.reveal(4, 4), { status: "won", version: 2 });
});

storeTest("the clock runs from the first reveal to the end", async (api) => {
  const game = await api.create({ layout: SMALL });
  await game.flag(4, 0);
  await sleep(30);
  has(await game.read(), { elapsed_ms: 0 });
  const before = Date.now();
  has(await game.reveal(0, 0), { elapsed_ms: 0 });
  await sleep(30);
  assert.ok((await game.read()).elapsed_ms >= 25);
  const { elapsed_ms } = await game.reveal(3, 0);
  assert.ok(elapsed_ms >= 25 && elapsed_ms <= Date.now() - before + 5, `${elapsed_ms} ms`);
  await sleep(30);
  has(await game.read(), { elapsed_ms });
});

storeTest("an ended game shows its layout and takes no move or hint", async (api) => {
  const game = await api.create({ layout: SMALL });
  const ending = { status: "lost", layout: SMALL, stats: { bbbv: 5, bbbv_solved: 0, openings: 1 } };
  const revealed = [{ x: 3, y: 0, adjacent: 0, mine: true }];
  has(await game.reveal(3, 0), { ...ending, revealed, safe_remaining: 13 });
  has(await game.read(), ending);
  for (const reply of [
    await game.post("/reveal", { x: 0, y: 0 }),
    await game.post("/reveal", { x: 3, y: 0 }),
    await game.post("/chord", { x: 0, y: 0 }),
    await game.post("/flag", { x: 0, y: 0 }),
    await game.post("/moves", { moves: script("flag 0 0") }),
    await game.get("/hint"),
  ]) {
    has(refused(reply, "game_over"), { version: 1, game_status: "lost" });
  }
});

storeTest("if_version makes a retry safe", async (api) => {
  const game = await api.create({ layout: SMALL });
  const requests = [
    ["/reveal", { x: 0, y: 0 }],
    ["/flag", { x: 3, y: 0 }],
    ["/chord", { x: 2, y: 0 }],
    ["/moves", { moves: script("flag 3 2") }],
  ];
  for (const [if_version, [route, body]] of requests.entries()) {
    const version = if_version + 1;
    refused(await game.post(route, { ...body, if_version: version }), "version_conflict");
    has(ok(await game.post(route, { ...body, if_version })), { version });
    const retry = await game.post(route, { ...body, if_version });
    has(refused(retry, "version_conflict"), { version, game_status: "playing" });
  }
});

storeTest("a batch stops where the game ends", async (api) => {
  const game = await api.create({ layout: SMALL });
  has(await game.batch([]), { applied: 0, version: 0, revealed: [] });
  const outcome = await game.batch(script("reveal 0 0, reveal 0 0, reveal 3 0, reveal 4 0"));
  has(outcome, { status: "lost", applied: 3, previous_version: 0, version: 2 });
  has(await game.read(), { board: ["001!*", "002**", "001X*"] });
});

apiTest("a batch lays the mines for its first reveal that counts", async (api) => {
  const game = await api.create({ width: 9, height: 9, mines: 72 });
  const outcome = await game.batch(script("flag 0 0, reveal 0 0, chord 8 8, reveal 4 4"));
  has(outcome, { status: "won", applied: 4, version: 2 });
});

apiTest("one bad move refuses its whole batch, by index", async (api) => {
  const game = await api.create({ layout: SMALL });
  const good = script("reveal 0 0, flag 3 0, flag 3 2, reveal 3 1, reveal 4 0, flag 4 1, flag 4 2");
  for (const [bad, ...words] of [
    [{ action: "reveal", x: 5, y: 0 }, "x", "5"],
    [{ action: "reveal", x: 0 }, "y"],
    [{ x: 0, y: 0 }, "action"],
    [{ action: "dig", x: 0, y: 0 }, "dig", "reveal"],
    [{ action: "flag", x: 0, y: 0, mark: "cross" }, "cross"],
    [{ action: "reveal", x: 0, y: 0, mark: "flag" }, "mark"],
    [{ action: "reveal", x: 0, y: 0, if_version: 0 }, "if_version"],
    [null],
  ]) {
    refused(await game.post("/moves", { moves: [...good, bad] }), "invalid_request", "7", ...words);
  }
  assert.deepEqual(await game.read(), game.created);
});

storeTest("one click opens a million cells, in a streamed reply", async (api) => {
  const game = await api.create({ width: 1000, height: 1000, mines: 0 });
  const reply = await game.post("/reveal", { x: 123, y: 456 });
  const { revealed, ...outcome } = ok(reply);
  assert.equal(reply.headers["transfer-encoding"], "chunked");
  has(outcome, { status: "won", version: 1, stats: { bbbv: 1, bbbv_solved: 1, openings: 1 } });
  assert.deepEqual(revealed[0], { x: 123, y: 456, adjacent: 0 });
  assert.equal(revealed.length, 1_000_000);
  const seen = new Uint8Array(1_000_000);
  for (const { x, y } of revealed) seen[y * 1000 + x] = 1;
  assert.ok(!seen.includes(0));
});
