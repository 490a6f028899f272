import assert from "node:assert/strict";
import { browserTests, eventually, PHONE, SMALL } from "./support.js";

const test = browserTests();
const COVERED = ["*****", "*****", "*****"];
const OPENED = ["001**", "002**", "001**"];
const WON = ["001F1", "00222", "001F1"];
const STARTED = { layout: SMALL, start: { x: 0, y: 0 } };

test("mouse: a win by click, flag and chord shows time, 3BV and 3BV/s", async ({ play, api }) => {
  const { tab, id } = await play({ layout: SMALL });
  await tab.click(0, 0);
  await tab.shows(OPENED);
  await tab.click(3, 0, "right");
  await tab.says("#mines-left", "1");
  await tab.click(2, 0);
  await tab.shows(["001F*", "0022*", "001**"]);
  await tab.click(3, 2, "right");
  await tab.click(3, 1, "middle");
  await tab.shows(WON);

  const { elapsed_ms } = await api.read(id);
  const seconds = (Math.floor(elapsed_ms / 10) / 100).toFixed(2);
  const rate = (5000 / elapsed_ms).toFixed(2);
  await tab.says("#result p", `You won! ${seconds} s · 3BV 5 · ${rate} 3BV/s`);
  await tab.says("#announcer", /^You won!/);
});

test("mouse: a lost chord shows the blast, the mines and the wrong flag", async ({ play }) => {
  const { tab } = await play(STARTED);
  await tab.click(3, 1, "right");
  await tab.click(2, 0);
  const lost = ["001!*", "002W*", "001X*"];
  await tab.shows(lost);
  await tab.says("#result p", /^You hit a mine\. 1 wrong flag/);
  await tab.page.reload();
  await tab.shows(lost);
});

test("mouse: a press shows, opens on release, and sliding off cancels", async ({ play, api }) => {
  const { tab, id } = await play({ layout: SMALL });
  const { mouse } = tab.page;
  await tab.hover(3, 0);
  await mouse.down();
  assert.equal(await tab.count('.pressed[data-x="3"][data-y="0"]'), 1);
  await tab.hover(3, 2);
  assert.equal(await tab.count(".pressed"), 0);
  await mouse.up();
  await tab.hover(4, 0);
  await mouse.down();
  assert.deepEqual(await tab.board(), COVERED);
  await mouse.up();
  await tab.shows(["****1", "*****", "*****"]);
  assert.deepEqual(await api.history(id), ["reveal 4,0"]);
});

test("mouse: each way to chord previews its cells; both buttons chord once", async ({
  play,
  api,
}) => {
  const { tab, id } = await play(STARTED);
  const { mouse } = tab.page;
  await tab.hover(2, 1);
  for (const buttons of [["left"], ["middle"], ["right", "left"]]) {
    for (const button of buttons) await mouse.down({ button });
    assert.equal(await tab.count(".pressed"), 3);
    for (const button of buttons) await mouse.up({ button });
    assert.equal(await tab.count(".pressed"), 0);
  }
  // The "1.5 click": flag with the right button, keep it down, and add the left on the number.
  await tab.hover(3, 0);
  await mouse.down({ button: "right" });
  await tab.hover(2, 0);
  await mouse.down();
  await mouse.up();
  await tab.hover(4, 2);
  await mouse.up({ button: "right" });
  await tab.shows(["001F*", "0022*", "001**"]);
  assert.deepEqual(await api.history(id), ["reveal 0,0", "flag 3,0", "chord 2,0"]);
});

test("mouse: question marks are an option, and a mark protects its cell", async ({ play, api }) => {
  const { tab, id } = await play({ layout: SMALL });
  const cycle = async (...symbols) => {
    for (const symbol of symbols) {
      await tab.click(3, 0, "right");
      await eventually(async () => (await api.read(id)).board[0], `***${symbol}*`);
      assert.equal((await tab.board())[0], `***${symbol}*`);
      if (symbol !== "*") await tab.click(3, 0);
    }
  };
  await cycle("F", "*");
  await tab.button("Settings").click();
  await tab.page.getByLabel("Question marks").check();
  await tab.button("Close").click();
  await cycle("F", "?", "*");
});

test("mouse: Ctrl and the wheel zoom about the pointer", async ({ play }) => {
  const { tab } = await play({ width: 100, height: 100 });
  const before = await tab.centre(20, 8);
  await tab.hover(20, 8);
  await tab.page.keyboard.down("Control");
  await tab.page.mouse.wheel(0, -100);
  await eventually(async () => (await tab.cell(20, 8).boundingBox()).width > 32, true);
  const after = await tab.centre(20, 8);
  assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 2);
});

test("a click with no press, as assistive software makes, opens a cell", async ({ play }) => {
  const { tab } = await play({ layout: SMALL });
  await tab.cell(0, 0).evaluate((cell) => cell.click());
  await tab.shows(OPENED);
});

/** Sets which fingers are on the screen. Chromium turns this into real touch input. */
async function fingersOn({ page }) {
  const devtools = await page.context().newCDPSession(page);
  const send = (type, points) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  return {
    down: (...points) => send("touchStart", points),
    move: (...points) => send("touchMove", points),
    up: () => send("touchEnd", []),
  };
}

/** Stops the page's timers, so that a slow machine cannot turn a tap into a long press. */
async function stopTime({ page }) {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
}

