// The Share dialog. No link is shown until its kind is chosen, since giving out the one for play costs
// the game its best time.
import { byId, setText } from "../shared/dom.js";
import { LOCAL_ONLY, linkTo } from "../shared/link.js";
import { copyField } from "../shared/transfer.js";
import { state } from "../state.js";

/**
 * @import {Table} from "../table.js"
 * @typedef {{id?: string, about: string}} Offer without an id, `about` says why there is none
 */

const dialog = byId("share-dialog", HTMLDialogElement);
const link = byId("share-link", HTMLInputElement);
const buttons = {
  play: byId("share-play", HTMLButtonElement),
  watch: byId("share-watch", HTMLButtonElement),
};

export function setUpShareDialog() {
  setText(byId("share-local"), LOCAL_ONLY);
  byId("share-copy").addEventListener("click", copy);
}

/** @param {Table} table */
export async function openShareDialog(table) {
  byId("share-result").hidden = true;
  link.value = "";
  setText(byId("share-status"), "");
  showOffers(table);
  dialog.showModal();
  if (table.id) return;
  await table.session.id.catch(() => {});
  if (table === state.table) showOffers(table);
}

/** @param {Table} table */
function showOffers(table) {
  const offers = { play: playOffer(table), watch: watchOffer(table) };
  for (const kind of /** @type {const} */ (["play", "watch"])) {
    const { id, about } = offers[kind];
    const button = buttons[kind];
    button.disabled = !id;
    button.ariaPressed = "false";
    button.onclick = () => id && share(table, kind, id);
    setText(byId(`share-${kind}-about`), about);
  }
}

const NOT_CREATED = { about: "The server does not have this game yet." };

/**
 * @param {Table} table
 * @returns {Offer}
 */
function playOffer({ id, watching, mode }) {
  if (!id) return NOT_CREATED;
  if (watching) return { about: "Only a player of this game can invite others to play." };
  if (mode === "challenge") return { about: "A challenge's board is played alone." };
  return { id, about: "One board for you all, game after game. It sets no best time." };
}

/**
 * @param {Table} table
 * @returns {Offer}
 */
function watchOffer({ watchId, mode }) {
  if (!watchId) return NOT_CREATED;
  const games = mode === "challenge" ? "this game" : "this game and the next ones";
  return { id: watchId, about: `They see ${games} live, and can change nothing.` };
}

/**
 * @param {Table} table
 * @param {"play" | "watch"} kind
 * @param {string} id
 */
function share(table, kind, id) {
  for (const button of Object.values(buttons))
    button.ariaPressed = String(button === buttons[kind]);
  link.value = linkTo(id);
  byId("share-result").hidden = false;
  copy();
  if (table.mode !== "challenge")
    table.update(kind === "play" ? { mode: "shared" } : { watched: true });
}

async function copy() {
  setText(byId("share-status"), "");
  setText(byId("share-status"), await copyField(link));
}
