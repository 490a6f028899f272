// Dealing the boards of a challenge, and what their results add up to.
import assert from "node:assert/strict";
import { createChallenge, lose, win, wonAtOnce } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { storeTest, times, until } from "../support/harness.js";

const opened = (game) => game.width * game.height - game.mines - game.safe_remaining;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

storeTest("a board is dealt once, with its start made, and cannot be deleted", async (api) => {
  const { created, entries } = await createChallenge(api, { names: ["Ada"], boards: 2 });
  const [ada] = entries;
  const replies = await Promise.all(times(5, () => ada.post("/next")));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 200, 200, 200, 201]);
  const { body: game, headers } = replies.find(({ status }) => status === 201);
  for (const { body } of replies) assert.equal(body.id, game.id);
  assert.equal(headers.location, `/games/${game.id}`);
  has(game, { board_number: 1, status: "playing", version: 1, read_only: false });
  has(game, { first_click: "opening", no_guess: true, hints_allowed: false });
  assert.equal(game.board[created.game.start.y][created.game.start.x], "0");
  await until("its clock runs", async () => ok(await ada.post("/next")).elapsed_ms > 0);
  assert.match(ok(await ada.post("/next?format=text")), new RegExp(game.id));
  refused(await api.send("DELETE", `/games/${game.id}`), "id_not_allowed");

  await lose(api, game);
  has(await ada.win(), { board_number: 2 });
  refused(await ada.post("/next"), "no_boards_left", "every board");
});

storeTest("boards can be played in any order, and side by side", async (api) => {
  const [ada] = (await createChallenge(api, { names: ["Ada"], boards: 3 })).entries;
  const [third, first] = [await ada.deal(3), await ada.deal(1)];
  has(ok(await ada.post("/next", "board_number=3")), { id: third.id, board_number: 3 });
  has(ok(await ada.post("/next")), { id: first.id });
  await win(api, first);
  refused(await ada.post("/next", { board_number: 1 }), "no_boards_left", "board 1");
  await ada.lose();
  has(ok(await ada.post("/next")), { id: third.id });
  for (const board of [0, 4, 1.5]) {
    refused(await ada.post("/next", { board_number: board }), "invalid_request", "1 to 3");
  }
});

storeTest("board N is the same for everyone, unless same_boards is false", async (api) => {
  for (const [same, different] of [
    [true, 2],
    [false, 4],
  ]) {
    const settings = { names: ["Ada", "Bo"], boards: 2, same_boards: same };
    const { entries } = await createChallenge(api, settings);
    const games = await Promise.all(entries.flatMap((entry) => [entry.lose(1), entry.lose(2)]));
    const layouts = games.map(({ layout }) => layout.join());
    assert.equal(new Set(layouts).size, different);
    assert.equal(layouts[0] === layouts[2], same);
  }
});

storeTest("hints answer only where they are allowed", async (api) => {
  const deal = async (settings) =>
    (await createChallenge(api, { names: ["Ada"], ...settings })).entries[0].deal();
  const strict = await deal({});
  for (const id of [strict.id, strict.watch_id]) {
    refused(await api.get(`/games/${id}/hint`), "hints_disabled");
  }
  ok(await api.get(`/games/${(await deal({ hints_allowed: true })).id}/hint`));
});

storeTest("a start that wins a given board is a result", async (api) => {
  const settings = { names: ["Ada"], ...wonAtOnce(2) };
  const [ada] = (await createChallenge(api, settings)).entries;
  has(await ada.deal(), { status: "won", board_number: 1 });
  has((await ada.read()).you, { finished: 1, won: 1, opened: 4, solver_wins: 1 });
  has(await ada.deal(), { board_number: 2 });
  assert.equal(await api.metric(/_games_finished_total\{result="won"/), 2);
});

storeTest("the standings and the results are what the games add up to", async (api) => {
  const names = ["idle", "loser", "winner", "half", "also idle", "winner too"];
  const { owner, entries } = await createChallenge(api, { names, boards: 2 });
  const plans = [[], ["lose", "lose"], ["win", "win"], ["win", "lose"], [], ["win", "win"]];
  const games = await Promise.all(
    plans.map((plan, index) => Promise.all(plan.map((end, at) => entries[index][end](at + 1)))),
  );

  const rows = games.map((own, index) => {
    const won = own.filter(({ status }) => status === "won");
    return {
      ...{ entry_number: index + 1, name: names[index], finished: own.length, won: won.length },
      ...{ solver_wins: own.length, opened: sum(own.map(opened)) },
      elapsed_ms: sum(won.map((game) => game.elapsed_ms)),
    };
  });
  const compare = (a, b) => b.won - a.won || b.opened - a.opened || a.elapsed_ms - b.elapsed_ms;
  const { standings } = await owner.read();
  assert.equal(standings.length, names.length);
  for (const [place, row] of [...rows].sort(compare).entries()) {
    const rank = 1 + rows.filter((other) => compare(other, row) < 0).length;
    has(standings[place], { ...row, rank });
  }
  assert.deepEqual([standings[4].rank, standings[5].rank], [5, 5]);

  const results = games.flatMap((own, index) =>
    own.map((game) => ({
      ...{ entry_number: index + 1, name: names[index], board_number: game.board_number },
      ...{ status: game.status, opened: opened(game), elapsed_ms: game.elapsed_ms },
      ...{ solver_won: true, watch_id: game.watch_id },
    })),
  );
  for (const [query, total, page] of [
    ["", 8, results],
    ["?offset=3&limit=2", 8, results.slice(3, 5)],
    ["?offset=8", 8, []],
    ["?entry_number=4", 2, results.slice(4, 6)],
    ["?entry_number=4&offset=1", 2, results.slice(5, 6)],
    ["?entry_number=1", 0, []],
  ]) {
    assert.deepEqual(await owner.read(`/results${query}`), { total, results: page }, query);
  }
  refused(await owner.get("/results?limit=10001"), "invalid_request", "1 to 10000");
});

storeTest("standings come in pages, with progress in the first 100 rows", async (api) => {
  const { anyone, entries } = await createChallenge(api, { names: times(150, String) });
  const [early, late] = [await entries[99].deal(), await entries[100].deal()];
  const first = await entries[100].read();
  assert.equal(first.standings.length, 100);
  has(first.you, { entry_number: 101, safe_remaining: late.safe_remaining });

  const { standings } = await anyone.read("?limit=1000");
  const inPlay = standings.filter((row) => "safe_remaining" in row);
  assert.deepEqual([standings.length, inPlay.length], [150, 1]);
  has(inPlay[0], { entry_number: 100, safe_remaining: early.safe_remaining });
  assert.deepEqual((await anyone.read("?offset=148&limit=5")).standings, standings.slice(148));
  has(await anyone.read("?offset=4294967295"), { entry_count: 150, standings: [] });
  for (const query of ["limit=0", "limit=1001", "offset=-1"]) {
    refused(await anyone.get(`?${query}`), "invalid_request", query.split("=")[0]);
  }

  await win(api, early);
  has((await anyone.read()).standings[0], { entry_number: 100, safe_remaining: undefined });
});

storeTest("a dealt game outlasts --ttl", { args: ["--ttl", "1"] }, async (api) => {
  const { entries } = await createChallenge(api, { names: ["Ada"] });
  const dealt = await entries[0].deal();
  const later = await api.create();
  await until("a later game expires", async () => (await later.get()).status === 404);
  has(ok(await entries[0].post("/next"), 200), { id: dealt.id });
  await win(api, dealt);
  has((await entries[0].read()).you, { won: 1 });
});
