// What can happen to the file while the server runs.
import assert from "node:assert/strict";
import { readdir, readFile, rename, stat } from "node:fs/promises";
import { getPriority } from "node:os";
import { has, refused } from "../support/client.js";
import { inWaves, output, until } from "../support/harness.js";
import { marks, SMALL } from "../support/model.js";
import { backUpDuringPlay } from "./during-play.js";
import { LARGE } from "./small-disk.js";
import {
  assertHealthy,
  holdTransaction,
  logLines,
  overwrite,
  PAGE_SIZE,
  sideBySide,
  snapshot,
  sql,
  stagedTest,
  unavailable,
  untilHealth,
  untilLogged,
  via,
} from "./support.js";

const limitFileSize = (server, bytes) =>
  output("prlimit", ["--pid", String(server.pid), `--fsize=${bytes}:`]);

const rowCounts = (path) => sql(path, "SELECT count(*), (SELECT count(*) FROM games) FROM records");

sideBySide("while the server runs", () => {
  stagedTest(
    "a failing disk refuses moves, harms nothing, and is recovered from",
    async (stage) => {
      const { path, args } = await stage.file();
      const server = await stage.server(args);
      const game = await server.client.create({ layout: SMALL, start: { x: 0, y: 0 } });
      const before = await snapshot(game);

      await limitFileSize(server, 0);
      for (let attempt = 0; attempt < 20; attempt++) {
        unavailable(await game.post("/flag", { x: 3, y: 0 }));
      }
      unavailable(await server.client.post("/games"));
      unavailable(await server.client.send("DELETE", game.path));
      unavailable(await server.client.get("/healthz"));
      assert.deepEqual(await snapshot(game), before);

      await limitFileSize(server, "unlimited");
      await assertHealthy(server);
      has(await game.flag(3, 0), { previous_version: 1, version: 2 });
      await untilLogged(server, /available again/);
      assert.equal(logLines(server, /unavailable: the disk is full/).length, 1);
      await server.kill();
      assert.equal(await sql(path, "PRAGMA integrity_check"), "ok");
      has(await via(await stage.server(args), game).read(), { version: 2 });
    },
  );

  stagedTest("a disk that fails in the middle of a batch keeps all before it", async (stage) => {
    const { path, args } = await stage.file();
    const server = await stage.server(args);
    const game = await server.client.create({ width: 500, height: 500 });
    await limitFileSize(server, 300_000);
    let answered = 0;
    for (;;) {
      const reply = await game.post("/moves", { moves: marks(10_000) });
      if (reply.status !== 200) {
        unavailable(reply);
        break;
      }
      answered = reply.body.version;
    }
    assert.ok(answered > 0);
    await server.kill();
    has(await via(await stage.server(args), game).read(), { version: answered });
    assert.equal(await sql(path, "PRAGMA integrity_check"), "ok");
  });

  stagedTest("another program's write lock stops moves only while it is held", async (stage) => {
    const { path, args } = await stage.file();
    const server = await stage.server(args);
    const games = await inWaves(50, () => server.client.create({ layout: SMALL }));
    // The server's own flush may be the first to wait, as soon as the lock is taken.
    const began = performance.now();
    const lock = await holdTransaction(stage, path, "BEGIN IMMEDIATE");

    const replies = await Promise.all(games.map((game) => game.post("/reveal", { x: 0, y: 0 })));
    replies.forEach(unavailable);
    assert.ok(performance.now() - began >= 900, "the lock was not waited for");
    await untilLogged(server, /another program is writing/);
    await lock.end();
    has(await games[0].reveal(0, 0), { version: 1 });
  });

  stagedTest("no move is answered into a file that has been moved away", async (stage) => {
    const { path, args } = await stage.file();
    const server = await stage.server(args);
    const game = await server.client.create({ layout: SMALL });
    await rename(path, `${path}.away`);
    await untilLogged(server, /deleted, moved or replaced/);
    unavailable(await game.post("/reveal", { x: 0, y: 0 }));
    await rename(`${path}.away`, path);
    await untilHealth(server, 200);
    has(await game.reveal(0, 0), { version: 1 });
  });

  stagedTest("damage found while running ends all writing", async (stage) => {
    const { path, args } = await stage.file();
    const first = await stage.server(args);
    const game = await first.client.create({ layout: SMALL });
    await first.stop();

    const server = await stage.server(args);
    const page = await sql(path, "SELECT rootpage - 1 FROM sqlite_schema WHERE name = 'records'");
    await overwrite(path, page * PAGE_SIZE, PAGE_SIZE);
    // Another program's commit makes the server forget the pages that it holds in memory.
    await sql(path, "PRAGMA user_version = 2; PRAGMA wal_checkpoint(TRUNCATE)");
    const damaged = await readFile(path);

    unavailable(await via(server, game).get());
    unavailable(await server.client.post("/games"));
    unavailable(await server.client.get("/healthz"));
    await untilLogged(server, /damaged; stop the server and restore a backup/);
    await server.stop();
    assert.deepEqual(await readFile(path), damaged);
  });

  stagedTest("a spoiled or missing record costs only its own game", async (stage) => {
    const { path, args } = await stage.file();
    const first = await stage.server(args);
    const games = await inWaves(4, () => first.client.create({ layout: SMALL }));
    for (const game of games) for (const move of marks(3)) await game.play(move);
    await first.stop();
    const second = (index) => `WHERE id = x'${games[index].id}' AND version = 1`;
    await sql(
      path,
      `UPDATE records SET bytes = zeroblob(length(bytes)) ${second(0)}`,
      `UPDATE records SET bytes = x'' ${second(1)}`,
      `DELETE FROM records ${second(2)}`,
    );

    const server = await stage.server(args);
    for (const game of games.slice(0, 3)) {
      refused(await via(server, game).get(), "store_unavailable", "damaged");
      assert.ok(!server.log().includes(game.id));
      await via(server, game).delete();
      refused(await via(server, game).get(), "game_not_found");
    }
    has(await via(server, games[3]).flag(1, 1), { version: 4 });
    await assertHealthy(server);
  });

  stagedTest("expired games leave the file, which shrinks", async (stage) => {
    const { path, args } = await stage.file();
    const first = await stage.server(args);
    const games = await inWaves(20, () => first.client.create(LARGE));
    await first.stop();
    assert.ok((await stat(path)).size > 1_000_000);

    await stage.server([...args, "--ttl", "1"]);
    await until("no row is left", async () => (await rowCounts(path)) === "0|0");
    await until("the files shrink", async () => {
      return (await stat(path)).size < 50_000 && (await stat(`${path}-wal`)).size === 0;
    });
    const bytes = await readFile(path);
    assert.ok(games.every((game) => !bytes.includes(Buffer.from(game.id, "hex"))));
  });

  stagedTest("a game's age counts from its last move", async (stage) => {
    const { path, args } = await stage.file();
    const first = await stage.server(args);
    const [idle, played] = await inWaves(2, () => first.client.create({ layout: SMALL }));
    await played.flag(0, 0);
    await first.stop();
    const twoDays = 2 * 86_400_000;
    await sql(
      path,
      `UPDATE records SET written_at = written_at - ${twoDays} WHERE version = 0`,
      `UPDATE games SET live_at = live_at - ${twoDays}`,
    );

    const server = await stage.server(args);
    await until("only the played game is left", async () => (await rowCounts(path)) === "2|1");
    refused(await via(server, idle).get(), "game_not_found");
    has(await via(server, played).read(), { version: 1 });
  });

  stagedTest("a long game that is deleted leaves the file", async (stage) => {
    const { path, args } = await stage.file();
    const game = await (await stage.server(args)).client.create({ width: 20, height: 20 });
    for (const move of marks(300)) await game.play(move);
    await game.delete();
    refused(await game.get(), "game_not_found");
    await until("no row is left", async () => (await rowCounts(path)) === "0|0");
  });

  stagedTest("no thread of low priority writes to the file", async (stage) => {
    const server = await stage.server((await stage.file()).args);
    const game = await server.client.create({ width: 1000, height: 1000, mines: 400_000 });
    await game.reveal(500, 500);
    await game.batch(marks(10_000));
    await server.client.create({ difficulty: "expert", logic: "easy", start: { x: 0, y: 0 } });

    const tasks = `/proc/${server.pid}/task`;
    const threads = await Promise.all(
      (await readdir(tasks)).map(async (id) => ({
        niceness: getPriority(Number(id)),
        written: Number((await readFile(`${tasks}/${id}/io`, "utf8")).match(/wchar: (\d+)/)[1]),
      })),
    );
    const low = threads.filter(({ niceness }) => niceness > getPriority(server.pid));
    assert.ok(low.length > 0 && threads.some(({ written }) => written > 100_000));
    assert.ok(low.every(({ written }) => written < PAGE_SIZE));
  });

  stagedTest("sqlite3's .backup backs up during play", async (stage) => {
    const folder = await stage.folder();
    const server = await stage.server(["--store", `sqlite:${folder}/games.db`]);
    const assertRestored = await backUpDuringPlay(server, () =>
      sql(`${folder}/games.db`, `.backup '${folder}/backup.db'`),
    );
    await assertRestored(await stage.server(["--store", `sqlite:${folder}/backup.db`]));
  });
});
