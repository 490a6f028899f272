// A store that has no more space, by --max-disk or on a disk that is really full.
import assert from "node:assert/strict";
import { copyFile, readdir, readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { has, ok, refused } from "../support/client.js";
import { inWaves, until } from "../support/harness.js";
import { marks } from "../support/model.js";
import { binary, longRun, root } from "../support/server.js";
import { deleteAll, LARGE, MIB, onDisk, smallDisk } from "./small-disk.js";
import {
  assertHealthy,
  holdSnapshot,
  logLines,
  refusesToStart,
  stagedTest,
  untilHealth,
  untilLogged,
  via,
} from "./support.js";

/** Repeats a request until it is refused for lack of disk, and gives the bodies before that. */
async function untilFull(send) {
  const bodies = [];
  for (let reply = await send(); ; reply = await send()) {
    if (reply.status >= 300) {
      assert.doesNotMatch(refused(reply, "server_full", "disk").detail, /memory/);
      return bodies;
    }
    assert.ok(
      bodies.push({ id: reply.body?.id, version: reply.body?.version }) < 2000,
      "never full",
    );
  }
}

const createUntilFull = ({ client }) => untilFull(() => client.post("/games", LARGE));
const playUntilFull = (game) => untilFull(() => game.post("/moves", { moves: marks(10_000) }));
const storedGames = ({ client }) => client.metric(/^minesweeper_stored_games /);

async function spaceTaken(folder) {
  const files = await Promise.all((await readdir(folder)).map((name) => stat(join(folder, name))));
  return files.reduce((sum, { size, blocks }) => sum + Math.max(size, blocks * 512), 0);
}

for (const mib of longRun ? [1, 4] : [1]) {
  stagedTest(`--max-disk ${mib} refuses new games, then moves, and holds`, async (stage) => {
    const { path, args } = await stage.file();
    const server = await stage.server(args, { env: { MINESWEEPER_MAX_DISK: String(mib) } });
    const game = await server.client.create({ width: 1000, height: 1000 });
    const games = await createUntilFull(server);
    assert.ok(games.length >= 3 * mib, `only ${games.length} games fitted`);
    refused(await server.client.post("/games", LARGE), "server_full");
    await assertHealthy(server);

    const { version } = (await playUntilFull(game)).at(-1);
    assert.ok(version >= 20_000 * mib, `only ${version} moves fitted`);
    // How many of a batch's moves are recorded can depend on hidden cells, so size must not matter.
    refused(await game.post("/flag", { x: 9, y: 9 }), "server_full", "disk");
    has(await game.read(), { version });
    assert.ok((await spaceTaken(dirname(path))) <= mib * MIB);
    assert.equal(await server.client.metric(/^minesweeper_disk_limit_bytes /), mib * MIB);
    assert.equal(logLines(server, /refusing new games, since it is near --max-disk/).length, 1);

    await deleteAll(server, [game, ...games]);
    await server.client.create(LARGE);
    assert.ok((await spaceTaken(dirname(path))) <= mib * MIB);
  });
}

stagedTest("a file that is past a new --max-disk opens, and shrinks to it", async (stage) => {
  const { path, args } = await stage.file();
  const first = await stage.server(args);
  const games = await inWaves(40, () => first.client.create(LARGE));
  await first.stop();

  const server = await stage.server([...args, "--max-disk", "2"]);
  assert.deepEqual(await createUntilFull(server), []);
  has(await via(server, games[0]).read(), { version: 1 });
  await deleteAll(server, games);
  await server.client.create(LARGE);
  await until("the files shrink", async () => (await spaceTaken(dirname(path))) <= 2 * MIB);
});

stagedTest(
  "the metrics count the games in the file, and the space that it takes",
  async (stage) => {
    const { path, args } = await stage.file();
    const first = await stage.server(args);
    const games = await inWaves(5, () => first.client.create(LARGE));
    // This game is too long to be deleted in one step.
    for (const move of marks(250)) await games[0].play({ ...move, y: move.y + 100 });
    await deleteAll(first, games.slice(0, 2));
    refused(await first.client.send("DELETE", games[1].path), "game_not_found");
    await until("three games are left", async () => (await storedGames(first)) === 3);
    await first.kill();

    const server = await stage.server(args);
    assert.equal(await storedGames(server), 3);
    await until("the metric agrees with the disk", async () => {
      const reported = await server.client.metric(/^minesweeper_disk_bytes /);
      return reported === (await spaceTaken(dirname(path)));
    });
  },
);

onDisk("a disk that the server fills is emptied by deleting and by expiry", async (stage) => {
  const disk = await smallDisk(stage, 8);
  const first = await disk.start();
  const game = await first.client.create({ width: 1000, height: 1000 });
  const games = await createUntilFull(first);
  // The margin and the log leave about 4 MiB, and a quarter of that is kept for moves.
  assert.ok(games.length > 45, `only ${games.length} games fitted`);
  const { version } = (await playUntilFull(game)).at(-1);
  assert.ok(version > 200_000, `only ${version} moves fitted`);
  assert.equal(logLines(first, /refusing new games, since the disk is nearly full/).length, 1);
  await first.kill();

  const second = await disk.start();
  has(await via(second, game).read(), { version });
  await deleteAll(second, games.slice(0, 35));
  assert.ok((await createUntilFull(second)).length > 0);
  await assertHealthy(second);
  await second.stop();

  const third = await disk.start("--ttl", "1");
  await until("every game has expired", async () => (await storedGames(third)) === 0);
  await third.client.create(LARGE);
  assert.equal(await disk.sql("PRAGMA integrity_check"), "ok");
  for (const server of [first, second, third]) assert.doesNotMatch(server.log(), /unavailable/);
});

onDisk("a disk that the server fills during a backup is recovered from", async (stage) => {
  const disk = await smallDisk(stage, 8);
  const first = await disk.start();
  const backup = await holdSnapshot(stage, disk.path, disk.prefix);
  const games = await createUntilFull(first);
  // The backup holds off checkpoints, so each deletion only makes the log longer.
  const deleted = await untilFull(() => first.client.send("DELETE", `/games/${games.pop().id}`));
  assert.ok(deleted.length > 0);
  await first.kill();

  const second = await disk.start();
  has(ok(await second.client.get(`/games/${games[0].id}`)), { version: 1 });
  await backup.end();
  await untilHealth(second, 200);
  await deleteAll(second, games);
  await second.client.create(LARGE);
  assert.equal(await disk.sql("PRAGMA integrity_check"), "ok");
});

const NEEDED = /the disk is full; free (\d+) MiB/;

onDisk("a disk that another program fills is an outage, until some is freed", async (stage) => {
  const disk = await smallDisk(stage, 8);
  const server = await disk.start();
  const game = await server.client.create({ width: 20, height: 20 });
  await disk.fill();
  await untilHealth(server, 503);
  refused(await game.post("/flag", { x: 0, y: 0 }), "server_full", "disk");
  refused(await server.client.send("DELETE", game.path), "server_full", "disk");
  has(await game.read(), { version: 0 });

  await untilLogged(server, NEEDED);
  await disk.free(Number(server.log().match(NEEDED)[1]) * MIB);
  await assertHealthy(server);
  await game.delete();
  await disk.free(4 * MIB);
  await server.client.create(LARGE);
  assert.equal(await disk.sql("PRAGMA integrity_check"), "ok");
});

/** Expects a refusal that changes neither the file nor its log, and frees what it asks for. */
async function freeWhatIsAsked(disk) {
  const read = (name) => readFile(join(disk.folder, name)).catch(() => "missing");
  const contents = () => Promise.all(["games.db", "games.db-wal"].map(read));
  const before = await contents();
  const refusal = await refusesToStart(disk.args, NEEDED, { command: [...disk.prefix, binary] });
  assert.deepEqual(await contents(), before);
  await disk.free(Number(refusal.match(NEEDED)[1]) * MIB);
}

onDisk("a start on a full disk says how much to free, and then adds the key", async (stage) => {
  const disk = await smallDisk(stage, 8);
  // The first release wrote this one, so it has no key and no tables for challenges.
  const sample = `${root}tests/storage/samples/format-1`;
  await copyFile(join(sample, "sqlite.db"), join(disk.folder, "games.db"));
  await disk.fill();
  await freeWhatIsAsked(disk);

  const { client } = await disk.start("--ttl", String(2 ** 32 - 1));
  const [firstLine] = (await readFile(join(sample, "sqlite.jsonl"), "utf8")).split("\n");
  const { watch_id } = ok(await client.get(`/games/${JSON.parse(firstLine).state.id}`));
  has(ok(await client.get(`/games/${watch_id}`)), { read_only: true });
});

onDisk("so does a start that has too little space to copy the log", async (stage) => {
  const disk = await smallDisk(stage, 40);
  const first = await disk.start();
  const games = await inWaves(60, () => first.client.create(LARGE));
  await first.kill();
  await disk.fill();
  await disk.free(2 * MIB);
  await freeWhatIsAsked(disk);

  const second = await disk.start();
  assert.equal(await storedGames(second), games.length);
  await deleteAll(second, games);
  assert.equal(await disk.sql("PRAGMA integrity_check"), "ok");
});