test(
  "touch: a win by tap, long press and the flag switch",
  async ({ play, api }) => {
    const { tab, id } = await play({ layout: SMALL });
    await stopTime(tab);
    await tab.cell(0, 0).tap();
    await tab.shows(OPENED);

    const fingers = await fingersOn(tab);
    await fingers.down(await tab.centre(3, 0));
    await tab.page.clock.runFor(400);
    await tab.shows(["001F*", "002**", "001**"]);
    await fingers.up();

    await tab.button("Flag").tap();
    await tab.cell(3, 2).tap();
    await tab.cell(2, 1).tap();
    await tab.shows(["001F*", "0022*", "001F*"]);
    await tab.button("Dig").tap();
    for (const y of [0, 1, 2]) await tab.cell(4, y).tap();
    await tab.shows(WON);
    const start = ["reveal 0,0", "flag 3,0", "flag 3,2", "chord 2,1", "reveal 4,0"];
    assert.deepEqual(await api.history(id), [...start, "reveal 4,1", "reveal 4,2"]);
  },
  PHONE,
);

test(
  "touch: a loss",
  async ({ play }) => {
    const { tab } = await play({ layout: SMALL });
    await stopTime(tab);
    await tab.cell(3, 2).tap();
    await tab.shows(["***X*", "*****", "***!*"]);
  },
  PHONE,
);

test(
  "touch: panning, stopping a glide and pinching open nothing",
  async ({ play, api }) => {
    const { tab, id } = await play({ width: 200, height: 200, mines: 8000 });
    await stopTime(tab);
    const fingers = await fingersOn(tab);
    const scrolled = () => tab.page.locator("#viewport").evaluate((view) => view.scrollLeft);
    const cellSize = async () => (await tab.page.locator(".cell:focus").boundingBox()).width;

    await fingers.down({ x: 300, y: 300 });
    for (const x of [260, 200, 100]) await fingers.move({ x, y: 300 });
    await eventually(scrolled, 200);
    await tab.page.clock.runFor(400);
    await fingers.up();

    // Dispatched in the page, since only there is a flick's speed free of the machine's load.
    await tab.cell(10, 5).evaluate((cell) => {
      const touch = (type, clientX) =>
        cell.dispatchEvent(
          new PointerEvent(type, { bubbles: true, pointerType: "touch", clientX, clientY: 300 }),
        );
      touch("pointerdown", 200);
      touch("pointermove", 150);
      touch("pointerup", 150);
      touch("pointerdown", 150);
      touch("pointerup", 150);
    });

    const before = await cellSize();
    await fingers.down({ x: 150, y: 300 }, { x: 210, y: 300 });
    await fingers.move({ x: 120, y: 300 }, { x: 240, y: 300 });
    await eventually(cellSize, before * 2);
    await fingers.up();
    await fingers.down({ x: 150, y: 300 }, { x: 210, y: 300 });
    await fingers.up();

    // Moves keep their order, so any stray one would be recorded before this one.
    await tab.page.touchscreen.tap(180, 300);
    await eventually(async () => (await api.read(id)).status, "playing");
    assert.equal((await api.history(id)).length, 1);
  },
  PHONE,
);

test("keyboard: a win, a new game and a loss, with one tab stop", async ({ play, api }) => {
  const { tab, id } = await play({ layout: SMALL });
  const focused = () => tab.page.evaluate(() => document.activeElement.ariaLabel);
  await tab.button("New game").focus();
  await tab.keys("Tab");
  assert.equal(await focused(), "covered, row 1, column 1");
  await tab.keys("Space");
  await tab.says("#announcer", "Opened 9 cells.");
  await tab.keys("j", "s");
  assert.equal(await focused(), "1, row 1, column 3");
  await tab.says(
    "#announcer",
    "Here: 1. empty: left, down left. covered: right, down right. 2: down.",
  );
  await tab.keys("ArrowRight", "f");
  await tab.says("#announcer", "flag. 1 mine left.");
  await tab.keys("Tab");
  assert.equal(await tab.count("#board :focus"), 0);
  await tab.keys("Shift+Tab");
  assert.equal(await focused(), "flag, row 1, column 4");
  assert.notEqual(await tab.cell(3, 0).evaluate((c) => getComputedStyle(c).outlineStyle), "none");

  await tab.keys("ArrowLeft", "Enter", "End", "Space", "ArrowDown", "Space", "PageDown", "Space");
  await tab.shows(WON);
  await tab.keys("n");
  await tab.shows(COVERED);
  assert.equal((await api.read(await tab.id(id))).status, "ready");

  await tab.page.evaluate((other) => location.assign(`#${other}`), await api.create(STARTED));
  await tab.shows(OPENED);
  await tab.keys("ArrowLeft", "Space");
  await tab.shows(["001X*", "002**", "001!*"]);
  await tab.says("#announcer", /^You hit a mine/);
});

test("keyboard: keys are listed, rebound, swapped, remembered and reset", async ({ play }) => {
  const { tab } = await play({ layout: SMALL });
  await tab.keys("?");
  await tab.button("Flag: F").press("Enter");
  await tab.keys("h");
  await tab.says("#keys-status", "Flag is now H. Hint is now F.");
  await tab.button("Move right: →").press("Enter");
  await tab.keys("d");
  await tab.button("Move left: ←").press("Enter");
  await tab.keys("Escape");
  assert.equal(await tab.button("Move left: ←").count(), 1);

  await tab.page.reload();
  await tab.shows(COVERED);
  await tab.keys("d", "d", "ArrowRight", "H");
  await tab.shows(["*F***", "*****", "*****"]);
  await tab.keys("?");
  await tab.button("Reset keys").press("Enter");
  await tab.keys("Escape", "f");
  await tab.shows(COVERED);
});
