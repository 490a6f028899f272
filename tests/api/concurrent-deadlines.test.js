// Tests that spend their time waiting for the server's clock, and so run side by side.
// Tags: threads
import assert from "node:assert/strict";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { refused } from "../support/client.js";
import { watch } from "../support/events.js";
import { apiTest, storeTest, until } from "../support/harness.js";
import { startServer } from "../support/server.js";
import { openSocket, receives, requestHead } from "../support/socket.js";

const HEALTH = requestHead("GET", "/healthz");
const timeout = { args: ["--timeout", "3"] };

/**
 * Wraps the body of a test that has to act before a deadline of the server's. If this process
 * stands still for a second, the client is not the punctual one that the test describes, and the
 * server is right to drop it. Only a failure after such a stall is tried again, and at most twice.
 */
const punctual =
  (body) =>
  async (...args) => {
    for (let triesLeft = 2; ; triesLeft--) {
      const delays = monitorEventLoopDelay();
      delays.enable();
      try {
        // The monitor measures from one of its ticks to the next, so it needs one at each end.
        await sleep(50);
        return await body(...args);
      } catch (error) {
        await sleep(50);
        if (delays.max < 1e9 || triesLeft === 0) throw error;
      } finally {
        delays.disable();
      }
    }
  };

/** Sends a body at about `rate` bytes a second, for that many `seconds`. Gives the reply. */
async function upload(server, rate, seconds) {
  const body = "{}".padEnd(seconds * rate);
  const head = requestHead("POST", "/games", `Content-Length: ${body.length}`, "Connection: close");
  const socket = await openSocket(server, head);
  const start = Date.now();
  for (let sent = 0; sent < body.length && !socket.closed; await sleep(50)) {
    const piece = body.slice(sent, Math.floor((rate * (Date.now() - start)) / 1000));
    socket.write(piece);
    sent += piece.length;
  }
  await until("it is closed", () => socket.closed);
  return socket.received;
}

describe("deadlines", { concurrency: true }, () => {
  storeTest(
    "a game expires after its last move, read or not",
    { args: ["--ttl", "6"] },
    punctual(async (api) => {
      const game = await api.create();
      const stream = await watch(game);
      await sleep(1000);
      const moved = Date.now();
      await game.flag(0, 0);
      await until("the game expires", async () => (await game.get()).status === 404);
      assert.ok(Date.now() - moved >= 5990, `it expired after ${Date.now() - moved} ms`);
      assert.equal((await stream.end()).length, 1);
      refused(await game.post("/flag", { x: 1, y: 0 }), "game_not_found");
    }),
  );

  apiTest("a game that nobody asks for expires too", { args: ["--ttl", "1"] }, async (api) => {
    await api.create();
    await until("no game is left", async () => (await api.metric(/_games\{/)) === 0);
  });

  apiTest("an idle stream outlives --timeout, and gets a comment", timeout, async (api) => {
    const game = await api.create();
    const opened = Date.now();
    const stream = await watch(game);
    await until("a second comment comes", () => stream.comments > 1);
    assert.ok(Date.now() - opened > 14_000);
    await game.flag(0, 0);
    await stream.first(1);
  });

  apiTest(
    "a connection stays for three timeouts after each reply",
    timeout,
    punctual(async (_, server) => {
      const socket = await openSocket(server, HEALTH);
      await receives(socket, /"ok"/);
      await sleep(4000);
      const asked = Date.now();
      socket.write(HEALTH);
      await until("it is dropped", () => socket.closed);
      assert.match(socket.received, /"ok".*"ok"/s);
      assert.ok(Date.now() - asked > 8900);
    }),
  );

  apiTest(
    "a body that comes at 8 KiB a second may outlast --timeout",
    timeout,
    punctual(async (_, server) => {
      // The slow one is due to be dropped after 6 s, long before its last byte.
      const [steady, slow] = await Promise.all([
        upload(server, 10 << 10, 6),
        upload(server, 4 << 10, 12),
      ]);
      assert.match(steady, /^HTTP\/1.1 201/);
      assert.equal(slow, "");
    }),
  );

  test("a stop gives up on a request after nearly 10 seconds", { timeout: 60_000 }, async () => {
    const server = await startServer(["--timeout", "600"]);
    const head = requestHead("POST", "/games", "Content-Length: 2", "Expect: 100-continue");
    await receives(await openSocket(server, head), /100 Continue/);
    const start = Date.now();
    await server.stop();
    assert.ok(Date.now() - start > 9000);
  });
});
