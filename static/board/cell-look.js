// How each kind of cell is drawn and spoken.
import { Cell } from "../client/game.js";
import { percent } from "../shared/words.js";

/**
 * @typedef {{classes: string, name: string, text?: string, icon?: string, risk?: number}} Look
 * @typedef {number | "safe" | "mine" | "supposed safe" | "supposed mine"} Odds the chance of a mine,
 *   or what is proven, or what an explanation only supposes
 */

/** @type {Record<string, Look>} */
const LOOKS = {
  [Cell.covered]: { classes: "covered", name: "covered" },
  [Cell.opening]: { classes: "opening", name: "opening" },
  [Cell.flag]: { classes: "flag", name: "flag", icon: "flag" },
  [Cell.question]: { classes: "question", name: "question mark", text: "?" },
  [Cell.mine]: { classes: "mine", name: "mine", icon: "mine" },
  [Cell.exploded]: { classes: "exploded", name: "exploded mine", icon: "mine" },
  [Cell.wrongFlag]: { classes: "wrong", name: "wrong flag", icon: "wrong" },
  0: { classes: "open", name: "empty" },
};
for (const digit of "12345678") {
  LOOKS[digit] = { classes: `open n${digit}`, name: digit, text: digit };
}

/**
 * @param {string} cell
 * @param {Odds} [odds]
 * @returns {Look}
 */
export function lookOf(cell, odds) {
  if (odds === undefined) return LOOKS[cell];
  if (odds === "supposed safe" || odds === "supposed mine") {
    const icon = odds === "supposed safe" ? "check" : "mine";
    return { classes: "covered supposed", name: `${LOOKS[cell].name}, ${odds}`, icon };
  }
  if (cell === Cell.flag && odds === "safe") return LOOKS[Cell.wrongFlag];
  if (cell !== Cell.covered && cell !== Cell.question) return LOOKS[cell];

  const classes = "covered odds";
  const { name } = LOOKS[cell];
  if (odds === "safe") {
    return { classes: `${classes} proven-safe`, name: `${name}, safe`, icon: "check" };
  }
  if (odds === "mine") return { classes, name: `${name}, certain mine`, icon: "mine", risk: 1 };
  const risk = percent(odds);
  // A single digit could be taken for a count of mines, so it gets a percent sign. Longer figures
  // have no room for one.
  const sign = risk.length === 1 ? "%" : "";
  const text = risk + (cell === Cell.question ? "?" : sign);
  return { classes, name: `${name}, ${risk}% risk`, text, risk: odds };
}
