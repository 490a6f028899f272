// The analysis board: getting a position onto it, changing it, and what it says.

import assert from "node:assert/strict";
import { stopClock } from "./clock.js";
import { fingersOn } from "./gestures.js";
import { cutOff, STARTED } from "./line.js";
import { bestTimes, finish, store } from "./playing.js";
import { browserTests, eventually, PHONE, Tab } from "./support.js";

const test = browserTests();
const OPENED = ["001**", "002**", "001**"];
const SAVED = { analysis: JSON.stringify({ board: OPENED, mines: 2 }) };

/** A tab whose cells and board are those of the analysis board. */
class Analysis extends Tab {
  grid = "#analysis-board";
  tells = (words) => this.says("#analysis-text", words);
  field = (name) => this.page.locator("#analysis-dialog").getByLabel(name);
  name = (x, y) => this.cell(x, y).getAttribute("aria-label");

  async paste(text) {
    if (!(await this.page.isVisible("#paste-dialog"))) await this.button("Paste…").click();
    await this.page.fill("#paste-text", text);
    await this.page.click("#paste-form [type=submit]");
  }
}

async function analysisOf(tab) {
  await tab.keys("a");
  await tab.sees("#analysis-board .cell");
  return new Analysis(tab.page);
}

test("a pasted position gets its odds, and an explanation step by step", async ({ open }) => {
  const tab = await open();
  await tab.button("Custom…").click();
  await tab.button("Analysis…").click();
  const view = new Analysis(tab.page);
  await view.paste("4x1x1\r\nH1HH\r\n");
  await view.tells(/^Safe: row 1, column 4\. Covered cells show the chance of a mine/);
  assert.match(await view.name(0, 0), /^covered, 50% risk/);

  await view.button("Explain").click();
  await view.tells(/^1 of 3\. A cell can be proven safe/);
  assert.equal(await view.count("#analysis-board .clue"), 1);
  assert.equal(await view.count("#analysis-board .odds"), 0);
  await view.says("#analysis-spoken", /Lit: the 1 at row 1, column 2\.$/);
  await view.button("Next").click();
  await view.button("Next").click();
  await view.tells("3 of 3. Safe: row 1, column 4.");
  await view.page.click("#analysis-explain");
  assert.equal(await view.count("#analysis-board .odds"), 3);
});

test("the bulb explains the cell that is pressed, and changes nothing", async ({ open }) => {
  const view = await analysisOf(await open());
  await view.paste("9x1x3\n1F1H1HH1H");
  await view.tells(/^Safe/);
  await view.button("Explain a cell").click();
  await view.click(6, 0);
  await view.tells("Row 1, column 7 is not proven either way. It is at 50% risk.");
  await view.click(0, 0);
  await view.tells(/^Row 1, column 1 is open/);
  await view.click(5, 0);
  await view.tells(/^1 of 4\. Row 1, column 6 can be proven a mine/);
  await view.button("Next").click();
  assert.match(await view.name(3, 0), /^covered, safe/);
  await view.button("Skip").click();
  await view.tells("4 of 4. A mine: row 1, column 6.");
  await view.page.click("#analysis-explain");
  await view.tells(/^Safe/);
  assert.deepEqual(await view.board(), ["1F1*1**1*"]);
});

test(
  "a pasted position opens at its numbers",
  async ({ open }) => {
    const view = await analysisOf(await open());
    const rows = Array(30).fill("*".repeat(30));
    rows[27] = `${"*".repeat(27)}1**`;
    await view.paste(`30x30x99\n${rows.join("\n")}`);
    await view.tells(/^Best guess/);
    const { x, y } = await view.centre(27, 27);
    const hit = await view.page.evaluate(
      ([x, y]) => document.elementFromPoint(x, y)?.ariaLabel,
      [x, y],
    );
    assert.equal(hit, "1, row 28, column 28");
  },
  PHONE,
);

