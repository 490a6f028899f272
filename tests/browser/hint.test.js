// The hint in stages.
import assert from "node:assert/strict";
import { alterReplies, cellsWith, checkAccess, controlBoxes, SCREENS } from "./coaching.js";
import { cutOff, STARTED } from "./line.js";
import { browserTests, eventually, variants } from "./support.js";

const test = browserTests();

/** The board is 1*1*, with one mine and two steps to the last cell. */
async function twoSteps({ play, api }) {
  const game = await play({ layout: [".X.."], start: { x: 0, y: 0 } });
  await api.move(game.id, "reveal", 2, 0);
  await game.tab.shows(["1*1*"]);
  return game;
}

test("a hint lights the numbers, walks through the steps, and ends at the cell", async (tools) => {
  const { tab } = await twoSteps(tools);
  await tab.keys("h");
  await tab.says(
    "#announcer",
    /^1 of 4\. .*2 lit numbers\. Lit: the 1 at row 1, column 1; the 1 at/,
  );
  assert.deepEqual(await cellsWith(tab, ".clue"), ["0,0", "2,0"]);
  assert.equal(await tab.count(".spot, .odds"), 0);

  await tab.keys("h");
  await tab.says("#caption", /^The 1 needs one mine/);
  await tab.says("#announcer", /^2 of 4\. The 1 needs.* Mine: row 1, column 2\.$/);
  assert.deepEqual(await cellsWith(tab, ".clue"), ["0,0"]);
  assert.deepEqual(await cellsWith(tab, '[aria-label*="certain mine"]'), ["1,0"]);

  await tab.keys("h");
  await tab.says("#caption", /^The 1 already has its mine/);
  assert.deepEqual(await cellsWith(tab, ".clue"), ["2,0"]);
  assert.equal(await tab.count(".spot, .proven-safe"), 0);

  await tab.keys("h");
  await tab.says("#caption", "Safe: row 1, column 4.");
  assert.deepEqual(await cellsWith(tab, ".spot:focus"), ["3,0"]);
  await tab.keys("Space");
  await tab.says("#verdict", "You won!");
  assert.equal(await tab.count(".spot, .clue, .odds"), 0);
});

test("a step of two numbers has its name, and tells its numbers apart", async ({ play, api }) => {
  const { tab, id } = await play({ layout: ["....", "X..X", "X..."], start: { x: 0, y: 0 } });
  await api.move(id, "reveal", 1, 0);
  await tab.shows(["11**", "****", "****"]);
  await tab.keys("h");
  await tab.says("#announcer", /^1 of 3/);
  await tab.keys("h");
  await tab.says("#announcer", /Shared: row 2, column 1; row 2, column 2\.$/);
  assert.deepEqual(await cellsWith(tab, ".shared"), ["0,1", "1,1"]);
  await tab.says("#caption", /^A 1-1 pattern\. The first 1 needs/);
  assert.deepEqual(await cellsWith(tab, ".clue.second"), ["1,0"]);
  const names = await tab.page
    .locator("#caption b")
    .evaluateAll((all) => all.map((name) => name.className));
  assert.deepEqual(names, ["clue", "clue second", "clue second", "clue second"]);
});

test("the easy mines take one stage, and Back and Skip move through the stages", async (tools) => {
  const { tab, id } = await tools.play({ layout: [".X.X.", "XX.XX", "....."] });
  await tools.api.batch(
    id,
    [0, 4].map((x) => ({ action: "reveal", x, y: 0 })),
  );
  await tab.shows(["3***3", "*****", "*****"]);
  await tab.keys("h");
  await tab.says("#announcer", /^1 of 4/);
  await tab.keys("h");
  await tab.says("#caption", /^Each lit number .* these 6 cells are mines\.$/);
  await tab.button("Skip").click();
  await tab.says("#announcer", /^4 of 4\. Safe/);
  await tab.button("Back").click();
  await tab.says("#caption", "All of the mines are found, so every other hidden cell is safe.");
  await tab.keys("n");
  await tab.sees('[data-command="zoomIn"]');
});

/** Plays a hard board up to the step that makes it so. */
async function hardStep({ api, open }) {
  const start = { x: 2, y: 2 };
  const id = await api.create({ difficulty: "intermediate", logic: "hard", seed: 8, start });
  for (;;) {
    const step = (await api.explain(id)).steps.at(-1);
    if (step.suppose) return { tab: await open(id), step };
    await api.batch(
      id,
      step.safe_cells.map((cell) => ({ action: "reveal", ...cell })),
    );
  }
}

/** The cells of the stage that lie outside the board's window, or under the hint's words. */
const cellsOutOfSight = (tab) =>
  tab.page.evaluate(() => {
    const box = (node) => node.getBoundingClientRect();
    const [view, words] = ["viewport", "caption"].map((id) => box(document.getElementById(id)));
    const inView = (cell) =>
      cell.left >= view.left &&
      cell.right <= view.right &&
      cell.top >= view.top &&
      cell.bottom <= view.bottom;
    const covered = (cell) => cell.bottom > words.top && cell.right > words.left;
    return [...document.querySelectorAll("#board :is(.clue, .spot, .supposed)")]
      .filter((node) => !inView(box(node)) || covered(box(node)))
      .map((node) => node.ariaLabel);
  });

