// The line above the review: the figures that competitive players go by, and for a recording the
// ways on to the drills and back to its list.
import { keepMistakesOf } from "../progress/mistakes.js";
import { byId, setText } from "../shared/dom.js";
import { counted, exactTime, explain, whole } from "../shared/words.js";
import { state } from "../state.js";
import { isMistake } from "./verdict.js";

/**
 * @import {Table} from "../table.js"
 * @import {Judgements} from "./judgements.js"
 */

const drill = byId("review-drill");
/** What became of the mistakes of each recording that were to be added. @type {WeakMap<Table, string>} */
const outcomes = new WeakMap();

/**
 * The clicks of a game that was played here are known only to the browser that made them all, and
 * not by their button.
 * @param {Table} table
 */
function clicksOf({ replay, note, session }) {
  if (replay?.clicks) {
    const { left, right, double } = replay.clicks;
    const words = `${whole(left)} left, ${whole(right)} right, ${whole(double)} double`;
    return { count: left + right + double, words };
  }
  const { version, resigned } = session.game.progress;
  if (!note?.clicks || note.version !== version) return undefined;
  const count = Math.max(note.clicks, version - Number(Boolean(resigned)));
  return { count, words: counted(count, "click") };
}

/**
 * @param {Table} table
 * @param {Judgements} judgements
 */
function figuresOf(table, { zini, loading }) {
  const { elapsed_ms, stats } = table.session.game.progress;
  const { bbbv = 0, bbbv_solved: solved = 0 } = stats ?? {};
  // Practice begins with a part of the 3BV cleared, which would flatter the speed and the clicks.
  const fromStart = !table.settings.practice;
  const clicks = fromStart ? clicksOf(table) : undefined;
  return [
    exactTime(elapsed_ms),
    `3BV ${solved < bbbv ? `${whole(solved)} of ` : ""}${whole(bbbv)}`,
    fromStart && elapsed_ms > 0 && `${((solved * 1000) / elapsed_ms).toFixed(2)} 3BV/s`,
    clicks?.words,
    clicks && clicks.count > 0 && `IOE ${(solved / clicks.count).toFixed(2)}`,
    zini ? `ZiNi ${whole(zini)}` : loading && "ZiNi …",
  ].filter((figure) => typeof figure === "string");
}

/**
 * @param {Table} table
 * @param {string} id
 */
async function addMistakes(table, id) {
  const outcome = await keepMistakesOf(id).then(
    (added) => (added > 0 ? `${counted(added, "mistake")} added.` : "No new mistakes to add."),
    explain,
  );
  // A second press finds nothing new, and must not take back what the first has said.
  if (!outcomes.get(table)?.endsWith("added.")) outcomes.set(table, outcome);
  if (table === state.table) setText(byId("review-drilled"), outcomes.get(table) ?? "");
}

/**
 * @param {Table} table
 * @param {Judgements} judgements
 */
export function showFigures(table, judgements) {
  const { id = "", replay, showList } = table;
  // A line may break between the figures, never inside one.
  const figures = figuresOf(table, judgements).map((figure) => figure.replaceAll(" ", "\u00a0"));
  setText(byId("review-figures"), figures.join(" · "));
  byId("review-moved").hidden = !replay?.mines_moved;

  byId("review-ways").hidden = !replay;
  // With mines that moved, what looks like a mistake may have been none.
  drill.hidden = Boolean(replay?.mines_moved) || !judgements.risky.some(isMistake);
  drill.onclick = () => addMistakes(table, id);
  setText(byId("review-drilled"), outcomes.get(table) ?? "");
  byId("review-list").hidden = !showList;
  byId("review-list").onclick = showList ?? null;
}
