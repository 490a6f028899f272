// A challenge through a restart, an outage, a restore and damage.
import assert from "node:assert/strict";
import { createChallenge, Holder, win } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { times, until } from "../support/harness.js";
import { startProxy } from "./proxy.js";
import {
  journals,
  longTest,
  sideBySide,
  sql,
  stagedTest,
  unavailable,
  untilAllDown,
  untilHealth,
} from "./support.js";

/** So dense that its start never wins, and that revealing every cell always loses. */
const game = { width: 16, height: 16, mines: 90 };
const everyCell = { moves: times(256, (at) => ({ action: "reveal", x: at % 16, y: at >> 4 })) };

const lose = (api, dealt) => api.post(`/games/${dealt.id}/moves`, everyCell);
const via = (server, holder) => new Holder(server.client, holder.id);
const finishedBy = async (entry) => (await entry.read()).you.finished;

sideBySide("challenges", () => {
  for (const store of journals) {
    stagedTest(
      `a challenge, its ids and its boards outlast a restart (${store.name})`,
      async (s) => {
        const args = await s.store(store);
        const first = await s.server(args);
        const { owner, entries } = await createChallenge(first.client, {
          title: "Week 3",
          game: { difficulty: "intermediate", logic: "easy" },
          boards: 3,
          names: ["Ada", "李明", "gone"],
        });
        has(await owner.read(), { durable: true });
        const won = await entries[0].win();
        const inPlay = await entries[0].deal();
        ok(await owner.delete("/entries/3"), 204);
        const before = [await owner.read(), await owner.read("/results")];
        await first.kill();

        const second = await s.server(args);
        const [ada, ming, gone] = entries.map((entry) => via(second, entry));
        const again = via(second, owner);
        assert.deepEqual([await again.read(), await again.read("/results")], before);
        has(ok(await ada.post("/next")), { id: inPlay.id, board_number: 2 });
        assert.deepEqual((await win(second.client, await ming.deal())).layout, won.layout);
        refused(await gone.get(), "challenge_not_found");
      },
    );
  }

  /** Calls `spoil(link)` before the next command for the challenge. */
  function onNextCommand(proxy, { id }, spoil) {
    proxy.onCommand = (link, text) => {
      if (!text.includes(`challenge:{${id}}`)) return;
      proxy.onCommand = () => {};
      spoil(link);
    };
  }

  const outages = {
    "does not reach Redis": (link) => {
      link.held = [];
    },
    "reaches Redis, whose answer is lost": (link) => {
      link.deaf = true;
    },
  };

  for (const [fate, spoil] of Object.entries(outages)) {
    stagedTest(`a result that ${fate}, is not answered, and counts once`, async (stage) => {
      const proxy = await startProxy(stage, await stage.redis());
      const server = await stage.server(proxy.args);
      const { created, entries } = await createChallenge(server.client, { game, names: ["Ada"] });
      const dealt = await entries[0].deal();
      onNextCommand(proxy, created, spoil);
      unavailable(await lose(server.client, dealt));

      await untilHealth(server, 200);
      refused(await lose(server.client, dealt), "game_over");
      const ended = ok(await server.client.get(`/games/${dealt.id}`));
      const { you } = await entries[0].read();
      has(you, { finished: 1, opened: 256 - game.mines - ended.safe_remaining });
    });
  }

  longTest("a deal whose answer from Redis is lost stands, with its game", async (stage) => {
    const redis = await stage.redis();
    const proxy = await startProxy(stage, redis);
    const server = await stage.server(proxy.args);
    const { created, entries } = await createChallenge(server.client, { game, names: ["Ada"] });
    proxy.onCommand = (_, text) => {
      if (text.includes("minesweeper:{")) onNextCommand(proxy, created, Object.values(outages)[1]);
    };
    unavailable(await entries[0].post("/next"));
    await untilHealth(server, 200);
    const dealt = ok(await entries[0].post("/next"), 200);
    assert.equal(await redis.ask("KEYS", "minesweeper:{*"), `minesweeper:{${dealt.id}}`);
  });

  stagedTest("an entry shows its progress while its game waits for Redis", async (stage) => {
    const proxy = await startProxy(stage, await stage.redis());
    const { client } = await stage.server(proxy.args);
    const { anyone, entries } = await createChallenge(client, { game, names: ["Ada"] });
    const dealt = await entries[0].deal();
    const held = new Promise((resolve) => {
      proxy.onCommand = (link, text) => {
        if (!text.includes(`minesweeper:{${dealt.id}}`)) return;
        proxy.onCommand = () => {};
        link.held = [];
        resolve(link);
      };
    });
    const reading = client.get(`/games/${dealt.id}`);
    const link = await held;
    const { standings } = await anyone.read();
    link.far.write(Buffer.concat(link.held));
    link.held = undefined;
    ok(await reading);
    has(standings[0], { safe_remaining: dealt.safe_remaining });
  });

  stagedTest("a game that cannot be read is not taken for gone", async (stage) => {
    const redis = await stage.redis();
    const server = await stage.server(redis.args);
    const { owner, entries } = await createChallenge(server.client, { game, names: ["Ada"] });
    const dealt = await entries[0].deal();

    const allButGames = ["~minesweeper:format", "~minesweeper:key", "~minesweeper:challenge:*"];
    await redis.ask("ACL", "SETUSER", "default", "resetkeys", ...allButGames);
    unavailable(await entries[0].post("/next"));
    await until("it is closed", async () => (await owner.post("/close")).status === 200);
    await redis.ask("ACL", "SETUSER", "default", "allkeys");
    const { body } = await until("it is read", async () => {
      const reply = await entries[0].get();
      return reply.status === 200 && reply;
    });
    has(body.you, { finished: 0 });
    has(ok(await server.client.get(`/games/${dealt.id}`)), { status: "playing" });
  });

  stagedTest("a result that SQLite refuses is not answered, and arrives later", async (stage) => {
    const { path, args } = await stage.file();
    const server = await stage.server(args);
    const { entries } = await createChallenge(server.client, { game, names: ["Ada"] });
    const dealt = await entries[0].deal();
    const refusal = "BEFORE INSERT ON challenge_records BEGIN SELECT RAISE(ABORT, 'no'); END";
    await sql(path, `CREATE TRIGGER refusal ${refusal}`);
    unavailable(await lose(server.client, dealt));
    assert.equal(await finishedBy(entries[0]), 0);
    await server.kill();

    await sql(path, "DROP TRIGGER refusal");
    const entry = via(await stage.server(args), entries[0]);
    await until("the result is found", async () => (await finishedBy(entry)) === 1);
    assert.ok((await entry.read()).you.opened > 0);
  });

  stagedTest(
    "servers follow a restore, and an old link opens nobody else's entry",
    async (stage) => {
      const redis = await stage.redis();
      const servers = [await stage.server(redis.args), await stage.server(redis.args)];
      const [one, two] = servers;
      const { anyone } = await createChallenge(one.client, { game, boards: 2 });
      const ada = await anyone.enter("Ada");
      const dealt = await ada.deal();
      await redis.ask("SAVE");
      ok(await lose(one.client, dealt));
      const forgotten = await anyone.enter("Bob");
      assert.equal((await via(two, anyone).read()).entry_count, 2);

      await redis.kill();
      await untilAllDown(...servers);
      await redis.start();
      for (const server of servers) await untilHealth(server, 200);
      assert.equal(await finishedBy(ada), 0);
      has((await (await anyone.enter("Cy")).read()).you, { entry_number: 2 });

      // The second server's copy has this result already, and the chain is as long as it remembers.
      await anyone.enter("Di");
      ok(await lose(two.client, dealt));
      for (const server of servers) {
        assert.equal(await finishedBy(via(server, ada)), 1);
        refused(await via(server, forgotten).get(), "challenge_not_found");
      }
    },
  );

  stagedTest(
    "a damaged challenge is refused, harms no other, and can be deleted",
    async (stage) => {
      const redis = await stage.redis();
      const first = await stage.server(redis.args);
      const damaged = await createChallenge(first.client, { game, names: ["Ada"] });
      const sound = await createChallenge(first.client);
      const dealt = await damaged.entries[0].deal();
      const key = `minesweeper:challenge:{${damaged.created.id}}`;
      const spoil = "redis.call('LSET', KEYS[1], 1, redis.call('LINDEX', KEYS[1], 1) .. 'x')";
      await redis.ask("EVAL", spoil, "1", key);

      const server = await stage.server(redis.args);
      refused(await via(server, damaged.owner).get(), "store_unavailable", "damaged");
      await via(server, sound.owner).read();
      ok(await via(server, damaged.owner).delete(), 204);
      refused(await damaged.owner.get(), "challenge_not_found");
      ok(await lose(first.client, dealt));
    },
  );
});
