// The choice of a no-guess game's grade.

import assert from "node:assert/strict";
import { skipAhead } from "./clock.js";
import { hold } from "./line.js";
import { chooseGrade, openNoGuess, startCustom } from "./playing.js";
import { browserTests } from "./support.js";

const test = browserTests();

test("a grade comes with the switch, moves nothing, and ends with it", async ({ open, api }) => {
  const tab = await open();
  let id = await tab.id();
  const places = () =>
    tab.page.$$eval("header :is(button, input), #viewport, #tools .row button", (nodes) =>
      nodes.map((node) => node.getBoundingClientRect().toJSON()),
    );
  const nextGrade = async () => {
    id = await tab.id(id);
    return (await api.read(id)).logic;
  };
  const before = await places();
  assert.equal(await tab.button("Grade…").count(), 0);
  await tab.page.check("#no-guess");
  assert.equal(await nextGrade(), undefined);
  assert.deepEqual(await places(), before);

  await chooseGrade(tab, "Hard");
  assert.equal(await nextGrade(), "hard");
  await tab.page.reload();
  await tab.says("#caption", "9 × 9 · 10 mines · hard logic");
  await tab.keys("n");
  assert.equal(await nextGrade(), "hard");
  await tab.button("Expert").click();
  assert.equal(await nextGrade(), "hard");
  await (await open()).says("#caption", "30 × 16 · 99 mines · hard logic");

  await tab.page.uncheck("#no-guess");
  assert.equal(await nextGrade(), undefined);
  await tab.page.check("#no-guess");
  assert.equal(await nextGrade(), undefined);
});

test.long(
  "a size that a grade does not allow is explained, and the game goes on",
  async ({ play, api }) => {
    for (const [size, words] of [
      [
        { width: 9, height: 9, mines: 22 },
        "At that grade, a board of this size takes 9 to 20 mines.",
      ],
      [{ width: 60, height: 9, mines: 80 }, "That grade needs a width and a height of 5 to 50."],
    ]) {
      const { tab, id } = await play({ ...size, no_guess: true, start: { x: 4, y: 4 } });
      await chooseGrade(tab, "Hard");
      await tab.says("#grade-error", words);
      assert.equal(await tab.id(), id);
      assert.equal(await tab.page.getAttribute("#board", "aria-readonly"), "false");
      await tab.page.getByRole("button", { name: /^Easy / }).click();
      assert.equal((await api.read(await tab.id(id))).logic, "easy");
    }
  },
);

test.long(
  "Cancel stops a grade that is on its way",
  async ({ open }) => {
    const { tab, id } = await openNoGuess(open);
    await hold(tab.page, /\/games$/);
    await chooseGrade(tab, "Easy");
    await skipAhead(tab, tab.says("#grade-error", /^The server is slow to answer/));
    const stopped = tab.page.waitForEvent("requestfailed", (each) => each.method() === "POST");
    await tab.button("Cancel").click();
    await stopped;
    assert.equal(await tab.id(), id);
    await (await open()).says("#caption", "9 × 9 · 10 mines · no guessing");
  },
  { movableClock: true },
);

test("a custom game takes a grade only with No guessing", async ({ open }) => {
  const tab = await open();
  await tab.button("Custom…").click();
  const grade = tab.page.getByRole("combobox", { name: "Grade of logic" });
  assert.equal(await grade.isDisabled(), true);
  await tab.page.check("#custom-form [name=no_guess]");
  await grade.selectOption("medium");
  await startCustom(tab, { mines: "5" });
  await tab.says("#custom-error", "At that grade, a board of this size takes 9 to 24 mines.");
  await startCustom(tab, { mines: "12" });
  await tab.says("#caption", "9 × 9 · 12 mines · medium logic");

  await tab.button("Custom…").click();
  await tab.page.uncheck("#custom-form [name=no_guess]");
  await startCustom(tab, {});
  await tab.says("#caption", "9 × 9 · 12 mines");
});
