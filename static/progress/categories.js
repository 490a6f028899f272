// Every category of game that has a best time and statistics of its own, by level.

import { GRADES, LEVELS } from "../shared/settings.js";
import { capitalised } from "../shared/words.js";
import { categoryOf } from "./best-times.js";

/** Exported files know a category by its `name`, so that must not change. */
export const CATEGORIES = Object.entries(LEVELS).flatMap(([level, size]) =>
  [
    { rules: {}, suffix: "" },
    { rules: { no_guess: true }, suffix: ", no guessing" },
    ...GRADES.map((logic) => ({ rules: { no_guess: true, logic }, suffix: `, ${logic} logic` })),
  ].map(({ rules, suffix }) => ({
    key: categoryOf({ ...size, ...rules }),
    name: capitalised(level) + suffix,
    isClassic: suffix === "",
    isGraded: "logic" in rules,
    size,
  })),
);
