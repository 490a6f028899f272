// Who sees what of a challenge, and who may do what, in JSON, text and CSV alike.
import assert from "node:assert/strict";
import { createChallenge, parseCsv } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { storeTest } from "../support/harness.js";

/** Every id in the headers and bodies of all that a holder can read. */
async function idsSeenBy(holder) {
  const seen = new Set();
  for (const route of ["", "/results"]) {
    for (const format of ["json", "text", "csv"]) {
      const reply = await holder.get(`${route}?format=${format}`);
      ok(reply);
      const all = JSON.stringify(reply.headers) + reply.text;
      for (const [id] of all.matchAll(/[0-9a-f]{32,}/g)) seen.add(id);
    }
  }
  return [...seen].sort();
}

/** Ada has finished boards 1 and 2. Bo has finished 1 and plays 2. Cy entered, and has not begun. */
async function midway(api, settings) {
  const made = await createChallenge(api, {
    ...{ names: ["Ada", "Bo"], open_entry: true, boards: 3 },
    ...settings,
  });
  const [ada, bo] = made.entries;
  const cy = await made.anyone.enter("Cy");
  const games = [await ada.win(), await ada.lose(), await bo.lose(), await bo.deal()];
  return { ...made, ada, bo, cy, watchIds: games.map((game) => game.watch_id) };
}

/** What a holder learns in each format: whose `solver_wins`, and which results. */
async function learntBy(holder) {
  const fromRows = (standings, results) => ({
    solver: standings.filter((row) => (row.solver_wins ?? "") !== "").map(({ name }) => name),
    results: results.map((row) => `${row.name} ${row.board_number}`),
  });
  const page = await holder.read("/results");
  const learnt = fromRows((await holder.read()).standings, page.results);
  assert.equal(page.total, page.results.length);

  const csv = async (route) => parseCsv(await holder.read(`${route}?format=csv`));
  assert.deepEqual(fromRows(await csv(""), await csv("/results")), learnt);

  const text = async (route) =>
    [...(await holder.read(`${route}?format=text`)).matchAll(/^ +\d.*/gm)].map(([line]) =>
      line.trim().split(/ +/),
    );
  const standings = (await text("")).map((cells) => ({
    name: cells.at(-1),
    solver_wins: cells[4].replace("-", ""),
  }));
  const results = (await text("/results")).map((cells) => ({
    name: cells.at(-1),
    board_number: cells[1],
  }));
  assert.deepEqual(fromRows(standings, results), learnt);
  return learnt;
}

const everything = { solver: ["Ada", "Bo", "Cy"], results: ["Ada 1", "Ada 2", "Bo 1"] };

storeTest("while boards are shared, each sees only those that they have finished", async (api) => {
  const { owner, anyone, ada, bo, cy, watchIds } = await midway(api);
  const [ada1, , bo1] = watchIds;
  for (const [holder, ids, learnt] of [
    [anyone, [], { solver: [], results: [] }],
    [cy, [cy.id], { solver: ["Cy"], results: [] }],
    [bo, [bo.id, ada1, bo1], { solver: ["Bo"], results: ["Ada 1", "Bo 1"] }],
    [ada, [ada.id, ...watchIds], { ...everything, solver: ["Ada"] }],
    [owner, [owner.id, ada.id, bo.id, ...watchIds], everything],
  ]) {
    // Bo plays his own latest game, so its watch id can tell him nothing.
    const harmless = holder === bo ? watchIds[3] : undefined;
    const seen = (await idsSeenBy(holder)).filter((id) => id !== harmless);
    assert.deepEqual(seen, [anyone.id, ...ids].sort());
    assert.deepEqual(await learntBy(holder), learnt);
  }
  has(await bo.read("/results?entry_number=1"), { total: 1 });
  has(await bo.read("/results?entry_number=1&offset=1"), { results: [] });
});

storeTest("closing, or boards of one's own, show all results and no more ids", async (api) => {
  const closed = await midway(api);
  ok(await closed.owner.post("/close"));
  for (const { anyone, cy, watchIds } of [closed, await midway(api, { same_boards: false })]) {
    assert.deepEqual(await idsSeenBy(anyone), [anyone.id, ...watchIds].sort());
    assert.deepEqual(await idsSeenBy(cy), [anyone.id, cy.id, ...watchIds].sort());
    assert.deepEqual(await learntBy(anyone), everything);
  }
});

storeTest("each id adds its own members to the challenge", async (api) => {
  const { owner, anyone, ada, bo, watchIds } = await midway(api);
  const idsOf = ({ standings }) => standings.map(({ id }) => id);
  const [asOwner, asAda] = [await owner.read(), await ada.read()];
  has(asOwner, { id: anyone.id, owner_id: owner.id, you: undefined });
  assert.deepEqual(idsOf(asOwner), [ada.id, bo.id, undefined]);
  has(asAda, { id: anyone.id, owner_id: undefined, you: { id: ada.id, ...asAda.standings[0] } });
  assert.deepEqual(idsOf(asAda), [undefined, undefined, undefined]);
  has(await anyone.read(), { id: anyone.id, owner_id: undefined, you: undefined });

  has(asOwner.standings[1], { watch_id: watchIds[3] });
  has(ok(await api.get(`/games/${watchIds[3]}`)), { read_only: true, board_number: 2 });
  assert.deepEqual(ok(await api.get(`/challenges/${owner.id.toUpperCase()}`)).owner_id, owner.id);
});

storeTest("a write with too weak an id is refused, and changes nothing", async (api) => {
  const { owner, anyone, cy } = await midway(api, { boards: 2 });
  const before = await owner.read();
  for (const holder of [anyone, cy]) {
    refused(await holder.post("/close"), "id_not_allowed");
    refused(await holder.delete(), "id_not_allowed");
    refused(await holder.delete("/entries/3"), "id_not_allowed");
  }
  for (const holder of [anyone, owner]) refused(await holder.post("/next"), "id_not_allowed");
  refused(await anyone.post("/rematch"), "id_not_allowed");
  refused(await anyone.get("/rematch"), "challenge_not_found");
  assert.deepEqual(await owner.read(), before);
});
