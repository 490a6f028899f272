import assert from "node:assert/strict";
import { extname } from "node:path";
import { pageFiles } from "../support/page.js";
import { checkAxe } from "./axe.js";
import { blunder, openNoGuess, store } from "./playing.js";
import { browserTests, eventually, PHONE, SMALL, variants } from "./support.js";

const test = browserTests();

/** Every number, then a flag, a question mark and a wrong flag in the top row. */
const GALLERY = [
  "X.XXXXXXX.....",
  "XXX.X.X.X.X...",
  "XXXXX.X...X..X",
  "X.XXXXXX......",
  "XXX...........",
];

/** Leads the page through each of its states, and calls `check` in each. */
async function tour({ play, api }, check) {
  const { tab, id } = await play({ layout: GALLERY });
  await check(tab, "ready");
  const safe = GALLERY.flatMap((row, y) =>
    [...row.matchAll(/\./g)].map(({ index }) => ({ action: "reveal", x: index, y })),
  );
  await api.batch(id, [
    { action: "flag", x: 0, y: 0 },
    { action: "flag", x: 1, y: 0 },
    { action: "flag", x: 2, y: 0, mark: "question" },
    ...safe,
  ]);
  await tab.sees(".n8");
  await check(tab, "playing");
  await tab.button("Odds").click();
  await tab.button("Hint").click();
  await tab.sees(".odds");
  await tab.sees("#caption[data-count^='1']");
  await check(tab, "helped");
  for (const name of ["Custom…", "Share this game", "Best times", "Settings", "Help and keys"]) {
    await tab.button(name).click();
    await tab.sees("dialog[open]");
    await check(tab, name);
    await tab.keys("Escape");
  }
  await tab.keys(..."++++++++", "m");
  await tab.sees("#overview-dialog[open]");
  await check(tab, "overview");
  await tab.keys("Escape");
  await api.move(id, "reveal", 3, 0);
  await tab.page.setInputFiles("#file", { name: "a.mbf", mimeType: "", buffer: Buffer.of(1) });
  await tab.says("#verdict", "Another player hit a mine.");
  await tab.sees("#notice");
  await check(tab, "lost, with a message");
  await tab.button("Dismiss").click();
  await tab.button("Review").click();
  await tab.page.getByRole("slider").fill("5");
  await check(tab, "replay");
  await check((await play({ layout: ["X.", "XX"], start: { x: 1, y: 0 } })).tab, "won");
}

/** The same for the grades, the daily board, the statistics and the analysis board. */
async function furtherTour({ open, api, context }, check) {
  const game = { at: 0, won: true, helped: false, ms: 9000, bbbv: 12, clicks: 20 };
  const latest = [game, { ...game, ms: 7000 }].map((each, id) => ({ ...each, id: String(id) }));
  await store(context, { "stats.beginner no-guess": JSON.stringify({ latest }) });
  // The date decides the daily board, and with it the colours of its odds.
  await context.clock.setSystemTime("2026-03-10T12:00:00");
  const { tab, id } = await openNoGuess(open);
  async function visit(name, shown) {
    await tab.button(name).click();
    await tab.sees(shown);
    await check(tab, name);
  }
  await check(tab, "no guessing");
  await visit("Grade…", "#grade-dialog[open]");
  await tab.keys("Escape");
  await visit("Best times", "#stats-chart circle");
  await visit("Clear…", "#clear-dialog[open]");
  await tab.button("Keep them").press("Enter");
  await tab.button("Close").click();
  await visit("Daily board", "#daily-dialog[open]");
  await tab.button("Play").click();
  await tab.says("#caption", /^Daily board/);
  await tab.button("Odds").click();
  await visit("Analyse", "#analysis-board .odds");
  await visit("Paste…", "#paste-dialog[open]");
  await tab.page.fill("#paste-text", "2x1x1\n4H");
  await tab.page.click("#paste-form [type=submit]");
  await tab.sees(".refused");
  await check(tab, "impossible");
  await tab.keys("Escape");
  await blunder(tab, api, await tab.id(id));
  await visit("Streak…", "#daily-line");
}

