// Plays a game to its end through functions generated from the spec, and watches its events.
// Usage: play-hey-api URL
import assert from "node:assert/strict";
import { client } from "./client/client.gen.js";
import * as api from "./client/index.js";

client.setConfig({ baseUrl: process.argv[2] });

const { data: game } = await api.createGame({
  body: { difficulty: "intermediate", no_guess: true, start: { x: 3, y: 3 }, seed: 1 },
});
assert.ok(game);
const path = { id: game.id };

async function play() {
  for (let status = game?.status; status === "playing"; ) {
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

const [versions] = await Promise.all([watch(), play()]);
const { data: ended } = await api.getGame({ path });
assert.deepEqual(
  versions,
  Array.from({ length: ended?.version ?? 1 }, (_, index) => index + 1),
);
const { error } = await api.flag({ path, body: { x: 0, y: 0 } });
console.log(ended?.status, ended?.flags, error?.code);
