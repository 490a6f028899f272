// The solver, beside sgt-mines.
import { withServer } from "../lib/api.js";
import { atLeast, atMost, figure } from "../lib/report.js";
import { wrk } from "../lib/wrk.js";
import { runProgram, sgtMinesMs } from "../lib/yardsticks.js";

// The numbers of boards give each side a second or more.
const boards = [
  { width: 30, height: 16, mines: 99, ours: 20_000, theirs: 500, must: 5, aim: 10 },
  { width: 30, height: 16, mines: 130, ours: 15_000, theirs: 400, must: 1, aim: 5 },
  { width: 30, height: 16, mines: 170, ours: 8000, theirs: 60, must: 1, aim: 5 },
  { width: 100, height: 100, mines: 2000, ours: 2000, theirs: 30, must: 1, aim: 5 },
];

function printProgram(name) {
  const lines = runProgram(name);
  for (const [key, { value, unit }] of Object.entries(lines)) figure(key, value, unit);
  return (key) => lines[key]?.value;
}

export async function noGuess() {
  for (const { width, height, mines, ours, theirs, ...target } of boards) {
    const start = { x: width / 2, y: height / 2 };
    const body = { width, height, mines, no_guess: true, start };
    const { cpuUs } = await withServer([], (server) =>
      wrk(server, [{ path: "/games", body }], { count: ours, connections: 4 }),
    );
    const yardstick = sgtMinesMs(`${width}x${height}n${mines}`, theirs);
    const name = `${width}×${height}/${mines}`;
    figure(`${name}, sgt-mines`, yardstick, "ms");
    figure(`${name}, a game created with its start`, cpuUs / 1000, "ms");
    atLeast(`${name}, faster by`, (yardstick * 1000) / cpuUs, "×", target);
  }

  const read = printProgram("bench_no_guess");
  for (const name of ["bbbv", "openings"]) {
    const gap = Math.abs(read(`no_guess_99_${name}`) / read(`random_solvable_99_${name}`) - 1);
    atMost(`${name}, distance from random solvable boards`, gap * 100, "%", { must: 5 });
  }
}
