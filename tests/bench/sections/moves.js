// What an ordinary move costs.
import assert from "node:assert/strict";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { message } from "../../support/mcp.js";
import { stores } from "../../support/stores.js";
import { post, send, withServer, withStore } from "../lib/api.js";
import { beginner, clicks, createGames, expert, marks, play, playInSlices } from "../lib/games.js";
import { heavySteps, whileRepeating } from "../lib/heavy.js";
import { atMost, figure } from "../lib/report.js";
import { inRounds, ROUNDS } from "../lib/rounds.js";
import { wrkInSlices } from "../lib/wrk.js";
import { withBareLibrary, withNginx } from "../lib/yardsticks.js";

const GAMES = 2000;
const MOVES_A_ROUND = 200_000;
const IDLE_STREAMS = 8000;
const FILE_LIMIT = 12_000; // Too low for the most connections, so the server has no files to spare.

async function* playNewGames(server, settings, games, requests, options) {
  const ids = await createGames(server, settings, games);
  yield* playInSlices(server, requests, { ids, ...options });
}

async function clickInRounds(server, library, nginx) {
  const ids = await createGames(server, expert, GAMES);
  const requests = await clicks(server, expert);
  const count = MOVES_A_ROUND;
  return inRounds({
    library: () => wrkInSlices(library, requests, { ids, count }),
    click: () => playNewGames(server, expert, GAMES, requests, { count }),
    nginx: () => wrkInSlices(nginx, requests, { ids, count }),
  });
}

export async function besideConstants() {
  const threads = availableParallelism();
  const { cost, ratio } = await withNginx(threads, (nginx) =>
    withBareLibrary(threads, (library) =>
      withServer(["--threads", String(threads)], (server) => clickInRounds(server, library, nginx)),
    ),
  );
  figure(`libmicrohttpd with ${threads} threads, a constant reply`, cost("library"), "µs");
  figure(`nginx with ${threads} workers, a constant reply`, cost("nginx"), "µs");
  figure("a recorded click", cost("click"), "µs");
  atMost("a click beside libmicrohttpd", ratio("click", "library"), "×", { must: 1.5, aim: 1.25 });
  figure("a click beside nginx", ratio("click", "nginx"), "×");
}

export async function throughMcp() {
  const { cost, ratio } = await withServer([], async (server) => {
    const batches = (await clicks(server, expert)).map(({ body }) => ({
      moves: [{ action: "reveal", ...body }],
    }));
    const side = (request) => () =>
      playNewGames(server, expert, GAMES / 10, batches.map(request), {
        count: MOVES_A_ROUND / 10,
        connections: 16,
      });
    return inRounds({
      text: side((body) => ({ path: "/games/%s/moves?format=text&frontier=true", body })),
      tool: side((batch) => ({
        path: "/mcp",
        body: message("tools/call", { name: "play", arguments: { game_id: "%s", ...batch } }),
      })),
    });
  });
  figure("a move with its text view", cost("text"), "µs");
  figure("the same move through MCP", cost("tool"), "µs");
  atMost("the tool beside the route", ratio("tool", "text"), "×", { must: 2, aim: 1.5 });
}

export async function overManyGames() {
  const flags = ["--max-memory", "4096"];
  const { cost, ratio } = await withServer(flags, (crowded) =>
    withServer(flags, async (calm) => {
      // Marks, since a beginner game has too few clicks to keep 2,000 games busy for long.
      const requests = await marks(calm, beginner);
      const ids = await createGames(crowded, beginner, ROUNDS * MOVES_A_ROUND);
      const options = { count: MOVES_A_ROUND };
      return inRounds({
        few: () => playNewGames(calm, beginner, GAMES, requests, options),
        many: () =>
          playInSlices(crowded, requests, { ids: ids.splice(-MOVES_A_ROUND), ...options }),
      });
    }),
  );
  figure("a move among 2,000 games", cost("few"), "µs");
  figure("a move among 1,000,000 games", cost("many"), "µs");
  atMost("1,000,000 games beside 2,000", ratio("many", "few"), "×", { must: 1.5, aim: 1.1 });
}

/** A second server gets the same clicks and nothing else, which shows the machine's own share. */
export async function besideHeavyWork() {
  await withServer([], (busy) =>
    withServer([], async (control) => {
      const requests = await clicks(busy, expert);
      const paced = { connections: 16, pauseMs: 10, seconds: 20 };
      const runs = [];
      for (const server of [busy, control]) {
        const ids = await createGames(server, expert, GAMES);
        runs.push(() => play(server, requests, { ids, ...paced }));
      }
      const { result, served } = await whileRepeating(heavySteps(busy), () =>
        Promise.all(runs.map((run) => run())),
      );
      for (const [name, count] of Object.entries(served)) figure(name, count, "served");
      figure("p99 of clicks on a second server, with no such work", result[1].p99Ms, "ms");
      atMost("p99 of clicks", result[0].p99Ms, "ms", { must: 20, aim: 5 });
    }),
  );
}

/** Runs `work` while the server holds streams of a game in which nothing happens. */
async function withIdleStreams(server, work) {
  const { id } = await post(server, "/games", {});
  const workerData = { port: server.port, path: `/games/${id}/events`, count: IDLE_STREAMS };
  const readers = new Worker(new URL("../lib/readers.js", import.meta.url), { workerData });
  const allAreOpen = async () =>
    (await (await send(server, "GET", "/metrics")).text()).includes(`streams ${IDLE_STREAMS}\n`);
  try {
    await once(readers, "message");
    for (let tries = 0; !(await allAreOpen()); await sleep(100))
      assert.ok(++tries < 300, "some streams did not open");
    const result = await work();
    assert.ok(await allAreOpen(), "streams were closed");
    return result;
  } finally {
    await readers.terminate();
  }
}

/** One client is the harder case, since its moves are resumed one at a time. */
export async function besideIdleStreams() {
  const sqlite = stores.find(({ name }) => name === "sqlite");
  const unlimited = ["--rate-limit", "0"]; // One client may not have so many streams otherwise.
  const withSqlite = (work) =>
    withStore(sqlite, unlimited, work, { prefix: ["prlimit", `--nofile=${FILE_LIMIT}`] });

  const measure = async (calm, watched, requests, name, { games, ...load }) => {
    const { cost, ratio } = await inRounds({
      none: () => playNewGames(calm, expert, games, requests, load),
      idle: () => playNewGames(watched, expert, games, requests, load),
    });
    figure(`${name}, a move beside no streams`, cost("none"), "µs");
    figure(`${name}, a move beside 8,000 idle streams`, cost("idle"), "µs");
    atMost(`${name}, the one beside the other`, ratio("idle", "none"), "×", {
      must: 1.3,
      aim: 1.05,
    });
  };
  await withSqlite((calm) =>
    withSqlite(async (watched) => {
      const requests = await clicks(calm, expert);
      await withIdleStreams(watched, async () => {
        await measure(calm, watched, requests, "64 clients", { games: GAMES, count: 20_000 });
        await measure(calm, watched, requests, "one client", {
          games: 100,
          count: 5000,
          connections: 1,
        });
      });
    }),
  );
}
