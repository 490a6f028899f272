// Moves that the server has not answered outlast a new game, a reload and a closed tab.
// Tags: connections

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { skipAhead, stopClock } from "./clock.js";
import { blockEvents, cutOff, MOVES, refuse, STARTED } from "./line.js";
import { bestTimes } from "./playing.js";
import { browserTests, eventually } from "./support.js";

const test = browserTests();
/** The flag that comes and goes would show in the history if the moves were made twice. */
const HISTORY = ["reveal 0,0", "flag 3,1", "none 3,1", "flag 3,0", "reveal 4,0"];
const BOARD = ["001F1", "002**", "001**"];

async function makeMoves(tab) {
  for (const y of [1, 1, 0]) await tab.click(3, y, "right");
  await tab.click(4, 0);
}

const heldKeys = ({ page }) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("held")));
const heldCount = async (tab) => (await heldKeys(tab)).length;

const loseReply = (route) => route.fetch().finally(() => route.abort());

/** A renewal at the instant of another tab's claim leaves the moves with both. */
const stopRenewals = (context) => context.addInitScript("window.setInterval = () => 0");

const WAYS_TO_LEAVE = {
  "New game": async (tab) => {
    await tab.keys("n");
    return tab;
  },
  "a reload": async (tab) => {
    await tab.page.reload();
    await tab.shows(["001F_", "002**", "001**"]);
    return tab;
  },
  "a closed tab": async (tab, open) => {
    await tab.page.goto("about:blank");
    await tab.page.close();
    return open();
  },
};
for (const [way, leave] of Object.entries(WAYS_TO_LEAVE)) {
  test(`held moves outlast ${way}`, async ({ play, open, api, context }) => {
    const { tab, id } = await play(STARTED);
    const mend = await cutOff(context, /\/moves/);
    await makeMoves(tab);
    const next = await leave(tab, open);
    mend();
    await eventually(() => heldCount(next), 0);
    assert.deepEqual(await api.history(id), HISTORY);
  });
}

test.long(
  "a click on a board that the server has not made yet outlasts a reload",
  async ({ open, api }) => {
    const tab = await open();
    const first = await tab.id();
    const mend = await cutOff(tab.page, /\/games$/);
    await tab.keys("n");
    await tab.click(4, 4);
    await tab.page.reload();
    mend();
    const id = await tab.id(first);
    await eventually(() => api.history(id), ["reveal 4,4"]);
  },
);

test("a 500 or a portal's page loses no move", async ({ play, api }) => {
  const { tab, id } = await play(STARTED);
  const faults = [
    refuse(500, "internal_error", "The server ran out of memory."),
    (route) => route.fulfill({ status: 403, body: "<p>Sign in to this network" }),
  ];
  await tab.page.route(MOVES, (route) => faults.shift()(route), { times: 2 });
  await makeMoves(tab);
  await tab.shows(BOARD);
  assert.deepEqual(await api.history(id), HISTORY);
});

test.long(
  "moves whose reply was lost are not made again by either of two tabs",
  async ({ play, open, api, context }) => {
    const { tab, id } = await play(STARTED);
    await cutOff(tab.page, /\/moves\?/);
    await cutOff(tab.page, MOVES, loseReply);
    await makeMoves(tab);
    await eventually(() => api.history(id), HISTORY);
    await api.move(id, "flag", 3, 1, "question");
    const mend = await cutOff(context, /\/moves/);
    await tab.page.goto("about:blank");

    const tabs = await Promise.all([open(id), open(id)]);
    mend();
    await eventually(() => heldCount(tabs[0]), 0);
    for (const each of tabs) await each.shows(["001F1", "002?*", "001**"]);
    assert.deepEqual(await api.history(id), [...HISTORY, "question 3,1"]);
  },
);

test(
  "a tab plays on after another has taken and sent its moves",
  async ({ play, open, api }) => {
    const { tab, id } = await play(STARTED);
    const mend = await cutOff(tab.page, /\/moves/);
    await makeMoves(tab);
    const other = await open();
    // To the other tab, the first looks as if it had been frozen for a minute.
    await other.page.evaluate(() => {
      const { now } = Date;
      Date.now = () => now() + 60_000;
    });
    await skipAhead(
      other,
      eventually(() => api.history(id), HISTORY),
    );
    mend();
    await tab.click(4, 2);
    await eventually(() => api.history(id), [...HISTORY, "reveal 4,2"]);
  },
  { movableClock: true },
);

test.long(
  "a tab that opens a game sends its held moves first, though their lease still runs",
  async ({ server, play, open, api }) => {
    const { tab, id } = await play(STARTED);
    await cutOff(tab.page, /\/moves/);
    await makeMoves(tab);
    // This leaves the storage as a crash would.
    await tab.page.goto(`${server.url}/healthz`);
    await tab.page.evaluate(() => {
      const key = Object.keys(localStorage).find((each) => each.includes("held"));
      const entry = JSON.parse(localStorage.getItem(key));
      localStorage.setItem(key, JSON.stringify({ ...entry, until: Date.now() + 600_000 }));
    });
    const other = await open(id);
    await other.click(4, 2);
    await eventually(() => api.history(id), [...HISTORY, "reveal 4,2"]);
  },
);

test.long(
  "a move in a tab whose held moves were taken still follows them",
  async ({ play, open, api, context }) => {
    await stopRenewals(context);
    const { tab, id } = await play(STARTED);
    const mends = [await cutOff(context, /\/moves/), await cutOff(tab.page, /\/games/)];
    await tab.click(3, 0, "right");
    await tab.click(3, 2, "right");
    const [first] = await heldKeys(tab);
    await open(id);
    await eventually(async () => (await heldKeys(tab)).includes(first), false);
    // This chord needs both flags.
    await tab.click(2, 1);
    await tab.shows(["001F*", "002_*", "001F*"]);
    for (const mend of mends) mend();
    await eventually(() => api.history(id), ["reveal 0,0", "flag 3,0", "flag 3,2", "chord 2,1"]);
  },
);

