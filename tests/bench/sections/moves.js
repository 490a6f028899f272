// What an ordinary move costs.
import assert from "node:assert/strict";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { stores } from "../../support/stores.js";
import { post, send, withServer, withStore } from "../lib/api.js";
import { beginner, clicks, createGames, expert, marks, play } from "../lib/games.js";
import { heavySteps, whileRepeating } from "../lib/heavy.js";
import { atMost, figure, median } from "../lib/report.js";
import { wrk } from "../lib/wrk.js";
import { withNginx } from "../lib/yardsticks.js";

const GAMES = 2000;
const ROUNDS = 5;
const MOVES_A_ROUND = 200_000;
const IDLE_STREAMS = 8000;

/** Takes the two measurements in turn, so that a drift in the machine's speed hits both alike. */
export async function compare(measureBase, measure) {
  const pairs = [];
  while (pairs.length < ROUNDS) pairs.push([(await measureBase()).cpuUs, (await measure()).cpuUs]);
  return {
    base: median(pairs.map(([base]) => base)),
    cost: median(pairs.map(([, cost]) => cost)),
    ratio: median(pairs.map(([base, cost]) => cost / base)),
  };
}

async function playNewGames(server, settings, games, requests, options) {
  return play(server, requests, { ids: await createGames(server, settings, games), ...options });
}

function clickBesideNginx(flags) {
  return withNginx((nginx) =>
    withServer(flags, async (server) => {
      const ids = await createGames(server, expert, GAMES);
      const requests = await clicks(server, expert);
      return compare(
        () => wrk(nginx, requests, { ids, count: MOVES_A_ROUND }),
        () => playNewGames(server, expert, GAMES, requests, { count: MOVES_A_ROUND }),
      );
    }),
  );
}

export async function besideNginx() {
  const { base, cost, ratio } = await clickBesideNginx([]);
  figure("nginx, a constant reply", base, "µs");
  figure("a recorded click", cost, "µs");
  atMost("a recorded click beside nginx", ratio, "×", { must: 1.55, aim: 1.3 });

  const oneThread = await clickBesideNginx(["--threads", "1"]);
  figure("the same with one thread, as nginx has", oneThread.ratio, "×");
}

export async function overManyGames() {
  const flags = ["--max-memory", "4096"];
  const { base, cost, ratio } = await withServer(flags, (crowded) =>
    withServer(flags, async (calm) => {
      // Marks, since a beginner game has too few clicks to keep 2,000 games busy for long.
      const requests = await marks(calm, beginner);
      const ids = await createGames(crowded, beginner, ROUNDS * MOVES_A_ROUND);
      const options = { count: MOVES_A_ROUND };
      return compare(
        () => playNewGames(calm, beginner, GAMES, requests, options),
        () => play(crowded, requests, { ids: ids.splice(-MOVES_A_ROUND), ...options }),
      );
    }),
  );
  figure("a move among 2,000 games", base, "µs");
  figure("a move among 1,000,000 games", cost, "µs");
  atMost("1,000,000 games beside 2,000", ratio, "×", { must: 1.5, aim: 1.1 });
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

export async function besideIdleStreams() {
  const sqlite = stores.find(({ name }) => name === "sqlite");
  const unlimited = ["--rate-limit", "0"]; // One client may not have so many streams otherwise.
  const { base, cost, ratio } = await withStore(sqlite, unlimited, (calm) =>
    withStore(sqlite, unlimited, async (watched) => {
      const requests = await clicks(calm, expert);
      const round = (server) => () =>
        playNewGames(server, expert, GAMES, requests, { count: 20_000 });
      return withIdleStreams(watched, () => compare(round(calm), round(watched)));
    }),
  );
  figure("a move beside no streams", base, "µs");
  figure("a move beside 8,000 idle streams", cost, "µs");
  atMost("8,000 idle streams beside none", ratio, "×", { must: 1.3, aim: 1.05 });
}
