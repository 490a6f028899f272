// What a review says of a move, and of the whole game. No network and no DOM.
import { Cell } from "../client/game.js";
import { capitalised, clockTime, counted, percent, place, whole } from "../shared/words.js";
import { provenBy, riskOf } from "./odds.js";
import { isMistake } from "./verdict.js";

/**
 * @import {Analysis, Choice, Explanation, Move, Point, ReviewedMove} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @import {Judgements} from "./judgements.js"
 * @import {Pause} from "./pauses.js"
 * @typedef {"plain" | "safe" | "guess" | "mistake"} Tone
 * @typedef {{tone: Tone, title: string, text: string}} Remark
 */

/** @type {Record<string, string>} */
const TITLES = {
  safe: "Safe",
  forced_guess: "Forced guess",
  needless_guess: "Needless guess",
  known_mine: "Certain mine",
};
/** From the easiest rule to the hardest. @type {Record<string, string>} */
const HOW_HARD = {
  one_number: "Easy to see: one number at a time.",
  two_numbers: "Harder to see: two numbers together.",
  many_numbers: "Hard to see: many numbers together.",
  total: "Hard to see: it takes the count of mines.",
};
const MINUTE_MS = 60_000;
const MARKINGS = {
  flag: "flags",
  question: "puts a question mark on",
  none: "takes the mark off",
};

/**
 * @param {ReviewedMove} move
 * @returns {Tone}
 */
export function toneOf(move) {
  if (move.verdict === "safe") return "safe";
  return isMistake(move) ? "mistake" : "guess";
}

/** @param {Move & {resigned?: boolean}} move */
function deed({ action, mark = "flag", x, y, resigned }) {
  if (resigned) return "The next move gives up";
  const verb = { reveal: "opens", chord: "chords on", flag: MARKINGS[mark] }[action];
  return `The next move ${verb} ${place({ x, y })}`;
}

/**
 * Says as much of the move that is about to be made as is known so far.
 * @param {Move} move
 * @param {ReviewedMove} [judged]
 * @param {Analysis} [analysis] of the position before it
 * @param {Pause} [pause] before it, if that was one of the longest
 * @returns {Remark}
 */
export function remarkOn(move, judged, analysis, pause) {
  const more =
    analysis && (pause ? remarkOnPause(pause, analysis) : alternative(move, judged, analysis));
  const other = more ? ` ${more}` : "";
  if (!judged) return { tone: "plain", title: "", text: `${deed(move)}.${other}` };
  const { verdict, mine_probability, exact = true } = judged;
  const certain = verdict === "safe" || verdict === "known_mine";
  const risk = certain ? "" : `, at ${riskOf(mine_probability, exact)}`;
  const title = TITLES[verdict] ?? "Guess";
  return { tone: toneOf(judged), title, text: `${deed(move)}${risk}.${other}` };
}

/** @param {Pause} pause */
const lengthOf = ({ ms }) => (ms < MINUTE_MS ? `${(ms / 1000).toFixed(1)} s` : clockTime(ms));

/**
 * What could have been played during a pause, and how hard it was to see.
 * @param {Pause} pause
 * @param {Analysis} analysis of the position at which it was made
 */
function remarkOnPause(pause, { best, explanation, exact }) {
  const start = `It took ${lengthOf(pause)}.`;
  if (explanation) {
    return `${start} ${capitalised(place(explanation))} was safe. ${howHard(explanation)}`;
  }
  if (!best) return start;
  if (best.reason === "safe")
    return `${start} ${capitalised(place(best))} was safe, by a long proof.`;
  const risk = riskOf(best.mine_probability, exact);
  return `${start} No safe cell was to be seen. The best guess was ${place(best)}, at ${risk}.`;
}

/** @param {Explanation} explanation */
function howHard({ steps }) {
  const rule = Object.keys(HOW_HARD).findLast((name) => steps.some((step) => step.rule === name));
  const pattern = rule === "two_numbers" && steps.findLast((step) => step.pattern)?.pattern;
  return pattern ? `Harder to see: a ${pattern} pattern.` : HOW_HARD[rule ?? "one_number"];
}

/** @param {Pause[]} pauses from the longest down */
export const summaryOfPauses = ([longest]) =>
  longest ? ` The longest pause was ${lengthOf(longest)}.` : "";

/**
 * What could have been played.
 * @param {Move} move
 * @param {ReviewedMove | undefined} judged
 * @param {Analysis} analysis
 */
function alternative(move, judged, { best, explanation, exact }) {
  if (judged?.seen_version !== undefined && judged.verdict !== "safe") {
    return "It was sent before the last move's numbers had shown.";
  }
  if (!best) return "";
  const isPlayed = (/** @type {Point} */ { x, y }) =>
    move.action === "reveal" && x === move.x && y === move.y;
  if (best.reason !== "safe") {
    if (isPlayed(best)) return "It was the best guess.";
    return betterGuess(best, exact, judged);
  }
  if (judged?.verdict === "forced_guess") return "No number could ever have settled it.";
  const safe = explanation ?? best;
  if (isPlayed(safe)) return "";
  return `${capitalised(place(safe))} was safe${judged?.verdict === "safe" ? " too" : ""}.`;
}

/**
 * Of two cells with one risk, as in a 50/50, the solver's is not known to be the better.
 * @param {Choice} best
 * @param {boolean} exact
 * @param {ReviewedMove} [judged]
 */
function betterGuess(best, exact, judged) {
  const risk = best.mine_probability;
  if (judged && percent(risk) === percent(judged.mine_probability)) {
    return `A hint would have picked ${place(best)}, at the same risk.`;
  }
  const why = judged && risk > judged.mine_probability ? " Explain says why." : "";
  return `The best guess was ${place(best)}, at ${riskOf(risk, exact)}.${why}`;
}

/** @param {Judgements} judgements */
export function summaryOf({ risky, share, loading }) {
  if (share < 1) {
    const done = `${percent(share)}%`;
    if (loading) return share > 0 ? `Judging the moves: ${done} done.` : "Judging the moves…";
    return `So far ${done} of this game is judged. Next looks further.`;
  }
  if (risky.length === 0) return "Every move was proven safe.";
  const mistakes = risky.filter(isMistake).length;
  const guesses = risky.length - mistakes;
  const tally = [
    guesses > 0 && `${whole(guesses)} forced ${guesses > 1 ? "guesses" : "guess"}`,
    mistakes > 0 ? counted(mistakes, "mistake") : "no mistakes",
  ];
  const counts = `${tally.filter(Boolean).join(" and ")}.`;
  if (risky.some(({ verdict }) => verdict === "known_mine")) return counts;
  const survival = risky.reduce((chance, move) => chance * (1 - move.mine_probability), 1);
  const about = risky.some(({ exact }) => exact === false) ? "about " : "";
  return `${counts} The chance to survive ${risky.length > 1 ? "them all" : "it"} was ${about}${percent(survival)}%.`;
}

/**
 * The cell that a player who asks about a move wants explained, where that is proven. For a chord
 * that is a wrong flag beside it, or else a mine that it opens.
 * @param {Move} move
 * @param {Analysis} analysis of the position before it
 * @param {Game} game at that position
 */
export function subjectOf(move, { safe_cells, mine_cells }, game) {
  const proven = provenBy({ safe_cells, mine_cells }, game.width);
  if (move.action !== "chord") return proven(move) && move;
  const find = (/** @type {string} */ cell, /** @type {string} */ kind) =>
    game.neighbours(move).find((point) => game.at(point) === cell && proven(point) === kind);
  return find(Cell.flag, "safe") ?? find(Cell.covered, "mine");
}
