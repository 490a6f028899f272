// Takes the files that are chosen or dropped on the page.

import { onDemand } from "../on-demand.js";
import { byId } from "../shared/dom.js";

const one = onDemand("files/open-file", () => import("./open-file.js"));
const many = onDemand("files/recordings", () => import("./recordings.js"));
const input = byId("file", HTMLInputElement);

export const chooseFile = () => input.click();

/** @param {File[]} files */
function open(files) {
  if (files.length === 0) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (files.length === 1) one((screen) => screen.openFile(files[0]));
  else many((screen) => screen.openRecordings(files));
}

export function listenForFiles() {
  input.addEventListener("change", () => {
    open([...(input.files ?? [])]);
    input.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open([...event.dataTransfer.files]);
  });
}
