// Friends on one board stay together from game to game, until one goes on alone.

import assert from "node:assert/strict";
import { skipAhead } from "./clock.js";
import { cutOff, hold, STARTED } from "./line.js";
import { openNoGuess, startCustom, win } from "./playing.js";
import { arrives, hasRematch, requestsOf, restart, share } from "./sharing.js";
import { browserTests, eventually } from "./support.js";

const test = browserTests({ movableClock: true });
const REMATCH = /\/rematch$/;

async function friends({ open, newProfile }) {
  const ann = await open();
  const id = await share(ann, "Play together");
  const bob = await open(id, { profile: await newProfile() });
  await bob.sees("#sharing");
  return { ann, bob, id };
}

test("each way to start a game brings the friend along, also after a reload", async (world) => {
  const { ann, bob } = await friends(world);
  const { api } = world;
  let id = await restart(ann);
  await ann.says("#sharing-text", "Shared game. Nobody else has moved.");
  await arrives(bob, id);
  await bob.says("#sharing-text", "Another player started this game.");

  await ann.page.reload();
  await startCustom(bob, { width: "6", height: "5", mines: "20" });
  id = await bob.id(id);
  await arrives(ann, id);
  await ann.says("#caption", "6 × 5 · 20 mines");

  const cells = [...Array(30).keys()].map((at) => ({
    action: "reveal",
    x: at % 6,
    y: Math.floor(at / 6),
  }));
  await api.batch(id, cells);
  const { layout } = await api.read(id);
  await ann.button("Play again").click();
  id = await ann.id(id);
  await arrives(bob, id);
  await api.batch(id, cells);
  assert.deepEqual((await api.read(id)).layout, layout);

  await bob.button("Intermediate").click();
  id = await bob.id(id);
  await arrives(ann, id);
  await ann.page.locator("#no-guess").click();
  await arrives(bob, await ann.id(id));
  await bob.says("#caption", "16 × 16 · 40 mines · no guessing");
});

test("a link from the address bar works too, and going on alone leaves the friend", async ({
  open,
  newProfile,
  server,
}) => {
  const ann = await open();
  const bob = await open(await ann.id(), { profile: await newProfile() });
  await bob.says("#sharing-text", "Shared game. Make a move to join in.");
  await bob.click(0, 0, "right");
  await ann.says("#sharing-text", /^Shared game/);
  const id = await restart(ann);
  await arrives(bob, id);

  await ann.button("Go on alone").click();
  const own = await ann.id(id);
  await restart(ann);
  assert.equal(await ann.page.isVisible("#sharing"), false);
  assert.deepEqual([await hasRematch(server, id), await hasRematch(server, own)], [false, false]);
  await ann.page.goBack();
  await arrives(ann, id);
});

test.long(
  "one who only looks at a finished game plays on alone, unless they ask",
  async (world) => {
    const { api, open, server } = world;
    const id = await api.create(STARTED);
    await api.move(id, "reveal", 3, 0);
    const tab = await open(id);
    await tab.says("#sharing-text", "Did a friend send this?");
    await tab.button("Beginner").click();
    const first = await tab.id(id);
    await tab.page.locator("#no-guess").check();
    await win(tab, api, await tab.id(first));
    await tab.says("#verdict", "You won: best time!");
    assert.equal(await hasRematch(server, id), false);

    const [ann, bob] = [await open(id), await open(id, { profile: await world.newProfile() })];
    await ann.button("Play on together").click();
    await arrives(bob, await ann.id(id));
    await arrives(ann, await restart(bob));
  },
);

test.long("a click right after New game does not spoil the shared game", async (world) => {
  const { ann, id } = await friends(world);
  const release = await hold(ann.page, REMATCH);
  await ann.page.click("#restart");
  await ann.sees("#board.leaving");
  await ann.click(4, 4);
  release();
  const next = await ann.id(id);
  await arrives(ann, next);
  await ann.click(8, 8, "right");
  await eventually(() => world.api.history(next), ["flag 8,8"]);
  assert.deepEqual([await world.api.history(id), await ann.count(".leaving")], [[], 0]);
});

