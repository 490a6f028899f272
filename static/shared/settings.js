// The standard levels, and the player's last choice of game.
import { load, save } from "./storage.js";
import { capitalised, counted, dayName, whole } from "./words.js";

/** @import {Settings, Size} from "../client/api.js" */

export const MAX_SIDE = 1000;

/** @type {Record<string, Size>} */
export const LEVELS = {
  beginner: { width: 9, height: 9, mines: 10 },
  intermediate: { width: 16, height: 16, mines: 40 },
  expert: { width: 30, height: 16, mines: 99 },
};

/** How a link may write them. A bare name is true. */
const BOOLEANS = new Map([
  ...["", "true", "on", 1].map((word) => /** @type {const} */ ([word, true])),
  ...["false", "off", 0].map((word) => /** @type {const} */ ([word, false])),
]);

export const GRADES = ["easy", "medium", "hard"];

/**
 * Takes "1,000", "1 000" and full-width digits. Anything else that is not a whole number is NaN.
 * @param {string} typed
 */
export function readNumber(typed) {
  const text = typed.normalize("NFKC").trim();
  return /^(\d+|\d{1,3}([,' ]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, "")) : Number.NaN;
}

/**
 * The body of `POST /games` that a link's parameters stand for. A value that cannot be read stays
 * as it is, so that the server's refusal names it.
 * @param {string[][]} members the names and the values
 */
export function readMembers(members) {
  const read = (/** @type {string} */ text) =>
    Number.isNaN(readNumber(text)) ? text.trim().toLowerCase() : readNumber(text);
  const texts = Object.fromEntries(members);
  const { no_guess, start, "start.x": x, "start.y": y, ...rest } = texts;
  /** @type {Record<string, unknown>} */
  const body = {};
  for (const [name, text] of Object.entries(rest)) if (text !== "") body[name] = read(text);
  if (no_guess !== undefined) body.no_guess = BOOLEANS.get(read(no_guess)) ?? no_guess;
  if (start || x || y) {
    const [column = "", row = ""] = start ? start.split(",") : [x, y];
    body.start = { x: read(column), y: read(row) };
  }
  return body;
}

/** @param {Size} size */
export function levelOf({ width, height, mines }) {
  const found = Object.entries(LEVELS).find(
    ([, level]) => level.width === width && level.height === height && level.mines === mines,
  );
  return found?.[0] ?? "custom";
}

/**
 * The first number that is out of range, with the range that it should be in.
 * @param {Settings} settings
 */
export function findMistake(settings) {
  /** @type {["width" | "height" | "mines" | "seed", number, number][]} */
  const ranges = [
    ["width", 1, MAX_SIDE],
    ["height", 1, MAX_SIDE],
    ["mines", 0, settings.width * settings.height - 1],
    ["seed", 0, Number.MAX_SAFE_INTEGER],
  ];
  for (const [name, low, high] of ranges) {
    const value = settings[name] ?? low;
    if (Number.isInteger(value) && value >= low && value <= high) continue;
    const range = `from ${low} to ${whole(high)}`;
    return { name, message: `${capitalised(name)} must be a whole number ${range}.` };
  }
  return undefined;
}

/**
 * The settings of another game of the same kind. A seed and a layout are for one game only.
 * @param {Settings} settings
 * @returns {Settings}
 */
export function kindOf({ width, height, mines, first_click = "opening", no_guess = false, logic }) {
  const grade = no_guess && GRADES.includes(logic ?? "") && { logic };
  return { width, height, mines, first_click, no_guess, ...grade };
}

export function lastChoice() {
  const standard = kindOf(LEVELS.beginner);
  const choice = kindOf(load("choice", standard));
  return findMistake(choice) ? standard : choice;
}

/** @param {Settings} settings */
export const rememberChoice = (settings) => save("choice", kindOf(settings));

/**
 * Names every setting that is not the usual one, so that none is in force unseen.
 * @param {Settings} settings
 */
export function describe(settings) {
  const { width, height, mines, first_click, no_guess, logic, seed, practice, daily } = settings;
  if (daily) {
    const day = dayName(daily.date, { day: "numeric", month: "long" });
    return `Daily board of ${day} · ${daily.first ? "no guessing" : "practice"}`;
  }
  const parts = [`${width} × ${height}`, counted(mines, "mine")];
  if (no_guess) parts.push(logic ? `${logic} logic` : "no guessing");
  if (first_click === "safe") parts.push("first click may be a number");
  if (first_click === "any") parts.push("first click may be a mine");
  if (seed !== undefined) parts.push(`seed ${seed}`);
  if (practice) parts.push("practice");
  return parts.join(" · ");
}
