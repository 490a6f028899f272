// The statistics beside the best times.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { cutOff, MOVES } from "./line.js";
import { bestTimes, blunder, finish, moveIsNoted, startCustom, store } from "./playing.js";
import { browserTests, eventually } from "./support.js";

const test = browserTests();

/** Logic can win such a game, and its first click cannot. */
const CHOICE = JSON.stringify({ width: 9, height: 9, mines: 10, no_guess: true, logic: "medium" });

/** Opens the page with that choice, and whatever else is to be in the browser's storage. */
async function openWith({ context, open }, stored = {}) {
  await store(context, { choice: CHOICE, ...stored });
  return open();
}

/** Makes the first click of a new game. */
async function begin(tab, last) {
  if (last) await tab.keys("n");
  const id = await tab.id(last);
  await tab.click(4, 4);
  await tab.sees("#board .open");
  return id;
}

async function shows(tab, expected) {
  if (!(await tab.page.isVisible("#times-dialog"))) await tab.button("Best times").click();
  await eventually(async () => {
    const all = await tab.page.$$eval("#stats-figures > div", (tiles) =>
      tiles.map((tile) => [...tile.children].map((part) => part.textContent)),
    );
    return Object.fromEntries(all.filter(([name]) => name in expected));
  }, expected);
}

test("wins and losses add up, wasted clicks too, and count once", async (tools) => {
  const { api } = tools;
  const tab = await openWith(tools);
  const first = await begin(tab);
  await tab.click(4, 4);
  await tab.click(4, 4, "right");
  await tab.page.reload();
  await tab.sees("#board .open");
  await tab.hover(4, 4);
  for (const step of ["down", "up"]) {
    for (const button of ["right", "left"]) await tab.page.mouse[step]({ button });
  }
  const clicks = 4 + (await finish(tab, api, first));
  await tab.page.reload();
  await tab.says("#verdict", /^You won/);
  const second = await begin(tab, first);
  await blunder(tab, api, second);
  const third = await begin(tab, second);
  await tab.button("Odds").click();
  await tab.sees(".odds");
  await finish(tab, api, third);

  const { stats, elapsed_ms } = await api.read(first);
  await shows(tab, {
    Games: "3 1 with help",
    "Win rate": "67% 2 won",
    "Wins in a row": "1 longest 1",
    "3BV/s": `${((stats.bbbv * 1000) / elapsed_ms).toFixed(2)} ${stats.bbbv} 3BV`,
    Efficiency: `${Math.round((stats.bbbv / clicks) * 100)}% ${clicks} clicks`,
    "Avoidable losses": "100% 1 of 1",
  });
  await tab.says("#times tr:nth-child(2)", /^Beginner, medium logic–[\d.]+ s$/);
  await tab.button("Win rate").click();
  const name = "Win rate over your last 3 games: the average went from 100% to 67%.";
  assert.equal(await tab.page.getByRole("img", { name }).locator("circle").count(), 3);
  await tab.page.selectOption("#stats-category", "Beginner");
  await shows(tab, { Games: "0 0 with help", "Win rate": "– 0 won" });
});

test.long("a game counts once though another tab sees it end first", async (tools) => {
  const { api, open } = tools;
  const tab = await openWith(tools);
  const id = await begin(tab);
  await moveIsNoted(tab, id);
  const other = await open(id);
  await tab.page.route(/\/events/, () => {});
  await tab.page.reload();
  await tab.sees("#board .open");
  const stored = ({ page }) => page.evaluate(() => ({ ...localStorage }));
  await tab.page.route(MOVES, async (route) => {
    // Storage tells the other tab whose moves these are, and on loopback the server can be faster.
    await eventually(async () => isDeepStrictEqual(await stored(tab), await stored(other)), true);
    const response = await route.fetch();
    if ((await response.json()).status === "won") await other.says("#verdict", /^You won/);
    await route.fulfill({ response });
  });
  await finish(tab, api, id);
  await tab.says("#verdict", "You won: best time!");
  await shows(other, { Games: "1 0 with help" });
});