test.long(
  "two who press at once land on one board, and the one whose level lost is told",
  async (world) => {
    const { ann, bob, id } = await friends(world);
    const release = await hold(bob.page, REMATCH);
    await bob.button("Expert").click();
    await ann.button("Intermediate").click();
    const next = await ann.id(id);
    release();
    await arrives(bob, next);
    await bob.says("#sharing-text", "Another player chose first. This is their game.");
    await bob.says("#caption", "16 × 16 · 40 mines");
    assert.equal(await hasRematch(world.server, next), false);
  },
);

test.long("a press is never carried from the old board to the new one", async (world) => {
  const { ann, bob, id } = await friends(world);
  await bob.hover(4, 4);
  await bob.page.mouse.down();
  const next = await restart(ann);
  await skipAhead(bob, bob.says("#sharing-text", "There is a newer game."));
  // These come as the board changes, which is sooner than anyone can hold back.
  await bob.page.$eval("#board", (board) => {
    const late = () => {
      board.querySelector(".cell").click();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "n", bubbles: true }));
      observer.disconnect();
    };
    const observer = new MutationObserver(late);
    observer.observe(board, { attributeFilter: ["aria-busy"] });
  });
  await bob.page.mouse.up();
  await arrives(bob, next);
  assert.deepEqual(await world.api.history(id), ["reveal 4,4"]);
  await bob.click(8, 8, "right");
  await eventually(() => world.api.history(next), ["flag 8,8"]);
  assert.equal(await hasRematch(world.server, next), false);
});

test.long("a friend can go back and stay, and New game then finds the others", async (world) => {
  const { ann, bob, id } = await friends(world);
  await arrives(bob, await restart(ann));
  await bob.button("Go back").click();
  await skipAhead(bob, bob.says("#sharing-text", "There is a newer game."));
  const newest = await restart(ann);
  await bob.page.reload();
  await skipAhead(bob, bob.says("#sharing-text", "There is a newer game."));
  await bob.click(4, 4);
  await eventually(() => world.api.history(id), ["reveal 4,4"]);
  assert.equal(await restart(bob), newest);
  await bob.says("#sharing-text", "You are on the same new board as the others.");
});

test.long("on a bad line a lost reply makes one game, and one can go on alone", async (world) => {
  const { ann, bob, id } = await friends(world);
  const loseReply = (route) => route.fetch().then(() => route.abort());
  const mend = await cutOff(ann.page, REMATCH, loseReply);
  await ann.page.click("#restart");
  await ann.says("#notice-text", /keeps trying to start the game/);
  const next = await skipAhead(bob, bob.id(id));
  mend();
  await arrives(ann, next);
  assert.equal(await hasRematch(world.server, next), false);

  await cutOff(ann.page, REMATCH);
  await ann.page.click("#restart");
  await ann.page.locator("#notice").getByRole("button", { name: "Go on alone" }).click();
  await ann.id(next);
  assert.equal(await hasRematch(world.server, next), false);
});

test.long(
  "where the shared game is gone, New game says that no one could follow",
  async ({ api, play }) => {
    const { tab, id } = await play(STARTED);
    await api.move(id, "reveal", 3, 0);
    await tab.says("#verdict", /hit a mine/);
    await api.delete(id);
    await restart(tab);
    await tab.says("#notice-text", /no one could follow/);
  },
);

test.long(
  "a game that was shared for play sets no best time, nor does the next",
  async ({ api, open }) => {
    const { tab, id } = await openNoGuess(open);
    await share(tab, "Play together");
    await win(tab, api, id);
    await tab.says("#verdict", "You won!");
    const next = await restart(tab);
    await arrives(tab, next);
    await win(tab, api, next);
    await tab.says("#verdict", "You won!");
    await tab.button("Go on alone").click();
    await win(tab, api, await tab.id(next));
    await tab.says("#verdict", "You won: best time!");
  },
);

test.long("a lone player's page asks for nothing that sharing needs", async ({ api, open }) => {
  const { tab, id } = await openNoGuess(open);
  const requests = requestsOf(tab);
  await win(tab, api, id);
  await restart(tab);
  assert.ok(requests.includes("POST /games"));
  assert.deepEqual(
    requests.filter((request) => /rematch|share/.test(request)),
    [],
  );
});
