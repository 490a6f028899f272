// The life of a challenge: creating it, entering, closing, removing, deleting and the rematch.
import assert from "node:assert/strict";
import { createChallenge, Holder, win } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest, times, until } from "../support/harness.js";
import { operations } from "../support/spec.js";

const seconds = ({ created_at: from, closes_at: to }) => (Date.parse(to) - Date.parse(from)) / 1000;

storeTest("a challenge has defaults for everything", async (api) => {
  const reply = await api.post("/challenges");
  const created = ok(reply, 201);
  has(created, { title: undefined, boards: 1, same_boards: true, hints_allowed: false });
  has(created, { open_entry: true, status: "open", entry_count: 0, standings: [] });
  assert.equal(seconds(created), 7 * 86400);
  assert.equal(reply.headers.location, `/challenges/${created.id}`);
  assert.deepEqual(Object.keys(created).slice(0, 2), ["id", "owner_id"]);

  const { x, y } = (await (await api.create()).read("/hint")).best;
  const board = { width: 10, height: 10, mines: 10, first_click: "opening", no_guess: false };
  assert.deepEqual(created.game, { ...board, start: { x, y } });
  assert.deepEqual(ok(await api.get(`/challenges/${created.owner_id}/`)), created);
  assert.equal(await api.metric(/^minesweeper_challenges /), 1);
  assert.ok((await api.metric(/^minesweeper_challenge_bytes /)) > 0);
});

storeTest("a challenge keeps the settings that it was given", async (api) => {
  const settings = { title: "Week 3", boards: 100, same_boards: false, hints_allowed: true };
  const game = { difficulty: "Intermediate", logic: "medium", start: { x: 15, y: 2 } };
  const { created, anyone } = await createChallenge(api, {
    ...{ ...settings, game, duration_seconds: 180 * 86400 },
    names: times(1000, (index) => `Team ${index + 1}`),
  });
  has(await anyone.read(), { ...settings, open_entry: false, entry_count: 1000 });
  has(created.game, { mines: 40, no_guess: true, logic: "medium", start: game.start });
  assert.equal(seconds(created), 180 * 86400);
  assert.equal(new Set(created.standings.map(({ id }) => id)).size, 1000);
  has(created.standings[999], { entry_number: 1000, name: "Team 1000", rank: 1, finished: 0 });

  const again = await createChallenge(api, { game: created.game, names: ["A"], open_entry: true });
  has(again.created, { game: created.game, open_entry: true });
});

apiTest("a wrong setting is refused by its name", async (api) => {
  for (const [body, ...words] of [
    [{ game: { seed: 1 } }, "game.seed", "left out"],
    [{ game: { layout: ["X."] } }, "game.layout", "left out"],
    [{ game: { first_click: "any" } }, "game.first_click", "opening or safe"],
    [{ game: { width: 101, height: 100 } }, "101 by 100", "10000 cells"],
    [{ game: { mines: 100 } }, "game.mines", "0 to 99"],
    [{ game: { start: { x: 10, y: 0 } } }, "game.start.x", "0 to 9"],
    [{ game: { mines: 90, no_guess: true } }, "at most"],
    [{ game: "expert" }, "game is", "an object"],
    [{ difficulty: "expert" }, "unknown member", "game"],
    [{ boards: 0 }, "boards", "1 to 10000"],
    [{ boards: 10001 }, "boards", "1 to 10000"],
    [{ duration_seconds: 0 }, "duration_seconds"],
    [{ duration_seconds: 180 * 86400 + 1 }, "1 to 15552000"],
    [{ same_boards: "yes" }, "same_boards", "true or false"],
    [{ names: 3 }, "names is 3"],
    [{ names: times(1001, String) }, "more than 1000", "line 1001"],
  ]) {
    refused(await api.post("/challenges", body), "invalid_request", ...words);
  }
  refused(await api.post("/challenges?format=xml"), "invalid_request", "json, text, csv");
  assert.equal(await api.metric(/^minesweeper_challenges /), 0);
  ok(await api.post("/challenges", { game: { width: 100, height: 100 }, title: null }), 201);
});

apiTest("a form creates a challenge and enters it", async (api) => {
  const form = "title=2026&game.difficulty=expert&boards=3&names=007&names=Bo&open_entry=true";
  const created = ok(await api.post("/challenges", form), 201);
  has(created, { title: "2026", boards: 3, entry_count: 2 });
  has(ok(await api.post(`/challenges/${created.id}/entries`, "name=42"), 201), { name: "42" });
});

storeTest("anyone can enter while entry is open, and otherwise only the owner", async (api) => {
  const open = await createChallenge(api);
  const reply = await api.post(
    `${open.anyone.path}/entries`,
    { name: "Ada" },
    { "X-Forwarded-Prefix": "/mines" },
  );
  const { id, ...entry } = ok(reply, 201);
  has(entry, { entry_number: 1, name: "Ada", rank: 1, finished: 0, won: 0, opened: 0 });
  assert.equal(Object.keys(reply.body)[0], "id");
  assert.equal(reply.headers.location, `/mines/challenges/${id}`);
  const ada = new Holder(api, id);
  assert.deepEqual((await ada.read()).you, reply.body);
  has((await (await ada.enter("Bo")).read()).you, { entry_number: 2, name: "Bo" });

  const { anyone, owner, entries } = await createChallenge(api, { names: ["Ada"] });
  for (const holder of [anyone, entries[0]]) {
    refused(await holder.post("/entries", { name: "Scout" }), "id_not_allowed", "open_entry");
  }
  await owner.enter("Late");
  has(await anyone.read(), { entry_count: 2 });
});

