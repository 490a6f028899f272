// The bound on memory, while clients ask for all that they can and players play on.
import assert from "node:assert/strict";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { get, withServer } from "../lib/api.js";
import { clicks, createGames, expert } from "../lib/games.js";
import {
  attempt,
  attemptGame,
  corner,
  heavySteps,
  largest,
  largestBatch,
  whileRepeating,
} from "../lib/heavy.js";
import { openFiles, peakResidentMib } from "../lib/process.js";
import { atLeast, atMost, figure } from "../lib/report.js";

const BUDGET_MIB = 256;
const SECONDS = 40;
const CLIENTS_A_KIND = 8;
const PLAYERS = 100;
const MAX_STALLED = 2000;

/** Steps that hold on to memory: games that stay, replies never read, bodies never finished. */
function hoardingSteps(server, sockets) {
  const stall = (text) => {
    if (sockets.length >= MAX_STALLED) return;
    const socket = connect(server.port, "127.0.0.1").pause();
    socket.on("error", () => {}).write(text);
    sockets.push(socket);
  };
  const head = (line, length = 0) =>
    `${line} HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${length}\r\n\r\n`;
  const mostOfBody = Buffer.from(head("POST /analysis", 2_000_000).padEnd(1_999_000));
  const wideOpen = { ...largest, mines: 20_000, start: corner };
  const kept = [];

  return {
    "largest games left in play": async () => {
      const path = await attemptGame(server, wideOpen);
      if (path) {
        await attempt(server, "POST", `${path}/moves`, largestBatch);
        kept.push(path);
        return true;
      }
      // Once the server is full, a little room keeps the rest of the flood coming. These games are
      // in play, so a 404 fails the run.
      await sleep(2000);
      if (kept.length > 0) await attempt(server, "DELETE", kept.shift());
      return false;
    },
    "deleted games with stalled readers": async () => {
      const path = await attemptGame(server, wideOpen);
      if (!path) return false;
      for (let reader = 0; reader < 10; reader++) stall(head(`GET ${path}/moves`));
      await sleep(200);
      await attempt(server, "DELETE", path);
      return true;
    },
    "stalled uploads": async () => {
      await sleep(2000);
      stall(mostOfBody);
      return true;
    },
  };
}

/** Clicks through every game in turn until the time is up. Gives the versions that were answered. */
async function playOn(server, ids, requests, onMove) {
  const versions = ids.map(() => 1);
  const end = Date.now() + SECONDS * 1000;
  for (let turn = 0; Date.now() < end; turn++) {
    const player = turn % ids.length;
    const { path, body } = requests[versions[player] - 1];
    if (await attempt(server, "POST", path.replace("%s", ids[player]), body)) versions[player]++;
    onMove();
    await sleep(10);
  }
  return versions;
}

export async function flood() {
  await withServer(["--max-memory", String(BUDGET_MIB)], async (server) => {
    const requests = await clicks(server, expert);
    const ids = await createGames(server, expert, PLAYERS);
    const sockets = [];
    let connections = 0;
    const countConnections = () => {
      connections = Math.max(connections, openFiles(server.pid));
    };

    const { result: versions, served } = await whileRepeating(
      { ...heavySteps(server), ...hoardingSteps(server, sockets) },
      () => playOn(server, ids, requests, countConnections),
      CLIENTS_A_KIND,
    ).finally(() => {
      for (const socket of sockets) socket.destroy();
    });

    for (const [name, count] of Object.entries(served)) figure(name, count, "times");
    figure("connections at the peak", connections, "");
    const peak = peakResidentMib(server.pid);
    const bound = BUDGET_MIB + 256 + (connections * 40) / 1024;
    atMost(`peak memory with --max-memory ${BUDGET_MIB}`, peak, "MiB", { must: bound });

    for (const [player, id] of ids.entries()) {
      assert.equal((await get(server, `/games/${id}`)).version, versions[player], "a move is lost");
    }
    const moves = versions.reduce((sum, version) => sum + version - 1, 0);
    atLeast("moves by players meanwhile, none of them lost", moves, "moves", { must: PLAYERS });
  });
}
