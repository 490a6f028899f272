// Several servers on one Redis.
// Tags: threads
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { watch } from "../support/events.js";
import { inWaves, times, until } from "../support/harness.js";
import { cellsOf, grid, inRowOrder, Model, marks, SMALL, seededRandom } from "../support/model.js";
import { playWithoutWaiting } from "../support/overlap.js";
import { longRun } from "../support/server.js";
import { sideBySide, snapshot, stagedTest, via } from "./support.js";

function pairTest(name, body, flags = []) {
  stagedTest(name, async (stage) => {
    const redis = await stage.redis();
    const args = [...redis.args, ...flags];
    await body(await stage.server(args), await stage.server(args), redis);
  });
}

sideBySide("two servers", () => {
  pairTest("either server answers for a game at once", async (one, two) => {
    const game = await one.client.create({ width: 30, height: 30 });
    const sides = [game, via(two, game)];
    let version = 0;
    // Runs of moves and batches on one side leave the other behind by every kind of distance.
    for (let turn = 0; turn < 30; turn++) {
      for (let request = 0; request <= turn % 4; request++) {
        const count = 2 + 2 * ((turn + request) % 5);
        has(await sides[turn % 2].batch(marks(count)), { previous_version: version });
        version += count;
      }
    }
    has(await sides[0].read(), { version });
    await sides[1].flag(5, 5);
    has(await sides[0].flag(5, 5, "none"), { previous_version: version + 1, version: version + 2 });
    has(await sides[1].flag(5, 5), { previous_version: version + 2, version: version + 3 });
    refused(
      await sides[0].post("/flag", { x: 6, y: 6, if_version: version + 2 }),
      "version_conflict",
    );
    await sides[1].flag(7, 7);
    ok(await sides[0].post("/flag", { x: 6, y: 6, if_version: version + 4 }));
  });

  pairTest("overlapping requests to both servers make each move once", async (one, two) => {
    for (const seed of [1, 2]) {
      await playWithoutWaiting(one.client, seed, (game) => [game, via(two, game)]);
    }
  });

  pairTest("a server follows moves that are too long to make in place", async (one, two) => {
    const game = await one.client.create({ width: 300, height: 300, mines: 20, seed: 1 });
    const follower = via(two, game);
    const stream = await watch(follower);
    // The flag keeps the cascade from winning, so that a later move ends the game.
    await game.flag(299, 299);
    const { revealed } = await game.reveal(150, 150);
    assert.ok(revealed.length > 65_536);
    assert.deepEqual((await stream.first(2))[1].revealed, revealed);
    await follower.flag(299, 299, "none");
    has(await game.reveal(299, 299), { status: "won" });
    assert.deepEqual(await stream.end(), await game.history());
    assert.deepEqual(await follower.read(), await game.read());
  });

  pairTest("clients racing on two servers make one history", async (one, two) => {
    const random = seededRandom(5);
    const layout = grid(30, 30, () => (random(5) === 0 ? "X" : "."));
    const safe = cellsOf(layout, ".");
    const game = await one.client.create({ layout });
    const sides = [game, via(two, game)];
    const streams = await Promise.all(sides.map((side) => watch(side)));
    // One safe cell stays flagged, so that the game outlasts the race.
    const outcomes = [await game.flag(safe[0].x, safe[0].y)];

    const randomMove = () => {
      const cell = safe[1 + random(safe.length - 1)];
      if (random(3) === 0) return { action: "reveal", ...cell };
      return { action: "flag", ...cell, mark: ["flag", "question", "none"][random(3)] };
    };
    await inWaves(16, async (index) => {
      for (let turn = 0; turn < (longRun ? 40 : 8); turn++) {
        const side = sides[index % 2];
        outcomes.push(
          await (turn % 4 ? side.play(randomMove()) : side.batch(times(5, randomMove))),
        );
      }
    });

    const { state, moves } = await snapshot(sides[0]);
    assert.deepEqual(await snapshot(sides[1]), { state, moves });
    for (const stream of streams) assert.deepEqual(await stream.first(moves.length), moves);

    let version = 0;
    const recorded = outcomes.filter((outcome) => outcome.version > outcome.previous_version);
    for (const outcome of recorded.sort((a, b) => a.version - b.version)) {
      assert.equal(outcome.previous_version, version);
      const own = moves.slice(version, outcome.version).flatMap((move) => move.revealed);
      assert.deepEqual(outcome.revealed, own);
      version = outcome.version;
    }
    assert.equal(version, state.version);

    const model = new Model(layout);
    for (const move of moves) assert.deepEqual(model.play(move), inRowOrder(move.revealed));
    assert.deepEqual(model.board, state.board);
  });

  pairTest("first clicks on two servers lay the mines once", async (one, two) => {
    for (let round = 0; round < (longRun ? 30 : 4); round++) {
      const game = await one.client.create({ difficulty: "expert", no_guess: round % 3 === 0 });
      const sides = [game, via(two, game)];
      const replies = await inWaves(6, (index) =>
        sides[index % 2].post("/reveal", { x: 5 * index, y: 2 * index }),
      );
      const { state, moves } = await snapshot(sides[0]);
      assert.deepEqual(await snapshot(sides[1]), { state, moves });
      assert.equal(moves[0].revealed[0].adjacent, 0);
      for (const reply of replies) {
        if (reply.status !== 200) refused(reply, "game_over");
        for (const { x, y, adjacent, mine } of reply.body.revealed ?? []) {
          assert.equal(state.board[y][x], mine ? "!" : String(adjacent));
        }
      }
    }
  });

  pairTest("of moves with one if_version, one is made", async (one, two) => {
    const game = await one.client.create({ width: 20, height: 8 });
    const sides = [game, via(two, game)];
    for (let x = 0; x < 20; x++) {
      const replies = await inWaves(8, (y) => sides[y % 2].post("/flag", { x, y, if_version: x }));
      const losers = replies.filter((reply) => reply.status !== 200);
      assert.equal(losers.length, 7);
      for (const reply of losers) has(refused(reply, "version_conflict"), { version: x + 1 });
    }
  });

  pairTest(
    "streams show the other server's moves, and leave nothing behind",
    async (one, two, redis) => {
      const games = await inWaves(longRun ? 150 : 10, () => one.client.create({ layout: SMALL }));
      await inWaves(games.length, async (index) => {
        const game = games[index];
        const [early, late] = [await watch(via(two, game)), await watch(via(two, game))];
        await game.reveal(0, 0);
        await early.first(1);
        early.close();
        await game.reveal(3, 0);
        assert.deepEqual(await late.end(), await game.history());
      });
      await until("no channel is left", async () => (await redis.ask("PUBSUB", "CHANNELS")) === "");
    },
  );

  pairTest("a game deleted on one server is gone from the other", async (one, two, redis) => {
    const [game, unwatched] = await inWaves(2, () => one.client.create({ layout: SMALL }));
    const stream = await watch(game);
    for (const each of [game, unwatched]) await via(two, each).delete();
    assert.deepEqual(await stream.end(), []);
    refused(await game.get(), "game_not_found");
    refused(await unwatched.post("/reveal", { x: 0, y: 0 }), "game_not_found");
    assert.equal(await redis.ask("KEYS", "*{*"), "");
  });

  pairTest("a move on one server renews the game for both", async (one, two, redis) => {
    const game = await one.client.create({ layout: SMALL });
    const key = `minesweeper:{${game.id}}`;
    await redis.ask("EXPIRE", key, "1000");
    await via(two, game).flag(0, 0);
    assert.ok((await redis.ask("TTL", key)) > 80_000);
  });

  pairTest(
    "an expired game ends its streams on both servers",
    async (one, two, redis) => {
      const game = await one.client.create({ layout: SMALL });
      const sides = [game, via(two, game)];
      for (const stream of await Promise.all(sides.map((side) => watch(side)))) await stream.end();
      await until("its key is gone", async () => (await redis.ask("KEYS", "*{*")) === "");
      for (const side of sides) refused(await side.get(), "game_not_found");
    },
    ["--ttl", "3"],
  );
});
