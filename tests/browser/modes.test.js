// Whose game it is: the page tells the player's own moves from a friend's, and says only what is so.

import assert from "node:assert/strict";
import { skipAhead } from "./clock.js";
import { cutOff, hold, MOVES, STARTED } from "./line.js";
import { blunder, finish, moveIsNoted, store, win } from "./playing.js";
import { arrives, hasRematch, looked, restart, share } from "./sharing.js";
import { browserTests, eventually } from "./support.js";

const test = browserTests({ movableClock: true });
const REMATCH = /\/rematch$/;
/** Logic clears it, and its first click does not. */
const EASY = { width: 9, height: 9, mines: 10, no_guess: true, logic: "easy" };

async function openEasy({ open, context }) {
  await store(context, { choice: JSON.stringify(EASY) });
  const tab = await open();
  return { tab, id: await tab.id() };
}

async function firstClick(tab, api, id) {
  await tab.click(4, 4);
  await eventually(async () => (await api.read(id)).status, "playing");
}

/** Ann has lost a no-guess game that she shares with Bob. */
async function lostTogether(world) {
  const { tab: ann, id } = await openEasy(world);
  await share(ann, "Play together");
  const bob = await world.open(id, { profile: await world.newProfile() });
  await firstClick(ann, world.api, id);
  await blunder(ann, world.api, id);
  await bob.says("#verdict", "Another player hit a mine.");
  return { ann, bob, id };
}

const gamesCounted = ({ page }) =>
  page.evaluate(
    () => JSON.parse(localStorage["minesweeper.stats.beginner easy"] ?? "{}").totals?.games,
  );

test("a game in two windows stays the player's own, and so does the next", async (world) => {
  const { api, open, server } = world;
  const { tab: left, id } = await openEasy(world);
  const right = await open(id);
  // A real line is slower than the storage between two windows, but loopback on a busy machine is not.
  const stored = ({ page }) => page.evaluate(() => Object.entries(localStorage).sort().join());
  const agree = () => eventually(async () => (await stored(left)) === (await stored(right)), true);
  await world.context.route(MOVES, (route) =>
    agree().then(
      () => route.fallback(),
      () => {},
    ),
  );
  await firstClick(left, api, id);
  await moveIsNoted(right, id);
  await finish(right, api, id);
  await left.says("#verdict", "You won: best time!");
  const next = await restart(left);
  await win(left, api, next);
  await eventually(() => gamesCounted(left), 2);
  for (const { page } of [left, right]) assert.equal(await page.isVisible("#sharing"), false);
  assert.equal(await hasRematch(server, id), false);
});

test.long("a friend whom the host has not seen is promised no company", async (world) => {
  const { tab: ann, id } = await openEasy(world);
  const bob = await world.open(id, { profile: await world.newProfile() });
  await bob.says("#sharing-text", "Shared game. Make a move to join in.");
  await restart(ann);
  await restart(bob);
  await bob.says("#sharing-text", "Shared game. Nobody else has moved.");
});

test.long("New game with a move unanswered brings the friend along", async (world) => {
  const { tab: ann, id } = await openEasy(world);
  const bob = await world.open(id, { profile: await world.newProfile() });
  await hold(ann.page, MOVES);
  await ann.click(8, 8, "right");
  await bob.click(0, 0, "right");
  await eventually(async () => (await ann.board())[0][0], "F");
  await arrives(bob, await restart(ann));
});

test.long("two who both press New game land on one board", async (world) => {
  const { ann, bob, id } = await lostTogether(world);
  const releases = [await hold(ann.page, REMATCH), await hold(bob.page, REMATCH)];
  for (const tab of [ann, bob]) await tab.button("New game").last().click();
  for (const release of releases) release();
  const next = await ann.id(id);
  await arrives(bob, next);
  assert.equal(await hasRematch(world.server, next), false);
});

