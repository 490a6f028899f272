// The guided first game, and the line that offers it.
import assert from "node:assert/strict";
import { checkAxe } from "./axe.js";
import { stopClock } from "./clock.js";
import { browserTests, eventually, PHONE, variants } from "./support.js";

const test = browserTests();
const TEXT = "#lesson-text";

test("the offer is made until it is dismissed, and Help still has the lesson", async ({ open }) => {
  const tab = await open();
  await tab.sees("#offer");
  await tab.id();
  const before = await tab.centre(0, 0);
  await tab.button("No, thanks").click();
  assert.deepEqual([await tab.page.isVisible("#offer"), await tab.centre(0, 0)], [false, before]);

  const later = await open();
  await later.id();
  assert.equal(await later.page.isVisible("#offer"), false);
  await later.button("Help and keys").click();
  await later.says("#rules", /If you open a mine, you lose/);
  await later.button("Learn on a small board").click();
  await later.says(TEXT, /The first is always safe\.$/);
});

/** What the lesson asks for, once it has rung a cell or has ended. */
async function nextTask({ page }) {
  let task;
  await eventually(async () => {
    task = await page.evaluate(() => ({
      topic: document.querySelector("#lesson-topic").textContent,
      spot: { ...document.querySelector("#lesson-board .spot")?.dataset },
    }));
    return task.topic === "Done" || "x" in task.spot;
  }, true);
  return task;
}

for (const [x, y] of variants([
  [3, 2],
  [0, 0],
  [2, 5],
  [5, 3],
])) {
  test(
    `a newcomer who taps (${x}, ${y}) and does as told learns flags and chords, and wins`,
    async ({ open, context }) => {
      // With the clock stopped, a stall cannot turn a tap into a long press.
      await stopClock(context);
      const tab = await open();
      tab.grid = "#lesson-board";
      await tab.button("Learn in a minute").tap();
      await tab.cell(x, y).tap();
      const topics = [];
      for (let task = await nextTask(tab); task.topic !== "Done"; task = await nextTask(tab)) {
        assert.ok(topics.push(task.topic) <= 14, topics.join());
        if (topics.length === 1) {
          await context.clock.resume(); // Axe needs timers.
          await checkAxe(tab.page);
          await stopClock(context);
        }
        await tab.page.tap(/flags/.test(task.topic) ? "#lesson-flag" : "#lesson-dig");
        const before = await tab.board();
        await tab.cell(task.spot.x, task.spot.y).tap();
        await eventually(async () => `${await tab.board()}` === `${before}`, false);
      }
      assert.deepEqual(new Set(topics), new Set(["Numbers and flags", "Safe cells", "Chords"]));
      await tab.button("Play a real game").tap();
      await eventually(() => tab.count("dialog[open], #offer:not([hidden]), #board .open"), 0);
    },
    PHONE,
  );
}

test("a wrong flag is pointed out, and a mine ends the lesson until it starts again", async ({
  open,
}) => {
  const tab = await open();
  tab.grid = "#lesson-board";
  await tab.button("Learn in a minute").click();
  await tab.click(0, 0);
  await tab.click(5, 1, "right");
  await tab.says(TEXT, /^That cell is no mine\. Take the ringed flag off/);
  await tab.click(4, 0);
  await tab.says(TEXT, /^That was a mine/);
  await tab.button("Start again").click();
  await tab.shows(Array(6).fill("******"));
});
