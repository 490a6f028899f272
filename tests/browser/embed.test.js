// Links that set up a game, and the board in a frame of another site.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { root, startServer } from "../support/server.js";
import { challengesAt } from "./challenges.js";
import { browserTests, eventually, Tab } from "./support.js";

const test = browserTests();

const [, FRAME] = readFileSync(`${root}docs/page.md`, "utf8").match(/^```html\n(.*?)\n```/ms);
const ITS_GAME = { difficulty: "beginner", no_guess: true, seed: 5, start: { x: 4, y: 4 } };

async function visit(context, url) {
  const tab = new Tab(await context.newPage());
  await tab.page.goto(url);
  await tab.sees("[role=gridcell]");
  return tab;
}

/** A server that lets another origin frame it, and a way to open a page of that origin. */
async function siteWithFrames(t, context) {
  let html = "";
  const site = createServer((_, response) => response.end(`<!doctype html>${html}`));
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close().closeAllConnections());
  const origin = `http://127.0.0.1:${site.address().port}`;
  const server = await startServer(["--embed-origin", origin]);
  t.after(() => server.stop());

  async function show(markup) {
    html = markup.replace("http://localhost:8080", server.url);
    const page = await context.newPage();
    await page.goto(origin);
    const frame = new Tab(await (await page.$("iframe")).contentFrame());
    await frame.sees("[role=gridcell]");
    return { page, frame };
  }
  return { url: server.url, show };
}

test("a link sets up a game, which a reload resumes", async ({ server, context, api }) => {
  const tab = await visit(context, `${server.url}/?difficulty=Expert&seed=5&utm_source=mail`);
  await tab.says("#caption", "30 × 16 · 99 mines · seed 5");
  const id = await tab.id();
  assert.equal(tab.page.url(), `${server.url}/#${id}`);
  await tab.click(3, 3);
  const twin = await api.create({ difficulty: "expert", seed: 5, start: { x: 3, y: 3 } });
  const { board } = await api.read(twin);
  await tab.shows(board);
  await tab.page.reload();
  await tab.shows(board);

  const same = await visit(
    context,
    `${server.url}/?difficulty=beginner&amp;no_guess&seed=5&start=4,4`,
  );
  await same.shows((await api.read(await api.create(ITS_GAME))).board);
});

test("a wrong link says why, over a board that can be played", async ({ server, context }) => {
  for (const [query, cause] of [
    ["difficulty=hardest", /difficulty.*expert/i],
    ["width=5&height=5&mines=25", /mines.*24/i],
    ["start.x=1", /start\.y/i],
    ["layout=..X", /cannot give a layout/],
  ]) {
    const tab = await visit(context, `${server.url}/?${query}`);
    await tab.says("#notice-text", cause);
    await tab.says("#caption", "9 × 9 · 10 mines");
    await tab.page.close();
  }
});

test("the manual's frame plays on another site, with storage blocked", async ({
  t,
  context,
  api,
}) => {
  await context.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied.", "SecurityError");
        },
      });
    }
  });
  const { page, frame } = await (await siteWithFrames(t, context)).show(FRAME);
  const twin = await api.create(ITS_GAME);
  await frame.shows((await api.read(twin)).board);
  const buttons = await frame.page.locator("button:visible, a:visible").all();
  assert.deepEqual(await Promise.all(buttons.map((each) => each.getAttribute("id"))), ["restart"]);
  assert.equal(await frame.count("main.scrolls"), 0);

  const { x, y } = (await api.hint(twin)).best;
  await api.move(twin, "reveal", x, y);
  await frame.cell(x, y).click();
  await frame.shows((await api.read(twin)).board);

  const [id, steps] = [await frame.id(), await page.evaluate(() => history.length)];
  await frame.page.click("#restart");
  await frame.id(id);
  await frame.shows(Array(9).fill("*********"));
  assert.match(frame.page.url(), /\/\?embed\b/);
  assert.equal(await page.evaluate(() => history.length), steps);
});

test("an embedded board whose game has gone is set up again", async ({ server, context, api }) => {
  const tab = await visit(context, `${server.url}/?embed&width=6&height=5&mines=4`);
  const id = await tab.id();
  const address = tab.page.url();
  await tab.page.close();
  await api.delete(id);
  const back = await visit(context, address);
  await back.shows(Array(5).fill("******"));
  assert.equal((await api.read(await back.id(id))).mines, 4);
});

test("a frame shows nothing of a challenge, and offers a tab", async ({ t, context }) => {
  const { url, show } = await siteWithFrames(t, context);
  const { owner_id } = await challengesAt(url).create({ names: ["Ada"] });
  const link = `${url}/#challenge/${owner_id}`;
  const { frame } = await show(`<iframe width="900" height="600" src="${link}"></iframe>`);
  await frame.says("#notice-text", /need a tab of their own/);
  const [opened] = await Promise.all([context.waitForEvent("page"), frame.button("Open").click()]);
  await opened.waitForSelector("#challenge-dialog[open]");

  // The browser now remembers the organiser, and shares its storage with a frame of the same site.
  for (const name of [/^Race a friend/, /^Your challenges/]) {
    await frame.page.click("[data-command=share]");
    await frame.page.getByRole("button", { name }).click();
    await frame.says("#notice-text", /need a tab of their own/);
    await eventually(() => frame.count("dialog[open], #challenge-dialog"), 0);
    await frame.page.click("#notice-dismiss");
  }
});
