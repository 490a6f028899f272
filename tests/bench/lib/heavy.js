// The most that one request can ask of a server, and clients that ask for it again and again.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { drain, remove, send } from "./api.js";

export const largest = { width: 1000, height: 1000 };
export const corner = { x: 0, y: 0 };

/**
 * A body for /analysis: blocks of overlapping numbers that decide next to nothing. It is the kind
 * that takes longest in `bench_solver limits`.
 */
export function hardPosition(side) {
  let state = 1;
  const draw = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const isShown = (x, y) => (x % 11) % 2 === 1 && (y % 11) % 2 === 1;
  const grid = (cell) =>
    Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => cell(x, y)));

  const layout = grid((x, y) => Number(!isShown(x, y) && draw() < 0.5));
  const sum = (rows) => rows.flat().reduce((total, mine) => total + mine, 0);
  const count = (x, y) => sum(layout.slice(y - 1, y + 2).map((row) => row.slice(x - 1, x + 2)));
  const board = grid((x, y) => (isShown(x, y) ? count(x, y) : "*")).map((row) => row.join(""));
  return JSON.stringify({ board, mines: sum(layout) });
}

/** 10,000 marks that are all recorded, on one row of the largest board. */
export const largestBatch = JSON.stringify({
  moves: Array.from({ length: 10_000 }, (_, index) => ({
    action: "flag",
    x: index % 1000,
    y: 999,
    mark: Math.floor(index / 1000) % 2 ? "none" : "flag",
  })),
});

/** Sends a request that a full or busy server may refuse. Gives the drained reply, if it is 2xx. */
export async function attempt(server, method, path, body) {
  const reply = await send(server, method, path, body);
  if (reply.ok) {
    await drain(reply);
    return reply;
  }
  const { code, detail } = await reply.json();
  assert.match(code, /^(server_full|server_busy)$/, `${method} ${path}: ${detail}`);
  await sleep(20);
  return undefined;
}

/** Gives the new game's path, unless it is refused. */
export async function attemptGame(server, settings) {
  const location = (await attempt(server, "POST", "/games", settings))?.headers.get("location");
  return location && `/games/${location.split("/").at(-1)}`;
}

/** Creates a game, makes one request of it, and deletes it. */
export async function visitGame(server, settings, method, route, body) {
  const path = await attemptGame(server, settings);
  if (!path) return undefined;
  const reply = await attempt(server, method, path + route, body);
  await remove(server, path);
  return reply;
}

/** By name, steps that each keep a worker busy, leave nothing behind, and say if they were served. */
export function heavySteps(server) {
  const positions = [hardPosition(100), hardPosition(1000)];
  const densest = { ...largest, mines: 249_997, no_guess: true, start: corner };
  return {
    "hard analyses": () => attempt(server, "POST", "/analysis", positions[0]),
    "largest analyses": () => attempt(server, "POST", "/analysis", positions[1]),
    "largest cascades": () =>
      visitGame(server, { ...largest, mines: 0 }, "POST", "/reveal", corner),
    "largest batches": () => visitGame(server, largest, "POST", "/moves", largestBatch),
    "largest no-guess boards": () => visitGame(server, densest, "GET", "/hint?probabilities=true"),
  };
}

/**
 * Repeats each of `steps` on `clients` clients while `work` runs, or until one of them fails.
 * Gives the result of `work`, and how often each step was served.
 */
export async function whileRepeating(steps, work, clients = 1) {
  let running = true;
  const served = Object.fromEntries(Object.keys(steps).map((name) => [name, 0]));
  const repeat = async (name) => {
    while (running) if (await steps[name]()) served[name]++;
  };
  const stop = () => {
    running = false;
  };
  const loops = Object.keys(steps).flatMap((name) => Array(clients).fill(name).map(repeat));
  const [result] = await Promise.all([work(), ...loops].map((task) => task.finally(stop)));
  return { result, served };
}
