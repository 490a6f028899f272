// The screens that load on demand, and the commands that do nothing but open one.
import { readMoves } from "./client/api.js";
import { board } from "./draw.js";
import { MODES } from "./modes.js";
import { onDemand } from "./on-demand.js";
import { showNotice } from "./panels/notice.js";
import { announce } from "./shared/announcer.js";
import { EMBEDDED, FRAMED } from "./shared/link.js";
import { explain } from "./shared/words.js";
import { GAME, setState, state } from "./state.js";

const review = onDemand("coach/review", () => import("./coach/review.js"));
const saveDialog = onDemand("files/save-dialog", () => import("./files/save-dialog.js"));
const overview = onDemand("panels/overview", () => import("./panels/overview.js"));
const recentDialog = onDemand("panels/recent-dialog", () => import("./panels/recent-dialog.js"));
const settingsDialog = onDemand(
  "panels/settings-dialog",
  () => import("./panels/settings-dialog.js"),
  (screen) => screen.setUpSettingsDialog(),
);
const helpDialog = onDemand(
  "panels/help-dialog",
  () => import("./panels/help-dialog.js"),
  (screen) => screen.setUpHelpDialog(),
);
const customDialog = onDemand(
  "panels/custom-dialog",
  () => import("./panels/custom-dialog.js"),
  (screen) => screen.setUpCustomDialog(),
);
const gradeDialog = onDemand(
  "panels/grade-dialog",
  () => import("./panels/grade-dialog.js"),
  (screen) => screen.setUpGradeDialog(),
);
const giveUpDialog = onDemand("panels/give-up-dialog", () => import("./panels/give-up-dialog.js"));
const daily = onDemand(
  "progress/daily",
  () => import("./progress/daily.js"),
  (screen) => screen.setUpDaily(),
);
const stats = onDemand(
  "progress/stats",
  () => import("./progress/stats.js"),
  (screen) => screen.setUpStats(),
);
const analysis = onDemand(
  "analysis/analysis",
  () => import("./analysis/analysis.js"),
  (screen) => screen.setUpAnalysis(),
);
export const train = onDemand("train/train", () => import("./train/train.js"));
const challengeScreen = onDemand(
  "challenge/challenge",
  () => import("./challenge/challenge.js"),
  (screen) => screen.setUpChallenge(),
);
const shareDialog = onDemand(
  "share/share-dialog",
  () => import("./share/share-dialog.js"),
  (screen) => screen.setUpShareDialog(),
);

/**
 * Every way to a challenge leads through this. Its dialogs show private links and act under saved
 * ones, and a page that frames this one could trick a person into pressing their buttons.
 * @type {typeof challengeScreen}
 */
export async function challenge(use) {
  if (!FRAMED && !EMBEDDED) return challengeScreen(use);
  const link = location.pathname + location.hash;
  const ways = { Open: () => void open(link, "_blank", "noopener") };
  showNotice("Races and challenges need a tab of their own.", ways, { news: true });
}

/** @param {number} [position] to pause at, in moves. Without it the game plays from its start. */
export async function startReview(position) {
  const { table, view } = state;
  const id = table?.id;
  if (!id || view !== GAME) return;
  // The view changes at once, so that no other game takes the board while the review is on its way.
  const loading = { name: "review" };
  setState({ view: loading });
  await review(async ({ Review }) => {
    try {
      const moves = await table.session.retrier.run((signal) => readMoves(id, 0, signal));
      if (table !== state.table || state.view.close) return;
      const onDone = () => setState({ view: GAME });
      const shown = new Review(board, { table, id, moves }, { position, onDone });
      setState({ view: { ...loading, close: () => shown.close(), hint: () => shown.explain() } });
    } catch (error) {
      if (!table.session.signal.aborted) showNotice(explain(error));
    }
  });
  if (state.view === loading) setState({ view: GAME });
}

/** It asks first where more than the player's own game is at stake, or a finger may have slipped. */
function giveUp() {
  const { table } = state;
  if (!table?.canGiveUp) return;
  const resign = () => table.canGiveUp && table.play({ action: "resign" });
  const warning = table.settings.daily?.first
    ? "Only this try counts for your streak."
    : MODES[table.mode].givingUp;
  if (!warning && !matchMedia("(pointer: coarse)").matches) return void resign();
  giveUpDialog((screen) => screen.askToGiveUp(warning ?? "It counts as lost.", resign));
}

/** @type {Record<string, () => void>} */
export const screenCommands = {
  giveUp,
  review: () => startReview(),
  reviewLoss: () => startReview(board.game.progress.version - 1),
  save: () => saveDialog((screen) => state.table && screen.openSaveDialog(state.table)),
  overview: () =>
    board.viewport.scrolls
      ? overview((screen) => screen.openOverview(board))
      : announce("The whole board is in view."),
  custom: () => customDialog((screen) => screen.openCustomDialog()),
  grade: () => gradeDialog((screen) => screen.openGradeDialog()),
  share: () => shareDialog((screen) => state.table && screen.openShareDialog(state.table)),
  race: () => challenge((screen) => screen.raceFriend()),
  organise: () => challenge((screen) => screen.organise()),
  challenges: () => challenge((screen) => screen.listChallenges()),
  daily: () => daily((screen) => screen.openDaily()),
  dailyResult: () => daily((screen) => screen.openDaily(state.table?.settings.daily?.date)),
  puzzles: () => train((screen) => screen.openPuzzles()),
  lesson: () => train((screen) => screen.openLesson()),
  bestTimes: () => stats((screen) => screen.openStats()),
  recent: () => recentDialog((screen) => screen.openRecentDialog()),
  analysis: () => analysis((screen) => screen.openAnalysis()),
  analyseGame: () =>
    analysis((screen) => {
      screen.openAnalysis();
      screen.takeGame();
    }),
  settings: () => settingsDialog((screen) => screen.openSettings()),
  help: () => helpDialog((screen) => screen.openHelpDialog()),
};
