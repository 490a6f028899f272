// The routes of challenges, one function each, and their problems in a player's words.
import { ApiError, hasCode, request } from "../client/api.js";
import { forget, load, save } from "../shared/storage.js";
import { explain } from "../shared/words.js";

/**
 * @import {GameReply, Settings} from "../client/api.js"
 * @typedef {{entry_number: number, name: string, rank: number, finished: number, won: number,
 *   opened: number, elapsed_ms: number, id?: string, solver_wins?: number, safe_remaining?: number,
 *   watch_id?: string}} Entry
 * @typedef {{entry_number: number, board_number: number, status: string, opened: number,
 *   elapsed_ms: number, solver_won?: boolean, watch_id?: string}} Result
 * @typedef {{id: string, owner_id?: string, title?: string, game: Settings, boards: number,
 *   same_boards: boolean, hints_allowed: boolean, open_entry: boolean, status: "open" | "closed",
 *   closes_at: string, entry_count: number, you?: Entry, standings: Entry[]}} Challenge
 * @typedef {{line: number, cells: string[], heading: boolean, name?: string, repeats?: number,
 *   fault?: "several_columns" | "blank" | "too_long" | "control_character"}} NameRow
 */

const LARGEST_PAGE = 1000;
const MOST_BOARDS = 10_000;

/** @param {string} id */
const path = (id) => `challenges/${encodeURIComponent(id)}`;

/** @type {(settings: object, signal?: AbortSignal) => Promise<Challenge>} */
export const create = (settings, signal) => request("challenges", signal, settings);

/**
 * @type {(names: string, columns: number[], signal: AbortSignal)
 *   => Promise<{durable: boolean, rows: NameRow[]}>}
 */
export const previewNames = (names, columns, signal) =>
  request("names", signal, { names, columns });

/** @type {(id: string, offset: number, limit: number, signal?: AbortSignal) => Promise<Challenge>} */
export const read = (id, offset, limit, signal) =>
  request(`${path(id)}?offset=${offset}&limit=${limit}`, signal);

/**
 * The whole standings, however many pages that takes.
 * @param {string} id
 * @param {AbortSignal} [signal]
 */
export async function readEntries(id, signal) {
  /** An entry that changes rank meanwhile can come twice. @type {Map<number, Entry>} */
  const entries = new Map();
  for (let offset = 0; ; offset += LARGEST_PAGE) {
    const { standings, entry_count } = await read(id, offset, LARGEST_PAGE, signal);
    for (const entry of standings) entries.set(entry.entry_number, entry);
    if (offset + LARGEST_PAGE >= entry_count) return [...entries.values()];
  }
}

/**
 * One entry's finished boards, as far as the reader may see them.
 * @type {(id: string, entryNumber: number, signal: AbortSignal) => Promise<Result[]>}
 */
export const readResults = async (id, entryNumber, signal) =>
  (await request(`${path(id)}/results?entry_number=${entryNumber}&limit=${MOST_BOARDS}`, signal))
    .results;

/**
 * Makes an entry. The request's idempotency key is saved until the entry has arrived, so after a lost
 * reply the same name gets that entry, even in another tab. After that the name is simply taken.
 * @param {Challenge} challenge as its owner or anyone has read it
 * @param {string} name
 * @param {string} [idempotencyKey] a secret to use in place of a random one
 * @returns {Promise<Entry & {id: string}>}
 */
export async function enter({ id, owner_id = id }, name, idempotencyKey) {
  const pending = `joining.${id}.${name}`;
  const random = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const { key } = load(pending, { key: idempotencyKey ?? random });
  save(pending, { key });
  const headers = { "Idempotency-Key": key };
  try {
    const entry = await request(`${path(owner_id)}/entries`, undefined, { name }, "POST", headers);
    forget(pending);
    return entry;
  } catch (error) {
    if (hasCode(error, "name_taken")) forget(pending);
    throw error;
  }
}

/** @type {(id: string, signal: AbortSignal) => Promise<GameReply>} */
export const next = (id, signal) => request(`${path(id)}/next`, signal, {});

/** @type {(id: string, signal: AbortSignal) => Promise<Challenge>} */
export const rematch = (id, signal) => request(`${path(id)}/rematch`, signal, {});

/** @type {(id: string, signal: AbortSignal) => Promise<Challenge>} */
export const readRematch = (id, signal) => request(`${path(id)}/rematch`, signal);

/** @param {string} table an id for its standings, or an id and "/results" */
export async function readCsv(table) {
  // The links in the table must start as this page's address does, even behind a proxy.
  const headers = {
    "X-Forwarded-Host": location.host,
    "X-Forwarded-Proto": location.protocol.slice(0, -1),
    "X-Forwarded-Prefix": new URL(".", location.href).pathname,
  };
  try {
    const response = await fetch(`challenges/${table}?format=csv`, { headers });
    if (response.ok) return await response.blob();
    throw new ApiError(response.status, await response.json());
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError(0);
  }
}

/** @param {string} id */
export const close = (id) => request(`${path(id)}/close`, undefined, {});

/** @param {string} id */
export const destroy = (id) => request(path(id), undefined, undefined, "DELETE");

/** @type {(id: string, entryNumber: number) => Promise<unknown>} */
export const removeEntry = (id, entryNumber) =>
  request(`${path(id)}/entries/${entryNumber}`, undefined, undefined, "DELETE");

/** @type {Map<unknown, string>} */
const PROBLEMS = new Map([
  ["challenge_not_found", "This challenge was deleted, or has expired."],
  ["challenge_closed", "This challenge is closed."],
  ["no_boards_left", "You have played every board."],
  ["name_taken", "That name is taken. Choose another."],
  ["no_guess_failed", "No board without guessing was found. Try again."],
]);

/** @param {unknown} error */
export function explainProblem(error) {
  if (!(error instanceof ApiError)) return explain(error);
  // The usual words for these are about a game, and the server's name the limit that was met.
  const exact = ["rate_limited", "server_full", "body_too_large"].includes(error.code ?? "");
  return exact ? error.message : (PROBLEMS.get(error.code) ?? explain(error));
}
