import assert from "node:assert/strict";
import { browserTests, eventually, SMALL } from "./support.js";

const test = browserTests();
const COVERED = ["*****", "*****", "*****"];
const OPENED = ["001**", "002**", "001**"];
const WON = ["001F1", "00222", "001F1"];
const STARTED = { layout: SMALL, start: { x: 0, y: 0 } };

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

/** Presses a key of another layout than Playwright's, which is the US one. */
const pressOn = ({ page }, key, code, shiftKey = false) =>
  page.locator(":focus").dispatchEvent("keydown", { key, code, shiftKey });

async function rebind(tab, button, key) {
  await tab.button(button).press("Enter");
  await tab.keys(key);
}

test.long("keyboard: a held Enter is not taken for the new key", async ({ play }) => {
  const { tab } = await play({ layout: SMALL });
  await tab.keys("?");
  await tab.button("Flag: F").focus();
  for (let repeats = 0; repeats < 4; repeats++) await tab.page.keyboard.down("Enter");
  await tab.page.keyboard.up("Enter");
  await tab.keys("g");
  await tab.says("#keys-status", "Flag is now G.");
});

test("keyboard: keys work with Shift, and on other layouts", async ({ play, api }) => {
  const { tab, id } = await play({ width: 20, height: 12, mines: 10 });
  await tab.keys("?");
  await rebind(tab, "Move right: →", "6");
  await rebind(tab, "Move down: ↓", ",");
  await tab.keys("Escape");
  await tab.cell(0, 0).focus();
  await tab.keys("Shift+Digit6", "Shift+Comma");
  await pressOn(tab, "а", "KeyF");
  await tab.keys("6");
  // On Dvorak, U is where F is on a US keyboard, and F is where Y is.
  await pressOn(tab, "u", "KeyF");
  await tab.keys("6");
  await pressOn(tab, "f", "KeyY");
  await eventually(() => api.history(id), ["flag 5,5", "flag 7,5"]);
});

test.long("keyboard: an arrow key only ever moves", async ({ play }) => {
  const { tab } = await play({ layout: SMALL });
  await tab.keys("?");
  await rebind(tab, "Move left: ←", "h");
  await tab.says("#keys-status", "Move left is now H. Hint has no key.");
  await rebind(tab, "Hint: None", "ArrowLeft");
  await tab.says("#keys-status", "That key is for moving. Press another.");
  await tab.keys("i");
  await tab.says("#keys-status", "Hint is now I.");
  await rebind(tab, "Move up: ↑", "ArrowDown");
  await tab.says("#keys-status", "Move up is now ↓. Move down is now ↑.");
});
