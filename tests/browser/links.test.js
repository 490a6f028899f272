// How the page finds the game that a player means: by a link, however mangled, or from the last visit.

import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { stopClock } from "./clock.js";
import { cutOff, hold, refuse, STARTED } from "./line.js";
import { moveIsNoted } from "./playing.js";
import { browserTests, eventually, Tab } from "./support.js";

const test = browserTests();
const OPENED = ["001**", "002**", "001**"];

async function visit(context, address) {
  const page = await context.newPage();
  await page.goto(address);
  return new Tab(page);
}

test("a mistyped link joins the game that was meant", async ({ api, context, server }) => {
  const id = await api.create(STARTED);
  const forms = "ID ID/ %23ID index.html#ID #/ID ##ID ?ID ?id=ID #%20ID. #games/ID".split(" ");
  forms.push("/#ID", "game/ID", "watch/ID");
  const tab = new Tab(await context.newPage());
  for (const path of [...forms.map((form) => form.replace("ID", id)), `#${id.toUpperCase()}`]) {
    await tab.page.goto("about:blank");
    await tab.page.goto(`${server.url}/${path}`);
    await tab.shows(OPENED);
    assert.equal(tab.page.url(), `${server.url}/#${id}`, path);
  }
});

test.long("a tracker's parameter is no link to a game", async ({ context, server }) => {
  const tab = await visit(context, `${server.url}/?utm_source=mail`);
  assert.match(await tab.id(), /^[0-9a-f]{32}$/);
  await tab.page.waitForSelector("#notice", { state: "hidden" });
});

test("only a browser that navigates is redirected", async ({ server }) => {
  async function ask(path, headers) {
    const [reply] = await once(get(server.url, { path, headers, agent: false }), "response");
    const text = Buffer.concat(await reply.toArray()).toString();
    return [reply.statusCode, reply.headers.location ?? JSON.parse(text).code];
  }
  const navigating = { "Upgrade-Insecure-Requests": "1" };
  for (const headers of [{}, { Accept: "text/html" }, { "Sec-Fetch-Mode": "cors" }]) {
    assert.deepEqual(await ask("/index.html", headers), [404, "not_found"]);
  }
  assert.deepEqual(await ask("/games/abc/typo", navigating), [404, "not_found"]);
  assert.deepEqual(await ask('/a%0d%0a"b', navigating), [303, "./?a%0d%0a%22b"]);
  assert.deepEqual(await ask(`/${"<".repeat(900)}`, navigating), [303, `./?${"%3C".repeat(240)}`]);
});

test.long(
  "a link that fails is named, and stays in the address bar until the player moves",
  async ({ api, context, server }) => {
    const gone = await api.create({});
    const watched = (await api.read(gone)).watch_id;
    await api.delete(gone);
    const [cut, watchedCut] = [gone.slice(0, 20), watched.slice(0, 50)];
    const likeAnId = (await api.read(await api.create({}))).watch_id.slice(0, 32);
    const eitherCause = "That game has expired or was deleted, or its link was cut short.";
    for (const [path, kept, cause] of [
      [`#${gone}`, `#${gone}`, eitherCause],
      [`#${likeAnId}`, `#${likeAnId}`, eitherCause],
      [`#${cut}`, `#${cut}`, "This link is wrong, or was cut short."],
      [`#${watched}`, `#${watched}`, "That game has expired or was deleted."],
      [`#${watchedCut}`, `#${watchedCut}`, "This link is wrong, or was cut short."],
      [cut, `?${cut}`, "This link is wrong, or was cut short."],
    ]) {
      const tab = await visit(context, `${server.url}/${path}`);
      await tab.says("#notice-text", `${cause} Here is a new game.`);
      await tab.button("Share this game").click();
      await tab.button("Play together").click();
      const shared = await tab.page.getByRole("textbox", { name: "Link" }).inputValue();
      await tab.button("Close").click();
      assert.equal(tab.page.url(), `${server.url}/${kept}`);

      await tab.click(4, 4);
      await eventually(() => tab.page.url(), shared);
      await eventually(() => api.history(new URL(shared).hash.slice(1)), ["reveal 4,4"]);
      await tab.page.close();
    }
  },
);

test.long(
  "a new game that arrives during Back does not take the old game's address",
  async ({ open }) => {
    const tab = await open();
    const id = await tab.id();
    const release = await hold(tab.page, /\/games$/);
    await tab.keys("n");
    // Back changes the address at once, and tells the page a moment later.
    await tab.page.evaluate((id) => history.replaceState(null, "", `#${id}`), id);
    const following = tab.page.waitForRequest(new RegExp(`/games/(?!${id})\\w+/events`));
    release();
    await following;
    assert.equal(await tab.id(), id);
  },
);

test.long("a 500 on reload does not abandon the game", async ({ play }) => {
  const { tab, id } = await play(STARTED);
  const fault = refuse(500, "internal_error", "The server ran out of memory.");
  const mend = await cutOff(tab.page, new RegExp(`/${id}$`), fault);
  await tab.page.reload();
  await tab.says("#notice-text", "The server had a fault. The page keeps trying to open the game.");
  assert.equal(await tab.id(), id);
  mend();
  await tab.shows(OPENED);
});

test("a link that hangs shows that it is loading, and says so within 2 s", async ({
  api,
  context,
  server,
}) => {
  const id = await api.create(STARTED);
  await stopClock(context);
  const release = await hold(context, /\/games\//);
  const tab = await visit(context, `${server.url}/#${id}`);
  await tab.says("#caption", "Opening the game…");
  await context.clock.runFor(2000);
  await tab.says("#notice-text", /^The server is slow to answer/);
  release();
  await tab.shows(OPENED);
  assert.equal(await tab.page.isVisible("#notice"), false);
});

test("the next visit offers the unfinished game, until that has ended", async ({
  play,
  open,
  api,
}) => {
  const { tab, id } = await play(STARTED);
  await tab.click(4, 0);
  await moveIsNoted(tab, id);
  await tab.page.close();

  const next = await open();
  await next.says("#notice-text", "You have an unfinished game: 5 × 3 · 2 mines.");
  const mend = await cutOff(next.page, /\/hint/);
  await next.keys("o");
  await next.says("#notice-text", /^The server is not answering/);
  mend();
  await next.button("Continue").click();
  await next.shows(["001*1", "002**", "001**"]);
  assert.equal(await next.id(), id);
  await next.page.close();

  await api.move(id, "reveal", 3, 0);
  const last = await open();
  const note = (id) => JSON.parse(localStorage.getItem("minesweeper.games"))[id].ended;
  await eventually(() => last.page.evaluate(note, id), true);
  assert.equal(await last.button("Continue").count(), 0);
});
