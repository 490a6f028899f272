// Watch links: a watcher sees all, changes nothing, and follows the player from game to game.

import assert from "node:assert/strict";
import { checkAxe } from "./axe.js";
import { skipAhead } from "./clock.js";
import { hold, STARTED } from "./line.js";
import { bestTimes, openNoGuess, win } from "./playing.js";
import { arrives, hasRematch, looked, requestsOf, restart, share } from "./sharing.js";
import { browserTests, eventually, PHONE, PLAIN_HOST, SMALL, variants } from "./support.js";

const test = browserTests({ movableClock: true });
const stored = ({ page }) => page.evaluate(() => Object.keys(localStorage).join(" "));

async function rematchOf(server, id) {
  const response = await fetch(`${server.url}/games/${id}/rematch`, { method: "POST" });
  return response.json();
}

test("a watcher sees the game live, changes nothing, and reviews it", async ({ api, open }) => {
  const id = await api.create({ layout: SMALL });
  const tab = await open((await api.read(id)).watch_id);
  await tab.says("#sharing-text", "You are watching this game.");
  await tab.says("#caption", /^Watching · 5 × 3/);
  await api.move(id, "reveal", 0, 0);
  await tab.shows(["001**", "002**", "001**"]);

  const requests = requestsOf(tab);
  for (const button of ["left", "right", "middle"]) await tab.click(4, 0, button);
  await tab.keys("Space", "f", "Enter");
  await tab.cell(4, 1).evaluate((cell) => cell.click());
  assert.deepEqual(await tab.board(), ["001**", "002**", "001**"]);
  assert.equal(await tab.page.isVisible("#notice"), false);

  await api.move(id, "reveal", 3, 0);
  await tab.says("#verdict", "The player hit a mine.");
  await tab.button("Review").click();
  await tab.sees("#replay-slider");
  assert.deepEqual(
    requests.filter((request) => !request.startsWith("GET")),
    [],
  );
  assert.doesNotMatch(await stored(tab), /held|times|games|stat/);
});

test("a watcher follows the player, who still sets a best time", async ({
  api,
  open,
  newProfile,
  server,
}) => {
  const { tab: ann, id: first } = await openNoGuess(open);
  const link = await share(ann, "Watch only");
  const bob = await open(link, { profile: await newProfile() });
  const second = await restart(ann);
  await ann.says("#sharing-text", "Shared for watching.");
  await arrives(bob, (await api.read(second)).watch_id);
  await bob.says("#sharing-text", "The player started this game.");
  await win(ann, api, second);
  await ann.says("#verdict", "You won: best time!");
  await bob.says("#verdict", "The player won!");
  assert.ok((await bestTimes(bob)).every((time) => !/\d/.test(time)));
  const seen = await bob.page.evaluate(
    () => document.documentElement.outerHTML + JSON.stringify(localStorage),
  );
  assert.doesNotMatch(seen, new RegExp(`${first}|${second}`));

  await bob.button("Share this game").click();
  await bob.says("#share-play-about", /^Only a player/);
  assert.equal(await bob.button("Play together").isDisabled(), true);

  await ann.button("Stop sharing").click();
  await restart(ann);
  assert.equal(await hasRematch(server, second), false);
});

test.long(
  "a late watcher reaches the newest game, but is not taken out of a review",
  async ({ api, open, server }) => {
    const first = await api.read(await api.create(STARTED));
    const third = await rematchOf(server, (await rematchOf(server, first.id)).id);
    const tab = await open(first.watch_id);
    await arrives(tab, third.watch_id);

    await tab.page.goBack();
    await skipAhead(tab, tab.says("#sharing-text", "There is a newer game."));
    await api.move(first.id, "reveal", 3, 0);
    await tab.says("#verdict", "The player hit a mine.");
    await tab.button("Watch it").click();
    await arrives(tab, third.watch_id);

    // The page must not find the next game until it has been reloaded.
    const release = await hold(tab.page, /\/rematch$/);
    const fourth = await rematchOf(server, third.id);
    await tab.page.reload();
    release();
    await arrives(tab, fourth.watch_id);
    const cells = [...Array(15).keys()].map((at) => ({
      action: "reveal",
      x: at % 5,
      y: Math.floor(at / 5),
    }));
    await api.batch(fourth.id, cells);
    await tab.button("Review").click();
    await tab.sees("#replay:not([hidden])");
    const fifth = await rematchOf(server, fourth.id);
    await skipAhead(tab, tab.says("#sharing-text", "There is a newer game."));
    assert.equal(await tab.id(), fourth.watch_id);
    await tab.button("Done").click();
    await arrives(tab, fifth.watch_id);
  },
);

test.long(
  "a watcher leaves for a game of their own, and Back returns",
  async ({ api, open, server }) => {
    const { id, watch_id } = await api.read(await api.create(STARTED));
    const tab = await open(watch_id);
    await looked(tab);
    await tab.button("Play your own").click();
    const own = await tab.id(watch_id);
    await tab.click(0, 0);
    await eventually(() => api.history(own), ["reveal 0,0"]);
    assert.equal(await tab.page.isVisible("#sharing"), false);
    assert.equal(await hasRematch(server, id), false);
    await tab.page.goBack();
    await tab.says("#sharing-text", "You are watching this game.");
  },
);

