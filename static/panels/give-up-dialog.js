// The question before a game is given up.
import { byId, setText } from "../shared/dom.js";

const dialog = byId("give-up-dialog", HTMLDialogElement);

/**
 * @param {string} warning
 * @param {() => void} resign is called if the player agrees
 */
export function askToGiveUp(warning, resign) {
  setText(byId("give-up-text"), warning);
  byId("give-up-yes").onclick = () => {
    dialog.close();
    resign();
  };
  dialog.showModal();
}
