// The server builds with neither library, and then says which one a store needs.
// Tags: long
import assert from "node:assert/strict";
import { readdir, symlink } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { output, run } from "../support/harness.js";
import { instrument, root } from "../support/server.js";
import { refusesToStart, stagedTest } from "./support.js";

/** An environment in which pkg-config finds all that is installed, but for the two libraries. */
async function withoutLibraries(stage) {
  const folder = await stage.folder();
  const paths = await output("pkg-config", ["--variable", "pc_path", "pkg-config"]);
  const seen = new Set(["sqlite3.pc", "hiredis.pc"]);
  for (const path of `${process.env.PKG_CONFIG_PATH ?? ""}:${paths.trim()}`.split(":")) {
    for (const name of await readdir(path).catch(() => [])) {
      if (!seen.has(name)) await symlink(join(path, name), join(folder, name));
      seen.add(name);
    }
  }
  return { PKG_CONFIG_LIBDIR: folder, PKG_CONFIG_PATH: "" };
}

stagedTest("a build without the libraries says what a store lacks", async (stage, context) => {
  if (instrument) return context.skip("this builds a server of its own");
  const env = await withoutLibraries(stage);
  const build = await stage.folder();
  const configure = ["-S", root, "-B", build, "-DCMAKE_BUILD_TYPE=Debug"];

  const required = await run("cmake", [...configure, "-DMINESWEEPER_REDIS=ON"], { env });
  assert.notEqual(required.status, 0);
  assert.match(required.stderr, /libhiredis-dev/);

  await output("cmake", [...configure, "-DMINESWEEPER_REDIS=AUTO"], { env });
  await output("cmake", ["--build", build, "--parallel", String(availableParallelism())], { env });
  const command = [join(build, "minesweeperd")];
  assert.doesNotMatch(await output("ldd", command), /sqlite|hiredis/);
  await refusesToStart((await stage.file()).args, /no SQLite store.*libsqlite3-dev/, { command });
  await refusesToStart(["--store", "redis://127.0.0.1:1"], /no Redis store.*libhiredis-dev/, {
    command,
  });
});