test.long(
  "a minute of 30 watchers behind one address fits the default rate limit",
  async ({ api, server }) => {
    const { watch_id } = await api.read(
      await api.create({ difficulty: "expert", start: { x: 4, y: 4 } }),
    );
    // The header ends loopback's exemption. A page with no stream costs most: it polls every 0.7 s.
    const headers = { "X-Forwarded-For": "192.0.2.7" };
    const paths = [...Array(86).fill(""), ...Array(60).fill("/rematch")];
    const statuses = new Set();
    async function watch() {
      for (const path of paths) {
        const response = await fetch(`${server.url}/games/${watch_id}${path}`, { headers });
        await response.arrayBuffer();
        statuses.add(response.status);
      }
    }
    await Promise.all(Array.from({ length: 30 }, watch));
    assert.deepEqual(statuses, new Set([200, 404]));
  },
);

test("a link is copied on plain http", async ({ api, open, server }) => {
  const tab = await open("", { url: server.url.replace("127.0.0.1", PLAIN_HOST) });
  const { watch_id } = await api.read(await tab.id());
  assert.equal(await tab.page.evaluate(() => navigator.clipboard), undefined);
  await tab.button("Share this game").click();
  await tab.button("Watch only").click();
  await tab.says("#share-status", "Copied.");
  await tab.page.$eval("#share-link", (field) =>
    Object.assign(field, { value: "", readOnly: false }).focus(),
  );
  await tab.keys("Control+v");
  assert.match(await tab.page.inputValue("#share-link"), new RegExp(`/#${watch_id}$`));
});

test("a dealt game takes no help in play, is only shared for watching, and sets no best time", async ({
  api,
  open,
  server,
}) => {
  const post = async (path, body) =>
    (
      await fetch(`${server.url}/challenges${path}`, { method: "POST", body: JSON.stringify(body) })
    ).json();
  const { standings } = await post("", {
    names: ["Ann"],
    game: { difficulty: "beginner", logic: "easy" },
  });
  const { id, board } = await post(`/${standings[0].id}/next`, {});
  const tab = await open(id);
  const requests = requestsOf(tab);
  await tab.says("#caption", /no hints$/);
  for (const key of ["h", "o"]) {
    await tab.keys(key);
    await tab.says("#notice-text", /allows no hints/);
    await tab.button("Dismiss").click();
  }
  assert.equal(await tab.button("Hint").isDisabled(), true);
  await tab.keys("a");
  assert.equal(await tab.button("This game").isDisabled(), true);
  await tab.keys("Escape");
  await tab.button("Share this game").click();
  await tab.says("#share-play-about", "A challenge's board is played alone.");
  assert.equal(await tab.button("Play together").isDisabled(), true);
  await tab.keys("Escape");

  for (
    let game = { board, status: "playing" };
    game.status === "playing";
    game = await api.read(id)
  ) {
    const body = JSON.stringify({ board: game.board, mines: 10 });
    const { safe_cells } = await (
      await fetch(`${server.url}/analysis`, { method: "POST", body })
    ).json();
    await tab.activate(safe_cells);
    await eventually(() => tab.count("#board .opening"), 0);
  }
  await tab.says("#verdict", "You won!");
  assert.equal(await tab.page.evaluate(() => localStorage["minesweeper.times"]), undefined);
  await restart(tab);
  assert.deepEqual(
    requests.filter((request) => /DELETE|hint|rematch/.test(request)),
    [],
  );
});

for (const colorScheme of variants(["light", "dark"])) {
  test(
    `Share and the bar pass axe and fit a phone: ${colorScheme}`,
    async ({ api, open, server }) => {
      async function check({ page }, scene) {
        await checkAxe(page, scene);
        const clipped = await page.$$eval("html, #sharing-text, #share-dialog", (parts) =>
          parts
            .filter(
              (part) =>
                part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight + 1,
            )
            .map((part) => part.id),
        );
        assert.deepEqual(clipped, [], scene);
      }
      const game = await api.read(
        await api.create({ difficulty: "beginner", seed: 1, start: { x: 4, y: 4 } }),
      );
      const [player, watcher] = [await open(game.id), await open(game.watch_id)];
      await watcher.sees("#sharing");
      await check(watcher, "watching");
      await player.button("Share this game").click();
      await player.button("Watch only").click();
      await check(player, "dialog");
      await player.keys("Escape");
      const next = await rematchOf(server, game.id);
      await arrives(player, next.id);
      await check(player, "followed");
      await arrives(watcher, next.watch_id);
      await check(watcher, "next");
      await restart(player);
      await player.says("#sharing-text", /Nobody else has moved/);
      await check(player, "led");

      const ended = await api.create(STARTED);
      await api.move(ended, "reveal", 3, 0);
      const visitor = await open(ended);
      await visitor.sees("#sharing");
      await check(visitor, "visiting");
    },
    { ...PHONE, viewport: { width: 320, height: 568 }, colorScheme },
  );
}
