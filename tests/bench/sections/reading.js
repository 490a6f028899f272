// Reading a game while a click opens its million cells.
import assert from "node:assert/strict";
import { drain, post, remove, send, withServer } from "../lib/api.js";
import { corner, largest, whileRepeating } from "../lib/heavy.js";
import { atMost, figure, median } from "../lib/report.js";
import { runProgram } from "../lib/yardsticks.js";

const ROUNDS = 25;

export async function stalledReader() {
  const lines = runProgram("bench_stalled", []);
  for (const format of ["json", "text"]) {
    const [fresh, stalled] = ["fresh", "stalled"].map((kind) => lines[`${format}_${kind}`].value);
    figure(`${format}: a fresh read`, fresh, "ms");
    figure(`${format}: a read that stalls`, stalled, "ms");
    atMost(`${format}: stalled beside fresh`, stalled / fresh, "×", { must: 3, aim: 1.5 });
  }
}

/** The time until the head of the reply has come, and the reply. */
async function timed(server, method, path, body) {
  const began = performance.now();
  const reply = await send(server, method, path, body);
  assert.ok(reply.ok, `${path}: ${reply.status}`);
  return { ms: performance.now() - began, reply };
}

/** The readers use HEAD, which makes a reply's first piece and spares this process the rest. */
async function clickBeside(server, routes) {
  const path = `/games/${(await post(server, "/games", { ...largest, mines: 0 })).id}`;
  let slowestMs = 0;
  const steps = {
    health: async () => {
      const { ms, reply } = await timed(server, "GET", "/healthz");
      slowestMs = Math.max(slowestMs, ms);
      await drain(reply);
    },
  };
  for (const route of routes) steps[route] = () => timed(server, "HEAD", path + route);
  const { result } = await whileRepeating(steps, () =>
    timed(server, "POST", `${path}/reveal`, corner),
  );
  await drain(result.reply);
  await remove(server, path);
  return { clickMs: result.ms, slowestMs };
}

export async function besideOwnCascade() {
  await withServer(["--threads", "1"], async (server) => {
    const [control, read] = [[], []];
    while (read.length < ROUNDS) {
      control.push(await clickBeside(server, []));
      read.push(await clickBeside(server, ["", "/moves", "/events"]));
    }
    const slowest = (rounds) => median(rounds.map(({ slowestMs }) => slowestMs));
    figure("the click, until its reply begins", median(read.map(({ clickMs }) => clickMs)), "ms");
    figure("the slowest /healthz, with no reader", slowest(control), "ms");
    figure("the slowest /healthz, with three", slowest(read), "ms");
    const ratio = median(read.map(({ slowestMs, clickMs }) => slowestMs / clickMs));
    atMost("the slowest /healthz beside the click", ratio, "×", { must: 0.5 });
  });
}