for (const [colorScheme, device] of variants([
  ["light", {}],
  ["dark", PHONE],
])) {
  for (const route of [tour, furtherTour]) {
    test(
      `every state passes axe and fits the screen: ${colorScheme}, ${route.name}`,
      (tools) =>
        route(tools, async ({ page }, state) => {
          await checkAxe(page, state);
          const overflowing = await page.evaluate(() =>
            [...document.querySelectorAll("html, dialog[open], header, .dock")]
              .filter((node) => node.scrollWidth > node.clientWidth)
              .map((node) => node.id || node.className || node.tagName),
          );
          assert.deepEqual(overflowing, [], state);
        }),
      { colorScheme, ...device },
    );
  }
}

test("a cascade ripples, unless motion is to be reduced", async ({ play }) => {
  for (const [reducedMotion, animation] of [
    ["no-preference", "uncover"],
    ["reduce", "none"],
  ]) {
    const { tab } = await play({ layout: SMALL });
    await tab.page.emulateMedia({ reducedMotion });
    await tab.cell(2, 2).evaluate((cell) => {
      window.seen = new Promise((resolve) => {
        const report = () => resolve(getComputedStyle(cell, "::after").animationName);
        new MutationObserver(report).observe(cell, { childList: true });
      });
    });
    await tab.click(0, 0);
    assert.equal(await tab.page.evaluate(() => window.seen), animation);
  }
});

test.long(
  "a record win is announced once, even if the stream tells of it first",
  async ({ open, api }) => {
    const tab = await open();
    const first = await tab.id();
    await tab.page.locator("#no-guess").check();
    const id = await tab.id(first);
    await tab.page.evaluate(() => {
      window.heard = [];
      new MutationObserver((changes) => {
        for (const { addedNodes } of changes) window.heard.push(addedNodes[0].textContent);
      }).observe(document.getElementById("announcer"), { childList: true });
    });
    let answers = 0;
    await tab.page.route("**/moves*", async (route) => {
      if (route.request().method() !== "POST") return route.continue();
      const response = await route.fetch();
      const isWon = (await response.json()).status === "won";
      if (isWon) await eventually(async () => (await tab.board()).join(""), /^[0-8F]+$/);
      await route.fulfill({ response });
      answers++;
    });

    for (let next = { x: 4, y: 4 }, clicks = 1; next; clicks++) {
      await tab.click(next.x, next.y);
      await eventually(() => answers >= clicks, true);
      const { status, board } = await api.read(id);
      if (status === "playing") await tab.shows(board);
      next = status === "playing" && (await api.hint(id)).best;
    }
    await tab.says("#announcer", /^You won: best time!/);
    const heard = await tab.page.evaluate(() => window.heard);
    assert.equal(heard.filter((text) => text.startsWith("You won")).length, 1, heard.join(" "));
  },
);

test("a chosen theme wins over the system's, and is remembered", async ({ open }) => {
  const background = ({ page }) =>
    page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  const tab = await open();
  const light = await background(tab);
  await tab.page.emulateMedia({ colorScheme: "dark" });
  const dark = await background(tab);
  assert.notEqual(dark, light);
  await tab.button("Settings").click();
  await tab.page.getByLabel("Theme").selectOption("dark");
  assert.equal(await background(await open()), dark);
  await tab.page.getByLabel("Theme").selectOption("light");
  assert.equal(await background(tab), light);
});

test("each file has its type and an ETag, under a strict policy", async ({ server }) => {
  const types = { ".html": /html/, ".css": /css/, ".js": /javascript/, ".svg": /svg\+xml/ };
  for (const name of pageFiles()) {
    const url = name === "index.html" ? server.url : `${server.url}/static/${name}`;
    const { headers } = await fetch(url, { method: "HEAD" });
    assert.match(headers.get("content-type"), types[extname(name)]);
    const again = await fetch(url, { headers: { "If-None-Match": headers.get("etag") } });
    assert.equal(again.status, 304, name);
  }
  const { headers } = await fetch(server.url, { method: "HEAD" });
  assert.match(headers.get("content-security-policy"), /default-src 'none'; script-src 'self';/);
});
