// What both journals promise.
// Tags: threads
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { watch } from "../support/events.js";
import { inWaves, until } from "../support/harness.js";
import { marks, SMALL } from "../support/model.js";
import { longRun } from "../support/server.js";
import { playEveryKind } from "./kinds.js";
import { fullSnapshot, journals, refusesToStart, stagedTest, via } from "./support.js";

for (const journal of journals) {
  const journalTest = (name, body) =>
    stagedTest(`${name} (${journal.name})`, async (stage) =>
      body(stage, await stage.store(journal)),
    );

  for (const ending of ["stop", "kill"]) {
    journalTest(`every kind of game is the same after a ${ending}`, async (stage, args) => {
      const first = await stage.server(args);
      const games = Object.values(await playEveryKind(first.client));
      const before = await Promise.all(games.map(fullSnapshot));
      await first[ending]();

      const second = await stage.server(args);
      assert.deepEqual(
        await Promise.all(games.map((game) => fullSnapshot(via(second, game)))),
        before,
      );
    });
  }

  journalTest("a seeded game that was not begun keeps its seed", async (stage, args) => {
    const settings = { difficulty: "expert", seed: 2 ** 53 - 1 };
    const first = await stage.server(args);
    const game = await first.client.create(settings);
    const twin = await first.client.create({ ...settings, start: { x: 3, y: 3 } });
    await first.stop();

    const resumed = via(await stage.server(args), game);
    await resumed.reveal(3, 3);
    assert.deepEqual((await resumed.read()).board, twin.created.board);
  });

  journalTest("a history of many pages, long and short, is read whole", async (stage, args) => {
    const first = await stage.server(args);
    const game = await first.client.create({ width: 1000, height: 1000, mines: 400_000 });
    await game.reveal(500, 500);
    for (let batch = 0; batch < 5; batch++) await game.batch(marks(10_000));
    // Both journals read these in more than one slice.
    const singles = marks(longRun ? 1200 : 520);
    for (const move of singles) await game.play(move);
    const before = await game.read();
    await first.stop();

    const after = await via(await stage.server(args), game).read();
    has(after, { version: 50_001 + singles.length, board: before.board });
  });

  journalTest("a stream resumes across a restart", async (stage, args) => {
    const first = await stage.server(args);
    const game = await first.client.create({ layout: SMALL });
    await game.batch(marks(4));
    await first.kill();

    const resumed = via(await stage.server(args), game);
    const stream = await watch(resumed, { headers: { "last-event-id": "3" } });
    await resumed.reveal(3, 0);
    assert.deepEqual(
      (await stream.end()).map((move) => move.version),
      [4, 5],
    );
  });

  journalTest("a deleted game stays deleted", async (stage, args) => {
    const first = await stage.server(args);
    const game = await first.client.create({ width: 20, height: 20 });
    for (const move of marks(longRun ? 600 : 2)) await game.play(move);
    await game.delete();
    await first.kill();
    refused(await via(await stage.server(args), game).get(), "game_not_found");
  });

  journalTest("a game expires though no server has it in memory", async (stage, args) => {
    const first = await stage.server([...args, "--ttl", "2"]);
    const game = await first.client.create();
    await first.kill();
    const orphan = via(await stage.server([...args, "--ttl", "2"]), game);
    await until("the game expires", async () => (await orphan.get()).status === 404);
    refused(await orphan.client.send("DELETE", game.path), "game_not_found");
  });

  journalTest("deleting a game does not load it", async (stage, args) => {
    const first = await stage.server(args);
    const large = await first.client.create({ width: 1000, height: 600 });
    await first.stop();

    // Loading the large game would push the other out of memory.
    const server = await stage.server([...args, "--max-memory", "1"]);
    await server.client.create({ width: 1000, height: 500 });
    await via(server, large).delete();
    assert.equal(await server.client.metric(/^minesweeper_games\{/), 1);
    refused(await server.client.send("DELETE", large.path), "game_not_found");
  });

  journalTest("more games are kept than fit in memory", async (stage, args) => {
    const { client } = await stage.server([...args, "--max-memory", "1"]);
    // The cells alone are three times the budget. A few at a time, since games in use stay.
    const games = [];
    for (let x = 0; x < 80; x++) {
      games.push(await client.create({ width: 200, height: 200 }));
      await games[x].flag(x, 0);
    }
    for (const [x, game] of games.entries()) {
      has(await game.flag(x, 1), { previous_version: 1, flags: 2 });
      assert.equal((await game.read()).board[0].indexOf("F"), x);
    }
  });

  journalTest("hundreds of requests at once are all answered", async (stage, args) => {
    const { client } = await stage.server(args);
    await inWaves(longRun ? 300 : 100, async () => {
      const game = await client.create({ layout: SMALL });
      has(await game.reveal(0, 0), { version: 1 });
      ok(await client.get("/healthz"));
    });
  });
}

stagedTest("a store of no known kind is refused without being quoted", async () => {
  for (const [store, cause] of [
    ["postgres://me:hunter2@127.0.0.1/games", /memory, sqlite:PATH or redis:/],
    ["redis:/me:hunter2@127.0.0.1", /memory, sqlite:PATH or redis:/],
    ["tls://me:hunter2@127.0.0.1", /rediss:\/\/ for TLS/],
  ]) {
    assert.doesNotMatch(await refusesToStart(["--store", store], cause), /hunter2/);
  }
});
