// One of each kind of id. A holder says which resource its id is `of`, and which ids it `sees`.
import { createChallenge } from "../support/challenges.js";
import { ok } from "../support/client.js";

const position = { layout: ["...X.", ".....", "...X."], start: { x: 0, y: 0 } };

/** A sealed id with its last digit changed. A refusal may quote it. */
function altered({ id }) {
  const changed = id.slice(0, -1) + (id.endsWith("0") ? "1" : "0");
  return { id: changed, sees: [changed] };
}

/** The holders of a game's two ids. Each also has the same right to the game's rematch. */
async function holdersOfGame(api, name, { id, watch_id, board, layout }) {
  const rematch = ok(await api.post(`/games/${id}/rematch`), 201);
  const watched = [watch_id, rematch.watch_id];
  const y = board.findIndex((row) => row.includes("*"));
  const shared = { of: "game", hiddenCell: { x: board[y]?.indexOf("*"), y }, seesMines: !!layout };
  return {
    [`${name}game`]: { ...shared, id, sees: [id, rematch.id, ...watched] },
    [`${name}watch`]: { ...shared, id: watch_id, sees: watched },
  };
}

async function holdersOfGames(api) {
  const lost = await api.create(position);
  await lost.reveal(3, 0);
  const inPlay = await holdersOfGame(api, "", (await api.create(position)).created);
  return {
    ...inPlay,
    "altered watch": altered(inPlay.watch),
    ...(await holdersOfGame(api, "ended ", await lost.read())),
  };
}

/**
 * Ada has lost board 1, so her game shows its mines. Bo is still playing it, so he may not watch
 * hers. Cy was removed. Where entry is open, Di entered by herself, so the owner lacks her id.
 */
async function holdersOfChallenge(api, name, settings) {
  const { owner, anyone, entries } = await createChallenge(api, {
    ...{ game: { difficulty: "intermediate" }, boards: 2, names: ["Ada", "Bo", "Cy"] },
    ...settings,
  });
  const [ada, bo, cy] = entries;
  const [lost, inPlay] = [await ada.lose(), await bo.deal()];
  ok(await owner.delete("/entries/3"), 204);
  const rematch = ok(await owner.post("/rematch"), 201);

  const holder = ({ id }, ...sees) => ({
    id,
    of: "challenge",
    sees: [id, anyone.id, rematch.id, ...sees],
  });
  const watched = [lost.watch_id, inPlay.watch_id];
  return {
    [`${name} challenge`]: holder(anyone),
    [`${name} entry`]: holder(bo, inPlay.id, inPlay.watch_id),
    [`${name} entry that has finished`]: holder(ada, ...watched),
    [`${name} entry that was removed`]: { id: cy.id, sees: [cy.id] },
    [`${name} owner`]: holder(owner, ada.id, bo.id, ...watched),
    [`altered ${name} entry`]: altered(bo),
    [`altered ${name} owner`]: altered(owner),
    ...(settings.open_entry && { "open entry of a visitor": holder(await anyone.enter("Di")) }),
    ...(await holdersOfGame(api, `${name} dealt `, inPlay)),
    ...(await holdersOfGame(api, `${name} ended dealt `, lost)),
  };
}

/**
 * Gives the `holders` by kind, and all of their `ids`. Anyone may enter the "open" challenge, which
 * allows hints. The "invited" one allows neither.
 */
export async function buildScene(api) {
  const scene = { holders: {}, ids: [] };
  const builderOf = {};
  async function build(builder) {
    for (const [kind, holder] of Object.entries(await builder())) {
      scene.holders[kind] = holder;
      builderOf[kind] = builder;
    }
    scene.ids = [...new Set(Object.values(scene.holders).flatMap(({ sees }) => sees))];
  }
  await build(() => holdersOfGames(api));
  await build(() => holdersOfChallenge(api, "open", { open_entry: true, hints_allowed: true }));
  await build(() => holdersOfChallenge(api, "invited", {}));

  /** Replaces the games or the challenge that this kind of id may have changed. */
  scene.renew = (kind) => build(builderOf[kind]);

  /** All that a write could change. */
  scene.describe = () => {
    const paths = Object.entries(scene.holders).flatMap(([kind, { id, of }]) => {
      if (of === "game" && kind.endsWith("game")) return `/games/${id}/moves`;
      return of === "challenge" && kind.endsWith("owner") ? `/challenges/${id}` : [];
    });
    return Promise.all(paths.map(async (path) => ok(await api.get(path))));
  };
  return scene;
}
