// Reviews as the API gives them. unit/test_coach_review.c compares their figures with brute force.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest, times } from "../support/harness.js";
import { cellsOf, grid, reveals } from "../support/model.js";

const UNLIMITED = { args: ["--rate-limit", "0"] };
const verdictsOf = ({ moves }) => moves.map((move) => move.verdict);

storeTest("a review judges the reveals and chords of a game that has ended", async (api) => {
  const game = await api.create({ layout: ["...X.", ".....", "...X."] });
  has(refused(await game.get("/review"), "game_not_over"), { version: 0, game_status: "ready" });
  await game.reveal(0, 0);
  await game.flag(3, 1);
  has(refused(await game.get("/review"), "game_not_over"), { version: 2, game_status: "playing" });
  await game.reveal(4, 0);
  await game.chord(2, 0);

  const review = await game.read("/review");
  has(review, { version: 4, next_since: 4, exact: true });
  assert.deepEqual(review.totals, {
    safe: 1,
    forced_guess: 1,
    needless_guess: 0,
    known_mine: 1,
    survival: 0,
  });
  const [first, safe, fatal] = review.moves;
  has(first, { version: 1, verdict: "forced_guess", mine_probability: 0.1333333 });
  assert.equal(first.best.reason, "first_click");
  const { moves: history } = await game.read("/moves");
  assert.deepEqual(safe, {
    think_ms: history[2].elapsed_ms - history[1].elapsed_ms,
    version: 3,
    action: "reveal",
    x: 4,
    y: 0,
    verdict: "safe",
    mine_probability: 0,
  });
  has(fatal, { version: 4, action: "chord", x: 2, y: 0, verdict: "known_mine" });
  has(fatal.best, { x: 4, y: 1, mine_probability: 0, reason: "safe" });
});

storeTest("a batch is judged by the board before it, and a given start is safe", async (api) => {
  const game = await api.create({ layout: ["..X..X"], start: { x: 0, y: 0 } });
  await game.batch(reveals([3, 4].map((x) => ({ x, y: 0 }))));
  const { moves, totals, zini } = await game.read("/review");
  has(moves[0], { verdict: "safe", mine_probability: 0, think_ms: 0 });
  has(moves[1], { verdict: "forced_guess", mine_probability: 0.3333333, seen_version: undefined });
  has(moves[2], { verdict: "forced_guess", mine_probability: 0.5, seen_version: 1, think_ms: 0 });
  has(totals, { survival: 0.3333333 });
  assert.equal(zini, 3);
  assert.deepEqual((await game.read("/review?since=2")).moves, [moves[2]]);
});

const revealAt = (x, since) => ({ action: "reveal", x, y: 0, since });

/** Sends each list of moves from version 1, and gives the review's moves without their times. */
async function judged(api, layout, requests) {
  const game = await api.create({ layout, start: { x: 0, y: 0 } });
  for (const moves of requests) ok(await game.post("/moves", { since: 1, moves }));
  await game.post("/resign", {});
  const review = await game.read("/review");
  const copy = await api.openReplay(await game.read("/replay"));
  assert.deepEqual(await copy.read("/review"), review);
  const lastPage = await game.read(`/review?since=${review.moves.at(-1).version - 1}`);
  assert.deepEqual(lastPage.moves, review.moves.slice(-1));
  return review.moves.map(({ think_ms, ...move }) => move);
}

/** The verdicts on moves that each went out with all before it, whichever requests arrived. */
async function judgedHoweverSent(api, layout, moves) {
  const whole = await judged(api, layout, [moves]);
  const each = moves.map((_, index) => moves.slice(0, index + 1));
  assert.deepEqual(await judged(api, layout, each), whole);
  return whole;
}

storeTest("overlapping requests are judged as their one batch is", UNLIMITED, async (api) => {
  const moves = await judgedHoweverSent(api, ["..X..X"], [revealAt(3), revealAt(4)]);
  has(moves[2], { verdict: "forced_guess", mine_probability: 0.5, seen_version: 1 });
});

