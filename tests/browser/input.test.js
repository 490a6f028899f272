import assert from "node:assert/strict";
import { stopClock } from "./clock.js";
import { doubleClick, quickDrags } from "./gestures.js";
import { browserTests, eventually, SMALL } from "./support.js";

const test = browserTests({ reducedMotion: "no-preference" });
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
  const seen = async () => (await tab.page.innerText("#result p")).replace(/\s+/g, " ").trim();
  await eventually(seen, `You won! ${seconds} s · 3BV 5 · ${rate} 3BV/s`);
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

test("mouse: a press follows the pointer, and only leaving the board cancels it", async ({
  play,
  api,
}) => {
  const { tab, id } = await play({ layout: SMALL });
  const { mouse } = tab.page;
  const pressed = () =>
    tab.page.$$eval(".pressed", (cells) => cells.map(({ dataset }) => `${dataset.x},${dataset.y}`));
  await tab.hover(3, 0);
  await mouse.down();
  assert.deepEqual(await pressed(), ["3,0"]);
  await mouse.move(5, 300);
  assert.deepEqual(await pressed(), []);
  await mouse.up();

  await tab.hover(3, 2);
  await mouse.down();
  await mouse.move(5, 300);
  await tab.hover(4, 0);
  assert.deepEqual(await pressed(), ["4,0"]);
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

test.long("a bare click acts once, whatever press came before it", async ({ play, api }) => {
  const { tab, id } = await play({ layout: SMALL });
  const activate = (x, y) => tab.cell(x, y).evaluate((cell) => cell.click());
  await tab.click(3, 0, "right");
  await activate(4, 0);
  await tab.hover(4, 1);
  await tab.page.mouse.down();
  await tab.page.mouse.move(0, 0);
  await tab.page.mouse.up();
  await activate(4, 1);

  // Software that presses as well must not plant a flag and take it off again.
  await tab.button("Flag").click();
  await tab.cell(3, 2).evaluate((cell) => {
    for (const type of ["mousedown", "mouseup", "click"]) {
      const event = new MouseEvent(type, { bubbles: true });
      // A stall between them must not make two presses of one.
      cell.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: 0 }));
    }
  });
  await activate(0, 0);
  const moves = ["flag 3,0", "reveal 4,0", "reveal 4,1", "flag 3,2", "flag 0,0"];
  await eventually(() => api.history(id), moves);
});

test.long("mouse: a chord and a 1.5 click act where they are released", async ({ play, api }) => {
  const { tab, id } = await play(STARTED);
  const { mouse } = tab.page;
  await tab.hover(3, 0);
  await mouse.down({ button: "right" });
  await mouse.down();
  await tab.hover(2, 0);
  assert.equal(await tab.count('.pressed[data-x="3"][data-y="1"]'), 1);
  await mouse.up();
  await mouse.up({ button: "right" });
  await tab.shows(["001F*", "0022*", "001**"]);
  await tab.click(3, 2, "right");
  await mouse.down({ button: "middle" });
  await tab.hover(3, 1);
  await mouse.up({ button: "middle" });
  await tab.shows(WON);
  const moves = ["reveal 0,0", "flag 3,0", "chord 2,0", "flag 3,2", "chord 3,1"];
  assert.deepEqual(await api.history(id), moves);
});

test.long(
  "mouse: every corner belongs to its cell, and the frame to none",
  async ({ play, api }) => {
    const { tab, id } = await play({ layout: SMALL });
    const moves = [];
    for (const [x, y, right, low] of [
      [0, 0, false, false],
      [4, 0, true, false],
      [4, 2, true, true],
      [2, 1, false, true],
      [1, 1, true, false],
    ]) {
      const box = await tab.cell(x, y).boundingBox();
      const [left, top] = [Math.ceil(box.x), Math.ceil(box.y)];
      const corner = [right ? left + box.width - 1 : left, low ? top + box.height - 1 : top];
      await tab.page.mouse.click(...corner, { button: "right" });
      await tab.page.mouse.click(left - 3 - x * box.width, top + 20, { button: "right" });
      moves.push(`flag ${x},${y}`);
    }
    await eventually(() => api.history(id), moves);
  },
);

