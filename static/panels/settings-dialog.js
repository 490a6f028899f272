// The Settings dialog.
import { byId } from "../shared/dom.js";
import { preferences, setPreferences } from "../shared/preferences.js";

const theme = byId("theme", HTMLSelectElement);
const questionMarks = byId("question-marks", HTMLInputElement);

export function setUpSettingsDialog() {
  theme.onchange = () => setPreferences({ theme: theme.value });
  questionMarks.onchange = () => setPreferences({ questionMarks: questionMarks.checked });
}

export function openSettings() {
  const saved = preferences();
  theme.value = saved.theme;
  questionMarks.checked = saved.questionMarks;
  byId("settings-dialog", HTMLDialogElement).showModal();
}
