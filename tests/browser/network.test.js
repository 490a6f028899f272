// Tags: connections
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../support/server.js";
import { freePort } from "../support/stores.js";
import { stopClock } from "./clock.js";
import { blockEvents, hold, MOVES, STARTED } from "./line.js";
import { adopt } from "./playing.js";
import { apiAt, browserTests, eventually, SMALL, variants } from "./support.js";

const test = browserTests();

test("flags and presses show before the server answers", async ({ play, api }) => {
  const { tab, id } = await play({ layout: SMALL });
  const release = await hold(tab.page, MOVES);
  await tab.click(4, 0);
  await tab.click(3, 0, "right");
  await tab.click(1, 1, "right");
  await tab.click(1, 1, "right");
  await tab.click(0, 0);
  assert.deepEqual(await tab.board(), ["_**F_", "*****", "*****"]);
  assert.equal(await tab.text("#mines-left"), "1");
  release();
  await tab.shows(["001F1", "002**", "001**"]);
  const expected = ["reveal 4,0", "flag 3,0", "flag 1,1", "none 1,1", "reveal 0,0"];
  assert.deepEqual(await api.history(id), expected);
});

test("a click does not wait for the answer to the one before it", async ({
  play,
  api,
  context,
}) => {
  await blockEvents(context);
  // After a silence the page would read the board, and so learn the numbers without an answer.
  await stopClock(context);
  const { tab, id } = await play({ layout: [".X.X.X.X.X.X.X."], start: { x: 0, y: 0 } });
  const unanswered = [];
  let isHeld = true;
  await tab.page.route(MOVES, async (route) => {
    if (!isHeld) return route.fallback();
    const response = await route.fetch();
    unanswered.push(() => route.fulfill({ response }));
  });
  for (const count of [1, 2, 3, 4]) {
    await tab.click(2 * count, 0);
    await eventually(() => unanswered.length, count);
  }
  // The browser's other connections are left for the stream and for a new game.
  await tab.click(10, 0);
  await tab.shows(["1*_*_*_*_*_****"]);
  assert.equal((await api.read(id)).version, 5);
  isHeld = false;
  for (const answer of unanswered.reverse()) await answer();
  await tab.shows(["1*2*2*2*2*2****"]);
});

test("a double click opens and chords a cell before its number arrives", async ({ play, api }) => {
  const { tab, id } = await play(STARTED);
  await tab.click(3, 0, "right");
  await eventually(async () => (await api.read(id)).flags, 1);
  const release = await hold(tab.page, MOVES);
  const { x, y } = await tab.centre(4, 0);
  await tab.page.mouse.dblclick(x, y);
  release();
  await tab.shows(["001F1", "00222", "001**"]);
  assert.deepEqual((await api.history(id)).slice(2), ["reveal 4,0", "chord 4,0"]);
});

test.long(
  "with 200 ms of latency, fast play keeps every move and its order",
  async ({ play, api }) => {
    const { tab, id } = await play({ layout: Array(6).fill(".X.X.X.X") });
    await tab.page.route(/\/games/, async (route) => {
      await sleep(200);
      await route.fallback();
    });
    const expected = [];
    for (let cell = 0; cell < 40; cell++) {
      const [x, y] = [cell % 8, Math.floor(cell / 8)];
      await tab.click(x, y, x % 2 ? "right" : "left");
      expected.push(`${x % 2 ? "flag" : "reveal"} ${x},${y}`);
    }
    await eventually(() => api.history(id), expected);
    await tab.shows((await api.read(id)).board);
  },
);

test.long("a click right after a restart lands on the new game", async ({ play, api }) => {
  const { tab, id } = await play({ difficulty: "expert" });
  await adopt(tab, api, id);
  const release = await hold(tab.page, /\/games$/);
  await tab.button("New game").click();
  await tab.click(5, 5);
  release();
  const next = await tab.id(id);
  await eventually(() => api.history(next), ["reveal 5,5"]);
  assert.deepEqual(await api.history(id), []);
});

for (const lost of variants(["reply", "request"])) {
  test(`a lost ${lost} neither drops a move nor repeats one`, async ({ play, api, context }) => {
    await blockEvents(context);
    const { tab, id } = await play(STARTED);
    let batches = 0;
    await tab.page.route(MOVES, async (route) => {
      if (++batches !== 2) return route.fallback();
      if (lost === "reply") await route.fetch();
      await route.abort();
    });
    const release = await hold(tab.page, MOVES);
    await tab.click(4, 0);
    for (const y of [0, 1, 1]) await tab.click(3, y, "right");
    await tab.click(2, 0);
    release();
    await tab.shows(["001F1", "0022*", "001**"]);
    await tab.click(4, 2);
    await tab.shows(["001F1", "0022*", "001*1"]);
    const middle = ["flag 3,0", "flag 3,1", "none 3,1", "chord 2,0"];
    assert.deepEqual(await api.history(id), ["reveal 0,0", "reveal 4,0", ...middle, "reveal 4,2"]);
    await tab.page.waitForSelector("#notice", { state: "hidden" });
  });
}