storeTest(
  "in fast play, each click is judged by all that its player had seen",
  UNLIMITED,
  async (api) => {
    // The 1 at x = 3 proves x = 4 safe. The click on x = 6 comes in between, and is still unseen.
    const layout = ["..X..X.X.X.."];
    const [a, b] = [revealAt(3, 1), revealAt(6, 1)];
    for (const [since, verdict] of [
      [1, "forced_guess"],
      [2, "safe"],
    ]) {
      const c = revealAt(4, since);
      const moves = await judged(api, layout, [[a], [a, b], [a, b, c]]);
      has(moves[3], { verdict, seen_version: since });
      assert.deepEqual(await judged(api, layout, [[a], [a, b, c]]), moves);
    }
  },
);

apiTest("a move's own since holds once the move before it is left out", async (api) => {
  const game = await api.create({ layout: ["..X..X"], start: { x: 0, y: 0 } });
  const { next_since } = ok(await game.post("/moves", { since: 1, moves: [revealAt(3, 1)] }));
  ok(await game.post("/moves", { since: next_since, moves: [revealAt(4, 1)] }));
  has((await game.read("/review")).moves[2], { verdict: "forced_guess", seen_version: 1 });
});

apiTest(
  "a double click that opens a cell and chords it takes no second risk",
  UNLIMITED,
  async (api) => {
    const flag = { action: "flag", x: 2, y: 0 };
    const chord = { action: "chord", x: 3, y: 0 };
    const moves = await judgedHoweverSent(api, ["..X..X"], [flag, revealAt(3), chord]);
    assert.deepEqual(verdictsOf({ moves }), ["safe", "forced_guess", "safe"]);
  },
);

storeTest("at most 255 moves before a batch count as unseen", UNLIMITED, async (api) => {
  const layout = [`..${"X.".repeat(300)}`];
  const moves = times(260, (index) => revealAt(3 + 2 * index));
  const last = (await judged(api, layout, [moves.slice(0, -1), moves])).at(-1);
  has(last, { version: 261, seen_version: 5 });
});

apiTest("the marks that start a batch hide nothing from its player", async (api) => {
  const game = await api.create({ layout: ["..X..X"], start: { x: 0, y: 0 } });
  await game.batch([{ action: "flag", x: 2, y: 0 }, ...reveals([3, 4].map((x) => ({ x, y: 0 })))]);
  const { moves } = await game.read("/review?since=1");
  has(moves[0], { version: 3, mine_probability: 0.3333333, seen_version: undefined });
  has(moves[1], { version: 4, mine_probability: 0.5, seen_version: 2 });
});

apiTest("moves that are sent apart see each other, and a start can lose", async (api) => {
  const game = await api.create({ layout: ["..X..X"], start: { x: 0, y: 0 } });
  await game.reveal(3, 0);
  await game.reveal(4, 0);
  assert.deepEqual(verdictsOf(await game.read("/review")), ["safe", "forced_guess", "safe"]);
  const lost = await api.create({ layout: ["..X..X"], start: { x: 2, y: 0 } });
  assert.deepEqual(verdictsOf(await lost.read("/review")), ["forced_guess"]);
});

apiTest("a batch that starts a game can count on the promised opening", async (api) => {
  const game = await api.create({ width: 5, height: 5, mines: 15, seed: 1 });
  await game.batch(reveals([2, 0].map((x) => ({ x, y: x }))));
  const { moves } = await game.read("/review");
  has(moves[1], { mine_probability: 15 / 16, seen_version: 0 });
});

apiTest("zini counts flags and chords, for boards of up to 10,000 cells", async (api) => {
  const ziniOf = async (layout) => {
    const game = await api.create({ layout, start: cellsOf(layout, "X")[0] });
    return (await game.read("/review")).zini;
  };
  // Each of the five cells counts for 3BV, but a reveal, a flag and a chord open them all.
  assert.equal(await ziniOf([".X.", "..."]), 3);
  assert.equal(await ziniOf(grid(100, 100, (x, y) => (x + y === 0 ? "X" : "."))), 1);
  assert.equal(await ziniOf(grid(137, 73, (x, y) => (x + y === 0 ? "X" : "."))), undefined);
});

