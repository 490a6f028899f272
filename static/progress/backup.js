// The file that Export writes and Import reads: best times, statistics, daily results, mistakes and
// puzzles. Each part merges in a way that a second import of the same file changes nothing. The file
// leaves out the games' ids, since an id lets its holder delete the game.

import { decode } from "../files/text-lines.js";
import { counted } from "../shared/words.js";
import { bestTime, submitTime } from "./best-times.js";
import { CATEGORIES } from "./categories.js";
import { isSoundTry, loadDays, mergeDays } from "./days.js";
import { combinedTally, importedTallies, mergeTallies } from "./imported.js";
import { isSoundMistake, loadMistakes, mergeMistakes } from "./mistakes.js";
import { isSoundSkill, loadSkills, mergeSkills } from "./skills.js";
import { isCount, isSoundGame, soundTally, tallyOf } from "./tally.js";

/** @import {Tally} from "./tally.js" */

export const MAX_BACKUP_BYTES = 10_000_000;
/** Far more than Export writes. */
const MOST_DAYS = 1000;
/** What an imported game or daily try has in place of its id. */
const NO_ID = "";

/** @param {Tally} tally */
const writeTally = ({ source, totals, latest }) => ({
  source,
  totals,
  latest: latest.map((game) => ({ ...game, at: new Date(game.at) })),
});

export function writeBackup() {
  const levels = CATEGORIES.map(({ key, name }) => ({
    level: name,
    bestMs: bestTime(key),
    ...writeTally(tallyOf(key)),
    imported: importedTallies(key).map(writeTally),
  })).filter(({ bestMs, totals, imported }) => bestMs !== undefined || totals.games || imported[0]);
  const { tries, best } = loadDays();
  const daily = { longestStreak: best, days: tries };
  const all = { levels, daily, mistakes: loadMistakes(), puzzles: loadSkills() };
  return `${JSON.stringify(all, (name, value) => (name === "id" ? undefined : value), 2)}\n`;
}

/**
 * @param {unknown} sound
 * @param {string} part
 */
function check(sound, part) {
  if (!sound) throw new Error(`Its ${part} are damaged.`);
}

/** @param {unknown} value */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {any} tally
 * @param {string} part
 */
function readTally(tally, part) {
  check(isRecord(tally?.totals) && Array.isArray(tally.latest), part);
  const latest = tally.latest.map((/** @type {any} */ game) => ({
    ...game,
    id: NO_ID,
    at: Date.parse(game?.at),
  }));
  check(Object.values(tally.totals).every(isCount) && latest.every(isSoundGame), part);
  return soundTally({ ...tally, latest });
}

/** @param {any} level */
function readLevel(level) {
  const category = CATEGORIES.find(({ name }) => name === level?.level);
  if (!category) throw new Error("It has a level that this page does not know.");
  const { bestMs, imported = [] } = level;
  const part = `figures for ${category.name}`;
  check(isCount(bestMs ?? 0) && Array.isArray(imported), part);
  const tallies = [level, ...imported].map((tally) => readTally(tally, part));
  return { key: category.key, bestMs: bestMs ?? undefined, tallies };
}

/** @param {any} daily */
function readDaily(daily) {
  check(isCount(daily?.longestStreak) && isRecord(daily.days), "daily results");
  /** @type {[string, import("./days.js").Try][]} */
  const days = Object.entries(daily.days).map(([date, each]) => [date, { ...each, id: NO_ID }]);
  check(days.length <= MOST_DAYS && days.every(isSoundTry), "daily results");
  return { tries: Object.fromEntries(days), best: daily.longestStreak };
}

/** @param {Uint8Array} bytes */
function parse(bytes) {
  let text = "";
  try {
    text = decode(bytes);
    return JSON.parse(text);
  } catch {
    if (/^\s*\{\s*"levels"/.test(text)) throw new Error("It is damaged, or was cut short.");
    return undefined;
  }
}

/**
 * A file that was exported before there were puzzles has neither them nor mistakes.
 * @param {Uint8Array} bytes
 */
function readBackup(bytes) {
  const { levels, daily, mistakes = { open: [], solved: {} }, puzzles = {} } = parse(bytes) ?? {};
  if (!Array.isArray(levels)) throw new Error("It is not a file that Export has saved.");
  check(Array.isArray(mistakes?.open) && mistakes.open.every(isSoundMistake), "mistakes");
  check(isRecord(mistakes.solved) && Object.values(mistakes.solved).every(isCount), "mistakes");
  check(isRecord(puzzles) && Object.values(puzzles).every(isSoundSkill), "puzzle results");
  return { levels: levels.map(readLevel), daily: readDaily(daily), mistakes, puzzles };
}

/**
 * Merges a file into what this browser has, and says what was new. If any part of the file is
 * damaged, this throws and changes nothing.
 * @param {Uint8Array} bytes
 */
export function importBackup(bytes) {
  const { levels, daily, mistakes, puzzles } = readBackup(bytes);
  const before = writeBackup();
  const added = { game: 0, "best time": 0, "daily result": 0, mistake: 0 };
  for (const { key, bestMs, tallies } of levels) {
    const { games } = combinedTally(key).totals;
    mergeTallies(key, tallies);
    added.game += combinedTally(key).totals.games - games;
    const isNew = bestMs !== undefined && bestMs !== bestTime(key);
    if (isNew && submitTime(key, bestMs)) added["best time"]++;
  }
  added["daily result"] = mergeDays(daily);
  added.mistake = mergeMistakes(mistakes);
  mergeSkills(puzzles);

  const news = Object.entries(added).filter(([, count]) => count > 0);
  if (news.length === 0) return before === writeBackup() ? "It holds nothing new." : "Imported.";
  const list = new Intl.ListFormat("en-GB");
  return `Imported ${list.format(news.map(([noun, count]) => counted(count, noun)))}.`;
}
