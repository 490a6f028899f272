// Puzzles: what one of each kind costs, and what a long list costs other clients.
import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { drain, post, send, withServer } from "../lib/api.js";
import { cpuSeconds } from "../lib/process.js";
import { atMost, figure } from "../lib/report.js";
import { sgtMinesMs } from "../lib/yardsticks.js";

const COUNT = 1000;
const KINDS = [
  ...["one_number", "two_numbers", "many_numbers", "total"].map((rule) => `rule=${rule}`),
  ...["1-1", "1-2", "1-2-1", "1-2-2-1"].map((pattern) => `pattern=${pattern}`),
];
const PAUSE_MS = 20;

async function makeList(server, kind) {
  const reply = await send(
    server,
    "GET",
    `/puzzles?${kind}&count=${COUNT}&seed=${randomInt(2 ** 47)}`,
  );
  assert.equal(reply.status, 200);
  await drain(reply);
}

/** Analyses share the solver's one thread with the list. Gives the slowest, and the list's time. */
async function besideList(server, kind) {
  const began = performance.now();
  let listMs;
  const list = makeList(server, kind).finally(() => {
    listMs = performance.now() - began;
  });
  let slowestMs = 0;
  for (; listMs === undefined; await sleep(PAUSE_MS)) {
    const asked = performance.now();
    await post(server, "/analysis", { board: ["1*"], mines: 1 });
    slowestMs = Math.max(slowestMs, performance.now() - asked);
  }
  await list;
  return { slowestMs, listMs };
}

export async function puzzles() {
  const yardstickMs = sgtMinesMs("30x16n99", 500);
  figure("an expert board from sgt-mines", yardstickMs, "ms");

  await withServer(["--threads", "1"], async (server) => {
    let rarest = { ms: 0 };
    for (const kind of KINDS) {
      const before = cpuSeconds(server.pid);
      await makeList(server, kind);
      const ms = ((cpuSeconds(server.pid) - before) * 1000) / COUNT;
      figure(`a puzzle of ${kind}`, ms, "ms");
      if (ms > rarest.ms) rarest = { kind, ms };
    }
    atMost("a puzzle of the rarest kind", rarest.ms / yardstickMs, "boards", { must: 5, aim: 1 });

    const { slowestMs, listMs } = await besideList(server, rarest.kind);
    figure("a list of 1,000 of that kind", listMs, "ms");
    figure("the slowest analysis meanwhile", slowestMs, "ms");
    atMost("that analysis beside the list", slowestMs / listMs, "×", { must: 0.05 });
  });
}
