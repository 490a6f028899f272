// Systems other than 64-bit glibc.
// Tags: long
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { binary, root } from "../support/server.js";
import { temporaryFolder } from "../support/stores.js";
import { run } from "./support.js";

const skip = process.arch !== "x64" && "only a compiler for x86-64 has -m32";

// The source asserts the widths of time, of free space and of --max-memory as it compiles.
test("the server compiles for 32 bits, and no conversion loses any", { skip }, async () => {
  const steps = JSON.parse(await readFile(join(dirname(binary), "compile_commands.json")));
  const sources = steps.filter(({ file }) => file.startsWith(`${root}src/`));
  assert.ok(sources.length > 100);
  for (const { command, directory } of sources) {
    await run("sh", ["-c", `${command} -m32 -Werror -fsyntax-only`], { cwd: directory });
  }
});

test("with musl, CMake says that the server needs glibc", async (t) => {
  const folder = await temporaryFolder();
  t.after(folder.remove);
  const configured = run("cmake", ["-S", root, "-B", folder.path, "-DCMAKE_C_COMPILER=musl-gcc"]);
  await assert.rejects(configured, /needs glibc/);
});
