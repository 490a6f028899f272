// Flushes that fail. Answered moves could then be lost in a power cut, so that is an outage.
// Tags: threads
import assert from "node:assert/strict";
import { readFile, rename, writeFile } from "node:fs/promises";
import { has } from "../support/client.js";
import { until } from "../support/harness.js";
import { marks } from "../support/model.js";
import { binary } from "../support/server.js";
import {
  cannotAttach,
  cannotTrace,
  failFlushes,
  failingFlushes,
  hangFlushes,
} from "./interrupt.js";
import {
  holdSnapshot,
  logLines,
  longTest,
  refusesToStart,
  sideBySide,
  sql,
  stagedTest,
  unavailable,
  untilHealth,
  untilLogged,
  via,
} from "./support.js";

const traced = { skip: cannotAttach };

async function begin(stage, ...flags) {
  const { path, args } = await stage.file();
  const server = await stage.server([...args, ...flags]);
  return { path, args, server, game: await server.client.create({ width: 500, height: 500 }) };
}

/** Gives the version of the last move that was answered. */
async function playUntilRefused(game, batchSize) {
  let version = 0;
  const refusal = await until("a move is refused", async () => {
    const reply = await game.post("/moves", { moves: marks(batchSize) });
    if (reply.status !== 200) return reply;
    version = reply.body.version;
  });
  unavailable(refusal);
  return version;
}

/** The end of a process shows only once strace has let go of its hung thread. */
async function assertForcedOut(server, disk) {
  await untilLogged(server, /forced exit.*last writes may not have reached the disk/s);
  await disk.mend();
  assert.equal(await server.exited, "1, by force");
  await server.kill();
}

sideBySide("flushes", () => {
  stagedTest("a failed flush is an outage, which ends when one works", traced, async (stage) => {
    const { path, args, server, game } = await begin(stage);
    const disk = await failFlushes(stage, server);
    const version = await playUntilRefused(game, 2);
    for (let attempt = 0; attempt < 5; attempt++) {
      unavailable(await game.post("/flag", { x: 9, y: 9 }));
      unavailable(await server.client.get("/healthz"));
    }
    has(await game.read(), { version });

    await disk.mend();
    await untilHealth(server, 200);
    has(await game.flag(9, 9), { version: version + 1 });
    await untilLogged(server, /available again/);
    assert.equal(logLines(server, /unavailable: the disk is full or failing/).length, 1);
    await server.kill();
    has(await via(await stage.server(args), game).read(), { version: version + 1 });
    assert.equal(await sql(path, "PRAGMA integrity_check"), "ok");
  });

  stagedTest("the log is flushed during a backup too", traced, async (stage) => {
    const { path, server, game } = await begin(stage);
    await holdSnapshot(stage, path);
    const disk = await failFlushes(stage, server, `${path}-wal`);
    await playUntilRefused(game, 2);
    await disk.mend();
    await untilHealth(server, 200);
  });

  stagedTest("what a failed checkpoint dropped is written again", traced, async (stage) => {
    const { path, args, server, game } = await begin(stage, "--max-disk", "2");
    const flushed = await readFile(path);
    // A try that is under way as the file is moved must fail under its new name too.
    const disk = await failFlushes(stage, server, path, `${path}.away`);
    const version = await playUntilRefused(game, 10_000);
    unavailable(await server.client.get("/healthz"));
    // Linux may drop all that the failed checkpoint wrote. The server must not try again while the
    // test does so, and it makes no try once it has found its file moved away.
    await rename(path, `${path}.away`);
    unavailable(await server.client.get("/healthz"));
    await writeFile(`${path}.away`, flushed);
    await disk.mend();
    await rename(`${path}.away`, path);
    await untilHealth(server, 200);
    await server.kill();
    has(await via(await stage.server(args), game).read(), { version });
    assert.equal(await sql(path, "PRAGMA integrity_check"), "ok");
  });

  stagedTest("a failed flush at the stop is an exit status of 1", traced, async (stage) => {
    const { path, args } = await stage.file();
    // The leak check cannot run under strace.
    const server = await stage.server(args, { env: { ASAN_OPTIONS: "detect_leaks=0" } });
    const game = await server.client.create();
    await failFlushes(stage, server);
    await assert.rejects(server.stop(), /ended with 1: .*last writes may not have reached/s);
    await server.kill();
    has(await via(await stage.server(args), game).read(), { version: 0 });
    assert.equal(await sql(path, "PRAGMA integrity_check"), "ok");
  });

  stagedTest("so is a last flush that hangs until the exit is forced", traced, async (stage) => {
    const { path, args, server, game } = await begin(stage);
    // Only a checkpoint flushes the file itself, and the first one is made at the stop.
    const disk = await hangFlushes(stage, server, path);
    process.kill(server.pid, "SIGTERM");
    await disk.untilFlushing();
    process.kill(server.pid, "SIGALRM");
    await assertForcedOut(server, disk);
    has(await via(await stage.server(args), game).read(), { version: 0 });
  });

  longTest("a server whose flush hangs already can still be stopped", traced, async (stage) => {
    const { server, game } = await begin(stage);
    const disk = await hangFlushes(stage, server);
    // This move is never answered if the flush of the game's creation comes first.
    game.flag(0, 0).catch(() => {});
    await disk.untilFlushing();
    process.kill(server.pid, "SIGTERM");
    await assertForcedOut(server, disk);
  });

  stagedTest("a failed flush at the start is refused", { skip: cannotTrace }, async (stage) => {
    const { args, server } = await begin(stage);
    await server.stop();
    const command = ["env", "ASAN_OPTIONS=detect_leaks=0", ...failingFlushes, binary];
    await refusesToStart(args, /the disk is full or failing/, { command });
  });
});