test.long(
  "text without a total asks for one, and bad text is kept to be mended",
  async ({ open }) => {
    const view = await analysisOf(await open());
    await view.paste("0 0 1 * *\n0 0 2 q *");
    await view.says("#paste-error", /^Line 2 has "q" at character 7/);
    assert.match(await view.page.inputValue("#paste-text"), /2 q/);
    await view.paste(OPENED.map((row) => [...row].join(" ")).join("\n"));
    await view.tells(/^Enter how many mines there are/);
    await view.page.keyboard.type("2");
    await view.tells(/^Safe: /);

    await view.paste(Array(9).fill("*".repeat(9)).join("\n"));
    await view.tells(/^Assuming 10 mines, as usual at this size\. Best guess/);
  },
);

test("a position comes from a file, a drop or the clipboard, and leaves the game", async ({
  play,
  server,
}) => {
  const { tab, id } = await play(STARTED);
  const view = await analysisOf(tab);
  const open = (name, buffer) =>
    view.page.setInputFiles("#paste-file", { name, mimeType: "", buffer });
  await open("a.mine", Buffer.from("\ufeff3x1x1\nH1H", "utf16le"));
  await view.shows(["*1*"]);
  await open("a.mbf", Buffer.of(9, 9, 0, 0));
  await view.says("#paste-error", /^Cannot open a.mbf. It is not plain text; save it as/);
  await view.button("Cancel").click();

  const text = await (await fetch(`${server.url}/games/${id}?format=text`)).text();
  await view.cell(0, 0).evaluate((cell, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    // On a busy machine, the event of Cancel comes this late.
    document.getElementById("paste-dialog").dispatchEvent(new Event("close"));
  }, text);
  await view.shows(OPENED);
  await view.cell(0, 0).evaluate((cell) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["2x1x1\n1H"], "b.mine"));
    cell.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await view.shows(["1*"]);
  await view.tells(/^Every covered cell is a mine/);
  await view.keys("Escape");
  assert.equal(await tab.id(), id);
  await tab.shows(OPENED);
});

test("an impossible position shows the numbers at fault, or the totals that fit", async ({
  open,
}) => {
  const view = await analysisOf(await open());
  await view.paste("5x3x2\n001HH\n004HH\n001HH");
  await view.tells("Impossible: the 4 at row 2, column 3 has too few covered cells around it.");
  assert.match(await view.page.getAttribute(".refused", "aria-label"), /^4, row 2, column 3/);
  await view.paste("3x1x1\n1H0");
  await view.tells(/^Impossible: the 1 at row 1, column 1 and the 0 at .* cannot both be right\.$/);
  assert.equal(await view.count(".refused"), 2);

  await view.paste(`5x3x1\n${OPENED.join("\n")}`);
  await view.tells("Impossible with 1 mine. The numbers fit 2 to 5 mines.");
  assert.equal(await view.field("Mines").getAttribute("aria-invalid"), "true");
  await view.field("Mines").fill("5");
  await view.tells(/^Safe: row 2, column 4/);
  assert.equal(await view.count(".refused, [aria-invalid]"), 0);
});

test("the mouse and the keyboard edit cells, and nothing moves", async ({ play, api, context }) => {
  await store(context, SAVED);
  const { tab, id } = await play(STARTED);
  const view = await analysisOf(tab);
  const places = () =>
    view.page.$$eval("#analysis-dialog :is(button, input, .viewport)", (nodes) =>
      nodes.map((node) => node.getBoundingClientRect().toJSON()),
    );
  const before = await places();
  await view.button("2").click();
  await view.click(3, 1);
  await view.click(3, 0, "right");
  await view.click(2, 1);
  await view.shows(["001F*", "00*2*", "001**"]);
  await view.keys("Space", "ArrowDown", "Delete", "End", "8", "ArrowUp", "f");
  await view.shows(["001F*", "0022F", "00**8"]);
  await view.tells(/^Impossible/);
  assert.deepEqual(await places(), before);

  await view.keys("Control+z", "Control+z");
  await view.button("Clear").click();
  await view.shows(Array(3).fill("*****"));
  await view.button("Undo").click();
  await view.page.reload();
  await tab.shows(OPENED);
  await (await analysisOf(tab)).shows(["001F*", "0022*", "00***"]);
  assert.deepEqual(await api.history(id), ["reveal 0,0"]);
});