test.long("the friend is told of Play again, and keeps No guessing", async (world) => {
  const { ann, bob, id } = await lostTogether(world);
  await ann.button("Play again").click();
  const again = await ann.id(id);
  await arrives(bob, again);
  await bob.says("#sharing-text", "Probably the same mines.");
  assert.equal(await bob.page.isChecked("#no-guess"), true);
  assert.equal((await world.api.read(await restart(bob))).logic, "easy");
});

test.long("the friend is warned of a first click that may be a mine", async (world) => {
  const id = await world.api.create({ width: 9, height: 9, mines: 30, seed: 1 });
  const ann = await world.open(id);
  const bob = await world.open(id, { profile: await world.newProfile() });
  const row = [...Array(81).keys()].map((at) => ({ x: at % 9, y: Math.floor(at / 9) }));
  await world.api.batch(
    id,
    row.map((cell) => ({ action: "reveal", ...cell })),
  );
  await bob.sees("#result");
  await ann.button("Play again").click();
  await arrives(bob, await ann.id(id));
  await bob.says("#sharing-text", "Probably the same mines. The first click may be a mine.");
});

test.long("Play again survives a lost reply, with its safe first click", async (world) => {
  const { ann, id } = await lostTogether(world);
  let lost = false;
  await ann.page.route(REMATCH, async (route) => {
    if (lost || route.request().method() !== "POST") return route.fallback();
    lost = true;
    await route.fetch();
    await route.abort();
  });
  await ann.button("Play again").click();
  const again = await skipAhead(ann, ann.id(id));
  assert.deepEqual(await world.api.history(again), ["reveal 4,4"]);
  await ann.says("#sharing-text", "Shared game. Nobody else has moved.");
  assert.equal(await hasRematch(world.server, again), false);
});

test.long("New game after Try from here returns to the friend", async (world) => {
  const { ann, bob, id } = await lostTogether(world);
  await ann.page.click("#loss-line");
  await ann.button("Try from here").click();
  await ann.id(id);
  await ann.says("#sharing-text", "You practise alone. New game is shared.");
  await arrives(bob, await restart(ann));
});

test.long("a watcher's hint marks nothing, and Stop sharing leaves no promise", async (world) => {
  const { api } = world;
  const { tab: ann } = await openEasy(world);
  const link = await share(ann, "Watch only");
  const bob = await world.open(link, { profile: await world.newProfile() });
  const id = await restart(ann);
  await arrives(bob, (await api.read(id)).watch_id);
  await ann.button("Stop sharing").click();
  await firstClick(ann, api, id);
  await bob.shows((await api.read(id)).board);
  await bob.button("Hint").click();
  await bob.sees("#caption.advice");
  await finish(ann, api, id);
  await ann.says("#verdict", "You won: best time!");
  await bob.says("#verdict", "The player won!");
  assert.doesNotMatch(await bob.text("#details"), /help/);
  await restart(ann);
  await looked(bob);
  await bob.says("#sharing-text", "If another game is shared, you follow.");
});

test.long("a friend follows though no more of the page can be loaded", async (world) => {
  const { tab: ann, id } = await openEasy(world);
  await share(ann, "Play together");
  const bob = await world.open("", { profile: await world.newProfile() });
  await bob.id();
  await cutOff(bob.page, /\/static\//);
  await bob.page.evaluate((id) => location.assign(`#${id}`), id);
  await bob.sees("#sharing");
  await arrives(bob, await restart(ann));
});

test.long("a review that is still opening is not lost to a rematch", async (world) => {
  const id = await world.api.create(STARTED);
  await world.api.move(id, "reveal", 3, 0);
  const tab = await world.open(id);
  const release = await hold(tab.page, /\/static\//);
  await tab.button("Review").click();
  // The press is then too long ago to hold the page back by itself.
  await tab.page.clock.runFor(2000);
  await fetch(`${world.server.url}/games/${id}/rematch`, { method: "POST" });
  await skipAhead(tab, tab.says("#sharing-text", "There is a newer game."));
  release();
  await tab.sees("#replay-slider");
  assert.equal(await tab.id(), id);
});
