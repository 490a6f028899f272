// The arithmetic of the daily streak and the statistics, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importFromPage } from "./modules.js";

const page = await importFromPage("progress/days.js", "progress/tally.js", "shared/storage.js");
const WON = { id: "a", status: "won", ms: 1, cleared: 1 };

test("a streak outlasts the days that are kept, and ends at a day that was missed", () => {
  const day = (number) => page.daysBefore("2027-12-01", -number);
  for (let number = 0; number < 150; number++) {
    page.saveTry(day(number), { id: "a" });
    assert.equal(page.streakOn(page.loadDays().tries, day(number)), number);
    page.saveTry(day(number), WON);
  }
  assert.equal(Object.keys(page.loadDays().tries).length, 60);
  assert.equal(page.streakOn(page.loadDays().tries, day(150)), 150);
  assert.equal(page.streakOn(page.loadDays().tries, day(151)), 0);
  page.saveTry(day(151), WON);
  const { tries, best } = page.loadDays();
  assert.deepEqual([page.streakOn(tries, day(151)), best], [1, 150]);
});

test("totals cover every game, while only the latest are listed", () => {
  for (let number = 1; number <= 250; number++) {
    const [id, won, helped] = [String(number), number % 10 !== 5, number % 10 === 0];
    for (const _ of ["one tab", "another"]) {
      page.countGame("expert", { id, at: 0, won, helped, ms: 2000, bbbv: 3, clicks: 4 });
      page.countVerdict("expert", id, number < 50 ? null : number < 100);
    }
  }
  const { totals, latest } = page.tallyOf("expert");
  assert.deepEqual(totals, {
    ...{ games: 250, wins: 225, helped: 25, streak: 5, longestStreak: 9 },
    ...{ bbbv: 600, ms: 400_000, clicks: 800, judgedLosses: 20, avoidableLosses: 5 },
  });
  assert.deepEqual([latest.length, latest[0].id], [100, "151"]);
});

test("damage costs only the figure or the game that it touches", () => {
  const game = { id: "a", at: 0, won: true, helped: false, ms: 1, bbbv: 1, clicks: 1 };
  const totals = { games: 7, wins: "3", ms: -1, clicks: 1.5 };
  page.save("stats.beginner", { totals, latest: [null, 4, { ...game, ms: "x" }, game] });
  page.countGame("beginner", { ...game, id: "b" });
  const tally = page.tallyOf("beginner");
  assert.deepEqual(tally.latest, [game, { ...game, id: "b" }]);
  const { games, wins, ms, clicks } = tally.totals;
  assert.deepEqual([games, wins, ms, clicks], [8, 1, 1, 1]);
});
