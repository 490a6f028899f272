// Giving a game up: at once where it is the player's own, and after a question elsewhere.
import assert from "node:assert/strict";
import { assertUsable, challengesAt, press, start } from "./challenges.js";
import { store } from "./playing.js";
import { browserTests, eventually, PHONE, SMALL } from "./support.js";

const test = browserTests();
const EASY = { width: 9, height: 9, mines: 10, no_guess: true, logic: "easy" };

test("a game that is given up is a loss that nobody judges", async ({ context, open, api }) => {
  await store(context, { choice: JSON.stringify(EASY) });
  const tab = await open();
  const id = await tab.id();
  assert.equal(await tab.page.isVisible("#give-up"), false);
  await tab.click(4, 4);
  await tab.button("Give up").click();
  await tab.says("#verdict", "You gave up.");
  assert.equal((await api.read(id)).resigned, true);
  assert.equal((await tab.board()).join("").replace(/[^X!]/g, ""), "X".repeat(10));

  const counted = () =>
    tab.page.evaluate(() =>
      Object.values(localStorage)
        .flatMap((text) => JSON.parse(text).latest ?? [])
        .map(({ won, avoidable }) => ({ won, avoidable })),
    );
  await eventually(counted, [{ won: false, avoidable: null }]);
  assert.equal(await tab.page.isVisible("#loss-line"), false);
  await tab.page.reload();
  await tab.says("#verdict", "You gave up.");
});

test("a shared game asks first, and its review shows the way on", async ({ play, open, api }) => {
  const { id, tab } = await play({ layout: SMALL, start: { x: 0, y: 0 } });
  const watcher = await open((await api.read(id)).watch_id);
  await watcher.shows(["001**", "002**", "001**"]);
  assert.equal(await watcher.page.isVisible("#give-up"), false);
  await tab.button("Give up").click();
  await tab.says("#give-up-text", /for everyone/);
  await press(tab, "Give up");
  await tab.says("#verdict", "You gave up.");
  await watcher.says("#verdict", "The player gave up.");
  await watcher.shows(["001X*", "002**", "001X*"]);

  await tab.button("Review").click();
  await tab.says("#review-title", "The end");
  await tab.page.click("#replay-back");
  await tab.says("#review-text", /^The next move gives up\..*was safe/);
});

/** The board and the buttons that the caption's words touch, and the buttons that touch Give up. */
const collisions = ({ page }) =>
  page.evaluate(() => {
    const words = new Range();
    words.selectNodeContents(document.getElementById("caption"));
    const giveUp = document.getElementById("give-up");
    const touches = (one, other) => {
      const [a, b] = [one, other].map((part) => part.getBoundingClientRect());
      return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    };
    return [...document.querySelectorAll("#viewport, .dock button")]
      .filter((node) => node.checkVisibility({ visibilityProperty: true }))
      .filter((node) => touches(node, words) || (node !== giveUp && touches(node, giveUp)))
      .map((node) => node.id || node.textContent);
  });

test("a player whom a hint tells to guess can give up instead, on any screen", async ({ play }) => {
  // The board is wider than a phone, which brings the overview's button.
  const layout = ["X", "", "XX", ...Array(17).fill("")].map((row) => row.padEnd(40, "."));
  const { tab } = await play({ layout, start: { x: 39, y: 0 } });
  await tab.keys("h");
  await tab.says("#caption", /^No cell can be proven safe/);
  for (const [width, height] of [
    [1280, 720],
    [900, 520],
    [568, 320],
    [360, 640],
    [320, 470],
  ]) {
    await tab.page.setViewportSize({ width, height });
    await tab.sees("#give-up");
    await eventually(() => collisions(tab), []);
  }
  await tab.button("Give up").click();
  await press(tab, "Give up");
  await tab.says("#verdict", "You gave up.");
});

test("a challenge's board is given up only after a question", async ({ server, open }) => {
  const contest = challengesAt(server.url);
  const { ids } = await contest.create({ names: ["Ada"], boards: 2 });
  const tab = await open(`challenge/${ids.Ada}`);
  await start(tab);
  await tab.button("Give up").click();
  await tab.says("#give-up-text", /cannot try this board again/);
  await assertUsable(tab);
  await press(tab, "Play on");
  assert.equal((await contest.read(ids.Ada)).you.finished, 0);

  await tab.button("Give up").click();
  await press(tab, "Give up");
  await tab.says("#verdict", "You gave up.");
  await tab.says("#next-game", "Next board");
  const { results } = await contest.call("GET", `challenges/${ids.Ada}/results`);
  assert.deepEqual(
    results.map(({ status, resigned }) => ({ status, resigned })),
    [{ status: "lost", resigned: true }],
  );
});

test.long(
  "a tap that misses the board does not end the game",
  async ({ context, open }) => {
    await store(context, { choice: JSON.stringify(EASY) });
    const tab = await open();
    await tab.activate([{ x: 4, y: 4 }]);
    await tab.button("Give up").tap();
    await tab.says("#give-up-text", "It counts as lost.");
  },
  PHONE,
);
