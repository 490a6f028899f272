// Copying the log, which is the -wal file, into the database while moves go on.
// Tags: threads
import assert from "node:assert/strict";
import { readFile, stat } from "node:fs/promises";
import { has } from "../support/client.js";
import { inWaves, until } from "../support/harness.js";
import { marks } from "../support/model.js";
import { deleteAll, LARGE, MIB } from "./small-disk.js";
import { holdSnapshot, sizeOf, sql, stagedTest, via } from "./support.js";

const LOG_LIMIT = MIB / 2;
/** One transaction, and the header that the log puts before each page. */
const MOST_EXCESS = 128 * 1024;

/** A server whose log is soon full, and a game that counts its answered moves. */
async function begin(stage) {
  const { path, args } = await stage.file();
  const server = await stage.server([...args, "--max-disk", String((8 * LOG_LIMIT) / MIB)]);
  const game = await server.client.create({ width: 500, height: 500 });
  let version = 0;
  const playUntil = async (condition, batchSize = 1000) => {
    while (!(await condition())) ({ version } = await game.batch(marks(batchSize)));
  };
  return {
    path,
    server,
    playUntil,
    /** Only a checkpoint writes to the file itself. */
    async playThroughCheckpoint(batchSize) {
      const writtenAt = async () => (await stat(path)).mtimeMs;
      const before = await writtenAt();
      await playUntil(async () => (await writtenAt()) > before, batchSize);
    },
    async assertKillLosesNothing() {
      await server.kill();
      has(await via(await stage.server(args), game).read(), { version });
      assert.equal(await sql(path, "PRAGMA integrity_check"), "ok");
    },
  };
}

stagedTest("the log keeps to its limit while many play and delete", async (stage) => {
  const scene = await begin(stage);
  let playing = true;
  const others = inWaves(4, async () => {
    while (playing) {
      const game = await scene.server.client.create({ width: 20, height: 20 });
      for (const move of marks(10)) await game.play(move);
      await game.delete();
    }
  });
  for (let done = 0; done < 3; done++) {
    await scene.playThroughCheckpoint();
    assert.ok((await sizeOf(`${scene.path}-wal`)) <= LOG_LIMIT + MOST_EXCESS);
  }
  playing = false;
  await others;
  await scene.assertKillLosesNothing();
});

stagedTest("deleted games leave the file though play never pauses", async (stage) => {
  const scene = await begin(stage);
  const games = await inWaves(16, () => scene.server.client.create(LARGE));
  await scene.playThroughCheckpoint(10_000);
  const size = await sizeOf(scene.path);
  await deleteAll(scene.server, games);
  await until("the file is shorter, and has none of their ids", async () => {
    // The server shrinks the file once a second. Long batches could fill the free pages before that.
    await scene.playThroughCheckpoint(2);
    const bytes = await readFile(scene.path);
    return bytes.length < size && games.every(({ id }) => !bytes.includes(Buffer.from(id, "hex")));
  });
  await scene.assertKillLosesNothing();
});

stagedTest("the log outgrows its limit during a backup, and is cut back after", async (stage) => {
  const scene = await begin(stage);
  const isOutgrown = async () => (await sizeOf(`${scene.path}-wal`)) > LOG_LIMIT + MIB;
  const backup = await holdSnapshot(stage, scene.path);
  while (!(await isOutgrown())) await (await scene.server.client.create(LARGE)).delete();
  await backup.end();
  await scene.playUntil(async () => !(await isOutgrown()));
  await scene.assertKillLosesNothing();
});
