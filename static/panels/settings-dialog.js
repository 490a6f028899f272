// The Settings dialog.
import { byId } from "../shared/dom.js";
import { preferences, setPreferences } from "../shared/preferences.js";

export function setUpSettingsDialog() {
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
