// One client under the rate limit cannot take the server, or shut out those who share its address.
// Tags: threads
import assert from "node:assert/strict";
import { test } from "node:test";
import { has, ok, refused } from "../support/client.js";
import { watch } from "../support/events.js";
import { apiTest, inWaves, storeTest, until, withServer } from "../support/harness.js";
import { marks } from "../support/model.js";
import { instrument } from "../support/server.js";
import { openSocket, receives, requestHead } from "../support/socket.js";
import { stores } from "../support/stores.js";

// Requests that name no client come from loopback, which has no limit unless the flag sets one.
const args = ["--trusted-proxy", "127.0.0.1", "--timeout", "600"];
const limited = (units) => ({ args: [...args, "--rate-limit", String(units)] });
const school = { "x-forwarded-for": "192.0.2.1" };
const other = { "x-forwarded-for": "192.0.2.2" };
const asSchool = (path) => requestHead("GET", path, "X-Forwarded-For: 192.0.2.1");

const LARGEST = { width: 1000, height: 1000 };
const corner = { x: 0, y: 0 };

storeTest("a debt from large work holds back only large work", limited(60), async (api) => {
  const large = `/games/${ok(await api.post("/games", LARGEST, school), 201).id}`;
  refused(await api.get(`${large}/hint`, school), "rate_limited", "2500 cells");
  refused(await api.post("/games", { width: 51, height: 50 }, school), "rate_limited");

  const { id } = ok(await api.post("/games", { width: 50, height: 50, seed: 1 }, school), 201);
  ok(await api.post(`/games/${id}/reveal`, corner, school));
  for (const route of ["", "/moves", "/hint"]) ok(await api.get(`/games/${id}${route}`, school));
  ok(await api.post("/analysis", { board: ["1*"], mines: 1 }, school));
  ok(await api.send("DELETE", large, { headers: school }), 204);
});

// A board of 1000 × 1000 leaves a debt of half an hour, on a machine of any speed.
apiTest(
  "a long list of puzzles is large work, and a short one is not",
  limited(60),
  async (api) => {
    ok(await api.post("/games", LARGEST, school), 201);
    refused(
      await api.get("/puzzles?rule=one_number&count=21", school),
      "rate_limited",
      "20 puzzles",
    );
    ok(await api.get("/puzzles?rule=one_number&count=20&seed=1", school));
  },
);

apiTest("small work is refused once its own balance is spent", limited(1), async (api) => {
  const { id } = ok(await api.post("/games", { width: 50, height: 50 }, school), 201);
  const reply = await api.post(`/games/${id}/flag`, corner, school);
  refused(reply, "rate_limited");
  assert.ok(Number(reply.headers["retry-after"]) <= 245);
  has(ok(await api.get(`/games/${id}`, other)), { version: 0 });
});

// Six seconds of 30 players at five clicks a second, on six seconds' share of the default limit.
// Their allowance would refill meanwhile, but this does not rely on it.
apiTest(
  "a class at one address plays expert with the odds on",
  { ...limited(300), skip: Boolean(instrument) && "the price is CPU, which instruments multiply" },
  (api) =>
    inWaves(30, async (seed) => {
      const settings = { difficulty: "expert", seed, no_guess: true, start: { x: 3, y: 3 } };
      const path = `/games/${ok(await api.post("/games", settings, school), 201).id}`;
      for (let clicks = 0; clicks < 30; clicks++) {
        const { best } = ok(await api.get(`${path}/hint?probabilities=true`, school));
        ok(await api.post(`${path}/reveal`, { x: best.x, y: best.y }, school));
      }
    }),
);

apiTest("a refused request is charged for the time that it took", limited(1), async (api) => {
  const body = JSON.stringify({ moves: marks(10_000) });
  let taken = 0;
  while ((await api.post("/games", body, school)).status === 400) taken++;
  assert.ok(taken < 10, `${taken} were parsed for one unit`);
});

apiTest("a body is paid for though its sender hangs up", limited(1), async (api, server) => {
  const headers = ["X-Forwarded-For: 192.0.2.1", `Content-Length: ${30 << 20}`];
  const socket = await openSocket(server, requestHead("POST", "/games", ...headers));
  await new Promise((resolve) => socket.write(Buffer.alloc(20 << 20, " "), resolve));
  socket.resetAndDestroy();
  refused(await api.post("/games", LARGEST, school), "rate_limited");
});