apiTest("a review is read in pages, whose limit counts no marks", async (api) => {
  const game = await api.create({ layout: ["...X.", ".....", "...X."], start: { x: 0, y: 0 } });
  await game.flag(3, 0);
  await game.flag(3, 2);
  await game.chord(2, 1);
  await game.chord(3, 1);
  for (const [query, next_since, versions] of [
    ["?limit=1", 1, [1]],
    ["?since=1&limit=1", 4, [4]],
    ["?since=2&limit=10000", 5, [4, 5]],
    ["?since=5", 5, []],
  ]) {
    const page = await game.read(`/review${query}`);
    has(page, { version: 5, next_since });
    assert.deepEqual(
      page.moves.map((move) => move.version),
      versions,
    );
    assert.equal(page.totals.safe + page.totals.forced_guess, versions.length);
  }
  refused(await game.get("/review?since=6"), "invalid_request", "since", "6", "5");
  refused(await game.get("/review?limit=0"), "invalid_request", "limit");
  refused(await game.get("/review?limit=10001"), "invalid_request", "limit", "10000");
});

apiTest("a 50/50 that no number can settle is a forced guess at any time", async (api) => {
  // The left column holds one mine, and the total proves the right column safe.
  const layout = ["X.X...X.", "..X...X."];
  const game = await api.create({ layout });
  for (const [x, y] of [
    [1, 0],
    [1, 1],
    [4, 0],
    [0, 1],
    [2, 0],
  ]) {
    await game.reveal(x, y);
  }
  const { moves } = await game.read("/review?since=3");
  has(moves[0], { verdict: "forced_guess", mine_probability: 0.5 });
  assert.equal(moves[0].best.reason, "safe");
});

apiTest("a standard game fits one page, and its first click is safe", async (api) => {
  const game = await api.create({
    difficulty: "expert",
    no_guess: true,
    seed: 1,
    start: { x: 3, y: 3 },
  });
  for (let status = "playing"; status === "playing"; ) {
    const { safe_cells } = await game.read("/hint");
    ({ status } = await game.batch(safe_cells.map((cell) => ({ action: "reveal", ...cell }))));
  }
  const review = await game.read("/review");
  assert.equal(review.next_since, review.version);
  assert.deepEqual(new Set(verdictsOf(review)), new Set(["safe"]));
  has(review.totals, { safe: review.version, survival: 1 });
});

apiTest("the work limit ends a page early, and estimates are marked", async (api) => {
  // Numbers in every second cell of every second row are too hard to count.
  const isNumber = (x, y) => x % 2 === 1 && y % 2 === 1;
  const isMine = (x, y) => !isNumber(x, y) && (x + y) % 2 === 1;
  const game = await api.create({ layout: grid(61, 61, (x, y) => (isMine(x, y) ? "X" : ".")) });
  const cells = [];
  for (let y = 1; y < 61; y += 2) for (let x = 1; x < 61; x += 2) cells.push({ x, y });
  await game.batch(reveals(cells.slice(0, 700)));
  await game.batch(reveals([...cells.slice(700), { x: 1, y: 0 }]));

  const page = await game.read("/review?since=700");
  has(page, { version: 901, next_since: 700 + page.moves.length, exact: false });
  assert.ok(page.moves.length > 0 && page.next_since < 901);
  has(page.moves[0], { verdict: "forced_guess", exact: false });
  assert.equal(page.moves[0].best.reason, "lowest_risk");
});

apiTest("the largest board is reviewed a few guesses at a time", async (api) => {
  const layout = grid(1000, 1000, (x, y) => (x % 3 === 0 && y % 3 === 0 ? "X" : "."));
  const game = await api.create({ layout });
  await game.batch(
    reveals([...times(40, (index) => ({ x: 6 * index + 1, y: 1 })), { x: 0, y: 0 }]),
  );
  const page = await game.read("/review");
  has(page, { version: 41, next_since: page.moves.length, exact: true });
  assert.ok(page.next_since > 1 && page.next_since < 41);
});