test.long("seeded, repeated and shared games do not count", async (tools) => {
  const { api } = tools;
  const tab = await openWith(tools);
  const shared = await begin(tab);
  const { x, y } = (await api.hint(shared)).best;
  await api.batch(
    shared,
    ["flag", "none"].map((mark) => ({ action: "flag", x, y, mark })),
  );
  await blunder(tab, api, shared);
  await tab.button("Play again").click();
  const again = await tab.id(shared);
  await tab.sees("#board .open");
  await finish(tab, api, again);
  await startCustom(tab, { seed: "7" });
  await tab.id(again);
  await finish(tab, api, await begin(tab));
  await shows(tab, { Games: "0 0 with help" });
});

test.long("practice from a review counts neither lost nor won", async (tools) => {
  const { api } = tools;
  const tab = await openWith(tools);
  let id = await begin(tab);
  await blunder(tab, api, id);
  for (const end of [blunder, finish]) {
    await tab.page.click("#loss-line");
    await tab.button("Try from here").click();
    id = await tab.id(id);
    if (end === finish) await tab.page.reload();
    await tab.says("#caption", /practice$/);
    await end(tab, api, id);
  }
  await shows(tab, {
    Games: "1 0 with help",
    "Win rate": "0% 0 won",
    "Avoidable losses": "100% 1 of 1",
  });
  assert.deepEqual(await tab.page.locator("#times td").allTextContents(), Array(6).fill("–"));
  const kept = await tab.page.evaluate(() => Object.keys(localStorage));
  assert.deepEqual(
    kept.filter((name) => name.includes("stats.")),
    ["minesweeper.stats.beginner medium"],
  );
});

test.long("a loss that could not be judged is judged later", async (tools) => {
  const { api } = tools;
  const tab = await openWith(tools);
  const mend = await cutOff(tab.page, /\/review\?/);
  await blunder(tab, api, await begin(tab));
  await shows(tab, { Games: "1 0 with help", "Avoidable losses": "– 0 of 0" });
  await tab.page.goto("about:blank");
  mend();
  await tab.page.goBack();
  await shows(tab, { "Avoidable losses": "100% 1 of 1" });
});

test("they are exported without ids, and cleared without the best times", async (tools) => {
  const { api } = tools;
  const tab = await openWith(tools, { times: '{"beginner": 12340}' });
  const id = await begin(tab);
  await blunder(tab, api, id);
  await shows(tab, { "Avoidable losses": "100% 1 of 1" });
  const [file] = await Promise.all([
    tab.page.waitForEvent("download"),
    tab.button("Export").click(),
  ]);
  const text = readFileSync(await file.path(), "utf8");
  assert.ok(!text.includes(id));
  const [classic, graded] = JSON.parse(text).levels;
  assert.deepEqual([classic.level, classic.bestMs], ["Beginner", 12_340]);
  assert.deepEqual([graded.totals.games, graded.latest[0].avoidable], [1, true]);

  for (const [answer, games] of [
    ["Keep them", 1],
    ["Clear them", 0],
  ]) {
    await tab.button("Clear…").click();
    await tab.button(answer).press("Enter");
    await shows(tab, { Games: `${games} 0 with help` });
  }
  await tab.page.reload();
  await tab.says("#verdict", "You hit a mine.");
  assert.equal((await bestTimes(tab))[0], "12.34 s");
  await shows(tab, { Games: "0 0 with help" });
});

test("damaged and full storage cost no game, and the page says what it cannot keep", async (tools) => {
  const { api } = tools;
  const tab = await openWith(tools, {
    "stats.beginner medium": '{"totals": {"gam',
    "stats.expert": '{"totals": 1, "latest": {}}',
  });
  await tab.id();
  await tab.page.evaluate(() => {
    for (let size = 2 ** 23, count = 0; size >= 1; ) {
      try {
        localStorage[count++] = "x".repeat(size);
      } catch {
        size /= 2;
      }
    }
  });
  await finish(tab, api, await begin(tab));
  await shows(tab, { Games: "1 0 with help", "Win rate": "100% 1 won" });
  assert.equal(await tab.page.isVisible("#stats-warning"), true);
});
