// The HTTP API, one function a route. URLs are relative, so any path prefix works.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{width: number, height: number, mines: number}} Size
 * @typedef {"ready" | "playing" | "won" | "lost"} Status
 * @typedef {"flag" | "question" | "none"} Mark
 * @typedef {Point & {action: "reveal" | "chord" | "flag", mark?: Mark}} Move
 * @typedef {{date: string, first: boolean}} Daily a daily board, and whether this is the first try
 * @typedef {Size & {first_click?: string, no_guess?: boolean, logic?: string, seed?: number,
 *   start?: Point, daily?: Daily, layout?: string[], again?: boolean, practice?: boolean}} Settings `again` marks
 *   the layout of an earlier game, whose rules the other members then describe, and `practice` one
 *   begun in the middle
 * @typedef {{status: Status, version: number, flags: number, safe_remaining: number,
 *   elapsed_ms: number, layout?: string[], stats?: {bbbv: number, bbbv_solved: number,
 *   openings: number}, resigned?: boolean}} Progress
 * @typedef {Progress & Size & {id: string, first_click: string, no_guess: boolean, logic?: string,
 *   board: string[], watch_id: string, read_only: boolean, hints_allowed: boolean,
 *   board_number?: number, replay?: Recording}} GameReply
 * @typedef {{clicks?: {left: number, right: number, double: number}, mines_moved?: boolean}} Recording
 * @typedef {Progress & {revealed: (Point & {adjacent: number, mine?: boolean})[]}} Change
 * @typedef {Omit<Move, "action"> & {action: Move["action"] | "resign", since?: number}} SentMove
 * @typedef {Change & {previous_version: number, applied: number, skipped: number,
 *   next_since: number, own_from: number, own_to: number}} Outcome
 * @typedef {Change & Move} RecordedMove
 * @typedef {Point & {mine_probability: number, reason: string, win_probability?: number,
 *   marked?: boolean}} Choice
 * @typedef {{rule: string, text: string, pattern?: string, numbers: Point[], mine_cells: Point[],
 *   safe_cells: Point[], suppose?: Point & {mine: boolean}, consequences?: Step[],
 *   contradiction?: {numbers: Point[], text: string}}} Step
 * @typedef {Point & {mine?: boolean, steps: Step[]}} Explanation
 * @typedef {{cell?: Point, near?: Point}} Subject the cell to explain, or where to look for one
 * @typedef {{exact: boolean, safe_cells: Point[], mine_cells: Point[], probabilities?: number[][],
 *   best?: Choice, wrong_flags?: Point[], explanation?: Explanation}} Analysis
 * @typedef {{board: string[], mines: number} | {text: string, mines?: number}} Position
 * @typedef {Move & {version: number, verdict: string, mine_probability: number, best?: Choice,
 *   exact?: boolean, seen_version?: number}} ReviewedMove
 * @typedef {{version: number, next_since: number, exact: boolean, moves: ReviewedMove[],
 *   zini?: number}} ReviewPage
 */

const ANSWER_TIMEOUT_MS = 15_000;
const DOWNLOAD_TIMEOUT_MS = 180_000;
const NO_ANSWER = 0;
const CREATED = 201;
const NO_CONTENT = 204;
const TOO_LARGE = 413;
const TOO_MANY_REQUESTS = 429;

export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string}} [problem] absent where the API did not answer
   * @param {number} [retryAfterMs]
   */
  constructor(status, problem = {}, retryAfterMs = 0) {
    // Without a problem the reply is a proxy's or a portal's, and the server has not been asked.
    const temporary = problem.detail
      ? status >= 500 || status === TOO_MANY_REQUESTS || status === NO_ANSWER
      : status !== TOO_LARGE;
    const fallback = temporary ? "The server is not answering." : `The server answered ${status}.`;
    super(problem.detail ?? fallback);
    this.code = problem.code;
    /** Some codes come with further members. @type {Record<string, unknown>} */
    this.problem = problem;
    /** The same request may succeed later. */
    this.temporary = temporary;
    this.retryAfterMs = retryAfterMs;
  }
}

/** Stands for an answer that is overdue, but may still come. */
export const overdue = () => new ApiError(NO_ANSWER, { detail: "The server is slow to answer." });

/**
 * @param {unknown} error
 * @param {string[]} codes
 */
export const hasCode = (error, ...codes) =>
  error instanceof ApiError && codes.includes(error.code ?? "");

/**
 * @param {string} path
 * @param {AbortSignal | undefined} signal gives up on the answer
 * @param {object} [body] a Blob is sent as it is, and anything else as JSON
 * @param {string} [method]
 * @param {Record<string, string>} [headers] of a request with a body
 * @returns {Promise<{status: number, reply: any}>}
 */
