// The question that Leave asks: whether this computer is to forget the person who is leaving.
import { byId, setText } from "../shared/dom.js";
import { counted } from "../shared/words.js";
import { answerOf } from "./ask.js";
import { copyOwnLink } from "./copy.js";
import { forgetKey, savedKeys } from "./keys.js";
import { isolated, isPlaying } from "./words.js";

/** @import {LiveChallenge} from "./live-challenge.js" */

const dialog = byId("leave-dialog", HTMLDialogElement);
const status = byId("leave-status");
byId("leave-keep").addEventListener("click", () => dialog.close("keep"));
byId("leave-forget").addEventListener("click", () => dialog.close("forget"));

/**
 * Tells whether the person is to leave, and forgets their key if they wish it.
 * @param {string} key
 * @param {LiveChallenge} [live] absent where the key has opened nothing
 */
export async function confirmLeaving(key, live) {
  const saved = savedKeys().find(({ id }) => id === key);
  if (!saved) return true;
  const { you, status: state } = live?.challenge ?? {};
  const person = saved.name ? isolated(saved.name) : "the organiser";
  const clock = you && state === "open" && isPlaying(you) ? "Your clock keeps running. " : "";
  const others = savedKeys().filter(({ id, name }) => id !== key && name === saved.name).length;
  const elsewhere = others
    ? ` It also remembers you in ${counted(others, "other challenge")}, which you can forget under Share, Your challenges.`
    : "";
  setText(byId("leave-title"), `Forget ${person} on this computer?`);
  setText(
    byId("leave-text"),
    `${clock}If it remembers you, anyone who uses it can go on as you. If it forgets you, only your own link brings you back.${elsewhere}`,
  );
  setText(status, "");
  byId("leave-copy").onclick = async () => setText(status, await copyOwnLink(dialog, key));
  const answer = await answerOf(dialog);
  if (answer === "forget") forgetKey(key);
  return answer !== "";
}
