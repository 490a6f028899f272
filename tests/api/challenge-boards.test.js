// Boards that are given to a challenge, exported from it, or drawn by it.
import assert from "node:assert/strict";
import { createChallenge, parseCsv } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { apiTest, inWaves, storeTest, times } from "../support/harness.js";
import { grid, SMALL } from "../support/model.js";

const given = (api, layouts, more) =>
  createChallenge(api, { game: undefined, layouts, names: ["Ada", "Bo"], ...more });
const resign = async (api, { id }) => ok(await api.post(`/games/${id}/resign`));

storeTest("exported boards make a challenge with the same boards", async (api) => {
  const first = await createChallenge(api, { boards: 4, names: ["Ada"] });
  assert.deepEqual(await first.owner.read("/boards"), { layouts: [] });
  const played = {};
  for (const number of [4, 1, 2]) played[number] = await first.entries[0].win(number);
  const { start } = first.created.game;
  const layouts = Object.values(played).map(({ layout }) => ({ layout, start }));
  const file = await first.owner.get("/boards");
  assert.deepEqual(ok(file), { layouts });
  assert.deepEqual(await first.owner.read("/boards?offset=1&limit=2"), { layouts: [layouts[1]] });

  const made = ok(await api.post("/challenges", file.text), 201);
  has(made, { game: { ...first.created.game, no_guess: false }, boards: 3, same_boards: true });
  assert.equal((await api.get(`/challenges/${made.owner_id}/boards`)).text, file.text);
  const { entries, owner } = await given(api, layouts);
  for (const entry of entries) {
    for (const { layout } of layouts) has(await entry.win(), { layout });
  }
  for (const row of (await owner.read()).standings) has(row, { won: 3, solver_wins: 3 });
});

storeTest("each given board has its start, and a resignation is a loss", async (api) => {
  const layouts = [{ layout: SMALL }, { layout: SMALL, start: { x: 4, y: 1 } }];
  const { created, owner, entries } = await given(api, layouts, {
    game: { start: { x: 0, y: 2 } },
  });
  has(created.game, { width: 5, height: 3, mines: 2, first_click: "safe" });
  const dealt = [await entries[0].deal(1), await entries[0].deal(2)];
  has(dealt[0], { board: ["001**", "002**", "001**"] });
  has(dealt[1], { board: ["*****", "****2", "*****"] });
  await resign(api, dealt[0]);
  ok(await api.post(`/games/${dealt[1].id}/reveal`, { x: 3, y: 0 }));

  const { results } = await owner.read("/results");
  has(results[0], { status: "lost", resigned: true, opened: 9, solver_won: true });
  has(results[1], { status: "lost", resigned: undefined, opened: 1 });
  const rows = parseCsv(await owner.read("/results?format=csv"));
  assert.deepEqual(Object.entries(rows[0]).at(-1), ["resigned", "true"]);
  refused(await entries[0].post("/next"), "no_boards_left");

  const rematch = ok(await owner.post("/rematch"), 201);
  has(rematch, { game: created.game, boards: 2 });
});

apiTest("layouts can come as a form, without starts, and in any size", async (api) => {
  const form = `layouts.0.layout=${SMALL.join("%0D%0A")}%0D%0A&game.first_click=safe`;
  has(ok(await api.post("/challenges", form), 201).game, { width: 5, start: { x: 0, y: 0 } });
  for (const [width, height, count] of [
    [1000, 10, 3],
    [10, 1000, 3],
    [30, 16, 2500],
  ]) {
    const layout = grid(width, height, (x, y) => (x === 5 && y > 3 ? "X" : "."));
    const layouts = times(count, (index) => ({ layout, start: { x: index % 5, y: 0 } }));
    const { owner } = await given(api, layouts);
    assert.deepEqual(await owner.read("/boards"), { layouts });
  }
});

apiTest("a wrong board is refused by its place", async (api) => {
  const start = { x: 0, y: 0 };
  const good = { layout: SMALL, start };
  const second = (board) => ({ layouts: [good, board] });
  for (const [body, ...words] of [
    [{ layouts: [] }, "layouts is an array of length 0", "1 to 2500"],
    [{ layouts: Array(2501).fill(good) }, "1 to 2500"],
    [second(SMALL), "layouts[1] is an array", "layout, start"],
    [second({ start }), "layouts[1].layout is missing"],
    [second({ layout: ["..o"] }), "layouts[1].layout[0]", '"o"'],
    [second({ layout: ["XX"] }), "layouts[1].layout has only mines"],
    [second({ layout: [".X.X."] }), "layouts[1] is 5 by 1", "5 by 3"],
    [second({ layout: ["...X.", ".....", "....."] }), "with 1 mines", "with 2"],
    [second({ ...good, start: { x: 5, y: 0 } }), "layouts[1].start.x", "0 to 4"],
    [second({ ...good, start: { x: 3, y: 0 } }), "layouts[1] starts at x 3, y 0", "a mine"],
    [second({ layout: ["X..X.", ".....", "....."] }), "layouts[1] starts at x 0, y 0"],
    [{ layouts: [{ layout: grid(101, 100, () => ".") }] }, "layouts[0] is 101 by 100"],
    [{ ...second(good), boards: 3 }, "boards is 3", "2 to agree"],
    [{ ...second(good), same_boards: false }, "same_boards"],
    [{ ...second(good), game: { mines: 3 } }, "game.mines", "2 to agree with layouts"],
    [{ ...second(good), game: { difficulty: "beginner" } }, "game.difficulty", "5 by 3"],
    [{ ...second(good), game: { no_guess: true } }, "game.no_guess"],
    [{ ...second(good), game: { logic: "easy" } }, "game.logic"],
  ]) {
    refused(await api.post("/challenges", body), "invalid_request", ...words);
  }
  const { owner } = await createChallenge(api, { same_boards: false });
  refused(await owner.get("/boards"), "invalid_request", "same_boards");
});

apiTest("no board that is drawn is won by its start", async (api) => {
  for (const settings of [
    { game: { width: 5, height: 5, mines: 4, no_guess: true } },
    { game: { width: 9, height: 9, mines: 1 }, same_boards: false },
  ]) {
    const { entries } = await createChallenge(api, { ...settings, boards: 60, names: ["Ada"] });
    await inWaves(60, async (index) =>
      has(await entries[0].deal(index + 1), { status: "playing" }),
    );
  }
  // A race has one board, and each of its rematches draws another.
  let { id } = ok(await api.post("/challenges", { game: { width: 5, height: 3, mines: 1 } }), 201);
  for (let round = 0; round < 20; round++) {
    const entry = ok(await api.post(`/challenges/${id}/entries`, { name: "Ada" }), 201);
    has(ok(await api.post(`/challenges/${entry.id}/next`), 201), { status: "playing" });
    ({ id } = ok(await api.post(`/challenges/${entry.id}/rematch`), 201));
  }
  for (const game of [{ mines: 0 }, { mines: 91 }, { mines: 99 }])
    refused(await api.post("/challenges", { game }), "invalid_request", "would win every board");
  const { owner } = await given(api, [{ layout: [".."] }]);
  refused(await owner.post("/rematch"), "invalid_request", "would win every board");
});
