// Makes a backup while games are being played, and checks what a restored server has of them.
import assert from "node:assert/strict";
import { ok } from "../support/client.js";
import { inWaves, times, until } from "../support/harness.js";
import { marks } from "../support/model.js";
import { via } from "./support.js";

/** Calls `backUp` during play, and gives the function that checks a server on that backup. */
export async function backUpDuringPlay({ client }, backUp) {
  const games = await inWaves(4, () => client.create({ width: 500, height: 500 }));
  const answered = times(games.length, () => 0);
  let playing = true;
  const play = games.map(async (game, index) => {
    while (playing) answered[index] = (await game.batch(marks(2))).version;
  });
  await until("play is under way", () => answered.every((version) => version > 20));
  const before = [...answered];
  await backUp().finally(() => {
    playing = false;
  });
  await Promise.all(play);
  const histories = await Promise.all(games.map((game) => game.history()));

  return async (restored) => {
    for (const [index, game] of games.entries()) {
      const moves = await via(restored, game).history();
      assert.ok(moves.length >= before[index] && moves.length % 2 === 0);
      assert.deepEqual(moves, histories[index].slice(0, moves.length));
      ok(await via(restored, game).post("/flag", { x: 1, y: 1 }));
    }
  };
}
