// A file that arrives on a full disk with no room set aside: a copy, or an earlier release's.
import assert from "node:assert/strict";
import { copyFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { has, refused } from "../support/client.js";
import { inWaves } from "../support/harness.js";
import { marks, SMALL } from "../support/model.js";
import { cannotTrace, killAt } from "./interrupt.js";
import { cannotMount } from "./mounts.js";
import { deleteAll, LARGE, onDisk, smallDisk } from "./small-disk.js";
import { assertHealthy, snapshot, sql, stagedTest, via } from "./support.js";

/** A file elsewhere, with its games and all that they show. */
async function fileWithGames(stage, count) {
  const { path, args } = await stage.file();
  const server = await stage.server(args);
  const games = await inWaves(count, () => server.client.create(LARGE));
  const played = await server.client.create({ layout: SMALL });
  await played.batch(marks(4));
  const shown = await snapshot(played);
  await server.stop();
  return { path, games, played, shown };
}

onDisk(
  "a file with no room set aside is read on a full disk, until there is some",
  async (stage) => {
    const source = await fileWithGames(stage, 1);
    const disk = await smallDisk(stage, 8);
    await copyFile(source.path, join(disk.folder, "games.db"));
    await disk.fill();

    const server = await disk.start();
    const game = via(server, source.played);
    assert.deepEqual(await snapshot(game), source.shown);
    refused(await game.post("/flag", { x: 0, y: 0 }), "server_full", "disk");
    refused(await server.client.send("DELETE", game.path), "server_full", "disk");
    refused(await server.client.get("/healthz"), "store_unavailable");
    await disk.clear();
    await assertHealthy(server);
    has(await game.flag(0, 0), { version: 5 });
  },
);

/** What a server that sets no room aside leaves: a full disk, and games that are only in the WAL. */
async function diskWithStuckWal(stage, source) {
  const disk = await smallDisk(stage, 4);
  await copyFile(source.path, join(disk.folder, "games.db"));
  await disk.sql("DELETE FROM records; DELETE FROM games; VACUUM");
  await disk.sql(
    ".dbconfig no_ckpt_on_close on",
    `PRAGMA wal_autocheckpoint = 0; ATTACH '${source.path}' AS source`,
    "INSERT INTO records SELECT id, version, 0, 0, zeroblob(length(bytes)) FROM source.records",
    "DELETE FROM main.records WHERE version != 0",
    "INSERT OR REPLACE INTO records SELECT * FROM source.records",
    "INSERT INTO games SELECT * FROM source.games",
  );
  await disk.fill();
  await assert.rejects(
    disk.sql(".dbconfig no_ckpt_on_close on", "PRAGMA wal_checkpoint"),
    /disk is full/,
  );
  return disk;
}

const CONTENT =
  "SELECT hex(sha3_query('SELECT * FROM records ORDER BY 1, 2; SELECT * FROM games'))";

onDisk("a WAL that has no room to be copied is rescued whole", async (stage) => {
  const source = await fileWithGames(stage, 12);
  const disk = await diskWithStuckWal(stage, source);
  const server = await disk.start();
  assert.equal(await disk.sql(CONTENT), await sql(source.path, CONTENT));
  assert.deepEqual(await snapshot(via(server, source.played)), source.shown);
  await deleteAll(server, source.games);
  await server.client.create({ layout: SMALL });
  assert.equal(await disk.sql("PRAGMA integrity_check"), "ok");
});

const skip = cannotMount || cannotTrace;
stagedTest("a rescue that is killed at any step is carried on", { skip }, async (stage) => {
  const source = await fileWithGames(stage, 2);
  const content = await sql(source.path, CONTENT);
  let unfinished = 0;
  for (const [calls, stride] of [
    ["fsync", 1],
    ["pwrite64", 97],
  ]) {
    for (let count = 1; ; count += stride) {
      const disk = await diskWithStuckWal(stage, source);
      if (!(await killAt(calls, count, disk.args, disk.prefix))) break;
      unfinished += (await readdir(disk.folder)).includes("games.db-rescue");
      const server = await disk.start();
      assert.equal(await disk.sql("PRAGMA integrity_check", CONTENT), `ok\n${content}`);
      await server.stop();
    }
  }
  assert.ok(unfinished > 5, `only ${unfinished} kills met a rescue`);
});
