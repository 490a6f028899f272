// What games hold in memory, and what the largest reply costs.
import assert from "node:assert/strict";
import { drain, post, remove, send, withServer } from "../lib/api.js";
import { clicks, createGames, expert, play } from "../lib/games.js";
import { attemptGame, corner, largest } from "../lib/heavy.js";
import { cpuSeconds, peakResidentMib, residentMib } from "../lib/process.js";
import { atMost, figure } from "../lib/report.js";
import { wrk } from "../lib/wrk.js";

const CASCADES = 25;
const GAMES = 10_000;
const MOVES = 100;

/** Gives the CPU of the click alone. */
async function openMillionCells(server) {
  const path = `/games/${(await post(server, "/games", { ...largest, mines: 0 })).id}`;
  const before = cpuSeconds(server.pid);
  const bytes = await drain(await send(server, "POST", `${path}/reveal`, corner));
  const seconds = cpuSeconds(server.pid) - before;
  assert.ok(bytes > 1e6 * '{"x":0,"y":0,"adjacent":0}'.length, "the reply lacks cells");
  await remove(server, path);
  return seconds;
}

export async function largestCascade() {
  await withServer([], async (server) => {
    const idle = residentMib(server.pid);
    let seconds = await openMillionCells(server);
    const growth = peakResidentMib(server.pid) - idle;
    for (let done = 1; done < CASCADES; done++) seconds += await openMillionCells(server);

    atMost("CPU, with the whole reply sent", seconds / CASCADES, "s", { must: 0.15, aim: 0.04 });
    atMost("peak memory over an idle server, with the game", growth, "MiB", { must: 32, aim: 12 });
  });
}

export async function perGame() {
  await withServer([], async (server) => {
    // The start is a game's first move.
    const requests = (await clicks(server, expert)).slice(0, MOVES - 1);
    assert.equal(requests.length, MOVES - 1);
    const idle = residentMib(server.pid);
    await play(server, requests, { ids: await createGames(server, expert, GAMES) });
    const kib = ((residentMib(server.pid) - idle) * 1024) / GAMES;
    atMost("resident memory a game", kib, "KiB", { must: 2.4, aim: 1.5 });
  });
}

/** Creates such games until the server is full, and gives their paths. */
async function fill(server, side) {
  const settings = { width: side, height: side, mines: (side * side) / 4, start: corner };
  const paths = [];
  for (;;) {
    const path = await attemptGame(server, settings);
    if (!path) return paths;
    paths.push(path);
  }
}

export async function afterHoles() {
  await withServer([], async (server) => {
    const paths = await fill(server, 500);
    for (const path of paths.filter((_, index) => index % 4)) await remove(server, path);
    await fill(server, 1000);
    atMost("peak memory", peakResidentMib(server.pid), "MiB", { must: 1024 + 256 });
  });
}

export async function afterGaps() {
  await withServer([], async (server) => {
    const small = { width: 30, height: 30, mines: 300, start: corner, first_click: "safe" };
    const sample = await createGames(server, small, 10_000);
    const metrics = await (await send(server, "GET", "/metrics")).text();
    const bytesEach = Number(metrics.match(/^minesweeper_memory_bytes (\d+)/m)[1]) / sample.length;
    // New games may fill 768 MiB, and wrk must meet no refusal.
    const ids = await createGames(server, small, Math.floor((740 * 2 ** 20) / bytesEach));
    const doomed = ids.filter((_, index) => index % 4);
    await wrk(server, [{ method: "DELETE", path: "/games/%s" }], { ids: doomed });
    const large = await fill(server, 1000);
    figure("games of 1000×1000 that then fit", large.length, "games");
    atMost("peak memory", peakResidentMib(server.pid), "MiB", { must: 1024 + 256 });
  });
}
