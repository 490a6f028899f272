// The page notices a line that hangs or has been broken, and ends up with the server's board.
// Tags: connections

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { startServer } from "../support/server.js";
import { startRedis } from "../support/stores.js";
import { stopClock } from "./clock.js";
import { blockEvents, cutOff, hold, MOVES, refuse, STARTED } from "./line.js";
import { apiAt, browserTests, eventually, SMALL, variants } from "./support.js";

const test = browserTests();

test("a move that hangs is named within 2 s, and Try now sends it again", async ({
  play,
  api,
  context,
}) => {
  await stopClock(context);
  const { tab, id } = await play(STARTED);
  const hung = [];
  await tab.page.route(MOVES, (route) => hung.push(route), { times: 1 });
  await tab.click(4, 0);
  // If the page gave this request up before the route had it, the next one would hang instead.
  await eventually(() => hung.length, 1);
  await context.clock.runFor(2000);
  await tab.says("#notice-text", /^The server is slow to answer\. The page holds your moves/);
  await tab.button("Try now").click();
  await tab.shows(["001*1", "002**", "001**"]);
  assert.deepEqual(await api.history(id), ["reveal 0,0", "reveal 4,0"]);
});

test("the result waits only a second for a reply that never comes", async ({ play, context }) => {
  await stopClock(context);
  const { tab } = await play(STARTED);
  // These steps never add up to the 15 s after which any request is given up.
  const afterStep = (read) => () => context.clock.runFor(10).then(read);
  const [board, verdict] = [() => tab.board(), () => tab.page.isVisible("#verdict")];
  await tab.page.route(MOVES, (route) => route.fetch(), { times: 1 });
  await tab.click(3, 0);
  await eventually(afterStep(board), ["001!*", "002**", "001X*"]);
  await context.clock.runFor(1000);
  await eventually(afterStep(verdict), true);
});

test.long("a request that is held up cannot put a flag back", async ({ play, api, context }) => {
  await blockEvents(context);
  const { tab, id } = await play(STARTED);
  let late;
  async function holdUp(route) {
    late = route.request();
    await api.move(id, "reveal", 4, 0);
    await route.abort();
  }
  await tab.page.route(MOVES, holdUp, { times: 1 });
  await tab.click(3, 0, "right");
  await eventually(async () => (await api.read(id)).flags, 1);
  await tab.click(3, 0, "right");
  await eventually(async () => (await api.read(id)).flags, 0);
  await fetch(late.url(), { method: "POST", body: late.postData() });
  assert.equal((await api.read(id)).flags, 0);
});

test("of two first clicks at once, the later is not played on the laid board", async ({
  play,
  api,
}) => {
  const { tab, id } = await play({ width: 9, height: 9, mines: 70, seed: 1 });
  const release = await hold(tab.page, MOVES);
  await tab.click(8, 8);
  await tab.click(7, 7, "right");
  await api.move(id, "reveal", 0, 0);
  release();
  await tab.says("#notice-text", /^Another player opened the board first/);
  await eventually(() => api.history(id), ["reveal 0,0", "flag 7,7"]);
  await tab.click(7, 7, "right");
  await tab.page.waitForSelector("#notice", { state: "hidden" });
});

for (const [size, layout] of variants([
  ["small", SMALL],
  ["large", [`.X.X${".".repeat(996)}`, "X".repeat(1000), "X".repeat(1000)]],
])) {
  test(`a stream that dies silently is noticed: a ${size} board`, async ({
    play,
    api,
    context,
  }) => {
    await stopClock(context);
    await context.route(/\/events/, () => {}, { times: 1 });
    const { tab, id } = await play({ layout, start: { x: 0, y: 0 } });
    await api.move(id, "flag", 3, 0);
    const reopened = tab.page.waitForResponse(/\/events\?since=2/);
    await context.clock.resume();
    await context.clock.fastForward(5000);
    await eventually(() => tab.count(".flag"), 1);
    await reopened;
  });
}

