// What a release has stored in a browser opens whole in every later one.
//
// Each file in samples/ is all that one release's page left in localStorage after the same visit.
// `ids` names those of its ids that the test replaces with ids of its own server.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { challengesAt, choose, offered, playsAs } from "./challenges.js";
import { STARTED } from "./line.js";
import { bestTimes, finish, moveIsNoted, openRecent, store } from "./playing.js";
import { browserTests, eventually } from "./support.js";

const SAMPLES = new URL("samples/", import.meta.url);
const EASY = { difficulty: "beginner", logic: "easy", start: { x: 4, y: 4 } };
const DAY_AFTER = new Date("2026-03-11T10:00:00Z");

const test = browserTests({ timezoneId: "UTC", movableClock: { time: DAY_AFTER } });

/** Gives the server the sample's games and its challenge, and the browser the sample. */
async function restore(name, { server, api, context }) {
  const challenge = await challengesAt(server.url).create({ names: ["Ada"] });
  const ids = {
    own: await api.create(EASY),
    shared: await api.create(STARTED),
    large: await api.create({ layout: Array(200).fill(".X".repeat(100)), start: { x: 0, y: 0 } }),
    challenge: challenge.id,
    owner: challenge.owner_id,
    entry: challenge.ids.Ada,
  };
  let text = readFileSync(new URL(name, SAMPLES), "utf8");
  const recorded = JSON.parse(text).ids;
  for (const [role, id] of Object.entries(ids)) text = text.replaceAll(recorded[role], id);
  const { storage } = JSON.parse(text);
  const items = Object.entries(storage).map(([key, value]) => [key, JSON.stringify(value)]);
  await store(context, Object.fromEntries(items));
  return { ids, storage };
}

const figure = (tab, name) =>
  tab.page.locator("#stats-figures > div", { hasText: name }).first().locator("dd").textContent();

for (const name of readdirSync(SAMPLES)) {
  test(`all that ${name} holds still opens`, async (world) => {
    const { api, open } = world;
    const { ids, storage } = await restore(name, world);

    // The last choice, the settings, and the move that was held.
    const tab = await open();
    await tab.says("#caption", "9 × 9 · 10 mines · easy logic");
    assert.equal(await tab.page.getAttribute("html", "data-theme"), "dark");
    await eventually(() => api.history(ids.shared), ["reveal 0,0", "flag 3,0"]);

    // The best time, the statistics and the daily streak.
    const seconds = (Math.floor(storage.times["beginner easy"] / 10) / 100).toFixed(2);
    assert.ok((await bestTimes(tab)).join().includes(`${seconds} s`));
    await tab.button("Best times").press("Enter");
    await eventually(() => figure(tab, "Win rate"), "50% 1 won");
    await tab.keys("Escape");
    await tab.button("Daily board").click();
    await tab.says("#daily-streak", "1");
    await tab.keys("Escape", "a");
    await tab.sees("#analysis-board .odds");
    assert.equal(await tab.page.inputValue("#analysis-width"), "5");
    await tab.keys("Escape");
    await moveIsNoted(tab, ids.shared);
    assert.equal((await openRecent(tab)).length, 5);

    // The unfinished game is still the player's own, so it counts.
    const own = await open(ids.own);
    await finish(own, api, ids.own);
    await own.button("Best times").click();
    await eventually(() => figure(own, "Win rate"), "67% 2 won");

    // The shared game, with the player's own key for Flag, and question marks.
    const shared = await open(ids.shared);
    await shared.says("#sharing-text", /^Shared game/);
    await shared.cell(3, 0).press("g");
    await shared.shows(["001?*", "002**", "001**"]);

    const large = await open(ids.large);
    await large.sees('.cell[tabindex="0"][data-x="198"][data-y="1"]');

    const entrant = await open(`challenge/${ids.challenge}`);
    await eventually(() => offered(entrant), ["I am Ada", "I am the organiser…"]);
    await choose(entrant, "Ada");
    await playsAs(entrant, "Ada");
  });
}
