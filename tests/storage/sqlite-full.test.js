// A store that has no more room, by --max-disk or on a disk that is really full.
// Tags: threads
import assert from "node:assert/strict";
import { appendFile, readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { has, refused } from "../support/client.js";
import { inWaves, until } from "../support/harness.js";
import { marks } from "../support/model.js";
import { deleteAll, LARGE, MIB, onDisk, smallDisk } from "./small-disk.js";
import { assertHealthy, logLines, stagedTest, via } from "./support.js";

/** Repeats a request until it is refused for lack of disk, and gives the bodies before that. */
async function untilFull(send) {
  const bodies = [];
  for (let reply = await send(); ; reply = await send()) {
    if (reply.status >= 300) {
      assert.doesNotMatch(refused(reply, "server_full", "disk").detail, /memory/);
      return bodies;
    }
    assert.ok(bodies.push({ id: reply.body.id, version: reply.body.version }) < 2000, "never full");
  }
}

const createUntilFull = ({ client }) => untilFull(() => client.post("/games", LARGE));
const playUntilFull = (game) => untilFull(() => game.post("/moves", { moves: marks(10_000) }));
const storedGames = ({ client }) => client.metric(/^minesweeper_stored_games /);

async function roomTaken(folder) {
  const files = await Promise.all((await readdir(folder)).map((name) => stat(join(folder, name))));
  return files.reduce((sum, { size, blocks }) => sum + Math.max(size, blocks * 512), 0);
}

for (const mib of [1, 4]) {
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
    assert.ok((await roomTaken(dirname(path))) <= mib * MIB);
    assert.equal(await server.client.metric(/^minesweeper_disk_limit_bytes /), mib * MIB);
    assert.equal(logLines(server, /refusing new games, since it is near --max-disk/).length, 1);

    await deleteAll(server, [game, ...games]);
    await server.client.create(LARGE);
    assert.ok((await roomTaken(dirname(path))) <= mib * MIB);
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
  await until("the files shrink", async () => (await roomTaken(dirname(path))) <= 2 * MIB);
});

stagedTest("the metrics count the games in the file, and the room that it takes", async (stage) => {
  const { path, args } = await stage.file();
  const first = await stage.server(args);
  const games = await inWaves(5, () => first.client.create(LARGE));
  for (const move of marks(600)) await games[0].play({ ...move, y: move.y + 100 });
  await deleteAll(first, games.slice(0, 2));
  refused(await first.client.send("DELETE", games[1].path), "game_not_found");
  await until("three games are left", async () => (await storedGames(first)) === 3);
  await first.kill();

  const server = await stage.server(args);
  assert.equal(await storedGames(server), 3);
  await until("the metric agrees with the disk", async () => {
    const reported = await server.client.metric(/^minesweeper_disk_bytes /);
    return reported === (await roomTaken(dirname(path)));
  });
});

onDisk("a disk that the server fills is emptied by deleting and by expiry", async (stage) => {
  const disk = await smallDisk(stage, 8);
  const first = await disk.start();
  const game = await first.client.create({ width: 1000, height: 1000 });
  const games = await createUntilFull(first);
  assert.ok(games.length > 60, `only ${games.length} games fitted`);
  const { version } = (await playUntilFull(game)).at(-1);
  assert.ok(version > 200_000, `only ${version} moves fitted`);
  assert.equal(logLines(first, /refusing new games, since the disk is nearly full/).length, 1);
  await first.kill();

  const second = await disk.start();
  has(await via(second, game).read(), { version });
  await deleteAll(second, games.slice(0, 45));
  assert.ok((await createUntilFull(second)).length > 0);
  await assertHealthy(second);
  await second.stop();

  const third = await disk.start("--ttl", "1");
  await until("every game has expired", async () => (await storedGames(third)) === 0);
  await third.client.create(LARGE);
  assert.equal(await disk.sql("PRAGMA integrity_check"), "ok");
  for (const server of [first, second, third]) assert.doesNotMatch(server.log(), /unavailable/);
});

for (const ending of ["stop", "kill"]) {
  onDisk(`a disk that another program fills is survived, with a ${ending}`, async (stage) => {
    const disk = await smallDisk(stage, 40);
    const first = await disk.start();
    const game = await first.client.create({ width: 20, height: 20 });
    const games = await inWaves(60, () => first.client.create(LARGE));
    await disk.fill();

    // These write several times what the WAL has room for.
    for (const move of marks(1500)) await game.play(move);
    await createUntilFull(first);
    await deleteAll(first, games.slice(0, 30));
    await first[ending]();
    await disk.fill();

    const second = await disk.start();
    await disk.fill();
    has(await via(second, game).flag(19, 19), { version: 1501 });
    await deleteAll(second, games.slice(30, 40));
    await assertHealthy(second);
    await second[ending]();
    await disk.fill();

    const third = await disk.start("--ttl", "1");
    await until("every game has expired", async () => (await storedGames(third)) === 0);
    await third.client.create(LARGE);
    assert.equal(await disk.sql("PRAGMA integrity_check"), "ok");
  });
}

// Where root has used the blocks that ext4 keeps for it, room that is freed does not come back.
onDisk("a checkpoint on a full disk keeps the room that was set aside", async (stage) => {
  const disk = await smallDisk(stage, 8);
  const server = await disk.start();
  const game = await server.client.create();
  await disk.fill();
  await game.flag(0, 0);
  await server.stop();
  assert.ok((await stat(join(disk.folder, "games.db"))).size >= MIB);
});

onDisk("a file that is longer than its pages gains no holes on a full disk", async (stage) => {
  const disk = await smallDisk(stage, 8);
  const path = join(disk.folder, "games.db");
  await (await disk.start()).stop();
  // A stop just after a checkpoint leaves the room in the file, beside an empty WAL.
  await appendFile(path, Buffer.alloc(2 * MIB));
  await (await disk.start()).kill();
  await disk.fill();

  await (await disk.start()).stop();
  const { size, blocks } = await stat(path);
  assert.ok(blocks * 512 >= size, `${size} bytes long, with ${blocks * 512} on the disk`);
});
