// The commands that the manual shows are run as they stand, but for the port.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { has } from "../support/client.js";
import { apiTest, output, run } from "../support/harness.js";
import { root } from "../support/server.js";
import { temporaryFolder } from "../support/stores.js";

const read = (file) => readFileSync(root + file, "utf8");

/** Ids and times differ from run to run, and white space in JSON is only for reading. */
function steady(text) {
  const varying = ["id", "watch_id", "elapsed_ms", "created_at"];
  return text.startsWith("{")
    ? JSON.parse(text, (key, value) => (varying.includes(key) ? typeof value : value))
    : text
        .replaceAll(/[0-9a-f]{32,}/g, "ID")
        .replaceAll(/ +$/gm, "")
        .trim();
}

/** Runs the sh blocks in one shell. Each prints what the block after it shows, or no problem. */
async function runBlocks(markdown, server, cwd = root) {
  const blocks = [...markdown.matchAll(/^```sh\n(.*?)^```\n(?:\n```(?!sh)\w*\n(.*?)^```)?/gms)];
  const script = blocks.map(([, commands]) => commands).join("printf '\\0'\n");
  const address = `127.0.0.1:${server.port}`;
  const local = script.replaceAll("localhost:8080", address);
  const printed = await output("bash", ["-euo", "pipefail", "-c", local], {
    cwd,
    env: { no_proxy: "*" },
  });
  for (const [index, text] of printed.split("\0").entries()) {
    const [, , shown] = blocks[index];
    if (shown) assert.deepEqual(steady(text), steady(shown.replaceAll("localhost:8080", address)));
    else assert.doesNotMatch(text, /"code"/);
  }
  return printed;
}

apiTest("the README's commands play a game and make a challenge", async (_, server) => {
  const [sections] = read("README.md").match(/^#+ Play with curl\n.*/ms);
  const folder = await temporaryFolder();
  const printed = await runBlocks(sections, server, folder.path).finally(folder.remove);
  assert.match(printed, /playing.*proven safe.*Ada.*#challenge\/\w+.*Grace.*#challenge\/\w+/s);
});

apiTest("the tour of the API prints what it shows", async (_, server) => {
  assert.match(await runBlocks(read("docs/api.md"), server), /won \d+ of 20 /);
});

apiTest("the tournament and the benchmark run from start to end", async (_, server) => {
  const folder = await temporaryFolder();
  try {
    symlinkSync(`${root}examples`, `${folder.path}/examples`);
    const blocks = await runBlocks(read("docs/challenges.md"), server, folder.path);
    const printed = blocks.replaceAll("\0", "");
    assert.equal(printed.match(/^won \d+ of 20, rank/gm).length, 3);
    assert.match(printed, /closed at.*Team 7/s);
    assert.equal(readFileSync(`${folder.path}/results.csv`, "utf8").match(/\n/g).length, 61);
    assert.equal(printed.match(/^won \d+ of 50, rank/gm).length, 2);
    assert.match(printed, /^"careful" alone won \d+$/m);
  } finally {
    await folder.remove();
  }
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
