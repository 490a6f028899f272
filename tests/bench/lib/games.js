// Many games with one seed, so that one list of moves is right for them all.
import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { get, post } from "./api.js";
import { CONNECTIONS, wrk, wrkInSlices } from "./wrk.js";

export const beginner = { difficulty: "beginner", seed: 1, start: { x: 0, y: 0 } };
export const expert = { difficulty: "expert", seed: 1, start: { x: 3, y: 3 } };

const SAMPLE = 2000;

const cellsWith = (rows, symbol) =>
  rows.flatMap((row, y) => [...row].flatMap((found, x) => (found === symbol ? [{ x, y }] : [])));

/** The ids are shuffled, so that load does not walk through the server's memory in order. */
export async function createGames(server, settings, games) {
  // The replies in flight when wrk stops are not read.
  const count = games + CONNECTIONS;
  const { ids } = await wrk(server, [{ path: "/games", body: settings }], { count });
  assert.ok(ids.length >= games, `only ${ids.length} of ${games} games were created`);
  for (let last = ids.length - 1; last > 0; last--) {
    const drawn = randomInt(last + 1);
    [ids[last], ids[drawn]] = [ids[drawn], ids[last]];
  }
  return ids.slice(0, games);
}

/** Ends a game, and gives the outcome with its layout. */
export function revealEverything(server, game) {
  const moves = cellsWith(game.board, "*").map((cell) => ({ action: "reveal", ...cell }));
  return post(server, `/games/${game.id}/moves`, { moves });
}

/** Requests that each open cells, cascades included, and stop one short of the win. */
export async function clicks(server, settings) {
  const { layout } = await revealEverything(server, await post(server, "/games", settings));

  const won = await post(server, "/games", settings);
  const safe = cellsWith(layout, ".").map((cell) => ({ action: "reveal", ...cell }));
  await post(server, `/games/${won.id}/moves`, { moves: safe });
  const { moves } = await get(server, `/games/${won.id}/moves?since=1`);
  return moves.slice(0, -1).map(({ x, y }) => ({ path: "/games/%s/reveal", body: { x, y } }));
}

/** Requests that each set or clear a flag, up to the limit on marks. */
export async function marks(server, settings) {
  const { board, width, height } = await post(server, "/games", settings);
  const hidden = cellsWith(board, "*");
  return Array.from({ length: 4 * width * height + 1000 }, (_, index) => ({
    path: "/games/%s/flag",
    body: {
      ...hidden[index % hidden.length],
      mark: Math.floor(index / hidden.length) % 2 ? "none" : "flag",
    },
  }));
}

/** The moves recorded since the start of the games, from an even sample of them. */
async function recordedMoves(server, ids) {
  const sample = ids.filter((_, index) => index % Math.ceil(ids.length / SAMPLE) === 0);
  let moves = 0;
  for (const id of sample) moves += (await get(server, `/games/${id}`)).version - 1;
  return (moves * ids.length) / sample.length;
}

async function checkRecorded(server, ids, answered) {
  const recorded = await recordedMoves(server, ids);
  // A click that is overtaken by a later cascade changes nothing.
  assert.ok(recorded >= answered * 0.99, `${recorded} of ${answered} were recorded`);
}

/** Runs wrk on games that have only their first move, and fails unless its moves were recorded. */
export async function play(server, requests, options) {
  const result = await wrk(server, requests, options);
  await checkRecorded(server, options.ids, result.requests);
  return result;
}

/** The same in slices, for inRounds. */
export async function* playInSlices(server, requests, options) {
  await checkRecorded(server, options.ids, yield* wrkInSlices(server, requests, options));
}
