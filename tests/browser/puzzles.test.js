// Puzzles on the page, and the player's own mistakes as puzzles.
import assert from "node:assert/strict";
import { checkAxe } from "./axe.js";
import { stopClock } from "./clock.js";
import { cutOff, hold, STARTED } from "./line.js";
import { store } from "./playing.js";
import { browserTests, eventually, PHONE } from "./support.js";

const test = browserTests();
const TEXT = "#puzzle-text";
const TASK = /^Open a cell that is proven safe\./;
const BEFORE_BLUNDER = ["001**", "002**", "001**"];
const MINUTE_MS = 60_000;

/** The page asks for random puzzles, and gets those of one seed. */
const seedPuzzles = (context) =>
  context.route(/\/puzzles\?/, (route) =>
    route.fallback({ url: `${route.request().url()}&seed=1` }),
  );

async function openPuzzles(tab) {
  tab.grid = "#puzzle-board";
  await tab.button("Puzzles").click();
  await tab.sees("#puzzle-dialog[open]");
}

async function chooseKind(tab, name) {
  await tab.button("Kinds…").click();
  await tab.page.locator("#kinds").getByRole("button", { name }).click();
}

/** Waits for a puzzle, and has the server's solver sort its cells. */
async function dealt(tab, server) {
  await tab.says(TEXT, TASK);
  const board = await tab.board();
  const flags = board.join("").replace(/[^F]/g, "").length;
  const mines = Number.parseInt(await tab.text("#puzzle-mines"), 10) + flags;
  const body = JSON.stringify({ board, mines });
  const reply = await fetch(`${server.url}/analysis`, { method: "POST", body });
  const { safe_cells, probabilities } = await reply.json();
  const cells = probabilities.flatMap((row, y) => row.map((risk, x) => ({ x, y, risk })));
  return { board, safe: safe_cells[0], guess: cells.find(({ risk }) => risk > 0 && risk < 1) };
}

test("answers need no request, and three right ones lead to the next kind", async (tools) => {
  const { open, context, server } = tools;
  await seedPuzzles(context);
  const tab = await open();
  await tab.id();
  await openPuzzles(tab);
  const first = await dealt(tab, server);
  await tab.says("#puzzle-kind", "One number");

  const mend = await cutOff(tab.page, /./);
  await tab.click(first.guess.x, first.guess.y);
  await tab.says(TEXT, /^Wrong\. Nothing proves that cell/);
  await tab.button("Why?").click();
  await tab.says(TEXT, /\b(This|The) \d/);
  for (const sequel of ["", "", " Next: The 1-1 pattern."]) {
    await tab.button("Next").click();
    const { safe } = await dealt(tab, server);
    await tab.click(safe.x, safe.y);
    await tab.says(TEXT, `Right! That cell is proven safe.${sequel}`);
  }
  mend();
  await tab.button("Next").click();
  await tab.says("#puzzle-kind", "The 1-1 pattern");

  await tab.page.reload();
  await openPuzzles(tab);
  await tab.says("#puzzle-kind", "The 1-1 pattern");
  await tab.button("Kinds…").click();
  await tab.says("#kinds", /One number 3 of 4 · fair/);
});

test("keys alone solve a chosen kind, and leave the game behind it alone", async (tools) => {
  const { play, api, context, server } = tools;
  await seedPuzzles(context);
  await store(context, { puzzles: '{"choice": "1-2-1"}' });
  const { id, tab } = await play(STARTED);
  tab.grid = "#puzzle-board";
  await tab.button("Puzzles").press("Enter");
  const { safe } = await dealt(tab, server);
  await tab.keys("h");
  await tab.says("#puzzle-dialog [data-announcer]", /Lit/);
  await checkAxe(tab.page, "a hint");
  await tab.keys("Home", "Shift+ArrowUp", "Shift+ArrowUp");
  await tab.keys(...Array(safe.x).fill("ArrowRight"), ...Array(safe.y).fill("ArrowDown"), "Enter");
  await tab.says("#puzzle-dialog [data-announcer]", /^Right, with help\./);
  await tab.keys("n");
  await tab.says(TEXT, TASK);
  await tab.says("#puzzle-kind", "The 1-2-1 pattern");
  await tab.button("Kinds…").click();
  await tab.says("#kinds", /The 1-2-1 pattern 0 of 1/);
  await checkAxe(tab.page, "the kinds");
  assert.deepEqual([await tab.id(), await api.history(id)], [id, ["reveal 0,0"]]);
});

