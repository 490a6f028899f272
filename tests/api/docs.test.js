// The manual's links lead somewhere, and its commands are run as they stand, but for the port.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { has } from "../support/client.js";
import { apiTest, output, run } from "../support/harness.js";
import { root } from "../support/server.js";
import { freePort, temporaryFolder } from "../support/stores.js";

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
async function runBlocks(markdown, server, cwd) {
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
  return printed.replaceAll("\0", "");
}

/**
 * Runs the commands of `markdown` in a new folder that holds only the examples. `check` gets what
 * they printed, and a function that reads a file that they saved.
 */
function commandsTest(name, markdown, check) {
  apiTest(name, async (_, server) => {
    const folder = await temporaryFolder();
    try {
      symlinkSync(`${root}examples`, join(folder.path, "examples"));
      const printed = await runBlocks(markdown, server, folder.path);
      check(printed, (file) => readFileSync(join(folder.path, file), "utf8"));
    } finally {
      await folder.remove();
    }
  });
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

const [playWithCurl] = read("README.md").match(/^#+ Play with curl\n.*/ms);

commandsTest("the README's commands play a game", playWithCurl, (printed) => {
  assert.match(printed, /playing.*proven safe/s);
});

commandsTest("the tour of the API prints what it shows", read("docs/api.md"), (printed) => {
  assert.match(printed, /won \d+ of 20 /);
});

commandsTest(
  "the explanation and the review print what they show",
  read("docs/coach.md"),
  (printed) => {
    assert.match(printed, /one_number.*known_mine/s);
  },
);

commandsTest("the puzzles are those that are shown", read("docs/puzzles.md"), (printed) => {
  assert.match(printed, /^Puzzle 2/);
});

commandsTest("a game is saved and opened again", read("docs/replays.md"), (printed) => {
  assert.match(printed, /lost.*To review the game/s);
});

commandsTest(
  "the tournament and the benchmark run from start to end",
  read("docs/challenges.md"),
  (printed, saved) => {
    assert.equal(printed.match(/^won \d+ of 20, rank/gm).length, 3);
    assert.match(printed, /closed at.*Team 7/s);
    assert.match(printed, /"name":"Ada Byron"/);
    assert.equal(saved("results.csv").match(/\n/g).length, 61);
    assert.equal(JSON.parse(saved("boards.json")).layouts.length, 50);

    // The boards are random, so a bot may win none alone. But its other wins are the other's too.
    const wins = printed.match(/(?<=^won )\d+(?= of 50, rank)/gm);
    const alone = (name) =>
      printed.match(new RegExp(`^"${name}" alone won (\\d+)$`, "m"))?.[1] ?? 0;
    assert.equal(wins.length, 2);
    assert.equal(wins[0] - alone("careful"), wins[1] - alone("hasty"));
  },
);

commandsTest(
  "two agents are compared, and a file of puzzles is scored",
  read("docs/test-a-model.md"),
  (printed, saved) => {
    assert.match(printed, /^http:\S+\/challenges\/[0-9a-f]+\/mcp$/m);
    assert.match(printed, /won 10 of 10, rank/);
    assert.equal(saved("results.csv").match(/"model",\d+,lost/g).length, 10);
    assert.equal(JSON.parse(saved("boards.json")).layouts.length, 10);
  },
);

const bot = `${root}examples/bot.mjs`;

apiTest("the example bot prints the rate at which it won", async (api) => {
  const printed = await output(process.execPath, [bot, "25", "beginner", api.url]);
  const wins = await api.metric(/_games\{status="won"/);
  assert.equal(printed, `won ${wins} of 25 beginner games (${wins * 4}.0%)\n`);
  assert.equal(await api.metric(/_games\{status="lost"/), 25 - wins);
  assert.ok(wins >= 20);
});

apiTest("the example bot says why it cannot play", async (api) => {
  const refusal = await run(process.execPath, [bot, "1", "easy", api.url]);
  has(refusal, { status: 1, stdout: "" });
  assert.match(refusal.stderr, /difficulty.*easy/);
  const nowhere = `http://127.0.0.1:${await freePort()}`;
  assert.match((await run(process.execPath, [bot, "1", "expert", nowhere])).stderr, /No server/);
});
