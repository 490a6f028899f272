// One of each kind of id, with the ids that its holder has a right to see.
import assert from "node:assert/strict";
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

/** A sealed id with its last digit changed. A refusal may quote it. */
function altered({ id }) {
  const changed = id.slice(0, -1) + (id.endsWith("0") ? "1" : "0");
  return { id: changed, sees: [changed] };
}

/** Gives `holders` by kind, all of the scene's `ids`, and `assertUnchanged`. */
export async function buildScene(api) {
  const holders = {};
  [holders.game, holders.watch] = await holdersOfGame(api, (await api.create(position)).created);
  const lost = await api.create(position);
  await lost.reveal(3, 0);
  [holders["ended game"], holders["ended watch"]] = await holdersOfGame(api, lost.created, true);
  holders["altered watch"] = altered(holders.watch);

  async function describe() {
    const paths = [holders.game, holders["ended game"]].map(({ id }) => `/games/${id}/moves`);
    return Promise.all(paths.map(async (path) => ok(await api.get(path))));
  }
  const before = await describe();
  return {
    holders,
    ids: [...new Set(Object.values(holders).flatMap(({ sees }) => sees))],
    assertUnchanged: async () => assert.deepEqual(await describe(), before),
  };
}