test.long(
  "a click that a partner's flag has stopped stays stopped, however often it arrives",
  async ({ play, api, context }) => {
    await blockEvents(context);
    const { tab, id } = await play(STARTED);
    const copies = [];
    await tab.page.route(MOVES, async (route) => {
      if (copies.push(route.request()) > 1) return route.fallback();
      // The first is held up, while the partner flags the mine that it would open.
      await api.move(id, "flag", 3, 2);
      await route.abort();
    });
    await tab.click(3, 2);
    await tab.shows(["001**", "002**", "001F*"]);
    await tab.click(4, 2);
    await tab.shows(["001**", "002**", "001F1"]);
    await api.move(id, "flag", 3, 2, "none");
    for (const copy of copies) await fetch(copy.url(), { method: "POST", body: copy.postData() });
    assert.deepEqual((await api.read(id)).board, ["001**", "002**", "001*1"]);
  },
);

test("an outage is named, and the moves made during it arrive", async ({ play, api, context }) => {
  const { tab, id } = await play(STARTED);
  await context.setOffline(true);
  await tab.click(3, 0, "right");
  await tab.click(4, 0);
  await tab.says("#notice-text", /^The server is not answering\. The page holds your moves/);
  await context.setOffline(false);
  await tab.shows(["001F1", "002**", "001**"]);
  await tab.page.waitForSelector("#notice", { state: "hidden" });
  assert.deepEqual(await api.history(id), ["reveal 0,0", "flag 3,0", "reveal 4,0"]);
});

test("a busy server's reason is shown, and the player need not sit out its wait", async ({
  play,
}) => {
  const { tab } = await play(STARTED);
  const json = { code: "server_busy", detail: "too much work is waiting" };
  const refusal = { status: 503, headers: { "Retry-After": "3600" }, json };
  await tab.page.route(MOVES, (route) => route.fulfill(refusal), { times: 1 });
  await tab.click(4, 0);
  await tab.says("#notice-text", /^The server is busy\./);
  await tab.button("Try now").click();
  await tab.shows(["001*1", "002**", "001**"]);
});

test.long("a stopped server is named, and so is the game that it forgot", async ({ open }) => {
  let server = await startServer(["--port", String(await freePort())]);
  try {
    const id = await apiAt(server.url).create(STARTED);
    const tab = await open(id, { url: server.url });
    await server.stop();
    await tab.says("#notice-text", /^The server is not answering/);
    server = await startServer(["--port", String(server.port)]);
    await tab.says("#notice-text", "That game has expired or was deleted.");
    await tab.page.locator("#notice").getByRole("button", { name: "New game" }).click();
    assert.equal((await apiAt(server.url).read(await tab.id(id))).status, "ready");
  } finally {
    await server.stop();
  }
});

test.long(
  "a link that is slow to open locks the old board, and outlasts a refused game",
  async ({ play, api }) => {
    const { tab } = await play({ layout: SMALL });
    const linked = await api.create(STARTED);
    const release = await hold(tab.page, new RegExp(`/${linked}$`));
    await tab.page.evaluate((id) => location.assign(`#${id}`), linked);
    await eventually(() => tab.page.getAttribute("#board", "aria-readonly"), "true");

    await tab.button("Custom…").click();
    await tab.page.fill("[name=mines]", "80");
    await tab.page.check("[name=no_guess]");
    await tab.button("Start").click();
    await tab.says("#custom-error", /guess/i);
    release();
    await tab.shows(["001**", "002**", "001**"]);
  },
);

test.long(
  "past the limit on marks, the flag goes back and the reveal goes on",
  async ({ play, api }) => {
    const { tab, id } = await play(STARTED);
    const marks = Array.from({ length: 4 * 15 + 1000 }, (_, turn) => {
      return { action: "flag", x: 3, y: 2, mark: turn % 2 ? "flag" : "question" };
    });
    await api.batch(id, marks);
    await tab.click(3, 0, "right");
    await tab.click(4, 0);
    await tab.shows(["001*1", "002**", "001F*"]);
    await tab.says("#notice-text", /marks/);
  },
);

test("text from the server or the URL stays text", async ({ play, open }) => {
  const markup = "<img src=x><b>bold</b>";
  const { tab } = await play(STARTED);
  await tab.page.route(MOVES, (route) => route.fulfill({ status: 400, json: { detail: markup } }));
  await tab.click(4, 0);
  await tab.says("#notice-text", `${markup}.`);
  await tab.shows(["001**", "002**", "001**"]);
  assert.equal(await tab.count("b"), 0);

  for (const fragment of [markup, "../healthz", "%zz"]) {
    const other = await open(fragment);
    await other.says("#notice-text", /^This link is wrong/);
    assert.equal(await other.count("b"), 0);
  }
});
