// Files that the server takes, and files that it refuses and leaves as they were.
import assert from "node:assert/strict";
import {
  chmod,
  copyFile,
  mkdir,
  readdir,
  readFile,
  rm,
  stat,
  symlink,
  truncate,
  writeFile,
} from "node:fs/promises";
import { dirname, join } from "node:path";
import { has } from "../support/client.js";
import { inWaves } from "../support/harness.js";
import { SMALL } from "../support/model.js";
import { binary } from "../support/server.js";
import { overwrite, PAGE_SIZE, refusesToStart, sql, stagedTest, via } from "./support.js";

/** Root ignores permissions, unless it gives up that power. */
const unprivileged =
  process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override", binary] : [binary];

/** Keeps the sqlite3 shell from emptying the log at its exit, as a crash would. */
const LEAVE_LOG = ".dbconfig no_ckpt_on_close on";

let bytesWithGames;

/** The first one is played, and the others are copies of it. */
async function fileWithGames(stage) {
  const file = await stage.file();
  if (bytesWithGames) {
    await writeFile(file.path, bytesWithGames, { mode: 0o600 });
    return file;
  }
  const server = await stage.server(file.args);
  await inWaves(200, () => server.client.create({ layout: SMALL }));
  await server.stop();
  for (const suffix of ["-wal", "-shm"]) await rm(file.path + suffix);
  bytesWithGames = await readFile(file.path);
  return file;
}

/** The -shm file is left out: it is only an index of the log, which any reader rebuilds. */
async function contents(folder) {
  const names = (await readdir(folder)).filter((name) => !name.endsWith("-shm")).sort();
  const describe = async (path) => [path, (await stat(path)).mode, await readFile(path)];
  return Promise.all(names.map((name) => describe(join(folder, name))));
}

async function refusedUntouched({ path, args }, cause, options) {
  const before = await contents(dirname(path));
  assert.ok((await refusesToStart(args, cause, options)).includes(path));
  assert.deepEqual(await contents(dirname(path)), before);
}

const foreignFiles = {
  "a text file": [/not an SQLite database/, (path) => writeFile(path, "shopping list\n")],
  "a file of one byte": [/not an SQLite database/, (path) => writeFile(path, "x")],
  "another program's database": [
    /another program's database/,
    (path) => sql(path, "CREATE TABLE games (id); INSERT INTO games VALUES (1)"),
  ],
  "another program's database that has been emptied": [
    /another program's database/,
    (path) => sql(path, "CREATE TABLE notes (text); DROP TABLE notes; VACUUM"),
  ],
  "a database with another application id": [
    /another program's database/,
    (path) => sql(path, "PRAGMA application_id = 7; PRAGMA user_version = 1"),
  ],
  "another program's database, with a log that a crash left": [
    /another program's database/,
    (path) => sql(path, LEAVE_LOG, "PRAGMA journal_mode = WAL; CREATE TABLE notes (text)"),
  ],
};
for (const [name, [cause, make]] of Object.entries(foreignFiles)) {
  stagedTest(`${name} is refused untouched`, async (stage) => {
    const file = await stage.file();
    await make(file.path);
    await refusedUntouched(file, cause);
  });
}

const spoiledFiles = {
  "in a newer format": [/newer/, (path) => sql(path, "PRAGMA user_version = 3")],
  "whose newer format is only in its log": [
    /newer/,
    (path) => sql(path, LEAVE_LOG, "PRAGMA user_version = 3"),
  ],
  "that is read-only": [/read-only/, (path) => chmod(path, 0o444)],
  "cut inside its header": [/damaged/, (path) => truncate(path, 50)],
  "cut in half": [/damaged/, async (path) => truncate(path, (await stat(path)).size / 2)],
  "with a spoiled header": [/damaged/, (path) => overwrite(path, 16, 8)],
  "with a spoiled schema": [/damaged/, (path) => overwrite(path, 100, 900)],
  "with a spoiled last page": [
    /damaged/,
    async (path) => overwrite(path, (await stat(path)).size - PAGE_SIZE, PAGE_SIZE),
  ],
  "that an earlier release left in the middle of a rescue": [
    /-rescue file beside it holds some of its moves/,
    (path) => writeFile(`${path}-rescue`, "pages"),
  ],
  "that lacks a table": [/damaged/, (path) => sql(path, "DROP TABLE games")],
};
for (const [name, [cause, spoil]] of Object.entries(spoiledFiles)) {
  stagedTest(`a file ${name} is refused untouched`, async (stage) => {
    const file = await fileWithGames(stage);
    await spoil(file.path);
    await refusedUntouched(file, cause);
  });
}

stagedTest("a file in a read-only folder is refused untouched", async (stage) => {
  const file = await fileWithGames(stage);
  await chmod(dirname(file.path), 0o555);
  stage.defer(() => chmod(dirname(file.path), 0o700));
  await refusedUntouched(file, /read-only/, { command: unprivileged });
  await refusesToStart(["--store", `sqlite:${file.path}.new`], /read-only/, {
    command: unprivileged,
  });
});

stagedTest("a path that names no usable file is refused", async (stage) => {
  const folder = await stage.folder();
  await mkdir(join(folder, "inner"));
  for (const [path, cause] of [
    ["", /needs a file/],
    [":memory:", /needs a file/],
    [join(folder, "absent", "games.db"), /folder does not exist/],
    [join(folder, "inner"), /directory/],
  ]) {
    await refusesToStart(["--store", `sqlite:${path}`], cause);
  }
});

stagedTest("a second server is refused, by any name, and the first plays on", async (stage) => {
  const { path, args } = await stage.file();
  const first = await stage.server(args);
  const game = await first.client.create({ layout: SMALL });
  await symlink(path, `${path}.link`);
  for (const name of [path, `${path}.link`]) {
    await refusesToStart(["--store", `sqlite:${name}`], /another server is using it/);
  }
  await game.reveal(0, 0);
  await first.kill();
  has(await via(await stage.server(args), game).read(), { version: 1 });
});

stagedTest("a path means the same however it is written", async (stage) => {
  const cwd = await stage.folder();
  const name = "file:my games?mode=ro";
  const first = await stage.server(["--store", `sqlite:${name}`], { cwd });
  const game = await first.client.create();
  await first.stop();
  assert.deepEqual(await readdir(cwd), [name, `${name}-shm`, `${name}-wal`]);
  for (const store of [`SQLite:./${name}`, `sqlite://${name}`, `sqlite://${cwd}/${name}`]) {
    const server = await stage.server(["--store", store], { cwd });
    await via(server, game).read();
    await server.stop();
  }
});

stagedTest("the files are private to their owner, whatever they were", async (stage) => {
  const [fresh, empty, restored] = [await stage.file(), await stage.file(), await stage.file()];
  await writeFile(empty.path, "");
  await copyFile((await fileWithGames(stage)).path, restored.path);
  for (const { path } of [empty, restored]) await chmod(path, 0o666);
  for (const { path, args } of [fresh, empty, restored]) {
    await (await stage.server(args)).client.create();
    for (const suffix of ["", "-wal", "-shm"]) {
      assert.equal((await stat(path + suffix)).mode & 0o777, 0o600, path + suffix);
    }
  }
});
