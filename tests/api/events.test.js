// Tags: threads
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { has, ok, refused } from "../support/client.js";
import { watch } from "../support/events.js";
import { apiTest, inWaves, storeTest, times, until } from "../support/harness.js";
import { grid, marks, reveals, SMALL } from "../support/model.js";
import { openDescriptors } from "../support/socket.js";

const versions = (moves) => moves.map((move) => move.version);

storeTest("a stream sends the past, then each move, and ends with the game", async (api) => {
  const game = await api.create({ layout: SMALL, start: { x: 0, y: 0 } });
  const stream = await watch(game);
  await stream.first(1);
  await game.flag(3, 0);
  await stream.first(2);
  await game.flag(3, 0);
  await game.chord(2, 0);
  await game.batch(reveals(times(3, (y) => ({ x: 4, y }))));

  const moves = await stream.end();
  has(moves.at(-1), { version: 6, status: "won" });
  assert.deepEqual(moves, await game.history());
});

storeTest("a stream starts after Last-Event-ID, or else since", async (api) => {
  const game = await api.create({ layout: SMALL });
  await game.batch([...marks(2), ...reveals([{ x: 3, y: 0 }])]);
  for (const [query, lastId, expected] of [
    ["", undefined, [1, 2, 3]],
    ["?since=1", undefined, [2, 3]],
    ["", "2", [3]],
    ["?since=2", "0", [1, 2, 3]],
  ]) {
    const stream = await watch(game, { query, headers: lastId && { "last-event-id": lastId } });
    assert.deepEqual(versions(await stream.end()), expected);
  }
  ok(await game.get("/events?since=3"), 204);
  ok(await game.get("/events", { "last-event-id": "3" }), 204);
  refused(await game.get("/events?since=4"), "invalid_request", "since", "4");
  refused(await game.get("/events", { "last-event-id": "x" }), "invalid_request", "Last-Event-ID");
});

storeTest("a client that keeps reconnecting sees each move once", async (api) => {
  const game = await api.create({ layout: grid(10, 10, (x) => (x === 9 ? "X" : ".")) });
  const play = async () => {
    for (const move of marks(200)) await game.play(move);
    await game.reveal(9, 9);
  };
  const follow = async () => {
    const seen = [];
    while (seen.at(-1)?.status !== "lost") {
      const stream = await watch(game, { headers: { "last-event-id": seen.length } });
      seen.push(...(await stream.first(1)));
      stream.close();
    }
    return seen;
  };
  const [, ...followers] = await Promise.all([play(), ...times(4, follow)]);
  const history = await game.history();
  for (const seen of followers) assert.deepEqual(seen, history);
});

storeTest("a stream ends when its game is deleted", async (api) => {
  const game = await api.create();
  const stream = await watch(game);
  await game.delete();
  assert.deepEqual(await stream.end(), []);
});

storeTest("a stop ends every stream properly", async (api, server) => {
  const game = await api.create();
  const streams = await inWaves(200, () => watch(game));
  await server.stop();
  for (const stream of streams) assert.deepEqual(await stream.end(), []);
});

apiTest(
  "a reader that stalls delays nobody and misses nothing",
  { args: ["--threads", "1", "--timeout", "600"] },
  async (api) => {
    // The first event alone is more than the sockets' buffers hold.
    const layout = grid(1000, 500, (_, y) => (y === 498 ? "X" : "."));
    const game = await api.create({ layout });
    const slow = await watch(game, { paused: true });
    await game.reveal(0, 0);
    const quick = await watch(game, { query: "?since=1" });
    await game.flag(0, 499);
    await game.reveal(0, 498);
    assert.deepEqual(versions(await quick.end()), [2, 3]);

    slow.resume();
    const sizes = (await slow.end()).map((move) => move.revealed.length);
    assert.deepEqual(sizes, [498_000, 0, 1]);
  },
);

apiTest("5,000 streams cost no thread, follow the play, and are freed", async (api, server) => {
  const games = await inWaves(50, () => api.create());
  const threads = () => readdirSync(`/proc/${server.pid}/task`).length;
  const before = { threads: threads(), descriptors: openDescriptors(server) };
  const streams = await inWaves(5000, (index) => watch(games[index % 50]));
  assert.equal(threads(), before.threads);
  assert.equal(await api.metric(/_streams /), 5000);

  for (const [index, game] of games.entries()) await game.flag(index % 10, 0);
  for (const [index, stream] of streams.entries())
    has((await stream.first(1))[0], { x: index % 10 });

  for (const stream of streams) stream.close();
  await until("the streams are freed", async () => (await api.metric(/_streams /)) === 0);
  await until("their sockets are closed", () => openDescriptors(server) <= before.descriptors + 1);
});

const oneThread = { args: ["--threads", "1"] };
apiTest("a crowd may leave and come back, and a stop ends it", oneThread, async (api, server) => {
  const game = await api.create();
  const streams = await inWaves(900, () => watch(game));
  const last = streams.pop();
  for (const stream of streams) stream.close();
  await until("the others have left", async () => (await api.metric(/_connections /)) < 10);
  await game.flag(0, 0);
  await last.first(1);

  const next = await inWaves(900, () => watch(game));
  await server.stop();
  for (const stream of [last, ...next]) assert.equal((await stream.end()).length, 1);
});

// 128 files, less the 44 that the server keeps for itself, allow 84 connections.
const fewFiles = { prefix: ["prlimit", "--nofile=128"], args: ["--threads", "2"] };
apiTest("streams may take three quarters of the connections", fewFiles, async (api) => {
  const game = await api.create();
  const [first, second] = await inWaves(63, () => watch(game));
  refused(await game.get("/events"), "server_busy");
  await game.flag(0, 0);
  await second.first(1);
  first.close();
  await until("there is room", async () => (await api.metric(/_streams /)) === 62);
  await (await watch(game)).first(1);
});