test.long(
  "a move held for a board that the server has gone back on is dropped",
  async ({ play, api }) => {
    const { tab, id } = await play(STARTED);
    await cutOff(tab.page, MOVES);
    await tab.click(3, 1);
    // From here on another game answers for this one, as if the store had been restored.
    const restored = await api.create({ layout: [".....", "...X.", "X...."] });
    await tab.page.route(new RegExp(`/${id}($|/events|/moves\\?)`), (route) =>
      route.fallback({ url: route.request().url().replace(id, restored) }),
    );
    await tab.shows(["*****", "*****", "*****"]);
    await tab.says("#notice-text", /^The server has gone back to an earlier state/);
  },
);

test.long(
  "after Redis goes back to a snapshot, the same version of another board is shown",
  async ({ t, open, context }) => {
    const redis = await startRedis();
    t.after(redis.close);
    const server = await startServer(["--store", redis.url]);
    try {
      const api = apiAt(server.url);
      // Too large to be read whole without a reason, and too dense for a click to open much.
      const id = await api.create({ width: 60, height: 60, mines: 1800, seed: 1 });
      execFileSync("redis-cli", ["-u", redis.url, "save"]);
      const streaming = context.waitForEvent("response", (reply) => /\/events/.test(reply.url()));
      const tab = await open(id, { url: server.url });
      await streaming;
      await tab.click(1, 1);
      const isOpen = (x, y) => tab.count(`.open[data-x="${x}"][data-y="${y}"]`);
      await eventually(() => isOpen(1, 1), 1);

      const mend = await cutOff(tab.page, /\/games\//);
      await redis.kill();
      await redis.start();
      await eventually(() => api.read(id).then(({ version }) => version, String), 0);
      await api.move(id, "reveal", 8, 8);
      mend();
      await eventually(async () => [await isOpen(1, 1), await isOpen(8, 8)], [0, 1]);
      await tab.says("#notice-text", /^The server has gone back to an earlier state/);
    } finally {
      await server.stop();
    }
  },
);

test.long("the clock is right after a lost first reply", async ({ play, api, context }) => {
  await blockEvents(context);
  const { tab, id } = await play({ layout: SMALL });
  await tab.page.route(MOVES, (route) => route.fetch().then(() => route.abort()));
  // The game is read a minute after the click.
  await tab.page.route(new RegExp(`/${id}$`), async (route) =>
    route.fulfill({ json: { ...(await api.read(id)), elapsed_ms: 60_000 } }),
  );
  await tab.page.clock.install();
  await tab.click(0, 0);
  await tab.says("#clock", /^1:/);
});

test.long(
  "the odds outlast dropped replies, and old ones are not shown meanwhile",
  async ({ play }) => {
    const { tab } = await play({ layout: SMALL, start: { x: 4, y: 0 } });
    await tab.button("Odds").click();
    await tab.sees(".odds");
    const mend = await cutOff(tab.page, /\/hint/);
    await tab.click(0, 0);
    await tab.says("#notice-text", /^The server is not answering/);
    assert.equal(await tab.count(".odds"), 0);
    mend();
    await tab.sees(".proven-safe");
    assert.equal(await tab.button("Odds").getAttribute("aria-pressed"), "true");
    await tab.page.waitForSelector("#notice", { state: "hidden" });
  },
);

test.long(
  "before a protected first click, the odds agree with the hint",
  async ({ open, play }) => {
    const tab = await open();
    await tab.button("Odds").click();
    await tab.says("#caption", "The first click is safe anywhere.");
    assert.equal(await tab.count(".proven-safe"), 81);

    const risky = await play({ difficulty: "beginner", first_click: "any" });
    await risky.tab.button("Odds").click();
    await eventually(() => risky.tab.cell(0, 0).textContent(), "12");
  },
);

test("problems are told in a player's words", async ({ play }) => {
  const { tab } = await play(STARTED);
  let problem;
  await tab.page.route(MOVES, (route) => refuse(...problem)(route));
  problem = [503, "store_unavailable", "Read the game again, or retry with if_version."];
  await tab.click(4, 0);
  await tab.says("#notice-text", /^The server cannot reach its saved games\. The page holds/);
  problem = [429, "rate_limited", "This address has used its 3000 units a minute."];
  await tab.says("#notice-text", /^The server has had too many requests from your network/);
});
