// The commands that the manual shows are run as they stand, but for the port.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { has } from "../support/client.js";
import { apiTest, output, run } from "../support/harness.js";
import { root } from "../support/server.js";

const read = (file) => readFileSync(root + file, "utf8");

/** Runs the sh blocks in one shell. Gives what each printed, and the block that follows it. */
async function runBlocks(markdown, server) {
  const blocks = [...markdown.matchAll(/^```sh\n(.*?)^```\n(?:\n```(?!sh)\w*\n(.*?)^```)?/gms)];
  const script = blocks.map(([, commands]) => commands).join("printf '\\0'\n");
  const local = script.replaceAll(/(localhost|127\.0\.0\.1):8080/g, `127.0.0.1:${server.port}`);
  const printed = await output("bash", ["-euo", "pipefail", "-c", local], { cwd: root });
  return printed.split("\0").map((text, index) => ({ text, shown: blocks[index][2] }));
}

/** Ids and times differ from run to run, and white space in JSON is only for reading. */
function steady(text) {
  const json = text.startsWith("{") ? JSON.parse(text) : undefined;
  const varying = ["id", "elapsed_ms", "created_at"];
  if (!json)
    return text
      .replaceAll(/[0-9a-f]{32}/g, "ID")
      .replaceAll(/ +$/gm, "")
      .trim();
  return JSON.parse(text, (key, value) => (varying.includes(key) ? typeof value : value));
}

function assertAsShown(results) {
  assert.ok(results.some(({ shown }) => shown));
  for (const { text, shown } of results) {
    if (shown) assert.deepEqual(steady(text), steady(shown));
    else assert.doesNotMatch(text, /"code"/);
  }
}

apiTest("the README's walk-through prints what it shows", async (_, server) => {
  const [section] = read("README.md").match(/^#+ Play with curl\n.*?(?=^##+ )/ms);
  assertAsShown(await runBlocks(section, server));
});

apiTest("the tour of the API prints what it shows", async (_, server) => {
  assertAsShown(await runBlocks(read("docs/api.md"), server));
});

const bot = `${root}examples/bot.mjs`;

apiTest("the example bot prints the rate at which it won", async (api) => {
  const printed = await output(process.execPath, [bot, "25", "beginner", api.url]);
  const wins = await api.metric(/_games\{status="won"/);
  assert.equal(printed, `won ${wins} of 25 beginner games (${wins * 4}.0%)\n`);
  assert.equal(await api.metric(/_games\{status="lost"/), 25 - wins);
  assert.ok(wins >= 20);
});

apiTest("the example bot says why it cannot play", async (api, server) => {
  const refusal = await run(process.execPath, [bot, "1", "easy", api.url]);
  has(refusal, { status: 1, stdout: "" });
  assert.match(refusal.stderr, /difficulty.*easy/);
  await server.stop();
  assert.match((await run(process.execPath, [bot, "1", "expert", api.url])).stderr, /No server/);
});
