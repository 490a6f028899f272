// The step after a challenge is made: the organiser takes their link out of the browser, which may
// erase what it has stored. The screen may be a projector, so the link itself is not shown.
import { byId, setText } from "../../shared/dom.js";
import { LOCAL_ONLY } from "../../shared/link.js";
import { saveFile } from "../../shared/transfer.js";
import { copyUnseen } from "../copy.js";
import { challengeLink, fileName, titleOf } from "../words.js";

/** @import {Challenge} from "../api.js" */

const dialog = byId("handover-dialog", HTMLDialogElement);
const status = byId("handover-status");
const done = byId("handover-done");
setText(byId("handover-local"), LOCAL_ONLY);

/** @param {string} outcome */
function taken(outcome) {
  setText(status, outcome);
  setText(done, "Continue");
}

/**
 * Resolves when the organiser has closed the dialog.
 * @param {Challenge} challenge as its owner sees it
 * @param {AbortSignal} signal is aborted when the tab is no longer the organiser's
 * @returns {Promise<void>}
 */
export function handOver(challenge, signal) {
  const link = challengeLink(challenge.owner_id ?? "");
  byId("handover-copy").onclick = async () =>
    taken(await copyUnseen(dialog, link, "the link. Paste it somewhere safe"));
  byId("handover-save").onclick = () => {
    const name = fileName(challenge, "organiser.txt");
    saveFile(name, `The organiser's link of “${titleOf(challenge)}”. Keep it private.\n${link}\n`);
    taken(`Saving ${name}.`);
  };
  // The second click of a double click on Create can land here.
  done.onclick = ({ detail }) => detail < 2 && dialog.close();
  setText(status, "");
  setText(done, "Not now");
  dialog.showModal();
  signal.addEventListener("abort", () => dialog.close());
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(), { once: true }),
  );
}
