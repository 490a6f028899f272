// What only the organiser does: hands out links, adds and removes entrants, saves the results, and
// closes or deletes the challenge. The screen may be a projector, so no link shows unless asked for.
import { hasCode } from "../../client/api.js";
import { byId, element, setText } from "../../shared/dom.js";
import { LOCAL_ONLY } from "../../shared/link.js";
import { saveFile } from "../../shared/transfer.js";
import * as api from "../api.js";
import { ask, attempt, onPress } from "../ask.js";
import { copyUnseen } from "../copy.js";
import { forgetKey } from "../keys.js";
import { unlessMissing } from "../live-challenge.js";
import { challengeLink, fileName, isolated, readName } from "../words.js";

/**
 * @import {Entry} from "../api.js"
 * @import {LiveChallenge} from "../live-challenge.js"
 */

const entrantsDialog = byId("entrants-dialog", HTMLDialogElement);
const manageDialog = byId("manage-dialog", HTMLDialogElement);
const entrantsError = byId("entrants-error");
const manageError = byId("manage-error");
const showLinks = byId("entrants-show");
const newName = byId("entrants-name", HTMLInputElement);

/** @type {LiveChallenge} */
let live;
/** In the order of the list that was pasted. @type {Entry[]} */
let entries = [];

/** @param {string} text */
const say = (text) => setText(byId(manageDialog.open ? "manage-status" : "entrants-status"), text);

/** @type {(text: string, what: string) => Promise<void>} */
const copy = async (text, what) =>
  say(await copyUnseen(manageDialog.open ? manageDialog : entrantsDialog, text, what));

/**
 * @param {string} what
 * @param {string} table as `api.readCsv` takes it
 */
async function saveCsv(what, table) {
  saveFile(fileName(live.challenge, `${what}.csv`), await api.readCsv(table));
}

/**
 * Copies each name and link from the server's CSV, in which no name is a formula. A row has the name
 * as its only quoted cell, and ends in the link unless the entrant joined by themselves.
 */
async function copyLinks() {
  const csv = await (await api.readCsv(live.id)).text();
  const row = /^(\d+),"((?:[^"]|"")*)",[^"\r\n]*,(http.*)$/gm;
  const rows = [...csv.matchAll(row)].sort((a, b) => +a[1] - +b[1]);
  const lines = rows.map(([, , name, link]) => `${name.replaceAll('""', '"')}\t${link}\n`);
  await copy(lines.join(""), "the names and their links");
}

/** @param {Entry} entry */
function itemOf({ name, id, entry_number }) {
  /** @type {(label: string, spoken: string, work: () => Promise<unknown>) => HTMLElement} */
  const button = (label, spoken, work) => {
    const made = element("button", { type: "button", "aria-label": `${label} ${spoken}` }, label);
    made.addEventListener("click", () => attempt(made, entrantsError, work));
    return made;
  };
  const link = id && challengeLink(id);
  const shown = link && showLinks.ariaPressed === "true" ? [element("small", {}, link)] : [];
  const copyIt = () => copy(link ?? "", `the link of ${isolated(name)}`);
  return element(
    "li",
    {},
    element("div", {}, element("bdi", { class: "name", title: name }, name), ...shown),
    ...(link ? [button("Copy link", `of ${name}`, copyIt)] : []),
    button("Remove", name, () => remove(name, entry_number)),
  );
}

function showEntrants() {
  byId("entrants").replaceChildren(...entries.map(itemOf));
  byId("entrants-links").hidden = !entries.some(({ id }) => id);
  byId("entrants-add").hidden = live.challenge.status === "closed";
}

async function loadEntrants() {
  const { id } = live;
  const read = await api.readEntries(id);
  if (id !== live.id) return;
  entries = read.sort((a, b) => a.entry_number - b.entry_number);
  showEntrants();
}

async function add() {
  const name = readName(newName.value);
  const entry = await api.enter(live.challenge, name);
  entries = [...entries.filter((each) => each.entry_number !== entry.entry_number), entry];
  newName.value = "";
  showEntrants();
  byId("entrants").lastElementChild?.scrollIntoView({ block: "nearest" });
  say(`Added ${isolated(name)}, at the end of the list.`);
  live.refresh();
}

/**
 * @param {string} name
 * @param {number} number
 */
async function remove(name, number) {
  const consequence = "Their results go too, and their link stops working. This cannot be undone.";
  if (!(await ask(`Remove ${isolated(name)}?`, consequence, "Remove"))) return;
  await api.removeEntry(live.id, number).catch((error) => {
    if (!hasCode(error, "entry_not_found")) throw error;
  });
  entries = entries.filter((entry) => entry.entry_number !== number);
  showEntrants();
  byId("entrants-title").focus({ preventScroll: true });
  say(`Removed ${isolated(name)}.`);
  live.refresh();
}

async function close() {
  const consequence = "Nobody can play on, and games still in play do not count. It cannot reopen.";
  if (!(await ask("Close the challenge?", consequence, "Close it"))) return;
  await api.close(live.id);
  manageDialog.close();
  live.refresh();
}

async function destroy() {
  const consequence = "Its standings and results go, for everyone. This cannot be undone.";
  if (!(await ask("Delete the challenge?", consequence, "Delete it"))) return;
  await api.destroy(live.id).catch(unlessMissing);
  forgetKey(live.id);
  manageDialog.close();
  live.refresh();
}

export function setUpManage() {
  for (const id of ["entrants-local", "manage-local"]) setText(byId(id), LOCAL_ONLY);
  onPress("entrants-add", entrantsError, add);
  onPress("entrants-copy", entrantsError, copyLinks);
  onPress("entrants-csv", entrantsError, () => saveCsv("links", live.id));
  showLinks.addEventListener("click", () => {
    showLinks.ariaPressed = String(showLinks.ariaPressed !== "true");
    showEntrants();
  });

  onPress("manage-public", manageError, () =>
    copy(challengeLink(live.challenge.id), "the public link"),
  );
  onPress("manage-owner", manageError, () => copy(challengeLink(live.id), "the organiser's link"));
  // The standings are passed on, so they are read with the public id, which is shown no links.
  onPress("manage-standings", manageError, () => saveCsv("standings", live.challenge.id));
  onPress("manage-results", manageError, () => saveCsv("results", `${live.id}/results`));
  onPress("manage-close", manageError, close);
  onPress("manage-delete", manageError, destroy);
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {LiveChallenge} owned
 */
function open(dialog, owned) {
  live = owned;
  for (const line of dialog.querySelectorAll("[role=status], [role=alert]")) line.textContent = "";
  live.signal.addEventListener("abort", () => dialog.close());
  dialog.showModal();
}

/** @param {LiveChallenge} owned */
export function openEntrants(owned) {
  open(entrantsDialog, owned);
  entries = [];
  showLinks.ariaPressed = "false";
  showEntrants();
  loadEntrants().catch((error) => setText(entrantsError, api.explainProblem(error)));
}

/** @param {LiveChallenge} owned */
export function openManage(owned) {
  const { status, open_entry } = owned.challenge;
  const enters = open_entry && status === "open" ? ", and lets anyone enter" : " to anyone";
  setText(
    byId("manage-public-about"),
    `It shows the standings${enters}. It is in the address bar too.`,
  );
  byId("manage-close").hidden = status === "closed";
  open(manageDialog, owned);
}
