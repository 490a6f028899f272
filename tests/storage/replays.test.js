// A game that came from a recording is one record, which holds its times and its clicks.
import assert from "node:assert/strict";
import { refused } from "../support/client.js";
import { avf, evf, WON } from "../support/recordings.js";
import { journals, snapshot, sql, stagedTest, via } from "./support.js";

const whole = async (game) => [
  await snapshot(game),
  await game.read("/replay"),
  await game.read("/review"),
];

for (const journal of journals) {
  stagedTest(`an opened recording outlives a killed server (${journal.name})`, async (stage) => {
    const args = await stage.store(journal);
    const first = await stage.server(args);
    const moves = [
      { action: "flag", x: 3, y: 0, mark: "question" },
      { action: "reveal", x: 0, y: 0, batched: true },
      { action: "reveal", x: 3, y: 1, elapsed_ms: 9e11 },
      { action: "reveal", x: 4, y: 1, batched: true },
    ];
    const files = [avf(WON), evf({ ...WON, mode: 10 }), { layout: WON.layout, moves }];
    const games = await Promise.all(files.map((file) => first.client.openReplay(file)));
    const before = await Promise.all(games.map(whole));
    await first.kill();

    const second = await stage.server(args);
    assert.deepEqual(await Promise.all(games.map((game) => whole(via(second, game)))), before);
  });
}

stagedTest("a recording that is damaged after its last move stores nothing", async (stage) => {
  const { path, args } = await stage.file();
  const server = await stage.server(args);
  await server.client.openReplay(evf(WON));
  refused(await server.client.post("/replays", evf(WON).subarray(0, -1)), "invalid_replay");
  await server.stop();
  assert.equal(await sql(path, "SELECT count(*) FROM games"), "1");
});
