// One of each kind of id, with the ids that its holder has a right to see.
import assert from "node:assert/strict";
import { createChallenge } from "../support/challenges.js";
import { ok } from "../support/client.js";

const position = { layout: ["...X.", ".....", "...X."], start: { x: 0, y: 0 } };

/** The holders of a game's two ids. Each also has the same right to the game's rematch. */
async function holdersOfGame(api, { id, watch_id }, seesMines = false) {
  const rematch = ok(await api.post(`/games/${id}/rematch`), 201);
  const watched = [watch_id, rematch.watch_id];
  return [
    { id, of: "game", sees: [id, rematch.id, ...watched], seesMines },
    { id: watch_id, of: "game", sees: watched, seesMines },
  ];
}

/** The holders of a challenge's ids. One of its two entries has finished the first board. */
async function holdersOfChallenge(api) {
  const settings = { names: ["Ada", "Bo"], boards: 2, open_entry: true };
  const { anyone, owner, entries } = await createChallenge(api, settings);
  const [ada, bo] = entries;
  const { watch_id } = await bo.lose();
  const open = [anyone.id, ok(await owner.post("/rematch"), 201).id];
  const holder = ({ id }, ...more) => ({ id, of: "challenge", sees: [id, ...open, ...more] });
  return {
    challenge: holder(anyone),
    entry: holder(ada),
    "finished entry": holder(bo, watch_id),
    owner: holder(owner, ada.id, bo.id, watch_id),
  };
}

/** A sealed id with its last digit changed. A refusal may quote it. */
function altered({ id }) {
  const changed = id.slice(0, -1) + (id.endsWith("0") ? "1" : "0");
  return { id: changed, sees: [changed] };
}

/** Gives `holders` by kind, all of the scene's `ids`, and `assertUnchanged`. */
export async function buildScene(api) {
  const holders = await holdersOfChallenge(api);
  [holders.game, holders.watch] = await holdersOfGame(api, (await api.create(position)).created);
  const lost = await api.create(position);
  await lost.reveal(3, 0);
  [holders["ended game"], holders["ended watch"]] = await holdersOfGame(api, lost.created, true);
  holders["altered watch"] = altered(holders.watch);

  async function describe() {
    const paths = [holders.game, holders["ended game"]].map(({ id }) => `/games/${id}/moves`);
    paths.push(`/challenges/${holders.owner.id}`);
    return Promise.all(paths.map(async (path) => ok(await api.get(path))));
  }
  const before = await describe();
  return {
    holders,
    ids: [...new Set(Object.values(holders).flatMap(({ sees }) => sees))],
    assertUnchanged: async () => assert.deepEqual(await describe(), before),
  };
}
