// The kinds of puzzle, from the easiest to the hardest, and how the player does at each.
import { forget, load, save } from "../shared/storage.js";

/**
 * @typedef {{key: string, name: string, about: string, rule: string, pattern?: string}} Kind
 * @typedef {object} Skill
 * @property {string} results the latest, oldest first: "1" for right without help, and "0" otherwise
 * @property {boolean} passed there have once been `IN_A_ROW` right answers in a row
 * @property {number} at when it last changed, in milliseconds since 1970
 * @typedef {Record<string, Skill>} Skills by the key of their kind
 */

export const IN_A_ROW = 3;
const RESULTS_KEPT = 10;
const STRONG_SHARE = 0.8;
const WEAK_SHARE = 0.6;

/** @type {Kind[]} */
export const KINDS = [
  { rule: "one_number", name: "One number", about: "Take the numbers one at a time." },
  ...["1-1", "1-2", "1-2-1", "1-2-2-1"].map((pattern) => ({
    rule: "two_numbers",
    pattern,
    name: `The ${pattern} pattern`,
    about: `Subtract from each number its flags, and look for a ${pattern}.`,
  })),
  { rule: "two_numbers", name: "Two numbers", about: "Compare two numbers that share cells." },
  { rule: "many_numbers", name: "Many numbers", about: "It takes three numbers or more." },
  { rule: "total", name: "Mines left", about: "It takes the count of mines left." },
].map((/** @type {Omit<Kind, "key">} */ kind) => ({ ...kind, key: kind.pattern ?? kind.rule }));

/** @param {Skill | null | undefined} skill */
export const isSoundSkill = (skill) =>
  typeof skill?.results === "string" &&
  /^[01]{1,10}$/.test(skill.results) &&
  Number.isSafeInteger(skill.at);

/**
 * What is stored, without any kind that is damaged.
 * @returns {Skills}
 */
export const loadSkills = () =>
  Object.fromEntries(
    Object.entries(/** @type {Skills} */ (load("skills", {}))).filter(([, skill]) =>
      isSoundSkill(skill),
    ),
  );

/**
 * @param {Kind} kind
 * @param {boolean} right without help
 */
export function noteAnswer({ key }, right) {
  const skills = loadSkills();
  const results = `${skills[key]?.results ?? ""}${Number(right)}`.slice(-RESULTS_KEPT);
  const passed = Boolean(skills[key]?.passed) || results.endsWith("1".repeat(IN_A_ROW));
  save("skills", { ...skills, [key]: { results, passed, at: Date.now() } });
}

/**
 * Takes each kind's later results. A kind that was passed on either side stays passed.
 * @param {Skills} more
 */
export function mergeSkills(more) {
  const skills = loadSkills();
  for (const { key } of KINDS.filter((kind) => kind.key in more)) {
    const { results, at } = more[key].at > (skills[key]?.at ?? -1) ? more[key] : skills[key];
    skills[key] = { results, passed: Boolean(skills[key]?.passed || more[key].passed), at };
  }
  save("skills", skills);
}

export const clearSkills = () => forget("skills");

/** @param {Kind} kind */
export function standingAt({ key }) {
  const { results = "", passed = false, at = 0 } = loadSkills()[key] ?? {};
  const tries = results.length;
  const right = results.replaceAll("0", "").length;
  const share = tries > 0 ? right / tries : 0;
  const word = share >= STRONG_SHARE ? "strong" : share < WEAK_SHARE ? "weak" : "fair";
  const inARow = tries - 1 - results.lastIndexOf("0");
  return { tries, right, share, inARow, passed, at, word: tries < IN_A_ROW ? "" : word };
}

/** The first kind that is not passed. After the last it is the weakest, and of equals the stalest. */
export function nextKind() {
  const standings = KINDS.map((kind) => ({ kind, ...standingAt(kind) }));
  const unpassed = standings.find(({ passed }) => !passed);
  return (unpassed ?? standings.sort((a, b) => a.share - b.share || a.at - b.at)[0]).kind;
}
