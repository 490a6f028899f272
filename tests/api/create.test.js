import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest, times } from "../support/harness.js";
import { cellsOf, grid, reveals, SMALL } from "../support/model.js";

/** Reveals `first`, then every cell until the game ends and so shows its layout. */
async function layoutOf(api, settings, first = { x: 0, y: 0 }) {
  const game = await api.create(settings);
  return (await game.batch(reveals([first, ...cellsOf(game.created.board, "*")]))).layout;
}

storeTest("a game with no settings is 10×10 with 10 mines, until it is deleted", async (api) => {
  const reply = await api.post("/games");
  const { id, watch_id, created_at, ...game } = ok(reply, 201);
  assert.deepEqual(game, {
    ...{ width: 10, height: 10, mines: 10, first_click: "opening", no_guess: false },
    ...{ status: "ready", version: 0, flags: 0, safe_remaining: 90, elapsed_ms: 0 },
    ...{ read_only: false, hints_allowed: true },
    board: grid(10, 10, () => "*"),
  });
  assert.match(watch_id, /^[0-9a-f]{66}$/);
  assert.ok(Math.abs(Date.parse(created_at) - Date.now()) < 300_000, created_at);

  const path = new URL(reply.headers.location, `${api.url}/games`).pathname;
  assert.equal(path, `/games/${id}`);
  assert.deepEqual(ok(await api.get(path)), reply.body);

  ok(await api.send("DELETE", path), 204);
  refused(await api.get(path), "game_not_found");
  refused(await api.send("DELETE", path), "game_not_found");
  refused(await api.post(`${path}/reveal`, { x: 0, y: 0 }), "game_not_found");
});

apiTest("ids hold 128 bits that a seed does not decide", async (api) => {
  const games = await Promise.all(times(64, () => api.create({ seed: 1 })));
  for (const { id } of games) assert.match(id, /^[0-9a-f]{32}$/);
  for (let digit = 0; digit < 32; digit++) {
    assert.ok(new Set(games.map(({ id }) => id[digit])).size > 4, `digit ${digit} hardly varies`);
  }
});

apiTest("the size comes from a difficulty, from numbers or from a layout", async (api) => {
  for (const [settings, width, height, mines] of [
    [{}, 10, 10, 10],
    [{ difficulty: "beginner" }, 9, 9, 10],
    [{ difficulty: "intermediate" }, 16, 16, 40],
    [{ difficulty: "expert" }, 30, 16, 99],
    [{ difficulty: "expert", width: 30, height: 16, mines: 99 }, 30, 16, 99],
    [{ width: 7 }, 7, 10, 7],
    [{ width: 11, height: 1 }, 11, 1, 2],
    [{ width: 1, height: 2 }, 1, 2, 1],
    [{ width: 1, height: 1 }, 1, 1, 0],
    [{ mines: 0 }, 10, 10, 0],
    [{ layout: SMALL }, 5, 3, 2],
    [{ layout: SMALL, width: 5, height: 3, mines: 2 }, 5, 3, 2],
    [{ layout: SMALL, first_click: "any", no_guess: false }, 5, 3, 2],
    [
      { layout: grid(9, 9, (x, y) => (x + 9 * y < 10 ? "X" : ".")), difficulty: "beginner" },
      9,
      9,
      10,
    ],
  ]) {
    const { created } = await api.create(settings);
    has(created, { width, height, mines, safe_remaining: width * height - mines });
    has(created, { first_click: settings.layout ? "any" : "opening" });
    has(created, { board: grid(width, height, () => "*") });
  }
});

apiTest("settings that are wrong or contradict each other are refused by name", async (api) => {
  for (const [settings, ...words] of [
    [{ difficulty: "easy" }, "difficulty", "easy", "beginner", "expert"],
    [{ difficulty: 1 }, "difficulty"],
    [{ difficulty: "expert", width: 16 }, "width", "16", "30"],
    [{ difficulty: "expert", height: 30 }, "height", "30", "16"],
    [{ difficulty: "beginner", mines: 11 }, "mines", "11", "10"],
    [{ difficulty: "beginner", layout: SMALL }, "difficulty", "layout"],
    [{ width: "9" }, "width", "9", "quotes"],
    [{ width: 9.5 }, "width", "9.5"],
    [{ width: 2 ** 32 + 9 }, "width", "4294967305"],
    [{ first_click: "never" }, "first_click", "never", "opening"],
    [{ no_guess: "yes" }, "no_guess", "true"],
    [{ no_guess: true, first_click: "safe" }, "no_guess", "opening"],
    [{ no_guess: true, first_click: "any" }, "no_guess", "opening"],
    [{ layout: SMALL, width: 3 }, "width", "3", "5"],
    [{ layout: SMALL, height: 5 }, "height", "5", "3"],
    [{ layout: SMALL, mines: 3 }, "mines", "3", "2"],
    [{ layout: SMALL, seed: 0 }, "layout", "seed"],
    [{ layout: SMALL, no_guess: true }, "layout", "no_guess"],
    [{ layout: SMALL, first_click: "safe" }, "layout", "first_click"],
    [{ layout: SMALL, first_click: "opening" }, "layout", "first_click"],
    [{ layout: "..X" }, "layout"],
    [{ layout: [] }, "layout"],
    [{ layout: [""] }, "layout"],
    [{ layout: ["..", 7] }, "layout"],
    [{ layout: ["...", ".."] }, "layout", "2", "3"],
    [{ layout: ["..", ".o"] }, "layout", "o"],
    [{ layout: ["é."] }, "layout"],
    [{ layout: ["XX", "XX"] }, "layout", "safe"],
    [{ start: [1, 1] }, "start"],
    [{ start: { x: 1 } }, "start", "y"],
    [{ start: { x: 10, y: 0 } }, "start", "10", "9"],
    [{ start: { x: 0, y: 0, z: 0 } }, "start", "z"],
  ]) {
    refused(await api.post("/games", settings), "invalid_request", ...words);
  }
});

