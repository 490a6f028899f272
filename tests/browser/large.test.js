import assert from "node:assert/strict";
import { doubleClick } from "./gestures.js";
import { browserTests, eventually, PHONE, SMALL } from "./support.js";

const test = browserTests();

/** Mines in every other column, so that a click opens one cell. */
const striped = (side) => Array(side).fill(".X".repeat(side / 2));

/** The size of a cell, the cell in the middle of the view, and the cursor. */
const placeOf = ({ page }) =>
  page.evaluate(() => {
    const { left, top, width, height } = document
      .getElementById("viewport")
      .getBoundingClientRect();
    const size = document.querySelector(".cell").offsetWidth;
    const board = document.getElementById("board").getBoundingClientRect();
    const x = Math.floor((left + width / 2 - board.left) / size);
    const y = Math.floor((top + height / 2 - board.top) / size);
    return { size, x, y, cursor: document.querySelector('.cell[tabindex="0"]').ariaLabel };
  });

/** Waits for the middle of the view to be within a dot of the map from a cell. */
const arrivesNear = (tab, x, y, reach) =>
  eventually(async () => {
    const place = await placeOf(tab);
    return Math.max(Math.abs(place.x - x), Math.abs(place.y - y)) <= reach || place;
  }, true);

/** The map's dots that differ from its first one, each with its name in the legend. */
const dotsOn = ({ page }) =>
  page.$eval("#overview-canvas", (canvas) => {
    const probe = new OffscreenCanvas(1, 1).getContext("2d");
    const names = {};
    for (const swatch of document.querySelectorAll("#overview-legend span")) {
      probe.fillStyle = getComputedStyle(swatch).backgroundColor;
      probe.fillRect(0, 0, 1, 1);
      names[probe.getImageData(0, 0, 1, 1).data.join()] = swatch.parentNode.textContent;
    }
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    const dots = Array.from({ length: width * height }, (_, index) => ({
      x: index % width,
      y: Math.floor(index / width),
      name: names[data.slice(4 * index, 4 * index + 4).join()],
    }));
    return dots.filter(({ name }) => name !== dots[0].name);
  });

async function openOverview(tab) {
  await tab.button("Overview").click();
  await tab.sees("#overview-dialog[open]");
}

test("a reload and Back keep the place, the zoom and the cursor", async ({ play }) => {
  const { size: fitted } = await placeOf((await play({ difficulty: "beginner" })).tab);
  assert.notEqual(fitted, 40);
  const { tab, id } = await play({ layout: striped(200), start: { x: 0, y: 0 } });
  await tab.keys("+", "End", "End", "PageDown", "PageDown", "PageDown", "ArrowLeft");
  await tab.page.$eval("#viewport", (view) => view.scrollTo(3000, 5000));
  const place = await placeOf(tab);
  assert.equal(place.size, 40);
  await tab.page.reload();
  await tab.sees(".cell");
  await eventually(() => placeOf(tab), place);

  await tab.button("Beginner").click();
  await tab.id(id);
  assert.equal((await placeOf(tab)).size, fitted);
  await tab.page.goBack();
  await eventually(() => placeOf(tab), place);
});

test.long("a damaged or impossible place is no obstacle", async ({ api, open, context }) => {
  const settings = { layout: striped(200), start: { x: 150, y: 150 } };
  const [damaged, impossible] = [await api.create(settings), await api.create(settings)];
  const places = {
    [damaged]: { x: "left" },
    [impossible]: { x: 1e9, y: 1e9, zoom: 1e9, column: 1e9, row: -4.5 },
  };
  await context.addInitScript((text) => {
    if (location.protocol === "http:") localStorage.setItem("minesweeper.places", text);
  }, JSON.stringify(places));
  await arrivesNear(await open(damaged), 150, 150, 1);
  const { size, cursor } = await placeOf(await open(impossible));
  assert.deepEqual({ size, cursor }, { size: 96, cursor: "covered, row 1, column 200" });
});

test("the overview of 1000 × 1000 shows a single cell, for mouse and keys to find", async ({
  play,
  api,
}) => {
  const { tab, id } = await play({ layout: striped(1000), start: { x: 704, y: 305 } });
  await api.move(id, "flag", 105, 805);
  await tab.says("#mines-left", "499999");
  await openOverview(tab);
  assert.deepEqual(await dotsOn(tab), [
    { x: 70, y: 30, name: "Unfinished" },
    { x: 10, y: 80, name: "Flags" },
  ]);

  const map = await tab.page.locator("#overview-map").boundingBox();
  await tab.page.mouse.click(map.x + map.width * 0.105, map.y + map.height * 0.805);
  await arrivesNear(tab, 105, 805, 3);

  await tab.keys("m", "Home");
  await tab.says("#overview-place", /^Row 80\d, column 1: covered\.$/);
  await tab.keys("Shift+ArrowRight");
  await tab.says("#overview-place", /^Row 80\d, column 1\d\d: covered\.$/);
  await tab.keys("Escape");
  await arrivesNear(tab, 105, 805, 3);
  await tab.keys("m", "j");
  await tab.says("#overview-place", /: unfinished\.$/);
  await tab.keys("Enter");
  await tab.cell(704, 305).waitFor();
  await tab.keys("f");
  await eventually(async () => (await api.history(id)).at(-1).startsWith("flag 7"), true);
  assert.equal((await api.history(id)).length, 3);
});

test.long(
  "a tap on the overview jumps, and opens no cell",
  async ({ play, api }) => {
    const { tab, id } = await play({ layout: striped(200) });
    await openOverview(tab);
    await doubleClick(tab, tab.page.locator("#overview-map"), "finger");
    await arrivesNear(tab, 100, 100, 2);
    await tab.keys("f");
    await eventually(async () => (await api.history(id)).join(), /^flag \d+,\d+$/);
  },
  PHONE,
);

test.long(
  "a tap near an unfinished place on the overview goes to it",
  async ({ play }) => {
    const { tab } = await play({ layout: striped(400), start: { x: 300, y: 100 } });
    await openOverview(tab);
    const map = await tab.page.locator("#overview-map").boundingBox();
    await tab.page.touchscreen.tap(map.x + map.width * 0.75 - 12, map.y + map.height * 0.25 + 9);
    await arrivesNear(tab, 300, 100, 1);
  },
  PHONE,
);

test("only a board that does not fit has an overview", async ({ play }) => {
  const { tab } = await play({ layout: SMALL });
  await tab.keys("m");
  await tab.says("#announcer", "The whole board is in view.");
  assert.equal(await tab.button("Overview").count(), 0);
  await tab.page.setViewportSize({ width: 400, height: 720 });
  await tab.keys(..."+++");
  await tab.button("Overview").waitFor();
  await tab.keys(..."---");
  await eventually(() => tab.button("Overview").count(), 0);
});

test.long("a key that the player chose wins over a standard one", async ({ play, context }) => {
  await context.addInitScript(() => {
    if (location.protocol === "http:") localStorage.setItem("minesweeper.keys", '{"help":["M"]}');
  });
  const { tab } = await play({ layout: SMALL });
  await tab.keys("m");
  await tab.button("Overview of a large board: None").waitFor();
});

test.long("at a switch of tabs, only the one that is hidden saves its place", async ({ play }) => {
  const { tab, id } = await play({ layout: striped(200) });
  const savedAfter = (hidden) =>
    tab.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return Object.keys(JSON.parse(localStorage["minesweeper.places"] ?? "{}"));
    }, hidden);
  assert.deepEqual(await savedAfter(false), []);
  assert.deepEqual(await savedAfter(true), [id]);
});
