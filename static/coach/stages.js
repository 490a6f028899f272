// Turns an explained analysis into stages that each give away a little more: where to look, each
// step of the proof, and at last the cell. No network and no DOM.
import { Cell, isNumber } from "../client/game.js";
import { capitalised, percent, place } from "../shared/words.js";
import { riskOf } from "./odds.js";
import { cellsOf, litNumbers, proofStages } from "./proof.js";

/**
 * @import {Analysis, Choice, Explanation, Point} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @typedef {object} Stage
 * @property {"flag" | "look" | "step" | "answer"} kind
 * @property {string} text
 * @property {string} [where] says in words what the board shows, for a screen reader
 * @property {Point[]} [clues] the numbers to light
 * @property {boolean} [isPair] the text speaks of each of its two numbers
 * @property {Point[]} [broken] the numbers that cannot hold
 * @property {Point[]} [shared] the covered cells that both numbers of a step touch
 * @property {Point[]} [mine_cells] proven so far
 * @property {Point[]} [safe_cells] proven so far
 * @property {Point[]} [found] the safe cells that this stage adds
 * @property {{mine_cells: Point[], safe_cells: Point[]}} [supposed]
 * @property {Point[]} [spots] the cells that the text is about
 */

/** @type {Record<string, string>} */
const REASONS = {
  first_click: "It is the best start on this board.",
  endgame: "Of all the ways to play on, it wins most often.",
  fifty_fifty: "No number can ever settle it, so waiting gains nothing.",
  look_ahead: "Its risk is low, and its number is likely to help.",
  lowest_risk: "No cell is safer.",
};

/**
 * Empty where there is no explanation, and no covered cell can be safe.
 * @param {Analysis} analysis
 * @param {Game} game at the position that was analysed
 * @param {boolean} chosen whether the player asked about the explained cell
 * @returns {Stage[]}
 */
export function stagesOf(analysis, game, chosen = false) {
  const { best, explanation, wrong_flags = [] } = analysis;
  if (explanation && (chosen || explanation.mine)) return proof(explanation, game, true);
  let stages;
  if (explanation) stages = proof(explanation, game, false);
  else if (!best) return [];
  else if (best.reason === "safe") stages = unexplained(best, game);
  else if (best.mine_probability === 0) return [answer(best, game)];
  else return guess(analysis, best, game);

  if (wrong_flags.length === 0) return stages;
  return [wrongFlag(wrong_flags), ...stages.filter(({ kind }) => kind !== "look")];
}

/**
 * @param {Point[]} flags
 * @returns {Stage}
 */
function wrongFlag([flag, ...others]) {
  const more =
    others.length > 0 ? `, and so ${others.length > 1 ? "are others" : "is another"}` : "";
  const text = `The flag at ${place(flag)} is wrong${more}.`;
  return { kind: "flag", text, safe_cells: [flag], spots: [flag] };
}

/**
 * @param {Explanation} explanation
 * @param {Game} game
 * @param {boolean} named whether the first stage names the cell
 * @returns {Stage[]}
 */
function proof(explanation, game, named) {
  const { x, y, mine, steps } = explanation;
  const cell = { x, y };
  const numbers = steps.flatMap((step) => step.numbers);
  const clues = [...new Map(numbers.map((point) => [place(point), point])).values()];
  const lit = clues.length === 1 ? "the lit number" : `the ${clues.length} lit numbers`;
  const usesTotal = steps.some(({ rule }) => rule === "total");
  const things = [clues.length > 0 && lit, usesTotal && "the count of mines left"];
  const claim = `${named ? capitalised(place(cell)) : "A cell"} can be proven ${mine ? "a mine" : "safe"}.`;
  const { mine_cells } = cellsOf(steps);
  return [
    {
      kind: "look",
      text: `${claim} Look at ${things.filter(Boolean).join(" and ")}.`,
      where: litNumbers(clues, game),
      clues,
      spots: named ? [cell] : [],
    },
    ...proofStages(explanation, game),
    mine
      ? { kind: "answer", text: `A mine: ${place(cell)}.`, spots: [cell], clues, mine_cells }
      : { ...answer(cell, game), clues, mine_cells },
  ];
}

/**
 * For a safe cell whose proof has passed one of the server's limits.
 * @param {Point} cell
 * @param {Game} game
 * @returns {Stage[]}
 */
function unexplained(cell, game) {
  const clues = game.neighbours(cell).filter((point) => isNumber(game.at(point)));
  const near = clues.length > 0 ? " beside the lit numbers" : "";
  const text = `A cell${near} is safe, but the proof is too long to show.`;
  return [{ kind: "look", text, where: litNumbers(clues, game), clues }, answer(cell, game)];
}

/**
 * @param {Point} cell
 * @param {Game} game
 * @returns {Stage}
 */
function answer(cell, game) {
  const text = `Safe: ${place(cell)}.${unmarkFirst(cell, game)}`;
  return { kind: "answer", text, safe_cells: [cell], spots: [cell] };
}

/**
 * @param {Analysis} analysis
 * @param {Choice} best
 * @param {Game} game
 * @returns {Stage[]}
 */
function guess({ exact }, best, game) {
  const { mine_probability, reason, win_probability } = best;
  const parts = [
    `Best guess: ${place(best)}, at ${riskOf(mine_probability, exact)}.`,
    REASONS[reason],
  ];
  if (win_probability !== undefined) parts.push(`Chance to win: ${percent(win_probability)}%.`);
  const warning = exact
    ? "No cell can be proven safe, so this takes a guess."
    : "This position is too hard to work out in full. No safe cell was found, so it takes a guess.";
  const text = parts.filter(Boolean).join(" ") + unmarkFirst(best, game);
  return [
    { kind: "look", text: warning },
    { kind: "answer", text, spots: [best] },
  ];
}

/**
 * @param {Point} cell
 * @param {Game} game
 */
const unmarkFirst = (cell, game) =>
  game.at(cell) === Cell.flag || game.at(cell) === Cell.question ? " Take its mark off first." : "";
