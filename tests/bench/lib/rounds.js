// Compares costs on a machine whose speed drifts, as a virtual one's does from second to second.
// The work of each side is cut into short slices, and the sides take turns, so that a drift hits
// them all alike.
import { median } from "./report.js";

export const ROUNDS = 5;

/** Takes a slice from each side in turn until none has more. Gives each side's mean cost. */
async function runRound(sides) {
  const runs = Object.entries(sides).map(([name, side]) => ({ name, slices: side(), costs: [] }));
  for (let more = true; more; ) {
    more = false;
    for (const { slices, costs } of runs) {
      const { done, value } = await slices.next();
      if (!done) costs.push(value.cpuUs);
      more ||= !done;
    }
  }
  const mean = (costs) => costs.reduce((sum, cost) => sum + cost) / costs.length;
  return Object.fromEntries(runs.map(({ name, costs }) => [name, mean(costs)]));
}

/**
 * Each of `sides` is a generator function, which does one round's work in equal slices and yields
 * the `cpuUs` of each. `cost(name)` is then the median over the rounds, and `ratio(name, base)` is
 * the median of the ratios within each round.
 */
export async function inRounds(sides) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await runRound(sides));
  return {
    cost: (name) => median(rounds.map((round) => round[name])),
    ratio: (name, base) => median(rounds.map((round) => round[name] / round[base])),
  };
}
