// GET /games/{id}/replay, and the same game from it on another server.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest, times, withServer } from "../support/harness.js";
import { evf, WON } from "../support/recordings.js";

const { layout } = WON;
const REVEAL = { action: "reveal", x: 0, y: 0 };

/** All that a game shows, but its ids, its date and its challenge. */
async function shown(game) {
  const { id, watch_id, created_at, replay, board_number, hints_allowed, ...state } =
    await game.read();
  const [history, review] = [await game.history(), await game.read("/review")];
  return { state, history, review, saved: await game.read("/replay") };
}

/** Plays hints to the end, with all the safe cells of each in one batch. */
async function followHints(game) {
  for (let status = "playing"; status === "playing"; await sleep(2)) {
    const { safe_cells, best } = await game.read("/hint");
    const cells = safe_cells.length > 0 ? safe_cells : [best];
    ({ status } = await game.batch(cells.map(({ x, y }) => ({ action: "reveal", x, y }))));
  }
}

storeTest("a saved game opens elsewhere with the same moves, times and verdicts", async (api) => {
  const games = [await api.openReplay(evf({ ...WON, mode: 8 }))];
  for (const settings of [
    { difficulty: "expert", seed: 1 },
    { difficulty: "beginner", seed: 2, first_click: "safe", start: { x: 0, y: 0 } },
    { difficulty: "beginner", seed: 3, logic: "hard" },
    { width: 4, height: 4, mines: 12, seed: 4 },
  ]) {
    games.push(await api.create(settings));
    await followHints(games.at(-1));
  }
  // The first reveal is a guess in one of these and given in the other, and the second is unseen.
  for (const start of [undefined, { x: 0, y: 0 }]) {
    const game = await api.create({ layout, start });
    await game.flag(3, 0, "question");
    await game.batch([REVEAL, { action: "reveal", x: 3, y: 1 }, { action: "resign" }]);
    games.push(game);
  }
  const given = [{ layout, start: { x: 2, y: 1 } }];
  const { standings } = ok(await api.post("/challenges", { layouts: given, names: ["Ada"] }), 201);
  const dealt = ok(await api.post(`/challenges/${standings[0].id}/next`), 201);
  games.push(new games[0].constructor(api, dealt));
  ok(await games.at(-1).post("/resign"));
  await withServer({}, async (other) => {
    for (const game of games) {
      const { text } = await api.get(`/games/${game.created.watch_id}/replay`);
      assert.ok(!text.includes(game.id));
      const copy = await other.openReplay(text);
      assert.deepEqual(await shown(copy), await shown(game));
      assert.deepEqual(copy.created.replay, game.created.replay ?? { format: "json" });
    }
  });
});

apiTest("the largest game that can be saved opens, and a longer one is refused", async (api) => {
  const rows = times(1000, (y) => (y % 2 ? "." : "X").repeat(1000));
  const flags = times(9998, (at) => ({
    action: "flag",
    x: at % 1000,
    y: 2 * Math.floor(at / 1000),
  }));
  const start = { x: 999, y: 999 };
  const [fitting, longer] = [
    await api.create({ layout: rows, start }),
    await api.create({ layout: rows, start }),
  ];
  await fitting.batch([...flags, { action: "resign" }]);
  const { text } = await fitting.get("/replay");
  has((await api.openReplay(text)).created, { version: 10_000, resigned: true, flags: 9998 });
  await longer.batch([...flags, { action: "flag", x: 0, y: 998 }, { action: "resign" }]);
  refused(await longer.get("/replay"), "game_too_long", "10001 moves");
});

apiTest("a layout and moves are enough, and a wrong member is named", async (api) => {
  const saved = { layout, moves: [{ ...REVEAL, elapsed_ms: 40 }] };
  for (const body of [saved, Buffer.from(`\ufeff\r\n ${JSON.stringify(saved)}`, "utf16le")]) {
    has((await api.openReplay(body)).created, { resigned: true, version: 2, elapsed_ms: 0 });
  }
  const game = { width: 5, height: 3, mines: 2 };
  for (const [change, ...words] of [
    [{ layout: undefined }, "layout is missing"],
    [{ layout: ["..", "."] }, "layout[1]"],
    [{ moves: undefined }, "moves is missing"],
    [{ moves: [] }, "before any cell"],
    [{ moves: [{ ...REVEAL, x: 5 }] }, "moves[0].x"],
    [{ moves: [...saved.moves, { ...REVEAL, elapsed_ms: 39 }] }, "moves[1].elapsed_ms"],
    [{ game: { ...game, mines: 3 } }, "game.mines", "agree"],
    [{ game: { ...game, logic: "hard" } }, "logic hard"],
    [{ game, moves: [{ ...REVEAL, x: 2 }] }, "first_click"],
    [{ replay: { format: "avf" } }, "replay.clicks.left"],
    [{ id: "1" }, "id"],
  ]) {
    refused(await api.post("/replays", { ...saved, ...change }), "invalid_replay", ...words);
  }
  refused(
    await api.post("/replays", JSON.stringify(saved).slice(0, -9)),
    "invalid_replay",
    "end of",
  );
  const playing = await api.create({ layout, start: { x: 0, y: 0 } });
  refused(await playing.get("/replay"), "game_not_over");
  ok(await playing.post("/resign"));
  has(await playing.read("/replay"), { layout });
});
