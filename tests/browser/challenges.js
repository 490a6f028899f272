// Steps that the tests of races and challenges share.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { checkAccess } from "./coaching.js";
import { eventually } from "./support.js";

/** Logic clears it, and its start does not. */
export const GAME = { difficulty: "beginner", logic: "easy" };

/** The API beside the page, as an organiser's script or a bot would use it. */
export function challengesAt(url) {
  async function call(method, path, body) {
    const response = await fetch(`${url}/${path}`, { method, body: JSON.stringify(body) });
    const text = await response.text();
    assert.ok(response.ok, text);
    return text && JSON.parse(text);
  }
  const deal = (id) => call("POST", `challenges/${id}/next`);

  /** Plays an entry's next board to its end, by the analysis, since hints may be refused. */
  async function playBoard(id, outcome = "won") {
    const path = `games/${(await deal(id)).id}`;
    for (;;) {
      const { status, board, mines } = await call("GET", path);
      if (status !== "playing") return;
      const { safe_cells, mine_cells, best } = await call("POST", "analysis", { board, mines });
      const cells = outcome === "lost" && mine_cells.length > 0 ? [mine_cells[0]] : safe_cells;
      const moves = (cells.length > 0 ? cells : [best]).map(({ x, y }) => ({ x, y }));
      await call("POST", `${path}/moves`, { action: "reveal", moves });
    }
  }

  return {
    call,
    deal,
    playBoard,
    read: (id) => call("GET", `challenges/${id}?limit=1000`),
    async create(settings) {
      const made = await call("POST", "challenges", { title: "Week 3", game: GAME, ...settings });
      const ids = Object.fromEntries(made.standings.map(({ name, id }) => [name, id]));
      return { ...made, ids };
    },
  };
}

/** A text without the marks that keep a name's direction to itself. */
const plain = (text) => text.replace(/[\u2068\u2069]/g, "");

export const reads = (tab, selector, expected) =>
  eventually(async () => plain(await tab.text(selector)), expected);

export const press = (tab, name, within = "dialog[open]") =>
  tab.page.locator(within).getByRole("button", { name, exact: true }).last().click();

export async function fromShare(tab, name) {
  await tab.page.click("[data-command=share]");
  await tab.page.getByRole("button", { name }).click();
}

export const playsAs = (tab, name) => reads(tab, "#challenge-who", `You play as ${name}`);

export async function join(tab, name) {
  await tab.page.fill("#challenge-name", name);
  await tab.keys("Enter");
  await playsAs(tab, name);
}

/** The saved people that "Who is playing?" offers. */
export const offered = async (tab) =>
  (await tab.page.locator("#challenge-people button:visible").allTextContents()).map(plain);

export const choose = (tab, name) =>
  tab.page.locator("#challenge-people button", { hasText: name }).click();

/** Leaves from the challenge's dialog. `what` is "forget" or "remember". */
export async function leave(tab, what) {
  await press(tab, "Leave");
  await press(tab, `Leave and ${what} me`);
  await eventually(() => address(tab), /^#[0-9a-f]{32}$/);
}

export async function start(tab, name = "Start") {
  await press(tab, name);
  await eventually(() => tab.count("dialog[open]"), 0);
}

/** Plays the game on the page to its end, by clicks. */
export async function playOut(tab, contest, outcome = "won", verdict = undefined) {
  for (;;) {
    await eventually(() => tab.count("#board .opening"), 0);
    const board = await tab.board();
    if (board.some((row) => /[!X_]/.test(row)) || (await tab.page.isVisible("#result"))) break;
    const { safe_cells, mine_cells } = await contest.call("POST", "analysis", { board, mines: 10 });
    const cells = outcome === "lost" && mine_cells.length > 0 ? [mine_cells[0]] : safe_cells;
    await tab.activate(cells);
  }
  await tab.says("#verdict", verdict ?? (outcome === "won" ? /^You won/ : /^You hit/));
}

export const names = (tab) => tab.page.locator("#standings bdi").allTextContents();

export const address = (tab) => tab.page.evaluate(() => location.hash);

export async function download(tab, name) {
  const [file] = await Promise.all([tab.page.waitForEvent("download"), press(tab, name)]);
  return readFile(await file.path(), "utf8");
}

export async function copied(tab, name) {
  await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await tab.page.evaluate(() => navigator.clipboard.writeText(""));
  await press(tab, name);
  const read = () => tab.page.evaluate(() => navigator.clipboard.readText());
  await eventually(read, /./);
  return read();
}

/** Passes axe, and nothing scrolls sideways. */
export async function assertUsable({ page }) {
  await checkAccess({ page });
  const tooWide = await page.$$eval("dialog[open]", (boxes) =>
    boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.id),
  );
  assert.deepEqual(tooWide, []);
}