test(
  "a link gives a friend on a phone the same puzzle",
  async ({ open, context, newProfile, server }) => {
    await seedPuzzles(context);
    const tab = await open();
    await openPuzzles(tab);
    const { board, safe } = await dealt(tab, server);
    await tab.button("Share this puzzle").click();
    const fragment = new URL(await tab.page.inputValue("#puzzle-link")).hash.slice(1);

    const profile = await newProfile();
    // With the clock stopped, a stall cannot turn the tap into a long press.
    await stopClock(profile);
    const friend = await open(`${fragment}).`, { profile });
    friend.grid = tab.grid;
    await friend.says(TEXT, TASK);
    await friend.shows(board);
    await friend.cell(safe.x, safe.y).tap();
    await friend.says(TEXT, /^Right!/);
    await friend.page.goto(`${server.url}/#${fragment.slice(0, -3)}`);
    await friend.says(TEXT, /^This link is wrong, or was cut short\./);
  },
  PHONE,
);

/** Loses a game of the browser's own on a certain mine. */
async function blunder({ api, context, open }, beforeClick = () => {}) {
  const id = await api.create(STARTED);
  await store(context, { games: JSON.stringify({ [id]: { version: 1 } }) });
  const tab = await open(id);
  await tab.shows(BEFORE_BLUNDER);
  await beforeClick(tab);
  await tab.click(3, 0);
  await tab.says("#verdict", "You hit a mine.");
  return { id, tab };
}

const keptMistakes = ({ page }) =>
  page.evaluate(() => JSON.parse(localStorage["minesweeper.mistakes"] ?? "{}").open?.length);

test(
  "a mistake outlasts its game, and comes back later each time until it is solved alone",
  async (tools) => {
    const { id, tab } = await blunder(tools);
    await eventually(() => keptMistakes(tab), 1);
    const later = await tools.open();
    await tab.page.close();
    await tools.api.delete(id);

    await openPuzzles(later);
    await later.says("#puzzle-kind", "Your mistake");
    await later.shows(BEFORE_BLUNDER);
    await later.click(3, 0);
    await later.says(TEXT, /^Wrong\. That cell is a certain mine\..* back in 10 minutes\.$/);
    await later.button("Why?").click();
    await later.says(TEXT, /^2 of \d.* The 2 needs two mines/);
    await later.sees(`${TEXT} .second`);
    const stages = Number((await later.text(TEXT)).match(/of (\d)/)[1]);
    for (let stage = 2; stage < stages; stage++) await later.button("More").click();
    await later.says(TEXT, /\. A mine: row 1, column 4\.$/);
    await chooseKind(later, "Your mistakes");
    await later.says(TEXT, /^No mistake is due\./);

    for (const [minutes, helped, verdict] of [
      [11, true, /^Right, with help\..* back in 1 day\.$/],
      [24 * 60, false, /^Right!.* will not come back\.$/],
    ]) {
      const now = await later.page.evaluate(() => Date.now());
      await tools.context.clock.setSystemTime(now + minutes * MINUTE_MS);
      await later.button("Next").click();
      await later.says(TEXT, TASK);
      if (helped) {
        await later.page.click("#puzzle-explain");
        await later.sees("#puzzle-board .clue");
      }
      await later.click(3, 1);
      await later.says(TEXT, verdict);
    }
    await later.button("Next").click();
    await later.says(TEXT, /^You have no mistakes to solve\./);
  },
  { movableClock: true },
);