storeTest("of those who ask for one name at once, one gets it", async (api) => {
  const { anyone } = await createChallenge(api);
  const names = ["ada", "ADA", " Ada ", "aDa", "Ada", "adA"];
  const replies = await Promise.all(names.map((name) => anyone.post("/entries", { name })));
  const others = replies.filter(({ status }) => status !== 201);
  assert.equal(others.length, names.length - 1);
  for (const reply of others) refused(reply, "name_taken");
});

storeTest("entries times boards stop at 100,000, and removed entries count", async (api) => {
  const tooMany = { boards: 10000, names: times(11, String) };
  refused(await api.post("/challenges", tooMany), "challenge_full", "10 entries");
  const { owner } = await createChallenge(api, { boards: 10000, names: times(9, String) });
  await owner.enter("last");
  ok(await owner.delete("/entries/1"), 204);
  refused(await owner.post("/entries", { name: "one more" }), "challenge_full", "10 entries");
});

storeTest("a removed entry takes its results along, and frees its name alone", async (api) => {
  const { owner, entries } = await createChallenge(api, { names: ["Ada", "Bo"], boards: 2 });
  await entries[1].win();
  ok(await owner.delete("/entries/2"), 204);
  has(await owner.read("/results"), { total: 0, results: [] });
  has(await owner.read(), { entry_count: 1 });
  refused(await entries[1].get(), "challenge_not_found", "removed");
  refused(await entries[1].post("/next"), "challenge_not_found", "removed");
  refused(await owner.delete("/entries/2"), "entry_not_found", "no entry 2");
  refused(await owner.get("/results?entry_number=2"), "entry_not_found", "no entry 2");
  for (const number of ["0", "two", "1x", "-1", "4294967297"]) {
    refused(await owner.delete(`/entries/${number}`), "invalid_request", "entry_number");
  }
  has((await (await owner.enter("Bo")).read()).you, { entry_number: 3, finished: 0 });
});

storeTest("closing ends dealing and entering, and a later win does not count", async (api) => {
  const { created, owner, entries } = await createChallenge(api, { names: ["Ada"], boards: 3 });
  const [ada] = entries;
  await ada.win();
  const late = await ada.deal();
  const closed = ok(await owner.post("/close"));
  has(closed, { status: "closed", owner_id: owner.id });
  assert.ok(closed.closes_at < created.closes_at);
  refused(await ada.post("/next"), "challenge_closed");
  refused(await owner.post("/entries", { name: "Bo" }), "challenge_closed");
  has(await win(api, late), { status: "won" });
  has((await ada.read()).you, { won: 1 });
  has(ok(await owner.post("/close")), { closes_at: closed.closes_at });
});

storeTest("a challenge closes by itself when its time is up", async (api) => {
  const { anyone, entries } = await createChallenge(api, { names: ["Ada"], duration_seconds: 1 });
  await until("it closes", async () => (await anyone.read()).status === "closed");
  refused(await entries[0].post("/next"), "challenge_closed");
});

storeTest("a deleted challenge is unknown under each id, and so are its games", async (api) => {
  const { owner, anyone, entries } = await createChallenge(api, { names: ["Ada"] });
  const game = await entries[0].deal();
  ok(await owner.delete(), 204);
  const strangers = ["0".repeat(32), "nonsense", game.id, game.watch_id, owner.id.slice(0, -1)];
  for (const holder of [owner, anyone, entries[0], ...strangers.map((id) => new Holder(api, id))]) {
    for (const { method, path } of operations.filter((each) =>
      /^.challenges.\{id/.test(each.path),
    )) {
      const target = path.replace("{id}", holder.id).replace("{entry_number}", 1);
      refused(await api.send(method, target), "challenge_not_found");
    }
  }
  refused(await api.get(`/games/${game.id}`), "game_not_found");
});

storeTest("all who ask for a rematch get one challenge, with new boards", async (api) => {
  const settings = { title: "Race", boards: 2, hints_allowed: true, duration_seconds: 600 };
  const first = await createChallenge(api, { ...settings, names: ["Ada", "Bo"] });
  const { layout } = await first.entries[0].lose();
  refused(await first.anyone.get("/rematch"), "challenge_not_found", "no rematch");

  const askers = [first.owner, ...first.entries];
  const replies = await Promise.all(askers.map((holder) => holder.post("/rematch")));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 200, 201]);
  const rematch = await first.anyone.read("/rematch");
  for (const { body } of replies) assert.deepEqual(body, rematch);
  assert.deepEqual(await first.owner.read("/rematch"), rematch);
  const { headers } = replies.find(({ status }) => status === 201);
  assert.equal(headers.location, `/challenges/${rematch.id}`);
  has(rematch, { title: "Race", boards: 2, hints_allowed: true, game: first.created.game });
  has(rematch, { open_entry: true, entry_count: 0, owner_id: undefined, you: undefined });
  assert.equal(seconds(rematch), 600);

  const ada = await new Holder(api, rematch.id).enter("Ada");
  assert.notDeepEqual((await ada.lose()).layout, layout);
  assert.notEqual(ok(await ada.post("/rematch"), 201).id, rematch.id);
  refused(await ada.post("/rematch", { boards: 5 }), "invalid_request", "no members");
  has(await first.anyone.read(), { status: "open", entry_count: 2 });
});
