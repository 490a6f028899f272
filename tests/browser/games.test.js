import assert from "node:assert/strict";
import { bestTimes, openNoGuess, startCustom, win } from "./playing.js";
import { browserTests, eventually, SMALL, variants } from "./support.js";

const test = browserTests();

test("the page opens ready to click; a reload resumes; the level is kept", async ({
  open,
  api,
}) => {
  const tab = await open();
  await tab.shows(Array(9).fill("*********"));
  const first = await tab.id();
  await tab.button("Expert").click();
  const id = await tab.id(first);
  await tab.click(15, 8);
  await eventually(async () => (await api.read(id)).status, "playing");
  const { board, mines } = await api.read(id);
  assert.equal(mines, 99);
  await tab.shows(board);
  await tab.page.reload();
  await tab.shows(board);

  await tab.button("New game").click();
  await tab.id(id);
  await tab.page.goBack();
  await tab.shows(board);
  await (await open()).says("#caption", "30 × 16 · 99 mines");
});

test.long("the clock agrees with the server's, and stops at the end", async ({ open, api }) => {
  const id = await api.create({ layout: SMALL, start: { x: 0, y: 0 } });
  const serverSeconds = async () => (await api.read(id)).elapsed_ms / 1000;
  await eventually(async () => (await serverSeconds()) > 2, true);
  const tab = await open(id);
  const pageSeconds = async () => {
    const [minutes, seconds] = (await tab.text("#clock")).split(":").map(Number);
    return minutes * 60 + seconds;
  };
  const first = await pageSeconds();
  assert.ok(first >= 2 && first <= (await serverSeconds()));
  await eventually(async () => (await pageSeconds()) > first, true);
  await tab.click(3, 0);
  await tab.says("#verdict", "You hit a mine.");
  assert.equal(await pageSeconds(), Math.floor(await serverSeconds()));
});

test("a custom game takes a size, a first click and a seed", async ({ open, api }) => {
  const tab = await open();
  const first = await tab.id();
  await tab.button("Custom…").click();
  await tab.page.getByRole("combobox", { name: "First click" }).selectOption("safe");
  await startCustom(tab, { width: " 12", height: "７", mines: "20", seed: "1,234" });
  const id = await tab.id(first);
  await tab.click(3, 3);
  const settings = { width: 12, height: 7, mines: 20, seed: 1234, first_click: "safe" };
  const twin = await api.create({ ...settings, start: { x: 3, y: 3 } });
  await tab.shows((await api.read(twin)).board);
  assert.equal((await api.read(id)).first_click, "safe");
  await tab.page.reload();
  await tab.says("#caption", "12 × 7 · 20 mines · first click may be a number · seed 1234");
});

test.long("a wrong or refused option is explained, and the game stays", async ({ open }) => {
  const tab = await open();
  const id = await tab.id();
  await startCustom(tab, { width: "1001" });
  await tab.says("#custom-error", "Width must be a whole number from 1 to 1,000.");
  await startCustom(tab, { width: "9", mines: "81" });
  await tab.says("#custom-error", "Mines must be a whole number from 0 to 80.");
  await startCustom(tab, { mines: "10", seed: "1.5" });
  await tab.says("#custom-error", /^Seed must be a whole number/);
  await tab.page.check("[name=no_guess]");
  await startCustom(tab, { width: "100", height: "100", mines: "9000", seed: "" });
  await tab.says("#custom-error", /guess/i);
  assert.equal(await tab.id(), id);
});

