// The dialog of best times and statistics.
import { nextKind } from "../navigation.js";
import { byId, element, setText } from "../shared/dom.js";
import { saveFile } from "../shared/transfer.js";
import { exactTime, explain, whole } from "../shared/words.js";
import { importBackup, MAX_BACKUP_BYTES, writeBackup } from "./backup.js";
import { bestTime, categoryOf } from "./best-times.js";
import { CATEGORIES } from "./categories.js";
import { AVERAGED, drawChart } from "./chart.js";
import { daysAreKept, today } from "./days.js";
import { combinedTally } from "./imported.js";
import { catchUpOnMistakes, mistakesAreKept } from "./mistakes.js";
import { enterVerdict } from "./results.js";
import { awaitsVerdict, clearTallies, isMeasured, talliesAreKept, tallyOf } from "./tally.js";

/**
 * @import {Measure} from "./chart.js"
 * @import {Played, Totals} from "./tally.js"
 */

const NONE = "–";

const percentage = (/** @type {number} */ share) => `${Math.round(share * 100)}%`;
const twoPlaces = (/** @type {number} */ value) => value.toFixed(2);

/** @type {Record<string, Measure & {of: (games: Played[]) => number[]}>} */
const MEASURES = {
  speed: {
    name: "3BV/s",
    noun: "win",
    format: twoPlaces,
    of: (games) => games.filter(isMeasured).map(({ bbbv, ms }) => (bbbv * 1000) / ms),
  },
  efficiency: {
    name: "Efficiency",
    noun: "win",
    format: percentage,
    of: (games) => games.filter(isMeasured).map(({ bbbv, clicks }) => bbbv / clicks),
  },
  wins: {
    name: "Win rate",
    noun: "game",
    format: percentage,
    most: 1,
    of: (games) => games.map(({ won }) => Number(Boolean(won))),
  },
};

const dialog = byId("times-dialog", HTMLDialogElement);
const chooser = byId("stats-category", HTMLSelectElement);
const measureButtons = [...byId("stats-measures").querySelectorAll("button")];
const fileInput = byId("stats-file", HTMLInputElement);
let measure = "speed";

export function setUpStats() {
  chooser.addEventListener("change", show);
  for (const button of measureButtons) {
    button.addEventListener("click", () => {
      measure = button.value;
      show();
    });
  }
  byId("stats-export").addEventListener("click", () =>
    saveFile(`minesweeper-statistics-${today()}.json`, writeBackup()),
  );
  byId("stats-import").addEventListener("click", () => fileInput.click());
  fileInput.addEventListener("change", async () => {
    const [file] = fileInput.files ?? [];
    if (file) await importFile(file);
    fileInput.value = "";
  });
  byId("stats-clear").addEventListener("click", () =>
    byId("clear-dialog", HTMLDialogElement).showModal(),
  );
  byId("clear-confirm").addEventListener("click", () => {
    clearTallies();
    show();
  });
  addEventListener("storage", () => dialog.open && show());
}

export function openStats() {
  list(categoryOf(nextKind()));
  report("");
  dialog.showModal();
  catchUpOnVerdicts();
  catchUpOnMistakes();
}

/** @param {string} current the category to show */
function list(current) {
  const listed = CATEGORIES.filter(
    ({ key, isClassic }) => isClassic || key === current || combinedTally(key).totals.games > 0,
  );
  chooser.replaceChildren(
    ...listed.map(({ key, name }) => new Option(name, key, false, key === current)),
  );
  byId("times").replaceChildren(...CATEGORIES.flatMap(timesRow));
  show();
}

/** Judges the losses that a bad line or a closed page left unjudged, and stops at a failure. */
async function catchUpOnVerdicts() {
  for (const { key } of CATEGORIES) {
    for (const { id } of tallyOf(key).latest.filter(awaitsVerdict)) {
      if (!dialog.open || !(await enterVerdict(key, id))) return;
      show();
    }
  }
}

/**
 * A level has a row. So has each of its grades, once that has a time.
 * @param {(typeof CATEGORIES)[number]} category
 */
function timesRow({ key, name, isClassic, isGraded, size }) {
  if (!isClassic && !(isGraded && bestTime(key) !== undefined)) return [];
  const times = isClassic
    ? [bestTime(key), bestTime(categoryOf({ ...size, no_guess: true }))]
    : [undefined, bestTime(key)];
  const cells = times.map((ms) => element("td", {}, ms === undefined ? NONE : exactTime(ms)));
  return [element("tr", {}, element("th", { scope: "row" }, name), ...cells)];
}

function show() {
  const { totals, latest } = combinedTally(chooser.value);
  const figures = figuresOf(totals).map(([name, value, detail]) =>
    element(
      "div",
      {},
      element("dt", {}, name),
      element("dd", {}, value, " ", element("small", {}, detail)),
    ),
  );
  byId("stats-figures").replaceChildren(...figures);

  for (const button of measureButtons) {
    button.setAttribute("aria-pressed", String(button.value === measure));
  }
  const { of, noun } = MEASURES[measure];
  const values = of(latest);
  const drawn = values.length > 1;
  byId("stats-chart").replaceChildren(
    drawn ? drawChart(MEASURES[measure], values) : `Your progress shows here after two ${noun}s.`,
  );
  setText(byId("stats-legend"), drawn ? `Each ${noun}, and the average of ${AVERAGED}` : "");
  byId("stats-warning").hidden = talliesAreKept() && daysAreKept() && mistakesAreKept();
}

/**
 * Each figure's name, its value, and a detail.
 * @param {Totals} totals
 */
function figuresOf(totals) {
  const { games, wins, helped, bbbv, ms, clicks, judgedLosses, avoidableLosses } = totals;
  const share = (/** @type {number} */ part, /** @type {number} */ all) =>
    all > 0 ? percentage(part / all) : NONE;
  return [
    ["Games", whole(games), `${whole(helped)} with help`],
    ["Win rate", share(wins, games), `${whole(wins)} won`],
    ["Wins in a row", whole(totals.streak), `longest ${whole(totals.longestStreak)}`],
    ["3BV/s", ms > 0 ? twoPlaces((bbbv * 1000) / ms) : NONE, `${whole(bbbv)} 3BV`],
    ["Efficiency", share(bbbv, clicks), `${whole(clicks)} clicks`],
    [
      "Avoidable losses",
      share(avoidableLosses, judgedLosses),
      `${whole(avoidableLosses)} of ${whole(judgedLosses)}`,
    ],
  ];
}

/** @param {File} file */
async function importFile(file) {
  try {
    if (file.size > MAX_BACKUP_BYTES) throw new Error("It is larger than any that Export saves.");
    report(importBackup(new Uint8Array(await file.arrayBuffer())));
    list(chooser.value);
  } catch (error) {
    report(`Cannot import ${file.name}. ${explain(error)}`, { isError: true });
  }
}

/** @param {string} text */
function report(text, { isError = false } = {}) {
  byId("stats-status").replaceChildren(text);
  byId("stats-status").classList.toggle("error", isError);
}
