// Recorded games on the page: one file, many files, and saving a whole game.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { avf, click, evf, rawvf, rmv, WON } from "../support/recordings.js";
import { checkAxe } from "./axe.js";
import { stopClock } from "./clock.js";
import { browserTests, eventually, PLAIN_HOST, SMALL } from "./support.js";

const test = browserTests();

/** Its second reveal is a certain mine. */
const LOST = { layout: SMALL, events: [...click(0, "l", 0, 0), ...click(1250, "l", 3, 0)] };

const choose = (tab, files) =>
  tab.page.setInputFiles(
    "#file",
    Object.entries(files).map(([name, buffer]) => ({ name, mimeType: "", buffer })),
  );

const stored = (tab) => tab.page.evaluate(() => ({ ...localStorage }));

const rowsOf = (tab) =>
  tab.page.$$eval("#recordings-rows tr", (rows) =>
    rows.map((row) =>
      [...row.cells].map((cell) => [...cell.childNodes].map((part) => part.textContent).join(" ")),
    ),
  );

test("a recording opens as its review, at its own pace, with its figures", async ({
  open,
  context,
}) => {
  const tab = await open();
  await tab.id();
  await stopClock(context);
  const events = [...click(0, "l", 0, 0), ...click(20, "r", 3, 0), ...click(3020, "l", 3, 1)];
  await choose(tab, { "renamed.dat": avf({ layout: SMALL, events }) });
  const figures =
    "3.02 s · 3BV 2 of 5 · 0.66 3BV/s · 2 left, 1 right, 0 double · IOE 0.67 · ZiNi 5";
  await tab.says("#review-figures", figures);
  for (const [ms, position] of [
    [510, 1],
    [20, 2],
    [2900, 2],
  ]) {
    await context.clock.runFor(ms);
    assert.equal(await tab.text("#replay-position"), `${position} of 4`);
  }
  await context.clock.runFor(200);
  await tab.says("#replay-position", "4 of 4");
  await tab.button("Done").click();
  await tab.says("#verdict", "The recording stops here.");
});

test("a won recording counts for nothing, also after a reload", async ({ open }) => {
  const tab = await open();
  const first = await tab.id();
  // One click wins this board of the beginner's level.
  const layout = ["XXXXXXXXX", "X........", ...Array(7).fill(".........")];
  await choose(tab, { "fast.rmv": rmv({ layout, events: click(0, "l", 8, 8) }) });
  await tab.id(first);
  await tab.says("#review-figures", /ZiNi 1$/);
  await tab.page.reload();
  await tab.says("#verdict", "The player won!");
  const results = Object.keys(await stored(tab)).filter((key) =>
    /times|stats|unreviewed/.test(key),
  );
  assert.deepEqual(results, []);
});

test("its mistakes are added to the drills on request, unless its mines moved", async ({
  open,
}) => {
  const tab = await open();
  const drills = async () =>
    Object.entries(await stored(tab))
      .filter(([key]) => key.endsWith("mistakes"))
      .flatMap(([, value]) => JSON.parse(value).open.map(({ board }) => board));
  await choose(tab, { "lost.txt": rawvf(LOST) });
  await tab.sees("#review-drill");
  assert.deepEqual(await drills(), []);
  await tab.button("Add its mistakes to my drills").click();
  await tab.says("#review-drilled", "1 mistake added.");
  assert.deepEqual(await drills(), [["001**", "002**", "001**"]]);

  await choose(tab, { moved: evf({ ...LOST, mode: 9 }) });
  await tab.sees("#review-moved");
  await tab.says("#review-figures", /ZiNi \d/);
  assert.equal(await tab.page.isVisible("#review-drill"), false);
});

test("a file that cannot be opened is explained, and the game stays", async ({ open }) => {
  const tab = await open();
  const id = await tab.id();
  for (const [name, file, cause] of [
    ["cut.avf", avf(WON).subarray(0, 120), /cut short in its events/],
    ["old.mvf", Buffer.from("older ones have no signature"), /MVF is not supported/],
    ["cheat.txt", rawvf({ ...WON, header: { Mode: "cheat" } }), /other rules/],
    ["huge.evf", Buffer.alloc(2 ** 21 + 1), /over 2 MiB/],
  ]) {
    await choose(tab, { [name]: file });
    await tab.says("#notice-text", new RegExp(`^Cannot open ${name}\\. .*${cause.source}`));
  }
  assert.equal(await tab.id(), id);
});

