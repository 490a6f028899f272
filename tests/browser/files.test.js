import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { browserTests, PLAIN_HOST, SMALL } from "./support.js";

const test = browserTests();
const SMALL_MBF = Buffer.of(5, 3, 0, 2, 3, 0, 3, 2);

async function choose(tab, name, buffer) {
  await tab.button("Custom…").click();
  const chooser = tab.page.waitForEvent("filechooser");
  await tab.button("Open a file…").click();
  await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer });
}

async function save(tab) {
  const started = tab.page.waitForEvent("download");
  await tab.button("Save").click();
  await tab.button("Board").click();
  const download = await started;
  return [download.suggestedFilename(), await readFile(await download.path())];
}

test("an MBF file opens, is played again and saves as the same bytes", async ({ open }) => {
  const tab = await open();
  await choose(tab, "small.mbf", SMALL_MBF);
  await tab.shows(["*****", "*****", "*****"]);
  await tab.click(3, 0);
  await tab.shows(["***!*", "*****", "***X*"]);
  assert.deepEqual(await save(tab), ["minesweeper-5x3-2.mbf", SMALL_MBF]);
  await tab.button("Play again").click();
  await tab.click(3, 2);
  await tab.shows(["***X*", "*****", "***!*"]);
});

test.long("a board too wide for MBF saves as text", async ({ play }) => {
  const row = `X${".".repeat(255)}`;
  const { tab } = await play({ layout: [row], start: { x: 0, y: 0 } });
  assert.deepEqual(await save(tab), ["minesweeper-256x1-1.txt", Buffer.from(`${row}\n`)]);
});

test("a board saves as text at a plain-http address", async ({ api, open, server }) => {
  const id = await api.create({ layout: SMALL, start: { x: 3, y: 0 } });
  const tab = await open(id, { url: server.url.replace("127.0.0.1", PLAIN_HOST) });
  const text = Buffer.from(`${SMALL.join("\n")}\n`);
  assert.deepEqual(await save(tab), ["minesweeper-5x3-2.txt", text]);
});

test("a text layout can be dropped on the page", async ({ open }) => {
  const tab = await open();
  await tab.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "board.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, SMALL.join("\r\n"));
  await tab.shows(["*****", "*****", "*****"]);
  await tab.click(0, 0);
  await tab.shows(["001**", "002**", "001**"]);
});

test("a broken file is explained as text, and the game stays", async ({ open }) => {
  const tab = await open();
  const id = await tab.id();
  await choose(tab, "<b>cut.mbf", SMALL_MBF.subarray(0, 7));
  await tab.says(
    "#notice-text",
    "Cannot open <b>cut.mbf. It has 7 bytes, but an MBF file of 2 mines has 8.",
  );
  assert.equal(await tab.id(), id);
});
