// The workers' queues: each takes exactly what it has room for, and refuses the rest at once.
// Tags: threads
import assert from "node:assert/strict";
import { test } from "node:test";
import { has, refused } from "../support/client.js";
import { apiTest, inWaves, until, withServer } from "../support/harness.js";
import { grid } from "../support/model.js";
import { instrument } from "../support/server.js";
import { openSocket, requestHead } from "../support/socket.js";
import { startRedis } from "../support/stores.js";

const args = ["--threads", "1", "--timeout", "600"];
const post = (path, body) => requestHead("POST", path, `Content-Length: ${body.length}`) + body;

/** Connects `counts[n]` times from the nth of several addresses. */
async function connectFrom(server, counts) {
  const sockets = [];
  for (const [n, count] of counts.entries()) {
    const localAddress = `127.0.0.${n + 2}`;
    sockets.push(...(await inWaves(count, () => openSocket(server, "", { localAddress }))));
  }
  return sockets;
}

function sendAll(sockets, request) {
  for (const socket of sockets) socket.write(request);
}

/**
 * Waits until the workers have taken all that was sent. A request that is still being read is in no
 * queue, so the one network thread first gets enough turns to read a large body to its end.
 */
async function emptyQueues(api) {
  for (let turn = 0; turn < 5; turn++) await api.get("/metrics");
  await until("no request waits", async () => (await api.metric(/_queued_requests/)) === 0);
}

/** Waits for every reply, and tells whether one was server_busy. More than one never may be. */
async function oneWasRefused(sockets) {
  await until("all are answered", () => sockets.every(({ received }) => received.includes("}")));
  // A close would keep each port bound for a minute, and a few attempts would then use them all up.
  for (const socket of sockets) socket.resetAndDestroy();
  const busy = sockets.filter(({ received }) => received.includes("server_busy"));
  assert.ok(busy.length <= 1, `${busy.length} were refused`);
  for (const { received } of busy) assert.match(received, /^HTTP\/1.1 503 .*Retry-After: \d/s);
  return busy.length === 1;
}

async function withRedis(body) {
  const redis = await startRedis();
  try {
    const options = { args: [...args, "--store", redis.url] };
    await withServer(options, (api, server) => body(api, server, redis));
  } finally {
    await redis.close();
  }
}

/** It is too hard to count, and small enough to reach the solver through no other lane. */
const LONG_SEARCH = post(
  "/analysis",
  JSON.stringify({ board: grid(61, 61, (x, y) => (x % 2 && y % 2 ? "4" : "*")), mines: 1400 }),
);

// The workers may finish before their queue fills. Each attempt below is then made again.

for (const [name, counts] of [
  ["128 requests from one address", [129]],
  ["256 requests", [100, 100, 57]],
]) {
  apiTest(`${name} may wait for the solver, while clicks go on`, { args }, (api, server) =>
    until("one more is refused during a search", async () => {
      const game = await api.create();
      const sockets = await connectFrom(server, counts);
      const search = await openSocket(server, LONG_SEARCH);
      await emptyQueues(api);
      sendAll(sockets, post("/analysis", '{"board": ["1*"], "mines": 1}'));
      has(await game.reveal(0, 0), { version: 1 });
      const clickedMeanwhile = search.received === "";
      return (await oneWasRefused([search, ...sockets])) && clickedMeanwhile;
    }),
  );
}

const skip = instrument === "thread" && "too slow to fill a queue in time";

for (const [name, workers, counts, body] of [
  ["128 large bodies from one address", 2, [129], "{}".padEnd(17 << 10)],
  ["256 large bodies", 2, [100, 100, 57], "{}".padEnd(17 << 10)],
  ["4,096 requests", 16, [4097], "{}"],
]) {
  test(`${name} may wait behind a hung journal`, { skip }, () =>
    withRedis((api, server, redis) =>
      until("one more is refused", async () => {
        await until("the store is well", async () => (await api.get("/healthz")).status === 200);
        const held = await connectFrom(server, [workers]);
        const sockets = await connectFrom(server, counts);
        await until(
          "all are accepted",
          async () => (await api.metric(/_connections /)) > sockets.length + workers,
        );
        redis.signal("SIGSTOP");
        sendAll(held, post("/games", body));
        await emptyQueues(api);
        sendAll(sockets, post("/games", body));
        await until("one is answered", () => sockets.some(({ received }) => received));
        redis.signal("SIGCONT");
        return oneWasRefused([...held, ...sockets]);
      }),
    ),
  );
}

test("once Redis has hung for 2 s, every route that needs it says so", () =>
  withRedis(async (api, _, redis) => {
    const game = await api.create();
    const stopped = Date.now();
    redis.signal("SIGSTOP");
    refused(await game.get(), "store_unavailable");
    assert.ok(Date.now() - stopped > 1500);
    for (const route of ["/moves", "/events", "/hint"]) {
      refused(await game.get(route), "store_unavailable");
    }
    refused(await game.post("/reveal", { x: 0, y: 0 }), "store_unavailable");
    refused(await api.send("DELETE", game.path), "store_unavailable");
    refused(await api.post("/games"), "store_unavailable");
    refused(await api.get("/healthz"), "store_unavailable");
    await api.analyse(["1*"], 1);
  }));
