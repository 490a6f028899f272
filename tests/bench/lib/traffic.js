// A day on a public server, in small: each step is one visit by one kind of user.
import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { drain, get, post, remove, send } from "./api.js";
import { attempt, corner, hardPosition, largestBatch, visitGame } from "./heavy.js";

const difficulties = ["beginner", "intermediate", "expert"];

async function newGame(server, settings = {}) {
  const difficulty = difficulties[randomInt(difficulties.length)];
  return `/games/${(await post(server, "/games", { difficulty, ...settings })).id}`;
}

async function followHints(server, path) {
  for (let status = "ready"; !["won", "lost"].includes(status); ) {
    const { safe_cells: safe, best } = await get(server, `${path}/hint`);
    const moves = (safe.length ? safe : [best]).map(({ x, y }) => ({ action: "reveal", x, y }));
    ({ status } = await post(server, `${path}/moves`, { moves }));
  }
}

async function watchedBot(server) {
  const path = await newGame(server, { no_guess: true });
  const stream = await send(server, "GET", `${path}/events`);
  await Promise.all([drain(stream), followHints(server, path)]);
  await get(server, `${path}/moves`);
  await remove(server, path);
}

/** Leaves the game to expire. */
async function casualPlayer(server) {
  const path = await newGame(server);
  await post(server, `${path}/flag`, { x: 8, y: 8, mark: "question" });
  await post(server, `${path}/chord`, corner);
  await attempt(server, "GET", `${path}?format=text`);
  for (let status = "ready", left = 10; left > 0 && !["won", "lost"].includes(status); left--) {
    ({ status } = await post(server, `${path}/reveal`, { x: randomInt(9), y: randomInt(9) }));
  }
}

async function mistakes(server) {
  const path = await newGame(server);
  for (const [status, ...request] of [
    [400, "POST", "/games", "{not json"],
    [400, "POST", `${path}/reveal`, { x: 999, y: 0 }],
    [404, "GET", `/games/${"0".repeat(32)}`],
    [405, "PUT", path],
    [409, "POST", `${path}/reveal`, { ...corner, if_version: 7 }],
    [422, "POST", "/analysis", { board: ["8*"], mines: 1 }],
  ]) {
    const reply = await send(server, ...request);
    assert.equal(reply.status, status, await reply.text());
  }
}

async function hangUps(server) {
  const large = await post(server, "/games", { width: 400, height: 400, mines: 0, start: corner });
  for (const [line, rest] of [
    [`GET ${await newGame(server)}/events`, "\r\n"],
    [`GET /games/${large.id}/moves`, "\r\n"],
    ["POST /games", 'Content-Length: 50000\r\n\r\n{"width":'],
  ]) {
    const socket = connect(server.port, "127.0.0.1").on("error", () => {});
    await once(socket, "connect");
    socket.write(`${line} HTTP/1.1\r\nHost: localhost\r\n${rest}`);
    await sleep(50);
    socket.destroy();
  }
  await remove(server, `/games/${large.id}`);
}

async function pages(server) {
  for (const path of ["/", "/openapi.yaml", "/healthz", "/metrics"]) {
    await attempt(server, "GET", path);
  }
}

/** By name, steps for whileRepeating. The pauses keep the mix the same on any machine. */
export function mixedSteps(server) {
  const position = hardPosition(30);
  const wide = { width: 1000, height: 1000, mines: 1000 };
  const every = (ms, step) => () => Promise.all([step(server), sleep(ms)]);
  return {
    "bots with a watcher": every(200, watchedBot),
    "guessing bots": every(200, async () => followHints(server, await newGame(server))),
    "casual players": every(40, casualPlayer),
    mistakes: every(100, mistakes),
    "hang-ups": every(500, hangUps),
    pages: every(200, pages),
    "hard analyses": every(5000, () => attempt(server, "POST", "/analysis", position)),
    "large cascades": every(5000, () => visitGame(server, wide, "POST", "/reveal", corner)),
    "large batches": every(5000, () => visitGame(server, wide, "POST", "/moves", largestBatch)),
  };
}