const padded = (body) => JSON.stringify(body).padEnd(2 << 20);

// Each of these bodies costs more than the whole balance holds.
apiTest("large bodies hold back only later large work", limited(1), async (api) => {
  const { id } = ok(await api.post("/games", padded({}), school), 201);
  refused(await api.post("/games", padded({}), school), "rate_limited");
  ok(await api.post(`/games/${id}/flag`, corner, school));
});

// The batch is parsed on the bulk lane, which spends the balance, and then needs the solver's lane.
apiTest("a request is not refused for what it has itself cost", limited(1), async (api) => {
  const game = await api.create({ difficulty: "expert", logic: "easy" });
  const moves = [{ action: "reveal", x: 9, y: 9 }, ...marks(2900)];
  ok(await api.post(`${game.path}/moves`, padded({ moves }), school));
});

apiTest("an event is paid for though its reader hangs up", limited(1), async (api, server) => {
  const game = await api.create({ ...LARGEST, mines: 0, start: corner });
  const socket = await openSocket(server, asSchool(`${game.path}/events`));
  await until("a part of the event has come", () => socket.received.length > 2 << 20);
  socket.destroy();
  refused(await api.get("/games/none", school), "rate_limited");
});

/** Opens a connection that counts the bytes of its reply, and keeps only their end. */
async function countingReader(server, head) {
  const socket = await openSocket(server, head);
  socket.on("data", () => {
    socket.received = socket.received.slice(-20);
  });
  return socket;
}

const bytesRead = (sockets) => sockets.reduce((sum, socket) => sum + socket.bytesRead, 0);
const hasEnded = ({ received }) => received.endsWith("}\n\n\r\n0\r\n\r\n");

/** Opens 16 streams of the school's, and has another client make a click that fills them all. */
async function streamOneClick(api, server, { halfClosed }) {
  const game = await api.create({ width: 500, height: 500, mines: 0 });
  const readers = await inWaves(16, () => countingReader(server, asSchool(`${game.path}/events`)));
  if (halfClosed) for (const reader of readers) reader.end();
  await until("all are open", async () => (await api.metric(/_streams /)) === 16);
  const clicked = Date.now();
  // The click's own reply is paced too, by the CPU that it takes, and text takes little.
  ok(await game.post("/reveal?format=text&compact=true", corner, other));
  return { readers, clicked };
}

/** Pacing lets 50 units through at once, and then half of the limit. A unit is 1.6 MB. */
function assertPaced({ readers, clicked }, unitsAMinute) {
  const units = bytesRead(readers) / (100 << 14);
  const allowed = 50 + readers.length * 0.1 + ((unitsAMinute / 2) * (Date.now() - clicked)) / 60e3;
  assert.ok(units <= allowed, `${units} units were sent in the time for ${allowed}`);
  return units;
}

// Opening the streams is paid for in CPU, of which this limit allows 100 ms.
const SLOW_LIMIT = 10;
const slowest = { args: [...limited(SLOW_LIMIT).args, "--threads", "1"] };

// The one thread serves every connection that is ready, so a stream that does not move while other
// requests are answered is being held back.
const burstIsOver = (api, readers) =>
  until("the burst is over", async () => {
    const before = bytesRead(readers);
    for (let asked = 0; asked < 10; asked++) ok(await api.get("/healthz"));
    return before > 1 << 20 && bytesRead(readers) === before;
  });

for (const halfClosed of [false, true]) {
  const streams = `many ${halfClosed ? "half-closed " : ""}streams of one click`;

  // At this limit the rest would take ten minutes, so a slow machine cannot pass for pacing.
  apiTest(`${streams} are held back after a burst`, slowest, async (api, server) => {
    const sent = await streamOneClick(api, server, { halfClosed });
    await burstIsOver(api, sent.readers);
    assertPaced(sent, SLOW_LIMIT);
    for (const reader of sent.readers) reader.destroy();
  });

  apiTest(`${streams} lose nothing by their pauses`, { args }, async (api, server) => {
    const sent = await streamOneClick(api, server, { halfClosed });
    await until("every event has come", () => sent.readers.every(hasEnded));
    const units = assertPaced(sent, 3000);
    assert.ok(units > 70, `only ${units} units were sent`);
    for (const reader of sent.readers) reader.destroy();
  });
}