test("the page plays with storage that is damaged or blocked", async ({ open, context, api }) => {
  await context.addInitScript(() => {
    if (location.protocol !== "http:") return;
    localStorage.setItem("minesweeper.choice", '{"width":-4,"mines":"x"}');
    localStorage.setItem("minesweeper.keys", '{"dig":{}}');
    localStorage.setItem("minesweeper.games", "null");
    localStorage.setItem("minesweeper.preferences", "{");
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  const tab = await open();
  const id = await tab.id();
  await tab.keys("ArrowDown", "Space");
  await eventually(() => api.history(id), ["reveal 0,0"]);
});

test("a no-guess game won alone sets a best time, which lasts", async ({ open, api }) => {
  const { tab, id } = await openNoGuess(open);
  assert.equal((await api.read(id)).no_guess, true);
  await win(tab, api, id);
  await tab.says("#verdict", "You won: best time!");
  const seconds = (Math.floor((await api.read(id)).elapsed_ms / 10) / 100).toFixed(2);
  assert.deepEqual(await bestTimes(await open()), ["–", `${seconds} s`, "–", "–", "–", "–"]);
});

const DISQUALIFIERS = {
  async "a hint, even before a reload"(tab) {
    await tab.button("Hint").click();
    await tab.sees(".spot");
    await tab.page.reload();
  },
  async "the odds"(tab) {
    await tab.button("Odds").click();
    await tab.sees(".odds");
    await tab.button("Odds").click();
  },
  async "a seed"(tab, _api, id) {
    await startCustom(tab, { seed: "5" });
    await tab.id(id);
  },
  async "a partner's move"(tab, api, id) {
    await api.move(id, "reveal", 4, 4);
    await tab.sees(".open");
  },
};
for (const [name, disqualify] of variants(Object.entries(DISQUALIFIERS))) {
  test(`no best time after ${name}`, async ({ open, api }) => {
    const { tab, id } = await openNoGuess(open);
    await disqualify(tab, api, id);
    await win(tab, api, await tab.id());
    assert.deepEqual(await bestTimes(tab), Array(6).fill("–"));
  });
}

test("the odds are drawn and spoken, and follow the game", async ({ play }) => {
  const { tab } = await play({ layout: SMALL, start: { x: 4, y: 0 } });
  const name = (x, y) => tab.cell(x, y).getAttribute("aria-label");
  await tab.button("Odds").click();
  await eventually(() => name(3, 0), "covered, 33% risk, row 1, column 4");
  assert.equal(await tab.cell(0, 0).textContent(), "9%");
  await tab.click(0, 0);
  await eventually(() => name(3, 0), "covered, certain mine, row 1, column 4");
  assert.equal(await name(3, 1), "covered, safe, row 2, column 4");
  await tab.button("Odds").click();
  assert.equal(await name(3, 1), "covered, row 2, column 4");
});

test("1000 × 1000 draws only what is in view, and keeps the focus", async ({ play, api }) => {
  const layout = Array(1000).fill(".".repeat(1000));
  layout[998] = `${".".repeat(998)}XX`;
  layout[999] = `${".".repeat(998)}X.`;
  const { tab, id } = await play({ layout });
  const bounded = async () => assert.ok((await tab.count("#board *")) < 7000);
  await tab.click(0, 0);
  await tab.says("#announcer", "Opened 999,996 cells.");
  for (const place of [9_000, 20_000, 40_000]) {
    await tab.page.locator("#viewport").evaluate((view, to) => view.scrollTo(to, to), place);
    const index = Math.min(Math.ceil(place / 32) + 2, 999);
    await tab.cell(index, index).waitFor();
    await bounded();
  }
  assert.equal(await tab.count('[data-x="0"][data-y="0"]:focus'), 1);
  assert.equal(await tab.cell(997, 998).textContent(), "2");
  await tab.keys(..."------");
  await bounded();
  await tab.page.locator("#viewport").evaluate((view) => view.scrollTo(40_000, 40_000));
  await tab.click(999, 999);
  await tab.says("#verdict", "You won!");
  assert.equal((await api.read(id)).version, 2);
});

test.long("a large game under way opens where the play is", async ({ play }) => {
  const { tab } = await play({
    width: 300,
    height: 300,
    mines: 20_000,
    seed: 1,
    start: { x: 200, y: 250 },
  });
  await tab.cell(200, 250).waitFor();
});

test.long(
  "a mine that goes off out of view is shown, live and after a reload",
  async ({ play, api }) => {
    const layout = Array(100).fill(".X".repeat(50));
    const { tab, id } = await play({ layout, start: { x: 0, y: 0 } });
    await api.move(id, "reveal", 81, 70);
    await eventually(() => tab.count(".exploded"), 1);
    await tab.page.reload();
    await eventually(() => tab.count(".exploded"), 1);
  },
);

test.long(
  "a new game after someone else's layout has this player's first click",
  async ({ play, api }) => {
    const { tab, id } = await play({ layout: SMALL });
    await tab.button("New game").click();
    const { width, first_click } = await api.read(await tab.id(id));
    assert.deepEqual({ width, first_click }, { width: 5, first_click: "opening" });
  },
);
