// Clients that know only the spec, as the server serves it, each win a game.
// Tags: long
import assert from "node:assert/strict";
import { copyFile, symlink, writeFile } from "node:fs/promises";
import { ok } from "../support/client.js";
import { apiTest, output } from "../support/harness.js";
import { root } from "../support/server.js";
import { temporaryFolder } from "../support/stores.js";

const modules = `${root}tests/node_modules`;

/** `play` generates a client in the folder `cwd`, runs it and gives what it printed. */
function clientTest(name, play) {
  apiTest(`a generated ${name} client wins a game`, async (api) => {
    const folder = await temporaryFolder();
    try {
      await writeFile(`${folder.path}/openapi.yaml`, ok(await api.get("/openapi.yaml")));
      assert.equal(await play(api.url, folder.path), "won 40 game_over\n");
    } finally {
      await folder.remove();
    }
  });
}

/** Generates a client by `command`, and then type-checks and runs `program`, which uses it. */
const typeScript = (command, program) => async (url, cwd) => {
  await symlink(modules, `${cwd}/node_modules`);
  await writeFile(`${cwd}/package.json`, '{"type": "module"}');
  await copyFile(`${root}tests/clients/${program}`, `${cwd}/play.ts`);
  const [generator, ...flags] = command.split(" ");
  await output(`${modules}/.bin/${generator}`, flags, { cwd });
  const checks = "--strict --skipLibCheck --target es2022 --module preserve --types node --noEmit";
  await output(`${modules}/.bin/tsc`, [...checks.split(" "), "play.ts"], { cwd });
  const bundling = "play.ts --bundle --platform=node --format=esm --outfile=play.js";
  await output("esbuild", bundling.split(" "), { cwd });
  return output(process.execPath, ["play.js", url], { cwd });
};

clientTest("openapi-fetch", typeScript("openapi-typescript openapi.yaml -o schema.ts", "play.ts"));

clientTest("Hey API", typeScript("openapi-ts -i ./openapi.yaml -o client", "play-hey-api.ts"));

clientTest("Python", async (url, cwd) => {
  const jar = `${modules}/@openapitools/openapi-generator-cli/bin/openapi-generator.jar`;
  const flags = "generate -i openapi.yaml -g python --package-name minesweeper";
  await output("java", ["-jar", jar, ...flags.split(" ")], { cwd });
  // Debian's own interpreter is the one that sees Debian's python3-* packages.
  const env = { PYTHONPATH: cwd };
  return output("/usr/bin/python3", [`${root}tests/clients/play.py`, url], { env });
});
