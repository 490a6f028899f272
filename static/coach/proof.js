// Turns the steps of an explanation into stages, one for each thing that the reader is to see. No
// network and no DOM.
import { counted, place } from "../shared/words.js";

/**
 * @import {Explanation, Point, Step} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @import {Stage} from "./stages.js"
 * @typedef {{mine_cells: Point[], safe_cells: Point[]}} Cells
 */

/** A longer list of places is of no use to the ear. */
const MOST_SPOKEN = 6;

/**
 * @param {Explanation} explanation
 * @param {Game} game
 * @returns {Stage[]}
 */
export function proofStages({ steps }, game) {
  const joined = joinEasyMines(steps);
  return joined.flatMap((step, index) => {
    const before = cellsOf(joined.slice(0, index));
    // These two rules describe their safe cells, which at the end leaves the player to find them.
    // The others say "this cell", and so have to show it.
    const describes = step.rule === "one_number" || step.rule === "two_numbers";
    const shown = describes && index === joined.length - 1 ? { ...step, safe_cells: [] } : step;
    const supposition = supposedStages(step, game).map((stage) => ({ ...stage, ...before }));
    return [...supposition, { ...stepStage(shown, game), ...cellsOf([before, shown]) }];
  });
}

/**
 * @param {Cells[]} steps
 * @returns {Cells}
 */
export const cellsOf = (steps) => ({
  mine_cells: steps.flatMap((step) => step.mine_cells),
  safe_cells: steps.flatMap((step) => step.safe_cells),
});

/**
 * Someone who sets no flags would get a step for each number that is full of mines. Where such steps
 * follow each other, they become one. The last step, which proves the cell, stays apart.
 * @param {Step[]} steps
 */
function joinEasyMines(steps) {
  const isEasy = (/** @type {Step} */ step) =>
    step !== steps.at(-1) && step.rule === "one_number" && step.safe_cells.length === 0;
  /** @type {Step[]} */
  const joined = [];
  for (const step of steps) {
    const last = joined.at(-1);
    if (last && isEasy(last) && isEasy(step)) {
      const cells = cellsOf([last, step]);
      const text = `Each lit number has only as many cells left as it needs mines, so these ${cells.mine_cells.length} cells are mines.`;
      const numbers = [...last.numbers, ...step.numbers];
      joined[joined.length - 1] = { rule: step.rule, text, numbers, ...cells };
    } else {
      joined.push(step);
    }
  }
  return joined;
}

/**
 * The way from a supposition to its contradiction. Empty for a step that has none.
 * @param {Step} step
 * @param {Game} game
 * @returns {Stage[]}
 */
function supposedStages({ numbers, suppose, consequences = [], contradiction }, game) {
  if (!suppose || !contradiction) return [];
  const what = suppose.mine ? "a mine" : "safe";
  const start = {
    mine_cells: suppose.mine ? [suppose] : [],
    safe_cells: suppose.mine ? [] : [suppose],
  };
  const upTo = (/** @type {number} */ count) => cellsOf([start, ...consequences.slice(0, count)]);
  const isPair = contradiction.numbers.length === 2;
  const rule = isPair ? "two_numbers" : "one_number";
  return [
    {
      kind: "step",
      text: `Suppose that this cell is ${what}. A dashed cell is only supposed.`,
      where: `It is at ${place(suppose)}. ${litNumbers(numbers, game)}`,
      clues: numbers,
      supposed: start,
    },
    ...consequences.map((step, index) => ({
      ...stepStage({ ...step, pattern: undefined }, game, "Supposed "),
      text: `If so, ${step.text.replace(/^The/, "the")}`,
      supposed: upTo(index + 1),
    })),
    {
      ...stepStage({ ...contradiction, rule, mine_cells: [], safe_cells: [] }, game),
      broken: contradiction.numbers,
      supposed: upTo(consequences.length),
    },
  ];
}

/**
 * @param {Step} step
 * @param {Game} game
 * @param {string} [supposed] is spoken before its mines and its safe cells
 * @returns {Stage}
 */
function stepStage({ rule, text, pattern, numbers, mine_cells, safe_cells }, game, supposed = "") {
  const isPair = rule === "two_numbers";
  const shared = isPair ? sharedBy(numbers, game) : [];
  const where = [
    litNumbers(numbers, game),
    listed("Shared", shared),
    listed(supposed ? `${supposed}mine` : "Mine", mine_cells),
    listed(supposed ? `${supposed}safe` : "Safe", safe_cells),
  ];
  return {
    kind: "step",
    text: pattern ? `${patternName(pattern, numbers, game)} ${text}` : text,
    where: where.filter(Boolean).join(" "),
    clues: numbers,
    isPair,
    shared,
    spots: supposed ? [] : mine_cells,
    ...(!supposed && safe_cells.length > 0 && { found: safe_cells }),
  };
}

/**
 * A pattern is named by the mines that its numbers still need, which the board may not show.
 * @param {string} pattern
 * @param {Point[]} pair the second starts the row, and the first stands next in it
 * @param {Game} game
 */
function patternName(pattern, [next, start], game) {
  const digits = pattern.split("-").map((_, steps) => {
    const along = (/** @type {"x" | "y"} */ axis) =>
      start[axis] + steps * (next[axis] - start[axis]);
    return game.at({ x: along("x"), y: along("y") });
  });
  return `A ${pattern} pattern${digits.join("-") === pattern ? "" : ", less the known mines"}.`;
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
 * @param {Point[]} clues
 * @param {Game} game
 */
export const litNumbers = (clues, game) =>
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