async function exchange(path, signal, body, method = body ? "POST" : "GET", headers = {}) {
  const deadline = new AbortController();
  const giveUp = () => deadline.abort();
  let timer = setTimeout(giveUp, ANSWER_TIMEOUT_MS);
  signal?.addEventListener("abort", giveUp);
  try {
    signal?.throwIfAborted();
    const response = await fetch(path, {
      signal: deadline.signal,
      method,
      ...(body && {
        headers: { "Content-Type": "application/json", ...headers },
        body: body instanceof Blob ? body : JSON.stringify(body),
      }),
    });
    clearTimeout(timer);
    timer = setTimeout(giveUp, DOWNLOAD_TIMEOUT_MS);
    const { ok, status } = response;
    if (ok) return { status, reply: status === NO_CONTENT ? undefined : await response.json() };

    const problem = await response.json().catch(() => undefined);
    const retryAfter = Number(response.headers.get("Retry-After")) || 0;
    throw new ApiError(status, problem ?? undefined, retryAfter * 1000);
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError(NO_ANSWER);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

/** @param {Parameters<typeof exchange>} call */
export const request = async (...call) => (await exchange(...call)).reply;

/** @param {Settings} settings */
const gameBody = (settings) =>
  settings.layout ? { layout: settings.layout, start: settings.start } : settings;

/** @param {string} id */
const gamePath = (id) => `games/${encodeURIComponent(id)}`;

/**
 * @param {Settings} settings
 * @param {AbortSignal} [signal]
 * @returns {Promise<GameReply>}
 */
export const createGame = (settings, signal) => request("games", signal, gameBody(settings));

/**
 * Makes the one game that follows another, or gives the one that has been made already.
 * @param {string} id
 * @param {Settings} settings
 * @param {AbortSignal} [signal]
 * @returns {Promise<{reply: GameReply, created: boolean}>}
 */
export async function createRematch(id, settings, signal) {
  const { status, reply } = await exchange(`${gamePath(id)}/rematch`, signal, gameBody(settings));
  return { reply, created: status === CREATED };
}

/**
 * @param {string} id
 * @param {AbortSignal} [signal]
 * @returns {Promise<GameReply>}
 */
export const readRematch = (id, signal) => request(`${gamePath(id)}/rematch`, signal);

/**
 * @param {string} id
 * @param {AbortSignal} [signal]
 * @returns {Promise<GameReply>}
 */
export const readGame = (id, signal) => request(gamePath(id), signal);

/**
 * Makes those of the moves that the server has not dealt with yet, so it is safe to repeat.
 * @param {string} id
 * @param {SentMove[]} moves
 * @param {number} since the version that they start from
 * @param {AbortSignal} [signal]
 * @returns {Promise<Outcome>}
 */
export const makeMoves = (id, moves, since, signal) =>
  request(`${gamePath(id)}/moves`, signal, {
    since,
    moves: moves.map(({ action, x, y, mark, since }) =>
      action === "resign" ? { action } : { action, x, y, mark, since },
    ),
  });

/**
 * Every recorded move after a version, however many pages that takes.
 * @param {string} id
 * @param {number} since
 * @param {AbortSignal} [signal]
 */
export async function readMoves(id, since, signal) {
  /** @type {RecordedMove[]} */
  const moves = [];
  for (let next = since; ; ) {
    const page = await request(`${gamePath(id)}/moves?since=${next}&limit=10000`, signal);
    moves.push(...page.moves);
    if (page.next_since === page.version) return moves;
    next = page.next_since;
  }
}

/**
 * The moves after a version, live, as events named "move".
 * @param {string} id
 * @param {number} since
 */
export const openEvents = (id, since) => new EventSource(`${gamePath(id)}/events?since=${since}`);

/** @param {Subject} subject */
const subjectQuery = (subject) =>
  Object.entries(subject)
    .map(([name, point]) => (point ? `&${name}=${point.x},${point.y}` : ""))
    .join("");

/**
 * @param {string} id
 * @param {"probabilities" | "explain"} extra what the analysis is to include
 * @param {AbortSignal} [signal]
 * @param {Subject} subject
 * @returns {Promise<Analysis>}
 */
export const readHint = (id, extra, signal, subject = {}) =>
  request(`${gamePath(id)}/hint?${extra}=true${subjectQuery(subject)}`, signal);

/**
 * The odds and the explanation of any position.
 * @param {Position} position
 * @param {AbortSignal} [signal]
 * @param {Subject} subject
 * @returns {Promise<Analysis>}
 */
export const analyse = (position, signal, subject = {}) =>
  request(`analysis?explain=true${subjectQuery(subject)}`, signal, position);

/**
 * One page of verdicts on the reveals and chords of a game that has ended.
 * @param {string} id
 * @param {number} since
 * @param {number} limit
 * @param {AbortSignal} [signal]
 * @returns {Promise<ReviewPage>}
 */
export const readReview = (id, since, limit, signal) =>
  request(`${gamePath(id)}/review?since=${since}&limit=${limit}`, signal);
