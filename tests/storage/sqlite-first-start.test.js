// A first start that is cut short, at any point, leaves a file that the next start takes up.
import assert from "node:assert/strict";
import { has } from "../support/client.js";
import { run } from "../support/harness.js";
import { SMALL } from "../support/model.js";
import { binary, longRun } from "../support/server.js";
import { cannotTrace, killAt } from "./interrupt.js";
import { PAGE_SIZE, sql, stagedTest } from "./support.js";

async function assertTakenUp(stage, { path, args }) {
  const server = await stage.server(args);
  has(await (await server.client.create({ layout: SMALL })).reveal(0, 0), { version: 1 });
  await server.stop();
  const settings = ["page_size", "auto_vacuum", "user_version", "integrity_check"];
  assert.equal(await sql(path, ...settings.map((name) => `PRAGMA ${name}`)), "1024\n2\n2\nok");
}

for (const [calls, stride] of [
  ["pwrite64", longRun ? 1 : 13],
  ["/^unlink", 1],
]) {
  stagedTest(`a kill at any call of ${calls}`, { skip: cannotTrace }, async (stage) => {
    for (let count = 1; ; count += stride) {
      const file = await stage.file();
      if (!(await killAt(calls, count, file.args))) {
        assert.ok(count > 2, "the start was never interrupted");
        break;
      }
      await assertTakenUp(stage, file);
    }
  });
}

stagedTest("a write that fails at any size", async (stage) => {
  for (let size = PAGE_SIZE / 2; size <= 8 * PAGE_SIZE; size *= 2) {
    const file = await stage.file();
    const limited = [`--fsize=${size}`, binary, "--host", "-", ...file.args];
    assert.match((await run("prlimit", limited)).stderr, /the disk is full/);
    await assertTakenUp(stage, file);
  }
});

stagedTest("the one page that an earlier release left", async (stage) => {
  const file = await stage.file();
  await sql(file.path, "PRAGMA page_size = 1024; PRAGMA auto_vacuum = INCREMENTAL");
  await assertTakenUp(stage, file);
});
