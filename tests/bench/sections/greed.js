// What one client can take from the others.
import assert from "node:assert/strict";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { stores } from "../../support/stores.js";
import { drain, get, post, send, withServer } from "../lib/api.js";
import { corner, largest, largestBatch } from "../lib/heavy.js";
import { cpuSeconds } from "../lib/process.js";
import { atMost, figure, median } from "../lib/report.js";
import { ROUNDS } from "../lib/rounds.js";

const STREAMS = 2000;
const SECONDS = 20;

const behindProxy = ["--trusted-proxy", "127.0.0.1"];
const greedy = { "x-forwarded-for": "192.0.2.1" };

/** The times of flags on one game, set one after another until `finished` says so. */
async function timeClicks(server, path, finished) {
  const times = [];
  while (!finished()) {
    const began = performance.now();
    await post(server, `${path}/flag`, { ...corner, mark: times.length % 2 ? "none" : "flag" });
    times.push(performance.now() - began);
    await sleep(20);
  }
  return times;
}

function after(seconds) {
  const end = Date.now() + seconds * 1000;
  return () => Date.now() >= end;
}

const newPath = async (server, settings) => `/games/${(await post(server, "/games", settings)).id}`;

export async function manyStreams() {
  await withServer(behindProxy, async (server) => {
    const watched = await newPath(server, { ...largest, mines: 0 });
    const alone = median(await timeClicks(server, await newPath(server, { width: 30 }), after(2)));

    const workerData = { port: server.port, path: `${watched}/events`, count: STREAMS };
    const readers = new Worker(new URL("../lib/readers.js", import.meta.url), { workerData });
    try {
      await once(readers, "message");
      const before = cpuSeconds(server.pid);
      await drain(await send(server, "POST", `${watched}/reveal`, corner));
      const times = await timeClicks(server, await newPath(server, { width: 30 }), after(SECONDS));
      const cores = (cpuSeconds(server.pid) - before) / SECONDS;
      readers.postMessage("count");
      const [bytes] = await once(readers, "message");

      figure(`sent to ${STREAMS} streams in ${SECONDS} s`, bytes / 1e9, "GB");
      atMost("CPU of the server meanwhile", cores, "cores", { must: 0.5 });
      figure("median click of another client", median(times), "ms");
      atMost("beside its median alone", median(times) / alone, "×", { must: 3 });
    } finally {
      await readers.terminate();
    }
  });
}

export async function wholeClass() {
  await withServer(behindProxy, async (server) => {
    const ask = async (method, path, body) => {
      const options = { method, headers: greedy, body: JSON.stringify(body) };
      const reply = await fetch(server.url + path, options);
      return reply.status === 429 ? undefined : reply.json();
    };
    const finished = after(90);
    let [refusals, clicks] = [0, 0];

    const pupil = async () => {
      let game = { status: "none" };
      for (let id, next = Date.now(); !finished(); await sleep(next - Date.now())) {
        next += 200;
        if (game.status !== "playing") {
          game = await ask("POST", "/games", { difficulty: "expert", start: { x: 3, y: 3 } });
          id = game?.id;
        }
        const hint = game && (await ask("GET", `/games/${id}/hint?probabilities=true`));
        game =
          hint && (await ask("POST", `/games/${id}/reveal`, { x: hint.best.x, y: hint.best.y }));
        refusals += !game;
        clicks++;
        game ??= { status: "refused" };
      }
    };
    const hog = async () => {
      for (; !finished(); await sleep(1000)) {
        const game = await ask("POST", "/games", { ...largest, start: corner });
        if (game) await ask("GET", `/games/${game.id}/hint`);
      }
    };
    await Promise.all([hog(), ...Array.from({ length: 30 }, pupil)]);
    figure("clicks, each with the odds", clicks, "clicks");
    atMost("refused", refusals, "clicks", { must: 0 });
  });
}

/**
 * Has 30 clients read `long`, which the server has yet to load. Gives the time until the first
 * reply, and that of the slowest click on the game `short` meanwhile.
 */
async function clickDuringLoad(server, long, short, checkReply) {
  await timeClicks(server, await newPath(server, { width: 30 }), after(0.5));
  const began = performance.now();
  let loadMs;
  const read = async () => {
    const reply = await get(server, long);
    loadMs ??= performance.now() - began;
    checkReply(reply);
  };
  const readers = Promise.all(Array.from({ length: 30 }, read));
  const times = await timeClicks(server, short, () => loadMs);
  await readers;
  return { loadMs, slowestMs: Math.max(...times) };
}

/** The medians of that over several restarts, on the path that `create` has stored and given. */
export async function clicksBesideLoading(store, create, checkReply) {
  const opened = await store.open();
  try {
    const [long, short] = await withServer(opened.args, async (server) => [
      await create(server),
      await newPath(server, { width: 30 }),
    ]);
    const rounds = [];
    while (rounds.length < ROUNDS) {
      rounds.push(
        await withServer(opened.args, (server) => clickDuringLoad(server, long, short, checkReply)),
      );
    }
    return {
      loadMs: median(rounds.map(({ loadMs }) => loadMs)),
      slowestMs: median(rounds.map(({ slowestMs }) => slowestMs)),
      ratio: median(rounds.map(({ loadMs, slowestMs }) => slowestMs / loadMs)),
    };
  } finally {
    await opened.close();
  }
}

export async function besideLoading() {
  const create = async (server) => {
    const path = await newPath(server, largest);
    for (let batch = 0; batch < 50; batch++) await post(server, `${path}/moves`, largestBatch);
    return `${path}/moves?limit=1`;
  };
  const sqlite = stores.find(({ name }) => name === "sqlite");
  const check = ({ version }) => assert.equal(version, 500_000);
  const { loadMs, slowestMs, ratio } = await clicksBesideLoading(sqlite, create, check);
  figure("loading the game", loadMs, "ms");
  figure("the slowest click on another game meanwhile", slowestMs, "ms");
  atMost("that click beside the load", ratio, "×", { must: 0.5 });
}