for (const [name, screen] of variants(Object.entries(SCREENS).reverse())) {
  test(
    `a hard step is supposed and refuted in full view, on ${name}`,
    async (tools) => {
      const { tab, step } = await hardStep(tools);
      await tab.sees("#board .open");
      const texts = [];
      while (!/^Safe/.test(texts.at(-1))) {
        await tab.button("Hint").click();
        await tab.says("#announcer", new RegExp(`^${texts.length + 1} of`));
        const text = await tab.text("#caption");
        texts.push(text);
        const supposes = /^(Suppose|If so|Then)/.test(text);
        const supposed = await cellsWith(tab, '.supposed[aria-label*="supposed mine"]');
        assert.equal(supposed.includes(`${step.suppose.x},${step.suppose.y}`), supposes, text);
        assert.equal((await tab.count(".broken")) > 0, text.startsWith("Then"), text);
        if (!text.startsWith("Safe")) assert.deepEqual(await cellsOutOfSight(tab), [], text);
      }
      assert.equal(
        texts.filter((text) => text.startsWith("If so")).length,
        step.consequences.length,
      );
      assert.deepEqual(texts.slice(-3, -1), [step.contradiction.text, step.text]);
    },
    screen,
  );
}

test.long(
  "the Hint button keeps the focus until the last stage, and then starts over",
  async (tools) => {
    const { tab } = await twoSteps(tools);
    await tab.button("Hint").focus();
    for (const stage of [1, 2, 3, 4]) {
      await tab.keys("Enter");
      await tab.says("#announcer", new RegExp(`^${stage} of 4`));
    }
    assert.deepEqual(await cellsWith(tab, ":focus"), ["3,0"]);
    await tab.keys("h");
    await tab.says("#announcer", /^1 of 4/);
    assert.equal(await tab.count(".spot, .odds"), 0);
  },
);

test.long("a hint outlasts a flag, and ends with an opened cell or the game", async ({ play }) => {
  const { tab } = await play(STARTED);
  await tab.keys("h");
  await tab.says("#announcer", /^1 of/);
  await tab.click(3, 0, "right");
  await tab.keys("h");
  await tab.says("#announcer", /^2 of/);
  await tab.click(4, 0);
  await tab.says("#caption", "5 × 3 · 2 mines");
  assert.equal(await tab.count(".spot, .clue, .odds"), 0);
  await tab.keys("h");
  await tab.sees(".clue");
  await tab.keys("n");
  await tab.shows(Array(3).fill("*****"));
  assert.equal(await tab.count(".spot, .clue, .odds"), 0);
});

test("a wrong flag comes first and is explained, until it is taken off", async ({ play }) => {
  const { tab } = await play(STARTED);
  await tab.click(3, 1, "right");
  await tab.keys("h");
  await tab.says("#caption", /^The flag at row 2, column 4 is wrong\./);
  assert.deepEqual(await cellsWith(tab, ".wrong.spot"), ["3,1"]);
  await tab.button("Skip").click();
  await tab.says("#caption", "Safe: row 2, column 4. Take its mark off first.");
  await tab.keys("f");
  await tab.says("#caption", "5 × 3 · 2 mines");
  await tab.keys("h");
  await tab.says("#caption", /^A cell can be proven safe/);
});

test("a guess says that it is one, and why this one", async ({ play }) => {
  const { tab } = await play({ layout: ["..X", "..."], start: { x: 0, y: 0 } });
  await tab.keys("h");
  await tab.says("#caption", /^No cell can be proven safe, so this takes a guess\./);
  assert.equal(await tab.count(".spot"), 0);
  await tab.keys("h");
  await tab.says(
    "#caption",
    /^Best guess: row \d, column 3, at 50% risk\. \w.+ Chance to win: 50%\.$/,
  );
  assert.equal(await tab.count(".spot"), 1);
});

test.long("without an explanation, a hint still leads to a safe cell", async ({ play }) => {
  const { tab } = await play(STARTED);
  await alterReplies(tab.page, /\/hint/, (reply) => delete reply.explanation);
  await tab.keys("h");
  await tab.says("#caption", /is safe, but the proof is too long to show/);
  await tab.keys("h");
  await tab.says("#caption", /^Safe: row \d, column \d\.$/);
  await tab.keys("Space");
  await eventually(() => tab.count(".open"), 10);
});

test.long("a hint that is asked for on a broken line comes when it is mended", async ({ play }) => {
  const { tab } = await play(STARTED);
  const mend = await cutOff(tab.page, /\/hint/);
  await tab.keys("h", "h", "h");
  await tab.says("#notice-text", /^The server is/);
  mend();
  await tab.says("#announcer", /^1 of/);
});

test("the first stage alone counts as help", async (tools) => {
  const { tab } = await twoSteps(tools);
  await tab.keys("h");
  await tab.says("#announcer", /^1 of 4/);
  await tab.click(3, 0);
  await tab.says("#details", /with.help$/);
});

for (const [name, screen] of variants(Object.entries(SCREENS))) {
  test(
    `each stage passes axe, and moves no control, on ${name}`,
    async ({ play }) => {
      const { tab } = await play(STARTED);
      const boxes = await controlBoxes(tab);
      for (let stage = 1; !/^Safe/.test(await tab.text("#caption")); stage++) {
        await tab.button("Hint").click();
        await tab.says("#announcer", new RegExp(`^${stage} of`));
        await checkAccess(tab);
        assert.deepEqual(await controlBoxes(tab), boxes);
      }
    },
    screen,
  );
}
