// Steps of play that several tests take.
import { eventually } from "./support.js";

export async function startCustom(tab, fields) {
  if (!(await tab.page.isVisible("#custom-dialog"))) await tab.button("Custom…").click();
  for (const [name, value] of Object.entries(fields)) {
    await tab.page.fill(`#custom-form [name=${name}]`, value);
  }
  await tab.button("Start").click();
}

export async function openNoGuess(open) {
  const tab = await open();
  const first = await tab.id();
  await tab.page.locator("#no-guess").check();
  return { tab, id: await tab.id(first) };
}

export async function bestTimes(tab) {
  await tab.button("Best times").click();
  await tab.sees("#times-dialog[open]");
  const times = await tab.page.locator("#times td").allTextContents();
  await tab.button("Close").click();
  return times;
}

/** Waits until the browser has noted a move in a game as its own. */
export const moveIsNoted = ({ page }, id) =>
  eventually(
    () =>
      page.evaluate(
        (id) => JSON.parse(localStorage["minesweeper.games"] ?? "{}")[id]?.lastOwn > 0,
        id,
      ),
    true,
  );

/** Opens the list of recent games if need be, and gives its lines without their times. */
export async function openRecent(tab) {
  if (!(await tab.page.isVisible("#recent-dialog"))) {
    await tab.button("Best times").press("Enter");
    await tab.button("Recent games…").press("Enter");
    await tab.sees("#recent-dialog[open]");
  }
  const lines = await tab.page.locator("#recent-games button").allTextContents();
  return lines.map((line) => line.replace(/ · \d+ \w+ \d{4}.*/, ""));
}

/** Waits until the server has answered every click and the page shows its board. Gives its game. */
async function settled(tab, api, id) {
  await eventually(() => tab.count("#board .opening"), 0);
  const game = await api.read(id);
  if (game.status === "playing") await tab.shows(game.board);
  return game;
}

/** Wins a no-guess game that is under way, a round of safe cells at a time. Gives its clicks. */
export async function finish(tab, api, id) {
  let clicks = 0;
  while ((await settled(tab, api, id)).status === "playing") {
    const { safe_cells } = await api.hint(id);
    clicks += safe_cells.length;
    await tab.activate(safe_cells);
  }
  await tab.says("#verdict", /^You won/);
  return clicks;
}

/** Wins a no-guess game from its first click. */
export async function win(tab, api, id) {
  await tab.click(4, 4);
  await eventually(async () => (await api.read(id)).status === "ready", false);
  await finish(tab, api, id);
}

/** Loses a no-guess game that is under way, on a mine that was proven. */
export async function blunder(tab, api, id) {
  for (;;) {
    await settled(tab, api, id);
    const { mine_cells, best } = await api.hint(id);
    await tab.activate([mine_cells[0] ?? best]);
    if (mine_cells.length > 0) return tab.says("#verdict", "You hit a mine.");
  }
}

/** Chooses a grade, with No guessing on. The first click never wins a board that has one. */
export async function chooseGrade(tab, grade) {
  await tab.button("Grade…").click();
  await tab.page.getByRole("button", { name: new RegExp(`^${grade} `) }).click();
}

/** Fills the browser's storage before its first page loads. */
export const store = (context, texts) =>
  context.addInitScript((texts) => {
    if (location.protocol !== "http:" || localStorage.length > 0) return;
    for (const [name, text] of Object.entries(texts)) localStorage[`minesweeper.${name}`] = text;
  }, texts);

/** Makes a game that the API created this browser's own, so that the page takes it for unshared. */
export async function adopt(tab, api, id) {
  const { version } = await api.read(id);
  await tab.page.evaluate(
    (notes) => {
      localStorage["minesweeper.games"] = JSON.stringify(notes);
      // The page hears of it as it would from another window.
      dispatchEvent(new StorageEvent("storage", { key: "minesweeper.games" }));
    },
    { [id]: { version } },
  );
}
