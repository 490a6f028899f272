// A challenge and its entries as the page says them.
import { linkTo } from "../shared/link.js";
import { describe } from "../shared/settings.js";
import { clockTime, counted, exactTime, whole } from "../shared/words.js";

/** @import {Challenge, Entry} from "./api.js" */

/** @param {string} id any of a challenge's ids */
export const challengeLink = (id) => linkTo(`challenge/${id}`);

/**
 * A name for use in a sentence, whose direction it then cannot change.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name.replace(/[\u2066-\u2069]/g, "")}\u2069`;

/**
 * Closes up all white space, and drops the characters that cannot be seen and come with a paste.
 * @param {string} typed
 */
export const tidy = (typed) =>
  typed
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .normalize()
    .trim();

export const LONGEST_NAME = 32;

/**
 * One name as it is sent. Throws the reason if the server would refuse its length.
 * @param {string} typed
 */
export function readName(typed) {
  const name = tidy(typed);
  if (!name) throw new Error("Type a name first.");
  if ([...name].length > LONGEST_NAME) {
    throw new Error(`A name has at most ${LONGEST_NAME} characters.`);
  }
  return name;
}

/**
 * The server knows no races. They are the challenges that "Race a friend" makes.
 * @param {Challenge} challenge
 */
export const isRace = ({ title, boards, open_entry }) => !title && boards === 1 && open_entry;

/** @param {Challenge} challenge */
export const titleOf = (challenge) => challenge.title || (isRace(challenge) ? "Race" : "Challenge");

/**
 * @param {Challenge} challenge
 * @param {string} ending such as "results.csv"
 */
export const fileName = (challenge, ending) =>
  [...(titleOf(challenge).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []), ending].join("-");

/** @param {string | number} time */
export const moment = (time) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {Challenge} challenge */
export function rulesOf({ boards, game, same_boards, hints_allowed, status, closes_at }) {
  const whose = same_boards ? "the same for everyone" : "different for everyone";
  return [
    `${counted(boards, "board")}, ${whose}`,
    describe(game),
    hints_allowed ? "hints allowed" : "no hints",
    `${status === "open" ? "closes" : "closed"} ${moment(closes_at)}`,
  ].join(" · ");
}

/**
 * How much of a board is cleared, from 0 to 100.
 * @param {Challenge} challenge
 * @param {{opened?: number, safe_remaining?: number}} entry
 */
export function cleared({ game }, { opened = 0, safe_remaining }) {
  const safe = game.width * game.height - game.mines;
  return Math.floor((100 * (safe_remaining === undefined ? opened : safe - safe_remaining)) / safe);
}

/** @param {{safe_remaining?: number}} entry */
export const isPlaying = (entry) => entry.safe_remaining !== undefined;

/** @param {Entry} entry */
export const hasStarted = (entry) => entry.finished > 0 || isPlaying(entry);

/**
 * How one board stands.
 * @param {Challenge} challenge
 * @param {Pick<Entry, "won" | "finished" | "opened" | "safe_remaining">} entry
 */
export function outcomeOf(challenge, entry) {
  if (entry.won) return "Won";
  if (entry.finished) return `Lost at ${cleared(challenge, entry)}%`;
  if (challenge.status === "closed") return "–";
  return isPlaying(entry) ? `${cleared(challenge, entry)}%` : "Not started";
}

/** @param {Pick<Entry, "won" | "elapsed_ms">} entry */
export function timeOf({ won, elapsed_ms }) {
  if (!won) return "–";
  return elapsed_ms < 100_000 ? exactTime(elapsed_ms) : clockTime(elapsed_ms);
}

/**
 * @param {Challenge} challenge
 * @param {Entry} entry
 */
export function scoreOf({ entry_count }, { won, finished, rank }) {
  if (!finished) return "No board finished yet";
  return `Won ${whole(won)} of ${whole(finished)}, rank ${whole(rank)} of ${whole(entry_count)}`;
}

/**
 * How a race between two has come out, once the reader has finished. A further entry that has not
 * started, such as one whose id was lost on the way, does not hold that up.
 * @param {Challenge} challenge
 */
export function duelVerdict(challenge) {
  const { you, standings, status } = challenge;
  if (!you?.finished || !isRace(challenge)) return "";
  const others = standings.filter((entry) => entry.entry_number !== you.entry_number);
  const rivals = others.length > 1 ? others.filter(hasStarted) : others;
  if (rivals.length !== 1) return "";
  const [rival] = rivals;
  const name = isolated(rival.name);
  if (!rival.finished) return status === "open" ? `Waiting for ${name} to finish.` : "";
  if (rival.rank === you.rank) return "It is a draw.";
  return rival.rank < you.rank ? `${name} wins the race.` : "You win the race!";
}

/** @param {{challenge: Challenge, rematch?: Challenge}} race */
export const joinedRematch = ({ challenge, rematch }) =>
  Boolean(rematch?.standings.some(({ name }) => name === challenge.you?.name));

/**
 * An offer stands until the reader takes it, or the rematch closes.
 * @param {{challenge: Challenge, rematch?: Challenge}} race
 */
export function rematchOffer(race) {
  const asker = race.rematch?.status === "open" && race.rematch.standings[0];
  return asker && !joinedRematch(race) ? `${isolated(asker.name)} wants a rematch.` : "";
}

/**
 * What the reader of a challenge most needs to know. It is spoken whenever it changes.
 * @param {Challenge} challenge
 */
export function situationOf(challenge) {
  const { you, boards, status, owner_id, open_entry, entry_count } = challenge;
  const closed = status === "closed" ? "This challenge is closed. " : "";
  if (!you) {
    if (closed) return `${closed}These are the final standings.`;
    if (!owner_id) return open_entry ? "" : "To play, open the link that the organiser gave you.";
    if (entry_count > 0) return "";
    const how = open_entry ? "Pass on the link in the address bar" : "Add them under Entrants";
    return `Nobody has entered yet. ${how}.`;
  }
  if (!you.finished) {
    if (closed) return `${closed}You finished no board.`;
    if (isPlaying(you)) return "Your clock is running.";
    const alone = isRace(challenge) && entry_count === 1 ? "Nobody else has joined yet. " : "";
    return `${alone}Your clock runs from Start.`;
  }
  const verdict = duelVerdict(challenge);
  if (verdict) return closed + verdict;
  const score = `${scoreOf(challenge, you)}.`;
  if (closed) return closed + score;
  return you.finished === boards ? `You have played every board. ${score}` : score;
}
