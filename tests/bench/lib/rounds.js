// Compares costs that are measured in turn, so that a drift in the machine's speed hits all alike.
import { median } from "./report.js";

export const ROUNDS = 5;

/**
 * Runs each of `measurements` once a round, in order. Each gives its cost as `cpuUs`.
 * `cost(name)` is then a median, and `ratio(name, base)` the median of the ratios within a round.
 */
export async function inRounds(measurements) {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const round = {};
    for (const [name, measure] of Object.entries(measurements)) {
      round[name] = (await measure()).cpuUs;
    }
    rounds.push(round);
  }
  return {
    cost: (name) => median(rounds.map((round) => round[name])),
    ratio: (name, base) => median(rounds.map((round) => round[name] / round[base])),
  };
}
