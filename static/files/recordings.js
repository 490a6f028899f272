// Reviews many recordings, one after another, into one table. Each game is deleted from the server
// once it has its row, so that an archive cannot fill the store. Its review opens the file again.
import { ApiError, readReview, request } from "../client/api.js";
import { Retrier } from "../client/retry.js";
import { nextEvent } from "../client/wait.js";
import { byId, element, setText } from "../shared/dom.js";
import { counted, exactTime, explain, percent, troubleLine, whole } from "../shared/words.js";
import { bytesOf, openFile } from "./open-file.js";
import { looksRecorded, sendRecording } from "./recording-file.js";

/**
 * @import {GameReply, ReviewedMove} from "../client/api.js"
 * @typedef {<T>(attempt: (signal: AbortSignal) => Promise<T>) => Promise<T>} Ask
 */

const REVIEW_PAGE = 10_000;
/** The balance refills meanwhile, so the wait loses no time, and refusals stay too rare for a ban. */
const RATE_LIMIT_PAUSE_MS = 30_000;

const dialog = byId("recordings", HTMLDialogElement);
const progress = byId("recordings-progress", HTMLProgressElement);
const stop = byId("recordings-stop");
/** Aborted by Stop, or when other files take the table. */
let run = new AbortController();

function showList() {
  dialog.showModal();
  dialog.dispatchEvent(new Event("shown"));
}

/** @param {unknown} error */
function lengthenPause(error) {
  if (error instanceof ApiError && error.code === "rate_limited") {
    error.retryAfterMs = Math.max(error.retryAfterMs, RATE_LIMIT_PAUSE_MS);
  }
  return Promise.reject(error);
}

/**
 * @param {File} file
 * @param {Ask} ask
 */
async function judge(file, ask) {
  const bytes = await bytesOf(file);
  if (!looksRecorded(file.name, bytes)) throw new Error("it is not a recording of a game");
  const game = await ask((cut) => sendRecording(bytes, cut));
  /** @type {ReviewedMove[]} */
  const moves = [];
  for (let since = 0; since < game.version; ) {
    const page = await ask((cut) => readReview(game.id, since, REVIEW_PAGE, cut));
    moves.push(...page.moves);
    since = page.next_since;
  }
  // If this fails, the game expires as any other does.
  await ask((cut) => request(`games/${game.id}`, cut, undefined, "DELETE")).catch(() => {});
  return { game, moves };
}

/** @param {ReviewedMove[]} moves */
function survivalOf(moves) {
  const chance = moves.reduce((product, move) => product * (1 - move.mine_probability), 1);
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  return `${moves.some(({ exact }) => exact === false) ? "about " : ""}${percent(chance)}%`;
}

/**
 * @param {File} file
 * @param {{game: GameReply, moves: ReviewedMove[]}} judged
 */
function cellsOf(file, { game, moves }) {
  const { width, height, mines, status, resigned, replay } = game;
  const link = element(
    "button",
    { type: "button", class: "link", title: "Review this game" },
    file.name,
  );
  link.onclick = () => {
    dialog.close();
    openFile(file, showList);
  };
  const moved = replay?.mines_moved ? " Its mines moved, so the odds mean little." : "";
  const blunder = moves.at(-1)?.verdict === "known_mine" ? " on a certain mine" : "";
  const about = `${width}×${height}/${mines}, ${resigned ? "unfinished" : status}${blunder}.`;
  const count = (/** @type {string} */ kind) =>
    whole(moves.filter(({ verdict }) => verdict === kind).length);
  return [
    element("th", { scope: "row" }, link, element("small", {}, about + moved)),
    ...[
      exactTime(game.elapsed_ms),
      count("forced_guess"),
      count("needless_guess"),
      survivalOf(moves),
    ].map((text) => element("td", {}, text)),
  ];
}

/**
 * @param {File} file
 * @param {unknown} error
 */
const cellsOfFailure = (file, error) => [
  element("th", { scope: "row" }, file.name),
  element("td", { colspan: "4", class: "error" }, explain(error)),
];

/** @param {File[]} files */
export async function openRecordings(files) {
  run.abort();
  const own = new AbortController();
  run = own;
  const rows = byId("recordings-rows");
  let [read, failed] = [0, 0];

  /** @param {string} remark */
  function showProgress(remark = "") {
    if (run !== own) return;
    progress.value = read;
    const failures = failed > 0 ? ` ${whole(failed)} could not be opened.` : "";
    const words = `${whole(read)} of ${counted(files.length, "file")} read.${failures} ${remark}`;
    setText(byId("recordings-status"), words.trim());
  }
  const retrier = new Retrier(own.signal, (trouble) => showProgress(troubleLine(trouble)));
  /** @type {Ask} */
  const ask = (attempt) => retrier.run((cut) => attempt(cut).catch(lengthenPause));

  rows.replaceChildren();
  setText(byId("recordings-done"), "");
  progress.max = files.length;
  progress.hidden = stop.hidden = false;
  stop.onclick = () => own.abort();
  showProgress();
  showList();

  for (const file of files) {
    // Out of sight it could not be stopped, and would spend the rate limit that play needs.
    if (!dialog.open) await nextEvent(dialog, "shown", own.signal);
    const outcome = await judge(file, ask).catch((error) => ({ error }));
    if (own.signal.aborted) break;
    const cells = "error" in outcome ? cellsOfFailure(file, outcome.error) : cellsOf(file, outcome);
    rows.append(element("tr", {}, ...cells));
    read++;
    failed += Number("error" in outcome);
    showProgress();
  }
  if (run !== own) return;
  if (document.activeElement === stop) byId("recordings-title").focus();
  progress.hidden = stop.hidden = true;
  showProgress(own.signal.aborted ? "Stopped." : "");
  setText(byId("recordings-done"), own.signal.aborted ? "Stopped." : "All files are read.");
}
