// The solver, beside sgt-mines.
import { randomInt } from "node:crypto";
import { withServer } from "../lib/api.js";
import { atLeast, atMost, figure } from "../lib/report.js";
import { inRounds } from "../lib/rounds.js";
import { wrk } from "../lib/wrk.js";
import { runProgram, sgtMinesMs } from "../lib/yardsticks.js";

// `ours` and `theirs` are the boards that each side makes in a round, which takes about 0.3 s.
const boards = [
  { width: 9, height: 9, mines: 10, ours: 10_000, theirs: 1200, must: 5, aim: 10 },
  { width: 9, height: 9, mines: 35, ours: 2000, theirs: 70, must: 5, aim: 10 },
  { width: 16, height: 16, mines: 40, ours: 5000, theirs: 250, must: 5, aim: 10 },
  { width: 16, height: 16, mines: 99, ours: 1200, theirs: 8, must: 5, aim: 10 },
  { width: 30, height: 16, mines: 99, ours: 4000, theirs: 80, must: 5, aim: 10 },
  { width: 30, height: 16, mines: 130, ours: 2000, theirs: 60, must: 1, aim: 5 },
  { width: 30, height: 16, mines: 170, ours: 1200, theirs: 8, must: 5, aim: 10 },
  { width: 100, height: 100, mines: 2000, ours: 400, theirs: 3, must: 1, aim: 5 },
];

// The best published win rates, in percent. docs/performance.md says whose they are.
const records = [
  { board: "8x8/10", start: "safe", record: 81.77 },
  { board: "8x8/10", start: "opening", record: 90.34 },
  { board: "9x9/10", start: "safe", record: 91.69 },
  { board: "9x9/10", start: "opening", record: 97.17 },
  { board: "16x16/40", start: "safe", record: 78.23 },
  { board: "16x16/40", start: "opening", record: 89.08 },
  { board: "30x16/99", start: "safe", record: 41.0, aim: 41.5 },
  { board: "30x16/99", start: "opening", record: 54.3, aim: 54.8 },
];

const WIN_RATE_GAMES = 100_000;
const HINTED_GAMES = 2000;

/** Prints what a program measures, and gives a reader of those values. */
function printProgram(name, ...args) {
  const lines = runProgram(name, args.map(String));
  for (const [key, { value, unit }] of Object.entries(lines)) figure(key, value, unit);
  return (key) => lines[key].value;
}

/** Seeds that the solver was never tuned on. */
const freshSeed = () => randomInt(2 ** 40, 2 ** 47);

export async function noGuess() {
  for (const { width, height, mines, ours, theirs, ...target } of boards) {
    const start = { x: Math.floor(width / 2), y: Math.floor(height / 2) };
    const body = { width, height, mines, no_guess: true, start };
    const { cost, ratio } = await withServer([], (server) =>
      inRounds({
        async *ours() {
          yield await wrk(server, [{ path: "/games", body }], { count: ours });
        },
        *theirs() {
          yield { cpuUs: sgtMinesMs(`${width}x${height}n${mines}`, theirs) * 1000 };
        },
      }),
    );
    const name = `${width}×${height}/${mines}`;
    figure(`${name}, sgt-mines`, cost("theirs") / 1000, "ms");
    figure(`${name}, a game created with its start`, cost("ours") / 1000, "ms");
    atLeast(`${name}, faster by`, ratio("theirs", "ours"), "×", target);
  }

  const read = printProgram("bench_no_guess");
  for (const name of ["bbbv", "openings"]) {
    const gap = Math.abs(read(`no_guess_99_${name}`) / read(`random_solvable_99_${name}`) - 1);
    atMost(`${name}, distance from random solvable boards`, gap * 100, "%", { must: 5 });
  }
}

export async function grades() {
  const yardstickMs = sgtMinesMs("30x16n99", 500);
  figure("an expert board from sgt-mines", yardstickMs, "ms");
  for (const { logic, count, ...target } of [
    { logic: "easy", count: 10_000, must: 1 / 5 },
    { logic: "medium", count: 10_000, must: 1 / 5 },
    { logic: "hard", count: 2000, must: 5, aim: 1 },
  ]) {
    const body = { difficulty: "expert", logic, start: { x: 15, y: 8 } };
    const { cpuUs } = await withServer([], (server) =>
      wrk(server, [{ path: "/games", body }], { count, connections: 4 }),
    );
    figure(`${logic}, an expert game created with its start`, cpuUs / 1000, "ms");
    atMost(`${logic}, beside that board`, cpuUs / 1000 / yardstickMs, "boards", target);
  }
}

export async function analysis() {
  const yardstickMs = sgtMinesMs("30x16n99", 1000);
  figure("an expert board from sgt-mines", yardstickMs, "ms");

  const medianUs = printProgram("bench_solver", "analysis")("analysis_median");
  const analyses = (yardstickMs * 1000) / medianUs;
  atLeast("median analyses in the time of that board", analyses, "×", { must: 20, aim: 85 });

  const read = printProgram("bench_solver", "hints", "expert", "safe", freshSeed(), HINTED_GAMES);
  for (const [key, name] of [
    ["hint_cpu_a_game", "a game's hints, opening all safe cells of each"],
    ["hint_cpu_a_game_every_click", "a game's hints, one for every click"],
  ]) {
    atMost(name, read(key) / yardstickMs, "boards", { must: 5, aim: 2 });
  }
  printProgram("bench_solver", "limits");
}

export async function coach() {
  const yardstickMs = sgtMinesMs("30x16n99", 1000);
  figure("an expert board from sgt-mines", yardstickMs, "ms");

  const read = printProgram("bench_coach", "games", freshSeed());
  for (const [key, name, target] of [
    ["explained_hint_median", "an explained hint, median", { must: 1 / 20 }],
    ["explained_hint_p99", "an explained hint, p99", { must: 2 }],
    ["review_mean", "the review of a whole game", { must: 3, aim: 1 }],
  ]) {
    atMost(name, read(key) / 1000 / yardstickMs, "boards", target);
  }
  atLeast("steps of many numbers with a chain", read("steps_with_a_chain"), "%", { must: 95 });
  printProgram("bench_coach", "limits");
}

export async function winRates() {
  const seed = freshSeed();
  console.log(`  ${WIN_RATE_GAMES} games each, from seed ${seed}`);
  for (const { board, start, record, aim = record } of records) {
    const run = runProgram("bench_solver", ["wins", board, start, `${seed}`, `${WIN_RATE_GAMES}`]);
    // A run this short can show that the solver has fallen behind, but not that it is ahead.
    const must = record - 3 * run.win_rate_standard_error.value;
    atLeast(`${board}, ${start}`, run.win_rate.value, "%", { must, aim });
  }
}
