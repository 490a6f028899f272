// The small dialogs (sharing, best times, settings).
import { byId, element, setText } from "../shared/dom.js";
import { linkTo } from "../shared/link.js";
import { preferences, setPreferences } from "../shared/preferences.js";
import { bestTime } from "../shared/records.js";
import { LEVELS } from "../shared/settings.js";
import { capitalised, exactTime } from "../shared/words.js";

const link = byId("share-link", HTMLInputElement);

export function setUpDialogs() {
  byId("share-copy").addEventListener("click", copyLink);

  const theme = byId("theme", HTMLSelectElement);
  const questionMarks = byId("question-marks", HTMLInputElement);
  const saved = preferences();
  theme.value = saved.theme;
  questionMarks.checked = saved.questionMarks;
  byId("settings-dialog").addEventListener("change", () => {
    setPreferences({ theme: theme.value, questionMarks: questionMarks.checked });
  });
}

export const openSettings = () => byId("settings-dialog", HTMLDialogElement).showModal();

/** @param {string} id */
export function openShareDialog(id) {
  link.value = linkTo(id);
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