async function answerClear(tab, answer) {
  await tab.button("Clear…").click();
  await tab.button(answer).click();
}

test("mistakes and results are cleared, after a question", async ({ context, open }) => {
  const mistake = { board: BEFORE_BLUNDER, mines: 2, x: 3, y: 0, at: 1, misses: 0, due: 0 };
  await store(context, {
    mistakes: JSON.stringify({ open: [mistake], solved: {} }),
    skills: JSON.stringify({ one_number: { results: "111", passed: true, at: 1 } }),
  });
  const tab = await open();
  // The game's note keeps storage from being empty, which would have it filled again at the reload.
  await tab.id();
  await openPuzzles(tab);
  await tab.says("#puzzle-kind", "Your mistake");
  await tab.button("Kinds…").click();
  await answerClear(tab, "Keep them");
  await tab.says("#kinds", /1 due of 1.*3 of 3 · strong/);

  const cleared = /now: One number.*0 due of 0.*One number not tried/;
  await answerClear(tab, "Clear them");
  await tab.says("#kinds", cleared);
  await tab.says("#puzzle-kind", "One number");
  await tab.page.reload();
  await openPuzzles(tab);
  await tab.button("Kinds…").click();
  await tab.says("#kinds", cleared);
});

test.long("a review that is under way brings no mistake back after Clear", async (tools) => {
  let release;
  const { tab } = await blunder(tools, async ({ page }) => {
    release = await hold(page, /\/review\?/);
  });
  await openPuzzles(tab);
  await tab.button("Kinds…").click();
  await answerClear(tab, "Clear them");
  release();
  await tab.page.locator("#kinds").getByRole("button", { name: "Your mistakes" }).click();
  await tab.says(TEXT, /^You have no mistakes to solve\./);
});

test.long("a mistake that was cleared in another tab is not kept again", async (tools) => {
  const { tab } = await blunder(tools);
  await eventually(() => keptMistakes(tab), 1);
  await openPuzzles(tab);
  await tab.says("#puzzle-kind", "Your mistake");
  await tab.page.evaluate(() => localStorage.removeItem("minesweeper.mistakes"));
  await tab.click(3, 0);
  await tab.says(TEXT, /^Wrong\..* will not come back\.$/);
  assert.equal(await keptMistakes(tab), undefined);
});

test.long("a mistake that a bad line hid is found at the next visit", async (tools) => {
  const { tab } = await blunder(tools, ({ page }) => cutOff(page, /\/review\?/));
  await tab.page.close();
  const later = await tools.open();
  await openPuzzles(later);
  await chooseKind(later, "Your mistakes");
  await later.says("#puzzle-kind", "Your mistake");
});

test.long("a line that drops as a game ends does not cost the page its puzzles", async (tools) => {
  const sharedCode = /\/chunk-\w+\.js$/;
  let mend;
  let failed;
  const { tab } = await blunder(tools, async ({ page }) => {
    mend = await cutOff(page, sharedCode);
    failed = page.waitForEvent("requestfailed", (request) => sharedCode.test(request.url()));
  });
  // Some browsers remember a failed import until a reload, but none remembers a failed fetch.
  assert.equal((await failed).resourceType(), "fetch");
  mend();
  await openPuzzles(tab);
  await chooseKind(tab, "Your mistakes");
  await tab.says("#puzzle-kind", "Your mistake");
});

test.long("a friend's mistake in a shared game is not kept", async ({ play, api }) => {
  const { id, tab } = await play(STARTED);
  await tab.click(4, 0, "right");
  await eventually(async () => (await api.read(id)).version, 2);
  await api.move(id, "reveal", 3, 0);
  await tab.says("#verdict", /mine/);
  await openPuzzles(tab);
  await chooseKind(tab, "Your mistakes");
  await tab.says(TEXT, /^You have no mistakes to solve\./);
});
