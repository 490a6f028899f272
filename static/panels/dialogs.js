// The small dialogs (sharing, best times, settings), and what all dialogs have in common.
import { byId, element, setText } from "../shared/dom.js";
import { bestTime } from "../shared/records.js";
import { LEVELS } from "../shared/settings.js";
import { load, save } from "../shared/storage.js";
import { capitalised, exactTime } from "../shared/words.js";

/** @import {Controls} from "../input/controls.js" */

const link = byId("share-link", HTMLInputElement);

/** @param {Controls} controls */
export function setUpDialogs(controls) {
  for (const button of document.querySelectorAll("[data-close]")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
  byId("share-copy").addEventListener("click", copyLink);

  const theme = byId("theme", HTMLSelectElement);
  const questionMarks = byId("question-marks", HTMLInputElement);
  const saved = load("preferences", { theme: "system", questionMarks: false });
  theme.value = saved.theme;
  questionMarks.checked = saved.questionMarks;
  const apply = () => {
    document.documentElement.dataset.theme = theme.value;
    controls.questionMarks = questionMarks.checked;
  };
  apply();
  byId("settings-dialog").addEventListener("change", () => {
    save("preferences", { theme: theme.value, questionMarks: questionMarks.checked });
    apply();
  });
}

export const openSettings = () => byId("settings-dialog", HTMLDialogElement).showModal();

export function openShareDialog() {
  link.value = location.href;
  setText(byId("share-status"), "");
  byId("share-dialog", HTMLDialogElement).showModal();
  link.select();
}

async function copyLink() {
  link.select();
  // A plain-http address has no Clipboard API.
  const copied = await navigator.clipboard?.writeText(link.value).then(
    () => true,
    () => false,
  );
  const done = copied || document.execCommand("copy");
  setText(byId("share-status"), done ? "Copied." : "Copy it by hand.");
}

export function openBestTimes() {
  const rows = Object.keys(LEVELS).map((level) => {
    const times = [bestTime(level, false), bestTime(level, true)];
    const cells = times.map((ms) => element("td", {}, ms === undefined ? "–" : exactTime(ms)));
    return element("tr", {}, element("th", { scope: "row" }, capitalised(level)), ...cells);
  });
  byId("times").replaceChildren(...rows);
  byId("times-dialog", HTMLDialogElement).showModal();
}
