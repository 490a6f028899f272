// Where scripts/run keeps games. It runs in a checkout whose build only copies the built server.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { cp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { has } from "../support/client.js";
import { output, run } from "../support/harness.js";
import { binary, root } from "../support/server.js";
import { stagedTest, via } from "./support.js";

async function newCheckout(stage) {
  const checkout = join(await stage.folder(), "a checkout");
  for (const name of ["scripts", ".gitignore"]) {
    await cp(root + name, join(checkout, name), { recursive: true });
  }
  await writeFile(
    join(checkout, "CMakeLists.txt"),
    `cmake_minimum_required(VERSION 3.18)
    project(copy NONE)
    add_custom_target(minesweeperd ln -sf "${binary}" minesweeperd)`,
  );
  return { checkout, program: join(checkout, "scripts/run") };
}

stagedTest("scripts/run keeps games where it says, and git ignores them", async (stage) => {
  const { checkout, program } = await newCheckout(stage);
  const first = await stage.server([], { program, cwd: "/" });
  const game = await first.client.create({ layout: ["..X."], start: { x: 0, y: 0 } });
  assert.ok(first.log().includes(`${checkout}/data/games.db`), first.log());

  const beside = await run(program, ["--port", "0"]);
  assert.equal(beside.status, 1);
  assert.match(beside.stderr, /--store.*another server is using it/s);

  await first.stop();
  has(await via(await stage.server([], { program }), game).reveal(3, 0), { status: "won" });
  await output("git", ["init", "--quiet", checkout]);
  await output("git", ["-C", checkout, "check-ignore", "data/games.db"]);
});

stagedTest("scripts/run leaves the choice to a flag or a variable", async (stage) => {
  const { checkout, program } = await newCheckout(stage);
  for (const [args, env] of [
    [["--store", "memory"], {}],
    [["--store=memory"], {}],
    [[], { MINESWEEPER_STORE: "memory" }],
  ]) {
    const server = await stage.server(args, { program, env });
    await server.stop();
    assert.doesNotMatch(server.log(), /games\.db/);
  }
  await output(program, ["--version"]);
  assert.ok(!existsSync(join(checkout, "data")));
});
