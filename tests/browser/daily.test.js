// The daily board: one for each of the player's dates, on which the first try counts.
import assert from "node:assert/strict";
import { cutOff, hold } from "./line.js";
import { bestTimes, blunder, finish, store } from "./playing.js";
import { browserTests, eventually } from "./support.js";

/** In Auckland it is already 10 March, at 23:00. */
const EVENING = new Date("2026-03-10T10:00:00Z");
const MORNING = new Date("2026-03-10T12:00:00Z");
const WON = { id: "old", status: "won", ms: 1000, cleared: 1 };

const test = browserTests({ timezoneId: "Pacific/Auckland", movableClock: { time: EVENING } });

async function press(tab, name) {
  const left = await tab.id();
  if (!(await tab.page.isVisible("#daily-dialog"))) await tab.button("Daily board").click();
  await tab.page.locator("#daily-dialog").getByRole("button", { name, exact: true }).click();
  const id = await tab.id(left);
  await tab.says("#caption", /^Daily board/);
  return id;
}

async function result(tab) {
  await tab.button("Streak…").click();
  await tab.sees("#daily-dialog[open]");
  const line = await tab.page.inputValue("#daily-line");
  return { line, streak: await tab.text("#daily-streak") };
}

const boardOf = async (api, seed) => {
  const settings = { difficulty: "intermediate", logic: "medium", seed, start: { x: 7, y: 7 } };
  return (await api.read(await api.create(settings))).board;
};

test(
  "a win goes on the streak, and its line spoils nothing",
  async ({ open, api, context, server }) => {
    await store(context, { daily: JSON.stringify({ tries: { "2026-03-09": WON }, best: 1 }) });
    const tab = await open();
    const id = await press(tab, "Play");
    await tab.says("#caption", "Daily board of 10 March · no guessing");
    await tab.shows(await boardOf(api, 20260310));
    await finish(tab, api, id);

    const { line, streak } = await result(tab);
    assert.equal(streak, "2");
    const expected = `Minesweeper 2026-03-10 ✅ cleared in T · 2 days in a row ${server.url}/`;
    assert.equal(line.replace(/\d+:\d\d /, "T "), expected);
    await tab.button("Copy result").click();
    await tab.says("#daily-status", "Copied.");
    assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), line);
    await tab.keys("Escape");
    assert.deepEqual(await bestTimes(tab), Array(6).fill("–"));
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

test("a loss stands, whatever the practice brings", async ({ open, api, context }) => {
  await store(context, { daily: JSON.stringify({ tries: { "2026-03-09": WON }, best: 1 }) });
  const tab = await open();
  await blunder(tab, api, await press(tab, "Play"));
  const lost = await result(tab);
  assert.match(lost.line, /^Minesweeper 2026-03-10 💥 \d+% cleared http/);
  assert.equal(lost.streak, "0");

  const id = await press(tab, "Practise");
  await tab.says("#caption", "Daily board of 10 March · practice");
  await finish(tab, api, id);
  assert.deepEqual(await result(tab), lost);
});

test("a reload, a new game and another tab all continue the first try", async ({ open }) => {
  const tab = await open();
  const id = await press(tab, "Play");
  await tab.page.reload();
  await tab.says("#caption", /^Daily board of 10 March/);
  await tab.keys("n");
  await tab.id(id);
  assert.equal(await press(tab, "Continue"), id);
  assert.equal(await press(await open(), "Continue"), id);
});

test.long("two tabs that start at once get one game", async ({ open }) => {
  const [slow, fast] = [await open(), await open()];
  await slow.id();
  const release = await hold(slow.page, /\/games$/);
  const asked = slow.page.waitForRequest(/\/games$/);
  const slowId = press(slow, "Play");
  await asked;
  const id = await press(fast, "Play");
  // What one tab stores takes a moment to reach another.
  await eventually(() => slow.page.evaluate(() => localStorage["minesweeper.games"]), RegExp(id));
  release();
  assert.equal(await slowId, id);
});

test.long("a try that passes midnight counts for its own day", async ({ open, api, context }) => {
  const tab = await open();
  const id = await press(tab, "Play");
  await tab.button("Odds").click();
  await tab.sees(".odds");
  await context.clock.setSystemTime(MORNING);
  await finish(tab, api, id);
  assert.match((await result(tab)).line, /^Minesweeper 2026-03-10 ✅ .* · with help http/);
  await tab.says("#daily-state", "Cleared! Today has a new board.");
  await tab.keys("Escape");

  await press(tab, "Play");
  await tab.says("#caption", /^Daily board of 11 March/);
  await tab.shows(await boardOf(api, 20260311));
  await tab.says("#daily-streak", "1");
});

test("a dialog that is left open overnight moves on to the new board", async (tools) => {
  const { open, api, context } = tools;
  const tab = await open();
  await tab.button("Daily board").click();
  await tab.says("#daily-date", /10 March/);
  await context.clock.setSystemTime(MORNING);
  await tab.says("#daily-date", /11 March/);
  await press(tab, "Play");
  await tab.shows(await boardOf(api, 20260311));
});

test("after midnight, a try in play keeps the streak and can be finished", async (tools) => {
  const { open, context } = tools;
  await store(context, { daily: JSON.stringify({ tries: { "2026-03-09": WON }, best: 1 }) });
  const tab = await open();
  const id = await press(tab, "Play");
  await tab.keys("n");
  await tab.id(id);
  await context.clock.setSystemTime(MORNING);
  await tab.button("Daily board").click();
  await tab.says("#daily-date", /11 March/);
  await tab.says("#daily-streak", "1");
  assert.equal(await press(tab, "Finish yesterday's board"), id);
});

test.long("none of its settings reach the next game", async ({ open, api }) => {
  const tab = await open();
  for (const [way, leave] of [
    ["Play", () => tab.keys("n")],
    ["Continue", () => tab.button("Beginner").click()],
  ]) {
    const id = await press(tab, way);
    await leave();
    const { width, no_guess } = await api.read(await tab.id(id));
    assert.deepEqual({ width, no_guess }, { width: 9, no_guess: false });
  }
  await blunder(tab, api, await press(tab, "Continue"));
  await tab.page.click("#loss-line");
  await tab.page.getByRole("button", { name: "Try from here" }).click();
  await tab.says("#caption", "16 × 16 · 40 mines · practice");
  await tab.keys("n");
  await tab.says("#caption", "9 × 9 · 10 mines");
  await (await open()).says("#caption", "9 × 9 · 10 mines");
});

test.long("a bad line costs no try, and nor does a game that the server lost", async (tools) => {
  const { open, api, context } = tools;
  await store(context, { daily: '{"tries": {"2026-03-10": 7, "x": {"id": "a"}}, "best": "?"}' });
  const tab = await open();
  await tab.id();
  const mend = await cutOff(tab.page, /\/games$/);
  await tab.button("Daily board").click();
  await tab.button("Play").click();
  await tab.says("#daily-status", "The server is not answering. The page keeps trying.");
  await tab.button("Close").click();
  mend();

  const lost = await press(tab, "Play");
  await tab.keys("n");
  await tab.id(lost);
  await api.delete(lost);
  await blunder(tab, api, await press(tab, "Continue"));
  await eventually(async () => (await result(tab)).line, /% cleared · restarted http/);
});