test(
  "a tap paints a cell and a long press flags it",
  async ({ open, context }) => {
    await store(context, SAVED);
    const view = await analysisOf(await open());
    await view.button("3").tap();
    await stopClock(view.page);
    const fingers = await fingersOn(view);
    await fingers.down(await view.centre(4, 0));
    await fingers.up();
    await fingers.down(await view.centre(3, 2));
    await view.page.clock.runFor(400);
    await fingers.up();
    await view.shows(["001*3", "002**", "001F*"]);
  },
  PHONE,
);

test.long("typing a size cuts nothing off on the way", async ({ open, context }) => {
  await store(context, SAVED);
  const view = await analysisOf(await open());
  await view.field("Width").fill("");
  await view.tells("Width must be a whole number from 1 to 1,000.");
  await view.page.keyboard.type("10");
  await view.shows(OPENED.map((row) => `${row}*****`));
  await view.button("Undo").click();
  await view.shows(OPENED);
});

test.long("on a bad line no odds are stale, and the edit is kept", async ({ open, context }) => {
  await store(context, SAVED);
  const view = await analysisOf(await open());
  await view.tells(/^Safe: /);
  const mend = await cutOff(view.page, /\/analysis\?/);
  await view.click(3, 0, "right");
  await view.tells("The server is not answering. The page keeps trying.");
  assert.equal(await view.count("#analysis-board .odds"), 0);
  mend();
  await view.tells(/^Safe: /);
  assert.match(await view.name(3, 0), /^flag/);
});

test.long("taking the game in play is help, and opening the board is not", async (tools) => {
  const { open, api, context } = tools;
  const choice = { width: 9, height: 9, mines: 10, no_guess: true, logic: "easy" };
  await store(context, { choice: JSON.stringify(choice), analysis: '{"board": ["*", 7]}' });
  const tab = await open();
  let id;
  for (const taken of [true, false]) {
    await tab.keys("n");
    id = await tab.id(id);
    await tab.click(4, 4);
    await tab.sees("#board .open");
    const view = await analysisOf(tab);
    if (taken) {
      await view.shows(Array(9).fill("*".repeat(9)));
      await view.button("This game").click();
      await view.shows((await api.read(id)).board);
    }
    await view.keys("Escape");
    await finish(tab, api, id);
    assert.equal(/with help/.test(await tab.text("#details")), taken);
    assert.equal((await bestTimes(tab)).length, taken ? 6 : 8);
  }
});

test("the odds lead to it, and a lost game's mines stay covered", async ({ play, api }) => {
  const { tab, id } = await play(STARTED);
  assert.equal(await tab.button("Analyse").count(), 0);
  await tab.button("Odds").click();
  await tab.button("Analyse").click();
  const view = new Analysis(tab.page);
  await view.sees("#analysis-board .odds");
  await view.shows(OPENED);
  await api.move(id, "flag", 4, 0);
  await api.move(id, "reveal", 3, 0);
  await tab.says("#verdict", /hit a mine/);
  await view.button("This game").click();
  await eventually(
    () => view.page.evaluate(() => localStorage["minesweeper.analysis"]),
    /"001\*F","002\*\*","001\*\*"/,
  );
});

test.long("in a review, it takes the position on show", async ({ play }) => {
  const { tab } = await play(STARTED);
  await tab.click(3, 1);
  await tab.click(3, 0);
  await tab.page.click("#loss-line");
  await tab.button("Step back").click();
  await tab.shows(OPENED);
  await tab.keys("a");
  const view = new Analysis(tab.page);
  await view.button("This game").click();
  await view.sees("#analysis-board .open");
  await view.shows(OPENED);
});
