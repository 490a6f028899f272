// Runs the sections named on the command line, or the usual ones. Start it through scripts/bench.
import { cpus, loadavg } from "node:os";
import { besideLoadingChallenge, dealtMove, firstPage, tournament } from "./sections/challenges.js";
import { clickDelay } from "./sections/clicks.js";
import { flood } from "./sections/flood.js";
import { besideLoading, manyStreams, wholeClass } from "./sections/greed.js";
import { afterGaps, afterHoles, largestCascade, perGame } from "./sections/memory.js";
import {
  besideConstants,
  besideHeavyWork,
  besideIdleStreams,
  overManyGames,
  throughMcp,
} from "./sections/moves.js";
import { pageLoad } from "./sections/page.js";
import { puzzles } from "./sections/puzzles.js";
import { besideOwnCascade, stalledReader } from "./sections/reading.js";
import { replays } from "./sections/replays.js";
import { analysis, coach, grades, noGuess, winRates } from "./sections/solver.js";
import { onEachStore } from "./sections/stores.js";

const sections = new Map([
  ["move", [besideConstants, "a recorded click, beside a constant from libmicrohttpd and nginx"]],
  ["mcp", [throughMcp, "a move through MCP, beside the same move with its text view"]],
  ["cascade", [largestCascade, "one click that opens 1,000,000 cells"]],
  ["stalled", [stalledReader, "a reader that stalls during that click, beside a fresh read"]],
  ["reading", [besideOwnCascade, "/healthz on one thread, while a game is read during that click"]],
  ["scale", [overManyGames, "a move among 1,000,000 started beginner games, beside 2,000"]],
  ["memory", [perGame, "10,000 expert games of 100 recorded moves each"]],
  ["latency", [besideHeavyWork, "clicks while others run the hardest analyses and largest boards"]],
  ["stores", [onEachStore, "moves a second on each store"]],
  [
    "idle",
    [besideIdleStreams, "a move on SQLite beside 8,000 idle streams, with 12,000 open files"],
  ],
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
  ["puzzles", [puzzles, "a puzzle of each kind beside sgt-mines, and analyses during 1,000"]],
  ["replays", [replays, "opening an expert recording in each format, beside sgt-mines"]],
  ["wins", [winRates, "games won by following the hints, beside the records"]],
  ["page", [pageLoad, "the page on a line of 1.6 Mbit/s, with round trips of 200 ms"]],
  ["clicks", [clickDelay, "the wait for a click's number, with round trips of 400 ms"]],
]);

/** Each of these takes ten minutes or more, so it runs only when it is named, or with --all. */
const long = ["bots", "wins"];

function usage() {
  const rows = [...sections].map(([name, [, title]]) => `  ${name.padEnd(10)}${title}`);
  return `Usage: scripts/bench [--all | SECTION...]
Runs the named sections, and exits with 1 if a target is missed. With none named, it runs all but
${long.join(" and ")}, which take ten minutes or more each. --all runs those too.
${rows.join("\n")}`;
}

function chooseSections(args) {
  if (args.includes("-h") || args.includes("--help")) {
    console.log(usage());
    process.exit(0);
  }
  const unknown = args.find((name) => name !== "--all" && !sections.has(name));
  if (unknown) {
    console.error(`There is no section named '${unknown}'.\n${usage()}`);
    process.exit(2);
  }
  const all = [...sections.keys()];
  if (args.includes("--all")) return all;
  return args.length > 0 ? args : all.filter((name) => !long.includes(name));
}

const names = chooseSections(process.argv.slice(2));
console.log(`${cpus().length} × ${cpus()[0].model}, load average ${loadavg()[0].toFixed(1)}`);
for (const name of names) {
  const [measure, title] = sections.get(name);
  console.log(`\n${name}: ${title}`);
  const began = performance.now();
  await measure().catch((error) => {
    console.error(error);
    process.exitCode = 1;
  });
  console.log(`  (${name} took ${Math.round((performance.now() - began) / 1000)} s)`);
}
