// The bar of a shared game: one sentence, and the ways on. The server does not tell who has a game
// open, so the bar speaks of others only where they have been seen to act.
import { focusGrid } from "../draw.js";
import { address, goOnAlone } from "../navigation.js";
import { restart } from "../next-game.js";
import { showRemark } from "../panels/notice.js";
import { announce } from "../shared/announcer.js";
import { byId, element, setText } from "../shared/dom.js";
import { JOINED } from "../shared/notes.js";
import { changed, state } from "../state.js";
import { FOLLOWED, joinRematch } from "./follow.js";

/**
 * @import {Table} from "../table.js"
 * @typedef {{message: string, ways: Record<string, () => void>, news?: boolean}} Content
 */

const bar = byId("sharing");
/** What the bar shows, so that it is neither drawn nor spoken twice. */
let shown = "";

export function drawSharingBar() {
  const { table } = state;
  const content = table?.id && !table.session.signal.aborted ? contentFor(table) : undefined;
  const words = content ? `${table?.id} ${content.message} ${Object.keys(content.ways)}` : "";
  if (words === shown) return;
  shown = words;
  // The button that has the focus is about to go.
  if (bar.contains(document.activeElement)) focusGrid();
  bar.hidden = !content;
  if (!content) return;
  bar.classList.toggle("news", Boolean(content.news));
  setText(byId("sharing-text"), content.message);
  const buttons = Object.entries(content.ways).map(([label, onclick]) =>
    Object.assign(element("button", { type: "button" }, label), { onclick }),
  );
  byId("sharing-actions").replaceChildren(...buttons);
  if (content.news) announce(content.message);
}

/**
 * @param {Table} table
 * @returns {Content | undefined}
 */
function contentFor(table) {
  const { mode, chain, watching, arrival } = table;
  const { ended } = table.session.game;
  const leave = { [watching ? "Play your own" : "Go on alone"]: goOnAlone };
  if (table.hasRematch) {
    const go = { [watching ? "Watch it" : "Join it"]: () => joinRematch(table) };
    const ways = { ...go, ...(address.settled ? leave : { Stay: stay }) };
    return { message: "There is a newer game.", ways, news: true };
  }
  if (arrival && !ended) {
    const back = (watching || arrival === FOLLOWED) && { "Go back": () => history.back() };
    return { message: warningFor(table) ?? arrival, ways: { ...back, ...leave }, news: true };
  }
  if (mode === "watching") {
    const message = ended
      ? "If another game is shared, you follow."
      : "You are watching this game.";
    return { message, ways: leave };
  }
  if (mode === "shared") return { message: describePlayers(table), ways: leave };
  if (chain?.shared) return { message: "You practise alone. New game is shared.", ways: leave };
  if (chain) return { message: "Shared for watching.", ways: { "Stop sharing": stopSharing } };
  if (mode !== "visiting") return undefined;
  return { message: "Did a friend send this?", ways: { "Play on together": playOnTogether } };
}

/** What a player must know of the mines that someone else has chosen. @param {Table} table */
function warningFor({ settings, risky, touched, watching }) {
  const again = settings.again ? "Probably the same mines." : "";
  if (watching || !risky || touched) return again || undefined;
  return `${again || "A new game."} The first click may be a mine.`;
}

/** @param {Table} table */
function describePlayers({ note, hasPartner, session }) {
  // Where the link came from the address bar, only a move tells the other page of this one.
  if (!note && !session.game.ended) return "Shared game. Make a move to join in.";
  const alone = !hasPartner && (note?.version ?? JOINED) !== JOINED;
  return `Shared game. ${alone ? "Nobody else has moved." : "It sets no best time."}`;
}

function stay() {
  address.settle();
  changed();
}

function stopSharing() {
  state.table?.update({ watched: false, resumes: undefined });
  showRemark("Watchers can see this game to its end, but will not follow you to the next.");
}

function playOnTogether() {
  state.table?.update({ mode: "shared" });
  restart();
}
