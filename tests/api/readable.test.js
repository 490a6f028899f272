// What a reply adds for a reader who cannot work it out: reasons, the board and the frontier.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest } from "../support/harness.js";
import { grid, SMALL } from "../support/model.js";

const STARTED = { layout: SMALL, start: { x: 0, y: 0 } };
const FRONTIER = "?format=text&frontier=true";

// biome-ignore format: one case a line
const IGNORED = [
  [{ action: "reveal", x: 2, y: 0 }, "already_open", "(2, 0) is already open."],
  [{ action: "reveal", x: 3, y: 0 }, "marked", "(3, 0) has a flag. mark=none clears it."],
  [{ action: "reveal", x: 4, y: 0 }, "marked", "(4, 0) has a question mark. mark=none clears it."],
  [{ action: "flag", x: 0, y: 0 }, "already_open", "(0, 0) is already open."],
  [{ action: "flag", x: 3, y: 0 }, "already_marked", "(3, 0) already has a flag. mark=none clears it."],
  [{ action: "flag", x: 4, y: 1, mark: "none" }, "no_mark", "(4, 1) has no mark to clear."],
  [{ action: "chord", x: 4, y: 1 }, "not_open", "(4, 1) is hidden, but a chord needs an open number."],
  [{ action: "chord", x: 2, y: 1 }, "wrong_flag_count", "(2, 1) has 1 flag around it, but a chord needs 2."],
  [{ action: "chord", x: 2, y: 0 }, "nothing_to_open", "(2, 0) has no hidden, unmarked neighbour."],
];

apiTest("a move that changes nothing says why, alone and in a batch", async (api) => {
  const game = await api.create(STARTED);
  await game.flag(3, 0);
  await game.flag(4, 0, "question");
  await game.flag(4, 2);
  has(await game.reveal(3, 1), { ignored: undefined });
  const view = await game.read("?format=text");
  const asText = async (route, body) => ok(await game.post(`/${route}?format=text`, body));
  for (const [move, reason, words] of IGNORED) {
    has(await game.play(move), { ignored: [{ index: 0, reason }] });
    assert.equal(await asText(move.action, move), `${view}Nothing changed: ${words}\n`);
    assert.equal(await asText("moves", { moves: [move] }), `${view}Nothing changed: ${words}\n`);
  }

  const moves = IGNORED.map(([move]) => move);
  has(await game.batch(moves), {
    ignored: IGNORED.map(([, reason], index) => ({ index, reason })),
  });
  const lines = IGNORED.map(([, , words], index) => `  moves[${index}]: ${words}\n`).join("");
  assert.equal(
    await asText("moves", { moves }),
    `${view}Nothing changed in 9 of the 9 moves.\n${lines}`,
  );
  assert.equal(
    await asText("moves", { moves: [] }),
    `${view}Nothing changed: the batch has no moves.\n`,
  );
  assert.equal(await asText("reveal", "x=4&y=1"), await game.read("?format=text"));
});

apiTest("a reason is that of the board as its move found it", async (api) => {
  const game = await api.create(STARTED);
  const cell = { x: 3, y: 1 };
  const reveal = { action: "reveal", ...cell };
  const flag = { action: "flag", ...cell };
  const moves = [flag, reveal, { ...flag, mark: "none" }, reveal, reveal];
  const afterTheEnd = [{ action: "reveal", x: 3, y: 0 }, reveal];
  assert.deepEqual((await game.batch([...moves, ...afterTheEnd])).ignored, [
    { index: 1, reason: "marked" },
    { index: 4, reason: "already_open" },
  ]);
});

apiTest("a long list of reasons is cut, wherever the board ends", async (api) => {
  const moves = Array(30).fill({ action: "chord", x: 1, y: 1 });
  for (const height of [3, 26, 28, 200]) {
    const game = await api.create({ width: 101, height });
    assert.equal((await game.batch(moves)).ignored.at(-1).index, 19);
    const text = ok(await game.post("/moves?format=text", { moves }));
    assert.match(text, / in 30 of the 30 moves\. These are the first 20\.\n( {2}moves.*\n){20}$/);
  }
});

apiTest("board=true adds the board after a move", async (api) => {
  const game = await api.create({ layout: grid(200, 100, (x) => (x === 150 ? "X" : ".")) });
  refused(await game.post("/reveal?board=please", "x=0&y=0"), "invalid_request", "board");
  const opened = ok(await game.post("/reveal?board=true", "x=0&y=0"));
  assert.equal(opened.revealed.length, 150 * 100);
  assert.deepEqual(opened.board, (await game.read()).board);
  has(ok(await game.post("/flag?board=false", "x=150&y=0")), { board: undefined });
  const lost = ok(await game.post("/moves?board=true", "action=reveal&moves.0.x=150&moves.0.y=1"));
  has(await game.read(), { board: lost.board, layout: lost.layout, status: "lost" });
});

function frontierOf(board) {
  const steps = [-1, 0, 1];
  return board.flatMap((row, y) =>
    [...row].flatMap((number, x) => {
      if (!/\d/.test(number)) return [];
      const around = steps.flatMap((dy) => steps.map((dx) => [x + dx, y + dy]));
      const showing = (symbols) => around.filter(([ax, ay]) => symbols.includes(board[ay]?.[ax]));
      const hidden = showing(["*", "?"]).map((cell) => `(${cell})`);
      const line = `(${x},${y})=${number}, ${showing(["F"]).length} flagged: ${hidden.join(" ")}`;
      return hidden.length > 0 ? [line] : [];
    }),
  );
}

apiTest("the frontier view writes each 0, and lists each number's hidden cells", async (api) => {
  for (const [width, height] of [
    [9, 9],
    [1, 40],
    [1000, 30],
    [130, 200],
  ]) {
    const layout = grid(width, height, (x, y) => ((x * 7 + y * 13) % 47 === 30 ? "X" : "."));
    const game = await api.create({ layout });
    await game.flag(0, 5, "question");
    await game.flag(0, 6);
    const moved = ok(await game.post(`/reveal${FRONTIER}`, "x=0&y=0"));
    const { board } = await game.read();
    const [drawn, list] = moved.split(/^Frontier: .*\n/m);
    const rows = drawn.trimEnd().split("\n").slice(2);
    assert.deepEqual(
      rows.map((row) => row.trim().split(/ +/).slice(1).join("")),
      board,
    );
    assert.deepEqual(list.trimEnd().split("\n"), frontierOf(board));
    await game.flag(0, 6, "none");
    assert.equal(await game.read(`${FRONTIER}&version=3`), moved);
  }
});

apiTest("the frontier view can be pasted, and ends with the game", async (api) => {
  const game = await api.create(STARTED);
  const text = ok(await game.post(`/reveal${FRONTIER}`, "x=0&y=0"));
  assert.match(text, /\(2,2\)=1, 0 flagged: \(3,1\) \(3,2\)\nNothing changed: .*\n$/);
  has(ok(await api.post("/analysis", { text })), { board: game.created.board, mines: 2 });
  assert.match(await game.read(`/hint${FRONTIER}`), /^0 0 0 1 .*&frontier=true'/ms);
  refused(
    await game.post("/reveal?format=text&frontier=2", "x=3&y=0"),
    "invalid_request",
    "frontier",
  );
  assert.match(ok(await game.post(`/reveal${FRONTIER}`, "x=3&y=0")), /2 0 0 1 X \*\n$/);
});