apiTest("a layout may be written with x, * and spaces, and keep its line ends", async (api) => {
  assert.deepEqual(await layoutOf(api, { layout: ["   x \r", ". . .\r\n", "...* "] }), SMALL);
});

storeTest("start makes the first reveal, whatever it finds", async (api) => {
  for (const [layout, status, board] of [
    [SMALL, "playing", ["001**", "002**", "001**"]],
    [["..X"], "won", ["01F"]],
    [["X.X"], "lost", ["!*X"]],
  ]) {
    const game = await api.create({ layout, start: { x: 0, y: 0 } });
    has(game.created, { status, version: 1, board });
    has(await game.read(), { status, version: 1, board });
    has((await game.history())[0], { action: "reveal", x: 0, y: 0, elapsed_ms: 0 });
  }
});

storeTest("a seed decides the mines, and no reply holds it", async (api) => {
  const settings = { difficulty: "intermediate", seed: 987654321012345 };
  const first = { x: 3, y: 11 };
  const layout = await layoutOf(api, settings, first);
  assert.deepEqual(await layoutOf(api, { ...settings, start: first }), layout);
  for (const seed of [settings.seed + 1, settings.seed + 2 ** 32]) {
    assert.notDeepEqual(await layoutOf(api, { ...settings, seed }, first), layout);
  }

  const game = await api.create({ ...settings, start: first });
  for (const route of ["", "?format=text", "/moves", "/hint"]) {
    assert.doesNotMatch(JSON.stringify(await game.get(route)), /seed|987654321012345/);
  }
});

apiTest("with first_click any, the first cell does not matter to a seed", async (api) => {
  const settings = { difficulty: "beginner", first_click: "any", seed: 0 };
  const layout = await layoutOf(api, settings);
  const [mine] = cellsOf(layout, "X");
  has((await api.create({ ...settings, start: mine })).created, { status: "lost", layout });
});

apiTest("games without a seed differ", async (api) => {
  const layouts = await Promise.all(times(20, () => layoutOf(api, { difficulty: "expert" })));
  assert.equal(new Set(layouts.map(String)).size, 20);
});

apiTest("the first click is never a mine, and is a 0 where there is room", async (api) => {
  for (const [first_click, mines, x, y, adjacent] of [
    ["opening", 72, 4, 4, 0],
    ["opening", 75, 0, 4, 0],
    ["opening", 77, 8, 8, 0],
    ["opening", 80, 4, 4, 8],
    ["safe", 80, 8, 0, 3],
  ]) {
    for (let seed = 0; seed < 10; seed++) {
      const game = await api.create({ width: 9, height: 9, mines, first_click, seed });
      const outcome = await game.reveal(x, y);
      assert.deepEqual([outcome.status, outcome.revealed[0]], ["won", { x, y, adjacent }]);
    }
  }
});

apiTest("mines reach every cell that the policy allows, in the click's row too", async (api) => {
  for (const [first_click, reach] of [
    ["opening", 1],
    ["safe", 0],
    ["any", -1],
  ]) {
    const settings = { width: 7, height: 5, mines: 12, first_click };
    const layouts = await Promise.all(
      times(40, (seed) => layoutOf(api, { ...settings, seed }, { x: 2, y: 3 })),
    );
    const spared = (x, y) => Math.abs(x - 2) <= reach && Math.abs(y - 3) <= reach;
    assert.deepEqual(
      grid(7, 5, (x, y) => (layouts.some((layout) => layout[y][x] === "X") ? "X" : ".")),
      grid(7, 5, (x, y) => (spared(x, y) ? "." : "X")),
    );
  }
});

apiTest("the most crowded board does not hang", async (api) => {
  const game = await api.create({ width: 1000, height: 1000, mines: 999_999 });
  const revealed = [{ x: 500, y: 500, adjacent: 8 }];
  has(await game.reveal(500, 500), { status: "won", flags: 999_999, revealed });
});

apiTest("Location is the game's path, under the prefix that a proxy names", async (api) => {
  for (const [given, prefix] of [
    [undefined, ""],
    ["/mines", "/mines"],
    ["/games/mines/", "/games/mines"],
    ["/", ""],
    ["mines", ""],
    ["//other.example", ""],
    ["/\\other.example", ""],
    ["https://other.example", ""],
    [`/${"a".repeat(127)}`, `/${"a".repeat(127)}`],
    [`/${"a".repeat(128)}`, ""],
  ]) {
    const { headers, body } = await api.post(
      "/games/",
      {},
      given && { "x-forwarded-prefix": given },
    );
    assert.equal(headers.location, `${prefix}/games/${body.id}`, given);
  }
});
