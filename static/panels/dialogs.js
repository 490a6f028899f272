// The small dialogs (sharing and settings).
import { byId, setText } from "../shared/dom.js";
import { linkTo } from "../shared/link.js";
import { preferences, setPreferences } from "../shared/preferences.js";
import { copyField } from "../shared/transfer.js";

const link = byId("share-link", HTMLInputElement);

export function setUpDialogs() {
  byId("share-copy").addEventListener("click", async () =>
    setText(byId("share-status"), await copyField(link)),
  );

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
