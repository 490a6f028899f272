// Plays games by following the server's hints, and prints its win rate.
// Usage: node examples/bot.mjs [GAMES] [DIFFICULTY] [URL]
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {{ x: number, y: number }} Cell */
/** @typedef {{ id: string, status: string }} Game */
/** @typedef {{ status: string }} Outcome */
/** @typedef {{ safe_cells: Cell[], best: Cell }} Analysis */

const [games = "100", difficulty = "beginner", url = "http://127.0.0.1:8080"] =
  process.argv.slice(2);

/**
 * Calls the API, and waits where the server asks for that.
 * @template Reply
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Reply>}
 */
async function call(method, path, body) {
  const response = await fetch(url.replace(/\/$/, "") + path, {
    method,
    body: JSON.stringify(body),
  });
  const reply = await response.json();
  if (response.ok) return reply;
  if (reply.code !== "rate_limited" && reply.code !== "server_busy") throw new Error(reply.detail);
  await sleep(1000 * Number(response.headers.get("Retry-After")));
  return call(method, path, body);
}

/**
 * Plays one game. The seed gives every bot the same boards, so that win rates can be compared.
 * @param {number} seed
 * @returns {Promise<boolean>} Whether it was won.
 */
async function play(seed) {
  /** @type {Game} */
  const game = await call("POST", "/games", { difficulty, seed });
  for (;;) {
    /** @type {Analysis} */
    const hint = await call("GET", `/games/${game.id}/hint`);
    const cells = hint.safe_cells.length > 0 ? hint.safe_cells : [hint.best];
    const moves = cells.map(({ x, y }) => ({ action: "reveal", x, y }));
    /** @type {Outcome} */
    const { status } = await call("POST", `/games/${game.id}/moves`, { moves });
    if (status !== "playing") return status === "won";
  }
}

try {
  if (!/^[1-9]\d*$/.test(games)) throw new Error(`GAMES is "${games}", but must be a count.`);
  let wins = 0;
  for (let seed = 0; seed < Number(games); seed++) {
    if (await play(seed)) wins++;
  }
  const rate = ((100 * wins) / Number(games)).toFixed(1);
  console.log(`won ${wins} of ${games} ${difficulty} games (${rate}%)`);
} catch (error) {
  const { message, cause } = /** @type {Error} */ (error);
  console.error(cause ? `No server answers at ${url}.` : message);
  process.exitCode = 1;
}
