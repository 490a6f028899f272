import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test as plainTest } from "node:test";
import { pageFiles } from "../support/page.js";
import { root } from "../support/server.js";
import { STARTED } from "./line.js";
import { moveIsNoted, startCustom } from "./playing.js";
import { browserTests, eventually } from "./support.js";

const test = browserTests();
const EXPERT = { width: 30, height: 16, mines: 99 };
/** The width of the border around the cells, in pixels. */
const FRAME = 4;

/** Common screens, and both sides of each size at which page.css changes the layout. */
const SCREENS = [
  "320x470 360x470 360x640 412x915 543x400 544x320 568x320 667x375 735x479 736x479 735x480",
  "736x480 844x390 895x560 896x560 991x720 992x720 1119x720 1120x720 1280x560 1280x592 1280x720",
]
  .flatMap((line) => line.split(" "))
  .map((name) => name.split("x").map(Number));

async function resize({ page }, width, height) {
  await page.setViewportSize({ width, height });
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

const boxesOf = ({ page }, selector) =>
  page.$$eval(selector, (nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON()));

const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

test("the page fits each screen, and a notice covers nothing and moves nothing", async ({
  play,
}) => {
  const { tab } = await play(EXPERT);
  const file = { name: `${"a long name ".repeat(12)}.mbf`, mimeType: "", buffer: Buffer.of(1) };
  await tab.page.setInputFiles("#file", file);
  await tab.sees("#notice");
  const showNotice = (shown) =>
    tab.page.$eval("#notice", (notice, hidden) => notice.toggleAttribute("hidden", hidden), !shown);

  for (const [width, height] of SCREENS) {
    const screen = `${width} × ${height}`;
    await showNotice(false);
    await resize(tab, width, height);
    const before = await boxesOf(tab, "#viewport, #tools button");
    await showNotice(true);
    assert.deepEqual(await boxesOf(tab, "#viewport, #tools button"), before, screen);

    const [notice] = await boxesOf(tab, "#notice");
    const parts = await boxesOf(tab, "header, .gauges, #viewport, .dock, .dock *");
    const covered = parts.filter((box) => overlap(box, notice));
    assert.deepEqual(covered, [], screen);
    const outside = (await boxesOf(tab, "header *, #viewport, #notice, .dock button")).filter(
      ({ left, top, right, bottom }) => left < -1 || top < -1 || right > width || bottom > height,
    );
    assert.deepEqual(outside, [], screen);
  }
});

test.long("a notice leaves the result in sight", async ({ play }) => {
  const { tab } = await play({ layout: ["X."], start: { x: 1, y: 0 } });
  await tab.page.setInputFiles("#file", { name: "a.mbf", mimeType: "", buffer: Buffer.of(1) });
  await tab.sees("#notice");
  const [result, notice] = await boxesOf(tab, "#result, #notice");
  assert.ok(result.height > 0 && !overlap(result, notice));
});

test("on an upright phone, No guessing keeps to one line", async ({ play }) => {
  const { tab } = await play({ difficulty: "beginner" });
  for (const width of [320, 352, 360, 375, 384, 390, 400, 412]) {
    await resize(tab, width, 700);
    const lines = await tab.page.$eval("header .switch", (label) => {
      const words = new Range();
      words.selectNode(label.lastChild);
      return words.getClientRects().length;
    });
    assert.equal(lines, 1, `at ${width} px`);
  }
});

test.long("the words after a loss cover no cell", async ({ api, play }) => {
  const { tab, id } = await play({ layout: Array(9).fill("...X....."), start: { x: 0, y: 0 } });
  await api.move(id, "flag", 8, 8);
  await api.move(id, "reveal", 3, 0);
  await tab.says("#result p", /^Another player hit a mine\. 1 wrong flag.* Avoidable/);
  for (const [width, height] of SCREENS) {
    await resize(tab, width, height);
    const [board, words] = await boxesOf(tab, "#viewport, #result p");
    const cells = { ...board, bottom: board.bottom - FRAME };
    assert.ok(!overlap(cells, words), `${width} × ${height}`);
  }
});

test("a small phone shows all of a beginner board", async ({ play }) => {
  const { tab } = await play({ difficulty: "beginner" });
  await resize(tab, 360, 470);
  await eventually(() => tab.count("main.scrolls"), 0);
  assert.ok((await tab.cell(0, 0).boundingBox()).width >= 20);
});

test("on a phone, the face keeps its distance from the top row", async ({ play }) => {
  const { tab } = await play({ difficulty: "beginner" });
  for (const [width, height] of SCREENS.filter(([width]) => width < 544)) {
    await resize(tab, width, height);
    const [face, board] = await boxesOf(tab, "#restart, #viewport");
    assert.ok(board.top - face.bottom >= 14, `${width} × ${height}`);
  }
});

test.long("a low window shows Custom's error, and the field that it is about", async ({ open }) => {
  const tab = await open();
  await resize(tab, 667, 320);
  const isInSight = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [y + 2, y + height - 2].every(
      (at) => document.elementFromPoint(x + width / 2, at) === node,
    );
  };
  for (const fields of [{ width: "0" }, { width: "9", seed: "x" }, { seed: "", mines: "79" }]) {
    if (fields.mines) await tab.page.check("#custom-form [name=no_guess]");
    await startCustom(tab, fields);
    await tab.says("#custom-error", /./);
    for (const part of await tab.page.locator("#custom-error, [aria-invalid=true]").all())
      await eventually(() => part.evaluate(isInSight), true);
  }
});

test.long("an offer does not look like an error", async ({ open, play }) => {
  const { tab: first, id } = await play(STARTED);
  await first.click(4, 0);
  await moveIsNoted(first, id);
  const tab = await open();
  await tab.id();
  const border = () => tab.page.$eval("#notice", (notice) => getComputedStyle(notice).borderColor);
  await tab.button("Continue").waitFor();
  const offer = await border();
  await tab.page.setInputFiles("#file", { name: "a.mbf", mimeType: "", buffer: Buffer.of(1) });
  await tab.button("Choose another").waitFor();
  assert.notEqual(await border(), offer);
});

test.long("a low window shows all of an expert board", async ({ play }) => {
  const { tab } = await play(EXPERT);
  const hidden = () =>
    tab.page.$eval("#viewport", (view) => [
      view.scrollWidth - view.clientWidth,
      view.scrollHeight - view.clientHeight,
    ]);
  for (const [width, height, leastCell] of [
    [1280, 560, 28],
    [1280, 592, 20],
    [800, 560, 16],
  ]) {
    await resize(tab, width, height);
    await eventually(hidden, [0, 0]);
    assert.ok((await tab.cell(0, 0).boundingBox()).width >= leastCell);
  }
});

/** What Safari gained after 16.4, is tempting here, and breaks the page where it is missing. */
const TOO_NEW = {
  css: /light-dark\(|@scope|@starting-style|:popover-open|\b(rgb|hsl|oklch)\(\s*from|^\s*&/m,
  js: /AbortSignal\.any|withResolvers|groupBy|URL\.(canParse|parse)|requestIdleCallback|checkVisibility|(show|hide|toggle)Popover|\.(union|intersection|difference)\(|"scrollend"/,
  html: /\s(popover|popovertarget|commandfor|closedby)[\s=>]/,
};

plainTest("the page uses none of the known features that iOS 16.4 lacks", () => {
  for (const name of pageFiles()) {
    const pattern = TOO_NEW[name.split(".").at(-1)];
    const found = pattern?.exec(readFileSync(`${root}static/${name}`, "utf8"));
    assert.equal(found?.[0], undefined, name);
  }
});