test.long(
  "mouse: a scroll bar that lies over the cells opens none of them",
  async ({ play, api }) => {
    const { tab, id } = await play({ width: 100, height: 100 });
    const { x, y } = await tab.centre(5, 5);
    for (const type of ["mousedown", "mouseup"]) {
      await tab.page.dispatchEvent("#viewport", type, { clientX: x, clientY: y });
    }
    await tab.click(1, 1, "right");
    await eventually(() => api.history(id), ["flag 1,1"]);
  },
);

test("a refused action says why, and rings the cell in its way", async ({ play, api }) => {
  const { tab, id } = await play(STARTED);
  await stopClock(tab.page);
  await tab.click(2, 1);
  await tab.says("#announcer", "That 2 has 0 flags around it.");
  assert.equal(await tab.count('.refused[data-x="2"][data-y="1"]'), 1);
  await tab.page.clock.runFor(400);
  assert.equal(await tab.count(".refused"), 0);
  for (const [x, button, reason] of [
    [0, "left", "Nothing to open around it."],
    [2, "right", "That cell is already open."],
    [4, "middle", "Only a number can be chorded."],
    [3, "right", "flag. 1 mine left."],
    [3, "left", "Take the flag off first."],
  ]) {
    await tab.click(x, 0, button);
    await tab.says("#announcer", reason);
  }
  await eventually(() => api.history(id), ["reveal 0,0", "flag 3,0"]);
});

test.long(
  "a double click does not reach what takes the first control's place",
  async ({ play, api }) => {
    const { tab, id } = await play({ ...STARTED, start: { x: 3, y: 0 } });
    let last = id;
    for (const name of ["Play again", "New game"]) {
      await doubleClick(tab, tab.page.locator("#result").getByRole("button", { name }), "mouse", 7);
      last = await tab.id(last);
      assert.equal(await tab.count("#dig-mode[aria-pressed=true]"), 1, name);
      await tab.button("Flag").press("Enter");
      // A flag's answer comes after that of any hint that the double click asked for.
      await tab.click(0, 0);
      await eventually(() => api.history(last), ["flag 0,0"]);
      assert.equal(await tab.count(".spot, .odds"), 0, name);
      if (name === "Play again") await api.move(last, "reveal", 3, 0);
    }

    const board = await play({ width: 60, height: 60, mines: 900 });
    await board.tab.button("Settings").click();
    await doubleClick(board.tab, board.tab.button("Close"), "mouse", 7);
    await board.tab.click(1, 1, "right");
    await eventually(() => api.history(board.id), ["flag 1,1"]);
  },
);

test("a press that slides across the board's edge costs no later click", async ({ play, api }) => {
  const { tab, id } = await play({ layout: SMALL });
  const box = await tab.cell(4, 0).boundingBox();
  const inside = { x: box.x + box.width - 3, y: box.y + 9 };
  const { x, width } = await tab.page.locator("#viewport").boundingBox();
  const outside = { x: x + width + 1, y: inside.y };
  await quickDrags(tab, [inside, outside], [inside, inside]);
  await eventually(() => api.history(id), ["reveal 4,0"]);
  for (const point of [inside, outside]) point.y += 2 * box.height;
  await quickDrags(tab, [outside, inside], [inside, inside]);
  await eventually(() => api.history(id), ["reveal 4,0", "reveal 4,2"]);
});

test.long("Enter twice on Play again opens no cell", async ({ play, api }) => {
  const { tab, id } = await play({ layout: SMALL });
  await tab.cell(3, 0).press("Enter");
  await tab.button("Play again").press("Enter");
  const next = await tab.id(id);
  await eventually(() => tab.count("#board[aria-busy=true]"), 0);
  await tab.keys("Enter", "f");
  await eventually(async () => (await api.history(next)).join(), /^flag \d,\d$/);
});

test.long("Flag mode ends with the game", async ({ play, api }) => {
  const { tab, id } = await play({ layout: SMALL });
  await tab.button("Flag").click();
  await tab.keys("n");
  const next = await tab.id(id);
  await tab.click(0, 0);
  await eventually(() => api.history(next), ["reveal 0,0"]);
});
