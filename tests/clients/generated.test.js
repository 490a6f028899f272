// Clients that know only the spec, as the server serves it, each win a game.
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

clientTest("TypeScript", async (url, cwd) => {
  await symlink(modules, `${cwd}/node_modules`);
  await writeFile(`${cwd}/package.json`, '{"type": "module"}');
  await copyFile(`${root}tests/clients/play.ts`, `${cwd}/play.ts`);
  await output(`${modules}/.bin/openapi-typescript`, ["openapi.yaml", "-o", "schema.ts"], { cwd });
  const flags = "--strict --skipLibCheck --target es2022 --module nodenext --types node";
  await output(`${modules}/.bin/tsc`, [...flags.split(" "), "play.ts"], { cwd });
  return output(process.execPath, ["play.js", url], { cwd });
});

clientTest("Python", async (url, cwd) => {
  const jar = `${modules}/@openapitools/openapi-generator-cli/bin/openapi-generator.jar`;
  const flags = "generate -i openapi.yaml -g python --package-name minesweeper";
  await output("java", ["-jar", jar, ...flags.split(" ")], { cwd });
  // Debian's own interpreter is the one that sees Debian's python3-* packages.
  const env = { PYTHONPATH: cwd };
  return output("/usr/bin/python3", [`${root}tests/clients/play.py`, url], { env });
});
