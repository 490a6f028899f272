// Plays a game to its end through functions generated from the spec, and watches its events. It then
// plays a small challenge. Usage: play-hey-api URL
import assert from "node:assert/strict";
import { client } from "./client/client.gen.js";
import * as api from "./client/index.js";

client.setConfig({ baseUrl: process.argv[2] });

const { data: game } = await api.createGame({
  body: { difficulty: "intermediate", no_guess: true, start: { x: 3, y: 3 }, seed: 1 },
});
assert.ok(game);
const path = { id: game.id };

async function play({ id, status }: api.Game) {
  const path = { id };
  while (status === "playing") {
    const { data: hint } = await api.getHint({ path });
    assert.ok(hint?.best);
    const { data: outcome } = await api.reveal({ path, body: hint.best, throwOnError: true });
    status = outcome.status;
  }
}

async function watch() {
  const versions: number[] = [];
  const { stream } = await api.watchMoves({ path, sseMaxRetryAttempts: 1 });
  for await (const move of stream) {
    versions.push(move.version);
  }
  return versions;
}

const [versions] = await Promise.all([watch(), play(game)]);
const { data: ended } = await api.getGame({ path });
assert.deepEqual(
  versions,
  Array.from({ length: ended?.version ?? 1 }, (_, index) => index + 1),
);

// A race of two, in which one plays.
const { data: challenge } = await api.createChallenge({
  body: {
    game: { difficulty: "beginner", logic: "medium" },
    hints_allowed: true,
    names: ["Ada"],
    open_entry: true,
  },
});
assert.ok(challenge);
const { data: entry } = await api.enterChallenge({
  path: { id: challenge.id },
  body: { name: "Grace" },
});
assert.ok(entry?.id);
const { data: dealt } = await api.nextBoard({ path: { id: entry.id } });
assert.ok(dealt);
await play(dealt);
const { data: ranked } = await api.getChallenge({ path: { id: entry.id } });
assert.deepEqual(
  ranked?.standings.map(({ name, won }) => [name, won]),
  [
    ["Grace", 1],
    ["Ada", 0],
  ],
);
const { data: page } = await api.listResults({ path: { id: entry.id } });
assert.equal(page?.results[0].status, "won");
const { data: nextChallenge } = await api.rematchChallenge({ path: { id: entry.id } });
assert.equal(nextChallenge?.game.logic, "medium");
const { data: nextGame } = await api.createRematch({ path });
assert.equal(nextGame?.mines, 40);

// @ts-expect-error: a move takes a reply's cell, but its type still catches a misspelt member.
const { error: misspelt } = await api.flag({ path, body: { x: 0, y: 0, mrak: "none" } });
assert.equal(misspelt?.code, "invalid_request");

const { error } = await api.flag({ path, body: { x: 0, y: 0 } });
console.log(ended?.status, ended?.flags, error?.code);
