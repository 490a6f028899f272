// Runs the sections named on the command line, or all. Start it through scripts/bench.
import { cpus, loadavg } from "node:os";
import { besideLoadingChallenge, dealtMove, firstPage, tournament } from "./sections/challenges.js";
import { flood } from "./sections/flood.js";
import { besideLoading, manyStreams, wholeClass } from "./sections/greed.js";
import { afterGaps, afterHoles, largestCascade, perGame } from "./sections/memory.js";
import { besideHeavyWork, besideIdleStreams, besideNginx, overManyGames } from "./sections/moves.js";
import { pageLoad } from "./sections/page.js";
import { besideOwnCascade, stalledReader } from "./sections/reading.js";
import { analysis, coach, grades, noGuess, winRates } from "./sections/solver.js";
import { onEachStore } from "./sections/stores.js";

const sections = new Map([
  ["move", [besideNginx, "a recorded move, 64 connections over 2,000 games, beside nginx"]],
  ["cascade", [largestCascade, "one click that opens 1,000,000 cells"]],
  ["stalled", [stalledReader, "a reader that stalls during that click, beside a fresh read"]],
  ["reading", [besideOwnCascade, "/healthz on one thread, while a game is read during that click"]],
  ["scale", [overManyGames, "a move among 1,000,000 started beginner games, beside 2,000"]],
  ["memory", [perGame, "10,000 expert games of 100 recorded moves each"]],
  ["latency", [besideHeavyWork, "clicks while others run the hardest analyses and largest boards"]],
  ["stores", [onEachStore, "moves a second on each store"]],
  ["idle", [besideIdleStreams, "a move on SQLite beside 8,000 idle streams, and beside none"]],
  ["flood", [flood, "the bound on memory under the largest games, batches and analyses"]],
  ["holes", [afterHoles, "the same bound, when large games follow smaller ones that were deleted"]],
  ["gaps", [afterGaps, "the same, when the deleted games were smaller than a page of memory"]],
  ["streams", [manyStreams, "one client's 2,000 streams of a click that opens 1,000,000 cells"]],
  ["class", [wholeClass, "30 players at one address, and one who makes the largest games"]],
  ["loading", [besideLoading, "clicks while 30 clients wait for a game of 500,000 moves to load"]],
  ["dealt", [dealtMove, "a move in a challenge's game, beside one in an ordinary game"]],
  ["standings", [firstPage, "the first page of standings with 10,000 entries, beside 100"]],
  ["results", [besideLoadingChallenge, "clicks while a challenge of 100,000 results loads"]],
  ["bots", [tournament, "30 bots at one address play 200 boards each, at the default limit"]],
  ["no-guess", [noGuess, "no-guess boards, beside sgt-mines"]],
  ["grades", [grades, "no-guess boards of each grade, beside sgt-mines"]],
  ["analysis", [analysis, "analyses and hints, beside sgt-mines"]],
  ["coach", [coach, "explained hints and reviews of expert games, beside sgt-mines"]],
  ["wins", [winRates, "games won by following the hints, beside the records"]],
  ["page", [pageLoad, "the page on a line of 1.6 Mbit/s, with round trips of 200 ms"]],
]);

const names = process.argv.length > 2 ? process.argv.slice(2) : [...sections.keys()];
const unknown = names.find((name) => !sections.has(name));
if (unknown) {
  const help = ["-h", "--help"].includes(unknown);
  if (!help) console.error(`There is no section named '${unknown}'.`);
  console.error("Usage: scripts/bench [SECTION...]\nExits with 1 if a target is missed.");
  for (const [name, [, title]] of sections) console.error(`  ${name.padEnd(10)}${title}`);
  process.exit(help ? 0 : 2);
}

console.log(`${cpus().length} × ${cpus()[0].model}, load average ${loadavg()[0].toFixed(1)}`);
for (const name of names) {
  const [measure, title] = sections.get(name);
  console.log(`\n${name}: ${title}`);
  await measure().catch((error) => {
    console.error(error);
    process.exitCode = 1;
  });
}
