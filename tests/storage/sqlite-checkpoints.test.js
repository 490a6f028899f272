// Copying the WAL into the file while moves go on, also where the disk stalls or fails.
// Tags: threads
import assert from "node:assert/strict";
import { open, readFile, stat, writeFile } from "node:fs/promises";
import { has } from "../support/client.js";
import { inWaves, until } from "../support/harness.js";
import { marks } from "../support/model.js";
import { cannotAttach, spoilFlushes } from "./interrupt.js";
import { deleteAll, LARGE, MIB } from "./small-disk.js";
import { sql, stagedTest, via } from "./support.js";

const WAL_LIMIT = MIB;
const MOST_COMMIT_BYTES = 32 * 1024;
const traced = { skip: cannotAttach };

/** The WAL's header counts the times that it has been started again. */
async function walStarts(path) {
  const wal = await open(`${path}-wal`);
  const { buffer } = await wal.read(Buffer.alloc(4), 0, 4, 12);
  await wal.close();
  return buffer.readUInt32BE();
}

/** A server whose WAL is soon full, and a game that counts its answered moves. */
async function begin(stage) {
  const { path, args } = await stage.file();
  const server = await stage.server([...args, "--max-disk", String((8 * WAL_LIMIT) / MIB)]);
  const game = await server.client.create({ width: 500, height: 500 });
  let version = 0;
  const playUntil = async (condition) => {
    while (!(await condition())) ({ version } = await game.batch(marks(2)));
  };
  return {
    path,
    server,
    playUntil,
    walSize: async () => (await stat(`${path}-wal`)).size,
    async playThroughCheckpoint() {
      const before = await walStarts(path);
      await playUntil(async () => (await walStarts(path)) > before);
    },
    async assertKillLosesNothing(kill = server.kill) {
      await kill();
      has(await via(await stage.server(args), game).read(), { version });
      assert.equal(await sql(path, "PRAGMA integrity_check"), "ok");
    },
  };
}

stagedTest("the WAL keeps to its limit while many play and delete", async (stage) => {
  const scene = await begin(stage);
  let playing = true;
  const others = inWaves(4, async () => {
    while (playing) {
      const game = await scene.server.client.create({ width: 20, height: 20 });
      for (const move of marks(10)) await game.play(move);
      await game.delete();
    }
  });
  for (let done = 0; done < 5; done++) {
    await scene.playThroughCheckpoint();
    assert.ok((await scene.walSize()) <= WAL_LIMIT + MOST_COMMIT_BYTES);
  }
  playing = false;
  await others;
  await scene.assertKillLosesNothing();
});

stagedTest("a checkpoint during play keeps the room that was set aside", async (stage) => {
  const scene = await begin(stage);
  await scene.playThroughCheckpoint();
  const { size, blocks } = await stat(scene.path);
  const used = await sql(scene.path, "SELECT 1024 * page_count FROM pragma_page_count");
  assert.ok(size >= Number(used) + MIB, `${size} bytes, of which ${used} are used`);
  assert.ok(blocks * 512 >= size, "the file has holes");
});

stagedTest("deleted games leave the file though play never pauses", async (stage) => {
  const scene = await begin(stage);
  const games = await inWaves(50, () => scene.server.client.create(LARGE));
  await scene.playThroughCheckpoint();
  const { size } = await stat(scene.path);
  await deleteAll(scene.server, games);
  await until("the file is shorter, and has none of their ids", async () => {
    await scene.playThroughCheckpoint();
    const bytes = await readFile(scene.path);
    return bytes.length < size && games.every(({ id }) => !bytes.includes(Buffer.from(id, "hex")));
  });
  await scene.assertKillLosesNothing();
});

stagedTest("moves are answered while a flush of the file hangs", traced, async (stage) => {
  const scene = await begin(stage);
  const disk = await spoilFlushes(stage, scene.server, scene.path, "delay_enter=600s");
  await scene.playUntil(async () => (await scene.walSize()) > 0.75 * WAL_LIMIT);
  await until("the flush has begun", disk.flushes);
  await scene.playUntil(async () => (await scene.walSize()) > 0.9 * WAL_LIMIT);
  assert.equal(disk.flushes(), 1);
  await scene.assertKillLosesNothing(() => Promise.all([scene.server.kill(), disk.mend()]));
});

stagedTest("what a failed flush dropped is written again", traced, async (stage) => {
  const scene = await begin(stage);
  const flushed = await readFile(scene.path);
  const disk = await spoilFlushes(stage, scene.server, scene.path, "error=EIO");
  // Past the limit, no copying goes on between moves.
  await scene.playUntil(async () => (await scene.walSize()) > WAL_LIMIT + MOST_COMMIT_BYTES);
  assert.ok(disk.flushes() > 0);
  await writeFile(scene.path, flushed);
  await disk.mend();
  await scene.playThroughCheckpoint();
  await scene.assertKillLosesNothing();
});
