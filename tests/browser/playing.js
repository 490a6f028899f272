// Steps of play that several tests take.
import { eventually } from "./support.js";

export async function startCustom(tab, fields) {
  if (!(await tab.page.isVisible("#custom-dialog"))) await tab.button("Custom…").click();
  for (const [name, value] of Object.entries(fields)) {
    await tab.page.fill(`#custom-form [name=${name}]`, value);
  }
  await tab.button("Start").click();
}

/** Wins a no-guess game through the page, by asking the solver behind its back. */
export async function win(tab, api, id) {
  await tab.click(4, 4);
  for (let version = 0; ; ) {
    await eventually(async () => (await api.read(id)).version > version, true);
    await eventually(() => tab.count(".opening"), 0);
    const game = await api.read(id);
    if (game.status !== "playing") break;
    version = game.version;
    await tab.shows(game.board);
    const { best } = await api.hint(id);
    await tab.click(best.x, best.y);
  }
  await tab.says("#verdict", /^You won/);
}

export async function openNoGuess(open) {
  const tab = await open();
  const first = await tab.id();
  await tab.page.locator("#no-guess").check();
  return { tab, id: await tab.id(first) };
}

export async function bestTimes(tab) {
  await tab.button("Best times").click();
  await tab.page.waitForSelector("#times-dialog[open]");
  const times = await tab.page.locator("#times td").allTextContents();
  await tab.button("Close").click();
  return times;
}
