// The one game that follows another. storage/sealed-ids.test.js has rematches on several servers.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest, times } from "../support/harness.js";

storeTest("a game has one rematch at a time, and is not changed by it", async (api) => {
  const game = await api.create({ difficulty: "beginner" });
  refused(await game.get("/rematch"), "game_not_found", "no rematch");

  const reply = await game.post("/rematch");
  const rematch = ok(reply, 201);
  assert.equal(reply.headers.location, `/games/${rematch.id}`);
  assert.notEqual(rematch.id, game.id);
  assert.deepEqual(ok(await game.post("/rematch", { difficulty: "expert" })), rematch);
  assert.deepEqual(await game.read("/rematch"), rematch);
  assert.deepEqual(await game.read(), game.created);

  ok(await api.send("DELETE", `/games/${rematch.id}`), 204);
  refused(await game.get("/rematch"), "game_not_found");
  has(ok(await game.post("/rematch", { difficulty: "expert" }), 201), { width: 30 });

  await game.delete();
  refused(await game.get("/rematch"), "game_not_found");
  refused(await game.post("/rematch"), "game_not_found");
  has(ok(await api.get(`/games/${rematch.id}`)), { width: 30 });
});

storeTest("of many who ask at once, one creates it and all get its board", async (api) => {
  const settings = { difficulty: "intermediate", no_guess: true, start: { x: 8, y: 8 } };
  let { id } = await api.create();
  for (let round = 0; round < 10; round++) {
    const path = `/games/${id}/rematch`;
    const looks = times(4, () => api.get(path));
    const replies = await Promise.all(times(8, () => api.post(path, round % 2 ? settings : {})));
    const created = replies.filter(({ status }) => status === 201);
    assert.equal(created.length, 1);
    const { body } = created[0];
    const found = (await Promise.all(looks)).filter(({ status }) => status !== 404);
    for (const reply of [...replies, ...found]) has(reply.body, { id: body.id, board: body.board });
    id = body.id;
  }
});

apiTest("with no members it keeps the settings, but not the board", async (api) => {
  const start = { x: 0, y: 0 };
  const graded = { width: 16, height: 16, mines: 40, no_guess: true, logic: "easy" };
  const plain = { width: 7, height: 4, mines: 9, no_guess: false, logic: undefined };
  for (const [first, kept] of [
    [{ ...graded, start }, graded],
    [
      { ...plain, first_click: "safe" },
      { ...plain, first_click: "safe" },
    ],
    [
      { ...plain, first_click: "any" },
      { ...plain, first_click: "any" },
    ],
    [{ layout: ["XX", "X."] }, { width: 2, height: 2, mines: 3, first_click: "opening" }],
  ]) {
    for (const body of [undefined, {}, { seed: null }]) {
      const rematch = ok(await (await api.create(first)).post("/rematch", body), 201);
      has(rematch, { ...kept, status: "ready" });
      ok(await api.post(`/games/${rematch.id}/reveal`, start));
    }
  }

  const seeded = await api.create({ difficulty: "expert", seed: 1 });
  const { id } = ok(await seeded.post("/rematch"), 201);
  const moves = times(480, (at) => ({ action: "reveal", x: at % 30, y: Math.floor(at / 30) }));
  const { layout } = ok(await api.post(`/games/${id}/moves`, { moves }));
  assert.notDeepEqual(layout, (await seeded.batch(moves)).layout);
});

apiTest("a body is read as that of POST /games", async (api) => {
  const game = await api.create({ difficulty: "expert", no_guess: true });
  refused(await game.post("/rematch", { mines: -1 }), "invalid_request", "mines");
  refused(await game.get("/rematch"), "game_not_found");
  const rematch = ok(await game.post("/rematch", "mines=3"), 201);
  has(rematch, { width: 10, height: 10, mines: 3, no_guess: false });
});

apiTest("whoever asks second pays for no board", { args: ["--rate-limit", "60"] }, async (api) => {
  const game = await api.create();
  const { id } = ok(await game.post("/rematch"), 201);
  // Creating this board would cost 2000 units.
  for (let asked = 0; asked < 3; asked++)
    has(ok(await game.post("/rematch", { width: 1000, height: 1000 })), { id });
});