const WAYS_TO_TAKE_OVER = {
  "a move follows those that another live tab holds for the game": (tab) => tab.click(4, 2),
  "a move is kept though the tab that held the earlier ones writes them again": ({ page }) =>
    page.evaluate(() => {
      const entries = Object.entries(localStorage).filter(([key]) => key.includes("held"));
      document.querySelector('#board [data-x="4"][data-y="2"]').click();
      // The other tab does this if it tries again before it has learnt of the claim.
      for (const entry of entries) localStorage.setItem(...entry);
    }),
};
for (const [name, click] of Object.entries(WAYS_TO_TAKE_OVER)) {
  test.long(name, async ({ play, open, api }) => {
    const { tab, id } = await play(STARTED);
    const other = await open(id);
    await cutOff(tab.page, /\/moves/);
    await makeMoves(tab);
    await eventually(() => other.page.evaluate(() => Object.values(localStorage).join()), /"x":4/);
    await click(other);
    await eventually(() => api.history(id), [...HISTORY, "reveal 4,2"]);
  });
}

/** Leaves moves in storage as release 1.1.0 did, and opens the page on a new game. */
async function openWithHeld({ open, server, context }, held) {
  const page = await context.newPage();
  await page.goto(`${server.url}/healthz`);
  const entry = JSON.stringify({ held, owner: "earlier", until: 0 });
  await page.evaluate((entry) => localStorage.setItem("minesweeper.held.a", entry), entry);
  return open();
}

test("moves that an earlier release held are made once", async (setting) => {
  const { api } = setting;
  const id = await api.create(STARTED);
  const mark = (y, mark) => ({ action: "flag", x: 3, y, mark });
  const moves = [mark(1, "flag"), mark(1, "none"), mark(2, "none")];
  await api.batch(id, moves.slice(0, 2));
  await api.move(id, "flag", 3, 2);
  // The last move takes off a partner's flag, which came after `since`.
  const held = { source: id, moves, sent: 2, since: 1 };
  const tab = await openWithHeld(setting, held);
  await eventually(() => heldCount(tab), 0);
  assert.deepEqual(await api.history(id), [...HISTORY.slice(0, 3), "flag 3,2", "none 3,2"]);
});

test("the sample of held moves that each have a version is made once", async (setting) => {
  const { api } = setting;
  const id = await api.create(STARTED);
  const { held } = JSON.parse(readFileSync(new URL("held-sample.json", import.meta.url), "utf8"));
  await api.move(id, "flag", 3, 0);
  const tab = await openWithHeld(setting, { ...held, source: id });
  await eventually(() => heldCount(tab), 0);
  assert.deepEqual((await api.history(id)).slice(1), ["flag 3,0", "reveal 4,0", "chord 4,0"]);
});

test.long(
  "held moves are dropped when their game is gone, and for no other failure",
  async (setting) => {
    const { api, context } = setting;
    const [id, gone] = [await api.create(STARTED), await api.create(STARTED)];
    await api.delete(gone);
    const held = { source: id, moves: [{ action: "reveal", x: 4, y: 0 }], sent: 0, since: 1 };
    const faults = [
      refuse(403, "origin_not_allowed", "No."),
      (route) => route.fulfill({ json: { board: 1 } }),
    ];
    await context.route(new RegExp(`/${id}$`), (route) => faults.shift()(route), { times: 2 });
    const tab = await openWithHeld(setting, held);
    await skipAhead(
      tab,
      eventually(() => api.history(id), ["reveal 0,0", "reveal 4,0"]),
    );
    const next = await openWithHeld(setting, { ...held, source: gone });
    await eventually(() => heldCount(next), 0);
  },
  { movableClock: true },
);

/** Plays a beginner game that counts for a best time, up to the click that wins it. */
async function nearlyWin({ open, context }) {
  await blockEvents(context);
  // The page does not know of this layout, where the first click leaves only a corner.
  const layout = ["XXXXXXX..", ...Array(6).fill("........."), ".......XX", ".......X."];
  const postData = JSON.stringify({ layout });
  await context.route(/\/games$/, (route) => route.fallback({ postData }), { times: 1 });
  const tab = await open();
  const id = await tab.id();
  await tab.click(4, 4);
  await tab.sees(".open");
  return { tab, id, last: { x: 8, y: 8 } };
}

test("a best time counts though New game comes before the winning reply", async (setting) => {
  // After a quiet while the page would read the game, and so learn of the win.
  await stopClock(setting.context);
  const { tab, id, last } = await nearlyWin(setting);
  await tab.page.route(MOVES, (route) => route.fetch(), { times: 1 });
  await tab.click(last.x, last.y);
  await eventually(async () => (await setting.api.read(id)).status, "won");
  await tab.keys("n");
  await tab.says("#notice-text", /^You won your last game in [\d.]+ s: best time!$/);
  assert.match((await bestTimes(tab))[0], / s$/);
});

test.long("a best time counts in a game that was left with a move under way", async (setting) => {
  const { tab, id, last } = await nearlyWin(setting);
  await tab.page.route(MOVES, (route) => route.fetch(), { times: 1 });
  await tab.click(0, 0, "right");
  await eventually(async () => (await setting.api.read(id)).flags, 1);
  await tab.keys("n");
  await tab.id(id);
  await tab.page.goBack();
  await tab.shows((await setting.api.read(id)).board);
  await tab.click(last.x, last.y);
  await tab.says("#verdict", "You won: best time!");
});
