// The list of recent games leads back to a game that the player has left, finished or not.

import assert from "node:assert/strict";
import { assertUsable, challengesAt, start } from "./challenges.js";
import { STARTED } from "./line.js";
import { moveIsNoted, openRecent } from "./playing.js";
import { browserTests, eventually, PHONE } from "./support.js";

const test = browserTests();

test(
  "an unfinished game and a replaced result are found again",
  async ({ api, open, play }) => {
    const { tab: first, id: unfinished } = await play(STARTED);
    await first.click(4, 0);
    await moveIsNoted(first, unfinished);
    await first.page.close();

    const tab = await open();
    await tab.button("Continue").waitFor();
    const fresh = await tab.id();
    await tab.click(0, 0, "right");
    await moveIsNoted(tab, fresh);
    await eventually(
      () => openRecent(tab),
      ["9 × 9 · 10 mines Unfinished", "5 × 3 · 2 mines Unfinished"],
    );
    await assertUsable(tab);
    await tab.page.getByRole("button", { name: /^5 × 3/ }).click();
    await tab.shows(["001*1", "002**", "001**"]);
    assert.equal(await tab.id(), unfinished);

    await tab.activate([{ x: 3, y: 0 }]);
    await tab.says("#verdict", "You hit a mine.");
    await tab.button("Go on alone").click();
    await tab.id(unfinished);
    await api.delete(fresh);
    await eventually(
      () => openRecent(tab),
      ["5 × 3 · 2 mines Lost", "9 × 9 · 10 mines No longer on the server"],
    );
    await tab.page.getByRole("button", { name: /^5 × 3/ }).press("Enter");
    await tab.says("#verdict", "You hit a mine.");
    await tab.sees("#result");
  },
  PHONE,
);

test.long("a challenge's board is not offered to the next person", async ({ server, open }) => {
  const { ids } = await challengesAt(server.url).create({ names: ["Ada"] });
  const ada = await open(`challenge/${ids.Ada}`);
  await start(ada);
  await ada.page.locator("#board [aria-label^=covered]").first().press("f");
  await eventually(() => ada.page.evaluate(() => localStorage["minesweeper.games"]), /playedAt/);
  const next = await open();
  assert.deepEqual(await openRecent(next), []);
  await next.sees("#recent-none");
});