apiTest("a stream waits while its client is in debt", limited(4), async (api) => {
  const game = await api.create();
  const [held, live] = await Promise.all(
    [school, other].map((headers) => watch(game, { headers })),
  );
  for (const width of [30, 50]) ok(await api.post("/games", { width, height: 50 }, school), 201);
  for (let x = 0; x < 5; x++) {
    await game.flag(x, 0);
    await Promise.all([live.first(x + 1), held.first(1)]);
  }
  assert.equal(held.moves.length, 1);
});

test("a stop finishes the replies that are being slowed", async () => {
  let readers;
  await withServer(slowest, async (api, server) => {
    const sent = await streamOneClick(api, server, { halfClosed: false });
    await burstIsOver(api, sent.readers);
    // A stop allows ten seconds, in which a sanitizer on a busy machine cannot finish all sixteen.
    readers = sent.readers.filter((reader) => !hasEnded(reader));
    for (const reader of readers.splice(2)) reader.destroy();
    assert.equal(readers.length, 2);
  });
  await until("all are closed", () => readers.every(({ closed }) => closed));
  assert.ok(readers.every(hasEnded));
});

for (const store of stores.slice(1)) {
  test(`a watched game stays in memory while others can leave (${store.name})`, async () => {
    const opened = await store.open();
    await withServer({ args: [...opened.args, "--max-memory", "4"] }, async (api) => {
      const game = await api.create();
      const stream = await watch(game);
      for (let made = 0; made < 6; made++) await api.create(LARGEST);
      await game.flag(0, 0);
      has((await stream.first(1))[0], { version: 1 });
    }).finally(opened.close);
  });

  test(`watched games leave memory for new ones (${store.name})`, async () => {
    const opened = await store.open();
    await withServer({ args: [...opened.args, "--max-memory", "12"] }, async (api) => {
      const watched = [];
      while (watched.length < 14) {
        const game = await api.create(LARGEST);
        watched.push({ game, stream: await watch(game) });
      }
      await api.create(LARGEST);
      const [{ game, stream }] = watched;
      assert.deepEqual(await stream.end(), []);
      const again = await watch(game);
      await game.flag(0, 0);
      has((await again.first(1))[0], { version: 1 });
    }).finally(opened.close);
  });
}

apiTest(
  "replies that a client leaves unread may hold a quarter of the memory",
  { args: [...args, "--max-memory", "32"] },
  async (api, server) => {
    const game = await api.create({ ...LARGEST, mines: 0, start: corner });
    // Each must have begun before the next request, which could otherwise take its place.
    async function unread() {
      const socket = await openSocket(server, asSchool(`${game.path}/moves`));
      socket.once("data", () => socket.pause());
      await receives(socket, /^HTTP\/1.1 200/);
      return socket;
    }
    const sockets = [await unread(), await unread()];
    const read = (headers) => api.send("HEAD", game.path, { headers });
    await until("a third is refused", async () => (await read(school)).status === 503);
    ok(await read(other));
    ok(await api.post("/games", {}, school), 201);

    for (const socket of sockets) socket.destroy();
    await until("it may read again", async () => (await read(school)).status === 200);
  },
);

// 58 files allow 16 connections, of which 12 may be streams.
apiTest(
  "a client may have as many unfinished replies as streams",
  { args: [...args, "--threads", "1"], prefix: ["prlimit", "--nofile=58"] },
  async (api, server) => {
    const game = await api.create({ ...LARGEST, mines: 0, start: corner });
    const sockets = [];
    while (sockets.length < 7) {
      const socket = await openSocket(server, asSchool(`${game.path}/moves`));
      sockets.push(socket.once("data", () => socket.pause()));
      await receives(socket, /^HTTP\/1.1 200/);
    }
    refused(await api.post("/games", {}, school), "server_busy", "too many long replies");
    ok(await api.post("/games", {}, other), 201);

    sockets.pop().destroy();
    await until("it may go on", async () => (await api.post("/games", {}, school)).status === 201);
    for (const socket of sockets) socket.destroy();
  },
);

apiTest("one client may hold half of the memory for analyses", { args }, async (api, server) => {
  const game = await api.create(LARGEST);
  const path = `${game.path}/hint?probabilities=true`;
  const sockets = [];
  while (sockets.length < 2) {
    const socket = await openSocket(server, asSchool(path));
    sockets.push(socket.once("data", () => socket.pause()));
    await receives(socket, /^HTTP\/1.1 200/);
  }
  refused(await api.get(path, school), "server_busy");
  ok(await game.get("/hint", other));
  for (const socket of sockets) socket.destroy();
});
