// The manual's links lead somewhere, and its commands are run as they stand, but for the port.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { has } from "../support/client.js";
import { apiTest, output, run } from "../support/harness.js";
import { root } from "../support/server.js";
import { temporaryFolder } from "../support/stores.js";

const read = (file) => readFileSync(root + file, "utf8");

/** Ids and times differ from run to run, and white space in JSON is only for reading. */
function steady(text) {
  const varying = ["id", "watch_id", "elapsed_ms", "think_ms", "created_at"];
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

const withoutCode = (markdown) => markdown.replaceAll(/^```.*?^```/gms, "");

/** The anchors that GitHub gives to the headings of a file. */
function anchorsOf(file) {
  const headings = withoutCode(read(file)).match(/(?<=^#+ ).*/gm);
  return headings.map((text) =>
    text
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

/** The links of a page that stay within the project, with their files as paths from its top. */
function linksOf(page) {
  const targets = withoutCode(read(page)).match(/(?<=\]\(|src=")(?!https?:)[^)"]+/g) ?? [];
  return targets.map((target) => {
    const [path, anchor] = target.split("#");
    return { page, file: path ? join(dirname(page), path) : page, anchor };
  });
}

const pages = readdirSync(`${root}docs`)
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

test("every link in the manual leads to a file, and to a heading if it names one", () => {
  const broken = ["README.md", "CHANGELOG.md", ...pages]
    .flatMap(linksOf)
    .filter(
      ({ file, anchor }) =>
        !existsSync(root + file) || (anchor && !anchorsOf(file).includes(anchor)),
    );
  assert.deepEqual(broken, []);
});

test("the README links to every page of the manual", () => {
  const linked = linksOf("README.md").map(({ file }) => file);
  assert.deepEqual(
    pages.filter((page) => !linked.includes(page)),
    [],
  );
});

apiTest("the README's commands play a game", async (_, server) => {
  const [sections] = read("README.md").match(/^#+ Play with curl\n.*/ms);
  assert.match(await runBlocks(sections, server), /playing.*proven safe/s);
});

apiTest("the tour of the API prints what it shows", async (_, server) => {
  assert.match(await runBlocks(read("docs/api.md"), server), /won \d+ of 20 /);
});

apiTest("the explanation and the review print what they show", async (_, server) => {
  assert.match(await runBlocks(read("docs/coach.md"), server), /one_number.*known_mine/s);
});

apiTest("the puzzles are those that are shown", async (_, server) => {
  assert.match(await runBlocks(read("docs/puzzles.md"), server), /^Puzzle 2/);
});

apiTest("a game is saved and opened again", async (_, server) => {
  const folder = await temporaryFolder();
  try {
    const printed = await runBlocks(read("docs/replays.md"), server, folder.path);
    assert.match(printed, /lost.*To review the game/s);
  } finally {
    await folder.remove();
  }
});

apiTest("the tournament and the benchmark run from start to end", async (_, server) => {
  const folder = await temporaryFolder();
  try {
    symlinkSync(`${root}examples`, `${folder.path}/examples`);
    const blocks = await runBlocks(read("docs/challenges.md"), server, folder.path);
    const printed = blocks.replaceAll("\0", "");
    assert.equal(printed.match(/^won \d+ of 20, rank/gm).length, 3);
    assert.match(printed, /closed at.*Team 7/s);
    assert.match(printed, /"name":"Ada Byron"/);
    assert.equal(readFileSync(`${folder.path}/results.csv`, "utf8").match(/\n/g).length, 61);
    assert.equal(printed.match(/^won \d+ of 50, rank/gm).length, 2);
    assert.match(printed, /^"careful" alone won \d+$/m);
    assert.equal(JSON.parse(readFileSync(`${folder.path}/boards.json`, "utf8")).layouts.length, 50);
  } finally {
    await folder.remove();
  }
});

apiTest("two agents are compared, and a file of puzzles is scored", async (_, server) => {
  const folder = await temporaryFolder();
  try {
    symlinkSync(`${root}examples`, `${folder.path}/examples`);
    const printed = await runBlocks(read("docs/test-a-model.md"), server, folder.path);
    assert.match(printed, /^http:\S+\/challenges\/[0-9a-f]+\/mcp$/m);
    assert.match(printed, /won 10 of 10, rank/);
    const saved = (file) => readFileSync(`${folder.path}/${file}`, "utf8");
    assert.equal(saved("results.csv").match(/"model",\d+,lost/g).length, 10);
    assert.equal(JSON.parse(saved("boards.json")).layouts.length, 10);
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
