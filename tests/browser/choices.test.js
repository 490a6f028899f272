// What one game's settings mean for the next, and what the browser keeps of them.

import assert from "node:assert/strict";
import { stopClock } from "./clock.js";
import { hold } from "./line.js";
import { bestTimes, startCustom } from "./playing.js";
import { browserTests, eventually } from "./support.js";

const test = browserTests();
const BEGINNER = "9 × 9 · 10 mines";

function countCreations(page) {
  const made = { count: 0 };
  page.on("request", (request) => {
    if (request.url().endsWith("/games")) made.count++;
  });
  return made;
}

test("a no-guess game is played again from its first cell, as the same kind of game", async ({
  play,
  api,
}) => {
  const settings = { difficulty: "beginner", no_guess: true, seed: 9, start: { x: 6, y: 6 } };
  let { tab, id } = await play(settings);
  const { board } = await api.read(id);
  for (const reload of [false, true]) {
    const [mine] = (await api.hint(id)).mine_cells;
    await tab.click(mine.x, mine.y);
    await tab.button("Play again").click();
    id = await tab.id(id);
    await tab.shows(board);
    if (reload) await tab.page.reload();
    await tab.says("#caption", `${BEGINNER} · no guessing`);
    assert.equal(await tab.page.isChecked("#no-guess"), true);
    assert.equal(await tab.button("Beginner").getAttribute("aria-current"), "true");
  }
  await tab.keys("n");
  const { no_guess, status } = await api.read(await tab.id(id));
  assert.deepEqual({ no_guess, status }, { no_guess: true, status: "ready" });
});

test.long(
  "a seed is for one game, and a risky first click is named and ends with a level",
  async ({ open, api }) => {
    const tab = await open();
    await tab.button("Custom…").click();
    await tab.page.getByRole("combobox", { name: "First click" }).selectOption("any");
    await startCustom(tab, { seed: "7" });
    const risky = `${BEGINNER} · first click may be a mine`;
    await tab.says("#caption", `${risky} · seed 7`);
    await (await open()).says("#caption", risky);
    const seeded = await tab.id();
    await tab.keys("n");
    await tab.says("#caption", risky);
    const second = await tab.id(seeded);
    await tab.button("Beginner").click();
    await tab.says("#caption", BEGINNER);
    assert.equal((await api.read(await tab.id(second))).first_click, "opening");
  },
);

test.long(
  "No guessing on too dense a board is refused, and the game goes on",
  async ({ play, api }) => {
    const { tab, id } = await play({ width: 10, height: 10, mines: 50, start: { x: 4, y: 4 } });
    // The sentence is for programmers, and may change.
    await tab.page.route(/\/games$/, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, json: { ...(await response.json()), detail: "Too many." } });
    });
    await tab.page.locator("#no-guess").click();
    await tab.says(
      "#notice-text",
      "With No guessing, a board of this size takes at most 45 mines.",
    );
    assert.equal(await tab.page.isChecked("#no-guess"), false);
    assert.equal(await tab.id(), id);
    await tab.shows((await api.read(id)).board);
    assert.equal(await tab.page.getAttribute("#board", "aria-readonly"), "false");
  },
);

test.long(
  "two presses of Start ask for one game, and Cancel stops it",
  async ({ open, context }) => {
    await stopClock(context);
    const tab = await open();
    const id = await tab.id();
    const made = countCreations(tab.page);
    const release = await hold(tab.page, /\/games$/);
    await startCustom(tab, { width: "12" });
    await context.clock.runFor(2000);
    await tab.says("#custom-error", /^The server is slow to answer/);
    await tab.button("Start").press("Enter");
    const stopped = tab.page.waitForEvent("requestfailed", (each) => each.method() === "POST");
    await tab.button("Cancel").click();
    await stopped;
    release();
    assert.equal(made.count, 1);
    assert.equal(await tab.id(), id);
    await (await open()).says("#caption", BEGINNER);

    await startCustom(tab, { width: "13" });
    await tab.says("#caption", "13 × 9 · 10 mines");
  },
);

test("what the first release stored still loads", async ({ open, api, context }) => {
  const id = await api.create({ difficulty: "beginner", seed: 5, start: { x: 4, y: 4 } });
  const stored = {
    choice: { width: 12, height: 7, mines: 20, first_click: "opening", no_guess: true, seed: 5 },
    games: { [id]: { version: 1, seed: 5, fixed: false } },
    times: { beginner: 12_340, "expert no-guess": 99_990 },
  };
  await context.addInitScript((stored) => {
    if (location.protocol !== "http:" || localStorage.length > 0) return;
    for (const [name, value] of Object.entries(stored)) {
      localStorage.setItem(`minesweeper.${name}`, JSON.stringify(value));
    }
  }, stored);
  const tab = await open();
  await tab.says("#caption", "12 × 7 · 20 mines · no guessing");
  await tab.button("Continue").click();
  await eventually(() => tab.id(), id);
  await tab.says("#caption", `${BEGINNER} · seed 5`);
  assert.deepEqual(await bestTimes(tab), ["12.34 s", "–", "–", "–", "–", "99.99 s"]);
});

test.long("a setting that is changed in one tab leaves another tab's change", async ({ open }) => {
  const [first, second] = [await open(), await open()];
  const saved = () =>
    first.page.evaluate(() => JSON.parse(localStorage["minesweeper.preferences"] ?? "{}"));
  await first.button("Settings").click();
  await first.sees("#settings-dialog[open]");
  await second.button("Settings").click();
  await second.page.check("#question-marks");
  await eventually(saved, { theme: "system", questionMarks: true });
  await first.page.selectOption("#theme", "dark");
  assert.deepEqual(await saved(), { theme: "dark", questionMarks: true });
});
