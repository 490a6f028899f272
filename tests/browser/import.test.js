// Export and Import, between the browsers of two devices.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { store } from "./playing.js";
import { browserTests } from "./support.js";

const test = browserTests({ movableClock: { time: new Date("2026-04-01") } });
const sample = (name) => readFileSync(new URL(name, import.meta.url));
/** What the first release with puzzles stored and exported. Neither file may be rewritten. */
const STORED = JSON.parse(sample("training-sample.json"));
const EXPORTED = sample("export-sample.json");
const STATUS = "#stats-status";

const textsOf = (items) =>
  Object.fromEntries(Object.entries(items).map(([name, value]) => [name, JSON.stringify(value)]));

async function device({ open, newProfile }, items = {}) {
  const profile = await newProfile();
  await store(profile, textsOf(items));
  const tab = await open(undefined, { profile });
  await tab.button("Best times").click();
  await tab.sees("#times-dialog[open]");
  return tab;
}

async function exportFrom(tab) {
  const [file] = await Promise.all([
    tab.page.waitForEvent("download"),
    tab.button("Export").click(),
  ]);
  return readFileSync(await file.path());
}

async function importInto(tab, buffer, expected) {
  await tab.page.$eval(STATUS, (status) => status.replaceChildren());
  await tab.page.setInputFiles("#stats-file", { name: "a.json", mimeType: "", buffer });
  await tab.says(STATUS, expected);
}

const game = { id: "b", at: 5000, won: true, helped: false, ms: 9000, bbbv: 9, clicks: 9 };
const PHONE_ITEMS = {
  "stats.beginner": { totals: { games: 1, wins: 1 }, latest: [game] },
  times: { beginner: 9000, expert: 90_000 },
  daily: { tries: { "2026-03-10": { id: "c", status: "won", ms: 1, cleared: 1 } }, best: 1 },
};

test("two devices that swap files agree, and a second import changes nothing", async (tools) => {
  const [desk, phone] = [await device(tools, STORED), await device(tools, PHONE_ITEMS)];
  await importInto(
    phone,
    await exportFrom(desk),
    "Imported 3 games, 1 best time, 1 daily result and 1 mistake.",
  );
  const merged = await exportFrom(phone);
  await importInto(desk, merged, "Imported 1 game, 1 best time and 1 daily result.");
  await importInto(phone, await exportFrom(desk), "It holds nothing new.");
  await importInto(phone, merged, "It holds nothing new.");
  assert.deepEqual(await exportFrom(phone), merged);
  assert.equal(JSON.parse(merged).daily.longestStreak, 2);
  for (const tab of [desk, phone]) {
    await tab.says("#stats-figures", /^Games ?4\D/);
    await tab.says("#times", /8\.00 s.*90\.00 s/);
  }
});

test("what a release stored and what it exported both open whole", async (tools) => {
  const fresh = await device(tools);
  await importInto(fresh, EXPORTED, /^Imported 3 games/);
  for (const tab of [fresh, await device(tools, STORED)]) {
    await tab.says("#stats-figures", /^Games ?3\D/);
    await tab.keys("Escape");
    await tab.button("Puzzles").click();
    await tab.says("#puzzle-kind", "Your mistake");
    await tab.button("Kinds…").click();
    await tab.says("#kinds", /now: The 1-1 pattern.*1 due of 1.*3 of 4 · fair.*0 of 3 · weak/);
  }
});

test("a file from before there were puzzles is read, however an editor saved it", async (tools) => {
  const { levels, daily } = JSON.parse(EXPORTED);
  const old = levels.map(({ source, imported, ...level }) => level);
  const text = `\ufeff${JSON.stringify({ levels: old, daily }, null, 2).replaceAll("\n", "\r\n")}`;
  const tab = await device(tools);
  await importInto(tab, Buffer.from(text, "utf16le"), /^Imported 2 games/);
  await importInto(tab, Buffer.from(text), "It holds nothing new.");
  await importInto(tab, EXPORTED, "Imported 1 game and 1 mistake.");
});

test("a damaged file is refused with its cause, and changes nothing", async (tools) => {
  const tab = await device(tools, PHONE_ITEMS);
  const before = await exportFrom(tab);
  const changed = (from, to) => Buffer.from(String(EXPORTED).replace(from, to));
  for (const [buffer, cause] of [
    [Buffer.of(0x89, 0x50, 0, 0), "It is not a file that Export has saved."],
    [EXPORTED.subarray(0, 300), "It is damaged, or was cut short."],
    [changed('"wins": 1', '"wins": -1'), "Its figures for Beginner are damaged."],
    [changed("001**", "<img>"), "Its mistakes are damaged."],
    [changed('"2026-03-09"', '"2026-13-09"'), "Its daily results are damaged."],
  ]) {
    await importInto(tab, buffer, `Cannot import a.json. ${cause}`);
  }
  assert.deepEqual(await exportFrom(tab), before);
});