test("many files give a table that leads to each review and back", async ({ open, server }) => {
  const tab = await open();
  const created = [];
  tab.page.on("response", (reply) => {
    if (reply.url().endsWith("/replays") && reply.ok()) created.push(reply.headers().location);
  });
  const guessed = {
    layout: ["..X.", "...."],
    events: [...click(0, "l", 0, 0), ...click(300, "l", 2, 1)],
  };
  await choose(tab, {
    "<b>won.avf": avf(WON),
    "cut.rmv": rmv(WON).subarray(0, 150),
    "notes.txt": Buffer.from("private"),
    "lost.evf": evf(LOST),
    "guessed.rawvf": rawvf(guessed),
  });
  await tab.says("#recordings-status", "5 of 5 files read. 2 could not be opened.");
  assert.deepEqual(await rowsOf(tab), [
    ["<b>won.avf 5×3/2, won.", "2.50 s", "0", "0", "100%"],
    ["cut.rmv", "The recording is cut short in its events."],
    ["notes.txt", "It is not a recording of a game."],
    ["lost.evf 5×3/2, lost on a certain mine.", "1.25 s", "0", "0", "0%"],
    ["guessed.rawvf 4×2/1, unfinished.", "0.30 s", "1", "0", "50%"],
  ]);
  const statuses = created.map(async (path) => (await fetch(server.url + path)).status);
  assert.deepEqual(await Promise.all(statuses), [404, 404, 404]);

  await checkAxe(tab.page);
  await tab.button("lost.evf").click();
  await tab.says("#review-figures", /^1\.25 s/);
  await tab.sees("#review-drill");
  await checkAxe(tab.page);
  await tab.button("All games").click();
  await tab.button("<b>won.avf").click();
  await tab.says("#review-figures", /^2\.50 s/);
});

test("the table waits out the rate limit, and can be stopped", async ({ open, context }) => {
  const tab = await open();
  await tab.id();
  await stopClock(context);
  let sent = 0;
  const json = { code: "rate_limited", detail: "Try again in 1 s." };
  await context.route("**/replays", (route) =>
    ++sent % 2
      ? route.continue()
      : route.fulfill({ status: 429, json, headers: { "Retry-After": "1" } }),
  );
  await choose(tab, { a: avf(WON), b: avf(WON), c: avf(WON) });
  await tab.says("#recordings-status", /^1 of 3 files read\. .*asks for a pause/);
  await context.clock.runFor(29_500);
  assert.equal(sent, 2);
  await context.clock.runFor(1000);
  await tab.says("#recordings-status", /^2 of 3 files read\. .*asks for a pause/);
  await tab.button("Stop").click();
  await tab.says("#recordings-status", "2 of 3 files read. Stopped.");
});

test("the table reads no further while it is closed", async ({ open, context }) => {
  const tab = await open();
  await tab.id();
  // So the request that is held back is never given up and sent again.
  await stopClock(context);
  const sent = [];
  await context.route("**/replays", (route) => sent.push(route) === 2 || route.continue());
  await choose(tab, { a: avf(LOST), b: avf(WON), c: avf(WON) });
  await eventually(() => sent.length, 2);
  await tab.button("a").click();
  await tab.sees("#review-drill");
  await sent[1].continue();
  await tab.says("#recordings-status", /^2 of 3/);
  await tab.button("Add its mistakes to my drills").click();
  await tab.says("#review-drilled", "1 mistake added.");
  assert.equal(sent.length, 3);
  await tab.button("All games").click();
  await tab.says("#recordings-status", "3 of 3 files read.");
});

test("a whole game is saved and opens again, at a plain-http address too", async ({
  open,
  server,
  api,
}) => {
  const tab = await open(undefined, { url: server.url.replace("127.0.0.1", PLAIN_HOST) });
  const first = await tab.id();
  await choose(tab, { "board.avf": Buffer.from(SMALL.join("\n")) });
  const id = await tab.id(first);
  await tab.click(0, 0);
  await tab.shows(["001**", "002**", "001**"]);
  await tab.click(3, 0);
  await tab.button("Review").click();
  await tab.says("#review-figures", /3BV 1 of 5 · .*2 clicks · IOE 0\.50 · ZiNi 5$/);
  await tab.button("Done").click();

  await tab.button("Save").click();
  const started = tab.page.waitForEvent("download");
  await tab.button("Whole game").click();
  const download = await started;
  assert.match(download.suggestedFilename(), /^minesweeper-5x3-2-lost-\d+s\.json$/);
  await choose(tab, { "game.json": await readFile(await download.path()) });
  const copy = await tab.id(id);
  await tab.sees("#review-drill");
  assert.deepEqual(await api.history(copy), await api.history(id));
  assert.equal((await api.read(copy)).elapsed_ms, (await api.read(id)).elapsed_ms);

  await tab.button("Done").click();
  await tab.button("Save").click();
  await api.delete(copy);
  await tab.button("Whole game").click();
  await eventually(() => tab.text("#save-error"), "That game has expired or was deleted.");
});
