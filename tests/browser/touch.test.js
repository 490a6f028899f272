import assert from "node:assert/strict";
import { stopClock } from "./clock.js";
import { doubleClick, fingersOn } from "./gestures.js";
import { browserTests, eventually, PHONE, SMALL } from "./support.js";

const test = browserTests({ reducedMotion: "no-preference" });
const OPENED = ["001**", "002**", "001**"];
const WON = ["001F1", "00222", "001F1"];
const TALL_PHONE = { ...PHONE, viewport: { width: 412, height: 915 } };

const cellWidth = (tab) => tab.cell(0, 0).evaluate((cell) => cell.offsetWidth);

test(
  "touch: a win by tap, long press and the flag switch",
  async ({ play, api }) => {
    const { tab, id } = await play({ layout: SMALL });
    await stopClock(tab.page);
    await tab.cell(0, 0).tap();
    await tab.shows(OPENED);

    const fingers = await fingersOn(tab);
    await fingers.down(await tab.centre(3, 0));
    await tab.page.clock.runFor(400);
    assert.equal(await tab.count('.held[data-x="3"][data-y="0"]'), 1);
    await fingers.up();
    await tab.shows(["001F*", "002**", "001**"]);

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

test.long(
  "touch: a loss",
  async ({ play }) => {
    const { tab } = await play({ layout: SMALL });
    await stopClock(tab.page);
    await tab.cell(3, 2).tap();
    await tab.shows(["***X*", "*****", "***!*"]);
  },
  PHONE,
);

test(
  "touch: panning, stopping a glide and pinching open nothing",
  async ({ play, api }) => {
    const { tab, id } = await play({ width: 200, height: 200, mines: 8000 });
    await stopClock(tab.page);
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

test.long(
  "touch: a pinch zooms the board and plays nothing, wherever its fingers land",
  async ({ play, api }) => {
    const { tab, id } = await play({ layout: SMALL });
    await stopClock(tab.page);
    const fingers = await fingersOn(tab);
    const { x, y } = await tab.centre(3, 0);
    const on = { x, y };
    const above = { x, y: y - 40 };

    for (const [first, second] of [
      [on, above],
      [above, on],
    ]) {
      for (const restMs of [0, 400]) {
        await fingers.down(first);
        await tab.page.clock.runFor(restMs);
        await fingers.down(first, second);
        await tab.page.clock.runFor(restMs);
        await fingers.up();
      }
    }

    const before = await cellWidth(tab);
    await fingers.down({ x: 170, y: 730 }, { x: 240, y: 730 });
    for (const reach of [10, 20, 35]) {
      await fingers.move({ x: 170 - reach, y: 730 }, { x: 240 + reach, y: 730 });
    }
    await eventually(async () => (await cellWidth(tab)) > before * 1.5, true);
    await fingers.up();
    assert.equal(await tab.page.evaluate(() => visualViewport.scale), 1);

    await tab.keys("f");
    await eventually(async () => (await api.history(id)).join(), /^flag 3,0$/);
  },
  TALL_PHONE,
);

test.long(
  "touch: a finger that rests and then pans plants no flag",
  async ({ play, api }) => {
    const { tab, id } = await play({ width: 200, height: 200, mines: 8000 });
    await stopClock(tab.page);
    const fingers = await fingersOn(tab);
    await fingers.down({ x: 300, y: 300 });
    await tab.page.clock.runFor(400);
    await fingers.move({ x: 200, y: 300 });
    await eventually(() => tab.page.$eval("#viewport", (view) => view.scrollLeft), 100);
    assert.equal(await tab.count(".held, .flag"), 0);
    await fingers.up();
    await tab.keys("Space");
    await eventually(async () => (await api.history(id)).join(), /^reveal \d+,\d+$/);
  },
  PHONE,
);

test.long(
  "touch: on a board that cannot pan, a tap may drift",
  async ({ play }) => {
    const { tab } = await play({ layout: SMALL });
    await stopClock(tab.page);
    const fingers = await fingersOn(tab);
    const { x, y } = await tab.centre(0, 0);
    await fingers.down({ x, y });
    await fingers.move({ x: x + 18, y });
    await fingers.up();
    await tab.shows(OPENED);
  },
  PHONE,
);

test.long(
  "touch: a second tap zooms again, and never reaches a control that has just appeared",
  async ({ play, api }) => {
    const { tab, id } = await play({ width: 9, height: 9, mines: 10 });
    const before = await cellWidth(tab);
    await doubleClick(tab, tab.button("Zoom in"), "finger");
    await eventually(() => cellWidth(tab), Math.round(before * 1.25 ** 2));
    assert.deepEqual(await api.history(id), []);

    const lost = await play({ layout: SMALL, start: { x: 3, y: 0 } });
    await doubleClick(lost.tab, lost.tab.button("Play again"), "finger");
    const next = await lost.tab.id(lost.id);
    await lost.tab.keys("ArrowDown", "f");
    await eventually(async () => (await api.history(next)).length, 1);
    assert.equal(await lost.tab.count(".spot, .odds, #flag-mode[aria-pressed=true]"), 0);
  },
  TALL_PHONE,
);

test.long(
  "touch: a finger that was going for Flag leaves the result alone",
  async ({ play, api }) => {
    const { tab, id } = await play({ layout: SMALL });
    const flag = await tab.button("Flag").boundingBox();
    // With its animations stopped, the page stays in the moment at which the game ended.
    const devtools = await tab.page.context().newCDPSession(tab.page);
    await devtools.send("Animation.setPlaybackRate", { playbackRate: 0 });
    await api.move(id, "reveal", 3, 0);
    await tab.sees("#result");
    const pressed = await tab.page.evaluate(({ x, y, width, height }) => {
      const under = (at) => document.elementFromPoint(x + at * width, y + height / 2);
      return [0.1, 0.5, 0.9].filter((at) => under(at).closest("button"));
    }, flag);
    assert.deepEqual(pressed, []);
    assert.ok((await tab.page.locator("#next-game").boundingBox()).x >= flag.x + flag.width);

    await devtools.send("Animation.setPlaybackRate", { playbackRate: 1 });
    await tab.page.tap("#next-game");
    await tab.id(id);
  },
  PHONE,
);

/** Moves two fingers, about a point, from one distance to another. */
async function pinch(fingers, { x, y }, from, to) {
  const apart = (gap) => [-1, 1].map((side) => ({ x: x + (side * gap) / 2, y }));
  await fingers.down(...apart(from));
  for (let step = 1; step <= 5; step++)
    await fingers.move(...apart(from + ((to - from) * step) / 5));
  await fingers.up();
}

const isMagnified = ({ page }) => page.evaluate(() => visualViewport.scale > 1);

test(
  "touch: a pinch magnifies a dialog, and one on the board brings the page back",
  async ({ play, api }) => {
    const { tab, id } = await play({ difficulty: "beginner" });
    const fingers = await fingersOn(tab);
    const before = await cellWidth(tab);
    const middle = { x: 206, y: 457 };
    await tab.button("Help and keys").tap();
    await tab.sees("dialog[open]");
    await pinch(fingers, middle, 80, 240);
    await eventually(() => isMagnified(tab), true);

    await tab.keys("Escape");
    await tab.sees(".magnified");
    await pinch(fingers, middle, 360, 40);
    await eventually(() => isMagnified(tab), false);
    assert.equal(await cellWidth(tab), before);
    assert.deepEqual(await api.history(id), []);

    await eventually(() => tab.count(".magnified"), 0);
    await pinch(fingers, middle, 80, 160);
    await eventually(async () => (await cellWidth(tab)) > before, true);
    assert.equal(await isMagnified(tab), false);
  },
  TALL_PHONE,
);

test.long(
  "touch: a pinch magnifies a game's result, and leaves the board's size",
  async ({ play }) => {
    const { tab } = await play({ layout: SMALL, start: { x: 3, y: 0 } });
    const before = await cellWidth(tab);
    const { y } = await tab.page.locator("#verdict").boundingBox();
    await pinch(await fingersOn(tab), { x: 206, y }, 80, 240);
    await eventually(() => isMagnified(tab), true);
    assert.equal(await cellWidth(tab), before);
  },
  TALL_PHONE,
);
