// Turns an explained analysis into stages that each give away a little more: where to look, each
// step of the proof, and at last the cell. No network and no DOM.
import { Cell, isNumber } from "../client/game.js";
import { counted, percent, place } from "../shared/words.js";
import { riskOf } from "./odds.js";

/**
 * @import {Analysis, Choice, Point, Step} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @typedef {object} Stage
 * @property {"flag" | "look" | "step" | "answer"} kind
 * @property {string} text
 * @property {string} [where] says in words what the board shows, for a screen reader
 * @property {Point[]} [clues] the numbers to light
 * @property {Point[]} [shared] the covered cells that both numbers of a step touch
 * @property {Point[]} [mine_cells] proven so far
 * @property {Point[]} [safe_cells] proven so far
 * @property {Point[]} [spots] the cells that the text is about
 */

/** A longer list of places is of no use to the ear. */
const MOST_SPOKEN = 6;

/** @type {Record<string, string>} */
const REASONS = {
  first_click: "It is the best start on this board.",
  endgame: "Of all the ways to play on, it wins most often.",
  fifty_fifty: "No number can ever settle it, so waiting gains nothing.",
  look_ahead: "Its risk is low, and its number is likely to help.",
  lowest_risk: "No cell is safer.",
};

/**
 * Empty where no covered cell can be safe.
 * @param {Analysis} analysis
 * @param {Game} game at the position that was analysed
 * @returns {Stage[]}
 */
export function stagesOf(analysis, game) {
  const { best, explanation, wrong_flags = [] } = analysis;
  if (!best) return [];
  if (best.reason === "first_click" && best.mine_probability === 0) return [answer(best, game)];
  if (best.reason !== "safe") return guess(analysis, best, game);

  const stages = explanation ? proof(explanation, game) : unexplained(best, game);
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
 * @param {Point & {steps: Step[]}} explanation
 * @param {Game} game
 * @returns {Stage[]}
 */
function proof({ x, y, steps }, game) {
  const numbers = steps.flatMap((step) => step.numbers);
  const clues = [...new Map(numbers.map((point) => [place(point), point])).values()];
  const walk = steps.map((_, index) => stepStage(steps.slice(0, index + 1), game));
  const { mine_cells } = walk[walk.length - 1];
  const usesTotal = steps.some(({ rule }) => rule === "total");
  return [look(clues, usesTotal, game), ...walk, { ...answer({ x, y }, game), clues, mine_cells }];
}

/**
 * @param {Point[]} clues
 * @param {boolean} usesTotal
 * @param {Game} game
 * @returns {Stage}
 */
function look(clues, usesTotal, game) {
  const numbers = clues.length === 1 ? "the lit number" : `the ${clues.length} lit numbers`;
  const things = [clues.length > 0 && numbers, usesTotal && "the count of mines left"];
  const text = `A cell can be proven safe. Look at ${things.filter(Boolean).join(" and ")}.`;
  return { kind: "look", text, where: litNumbers(clues, game), clues };
}

/**
 * @param {Step[]} steps up to the one to show
 * @param {Game} game
 * @returns {Stage}
 */
function stepStage(steps, game) {
  const { rule, text, numbers, mine_cells, safe_cells } = steps[steps.length - 1];
  // These two rules describe their safe cells, which leaves the player to find them. The others say
  // "this cell", and so have to show it.
  const safe = rule === "one_number" || rule === "two_numbers" ? [] : safe_cells;
  const shared = rule === "two_numbers" ? sharedBy(numbers, game) : [];
  const where = [
    litNumbers(numbers, game),
    listed("Shared", shared),
    listed("Mine", mine_cells),
    listed("Safe", safe),
  ];
  return {
    kind: "step",
    text,
    where: where.filter(Boolean).join(" "),
    clues: numbers,
    shared,
    mine_cells: steps.flatMap((step) => step.mine_cells),
    safe_cells: safe,
    spots: mine_cells,
  };
}

/**
 * @param {Point[]} pair
 * @param {Game} game
 */
const sharedBy = ([one, other], game) =>
  game
    .neighbours(one)
    .filter(({ x, y }) => Math.abs(x - other.x) <= 1 && Math.abs(y - other.y) <= 1)
    .filter((point) => !game.isOpen(point));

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

/**
 * @param {Point[]} clues
 * @param {Game} game
 */
const litNumbers = (clues, game) =>
  listed("Lit", clues, (point) => `the ${game.at(point)} at ${place(point)}`);

/**
 * @param {string} label
 * @param {Point[]} points
 * @param {(point: Point) => string} name
 */
function listed(label, points, name = place) {
  const names = points.slice(0, MOST_SPOKEN).map(name);
  if (points.length > MOST_SPOKEN)
    names.push(`and ${counted(points.length - MOST_SPOKEN, "other")}`);
  return names.length > 0 ? `${label}: ${names.join("; ")}.` : "";
}
