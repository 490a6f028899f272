// The screens that load on demand, what each is given when it arrives, and the commands that do
// nothing but open one.
import { chooseFile } from "./files/files.js";
import { onDemand } from "./on-demand.js";
import { byId } from "./shared/dom.js";

/**
 * @import {Board} from "./board/board.js"
 * @import {Lobby} from "./lobby.js"
 */

/**
 * @param {Lobby} lobby
 * @param {Board} board
 * @param {() => void} startReview
 * @param {() => boolean} isReviewing
 */
export function declareScreens(lobby, board, startReview, isReviewing) {
  const review = onDemand("coach/review", () => import("./coach/review.js"));
  const overview = onDemand("panels/overview", () => import("./panels/overview.js"));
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
    (screen) => {
      screen.setUpCustomDialog((settings, options) => lobby.tryToStart(settings, options));
      byId("open-file").addEventListener("click", chooseFile);
      byId("open-analysis").addEventListener("click", commands.analysis);
    },
  );
  const gradeDialog = onDemand(
    "panels/grade-dialog",
    () => import("./panels/grade-dialog.js"),
    (screen) => screen.setUpGradeDialog(lobby),
  );
  const daily = onDemand(
    "progress/daily",
    () => import("./progress/daily.js"),
    (screen) => screen.setUpDaily(() => lobby.mayLeave()),
  );
  const stats = onDemand(
    "progress/stats",
    () => import("./progress/stats.js"),
    (screen) => screen.setUpStats(),
  );
  const analysis = onDemand(
    "analysis/analysis",
    () => import("./analysis/analysis.js"),
    (screen) => screen.setUpAnalysis(lobby, board),
  );
  const challenge = onDemand(
    "challenge/challenge",
    () => import("./challenge/challenge.js"),
    (screen) => screen.setUpChallenge(lobby, startReview),
  );
  const company = onDemand(
    "share/company",
    () => import("./share/company.js"),
    (screen) => screen.setUpCompany(lobby, board, isReviewing),
  );
  const shareDialog = onDemand(
    "share/share-dialog",
    () => import("./share/share-dialog.js"),
    (screen) =>
      screen.setUpShareDialog({
        shared: () => company((screen) => screen.attend()),
        race: () => challenge((screen) => screen.raceFriend()),
        organise: () => challenge((screen) => screen.organise()),
        list: () => challenge((screen) => screen.listChallenges()),
      }),
  );

  /** @type {Record<string, () => void>} */
  const commands = {
    share: () => shareDialog((screen) => lobby.table && screen.openShareDialog(lobby.table)),
    grade: () => gradeDialog((screen) => screen.openGradeDialog(lobby.kind.logic ?? "")),
    daily: () => daily((screen) => screen.openDaily()),
    dailyResult: () => daily((screen) => screen.openDaily(lobby.table?.settings.daily?.date)),
    bestTimes: () => stats((screen) => screen.openStats(lobby.kind)),
    analysis: () => analysis((screen) => screen.openAnalysis(lobby)),
    analyseGame: () =>
      analysis((screen) => {
        screen.openAnalysis(lobby);
        screen.takeGame(lobby, board);
      }),
    settings: () => settingsDialog((screen) => screen.openSettings()),
    help: () => helpDialog((screen) => screen.openHelpDialog()),
  };
  return { review, overview, customDialog, challenge, company, commands };
}
