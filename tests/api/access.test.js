// Who is let in: the rate limit, proxies and other sites' pages.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { watch } from "../support/events.js";
import { apiTest, times, until } from "../support/harness.js";
import { marks } from "../support/model.js";
import { openSocket, requestHead } from "../support/socket.js";

const from = (localAddress, forwarded) => ({
  localAddress,
  headers: forwarded ? { "x-forwarded-for": forwarded } : {},
});
const create = (api, sender, body) => api.send("POST", "/games", { ...sender, body });

/** It costs 2,000 units, which a small limit takes hours to give back. */
const LARGEST = { width: 1000, height: 1000 };
const spend = async (api, sender) => ok(await create(api, sender, LARGEST), 201);

/** It costs one unit, but its size makes it large work, which such a debt holds back. */
const LARGE_BODY = "{}".padEnd(17 << 10);

/** How many of `request` are taken before one is refused. */
async function countTaken(request, most) {
  for (let taken = 0; taken <= most; taken++) {
    const reply = await request();
    if (reply.status >= 400) return refused(reply, "rate_limited") && taken;
  }
  return Infinity;
}

/** The balance refills meanwhile, and the last request may take it below zero. */
async function assertCost(perMinute, cost, request) {
  const start = Date.now();
  const taken = await countTaken(request, 2000);
  const most = (perMinute * (1 + (Date.now() - start) / 60_000)) / cost + 1;
  assert.ok(taken >= perMinute / cost - 1 && taken <= most, `${taken} were taken`);
}

apiTest(
  "creating, moving and reading have their costs",
  { args: ["--rate-limit", "20"] },
  async (api) => {
    await assertCost(20, 1, () => create(api, from("127.0.0.2"), { width: 25, height: 20 }));
    await assertCost(20, 2, () => create(api, from("127.0.0.3"), { width: 167, height: 3 }));
    const { path } = await api.create({ width: 100, height: 100 });
    const batch = { ...from("127.0.0.4"), body: { moves: marks(200) } };
    await assertCost(20, 2, () => api.send("POST", `${path}/moves`, batch));
    await assertCost(20, 0.2, () => api.send("GET", path, from("127.0.0.5")));
  },
);

apiTest(
  "a client over the limit is told when to return, and changes nothing",
  { args: ["--rate-limit", "60"] },
  async (api) => {
    const start = Date.now();
    const game = await api.create(LARGEST);
    // Writing the reply costs a second of waiting for each 10 ms of CPU, and one for its bytes.
    const longest = 1942 + (Date.now() - start) / 10;
    const reply = await game.post("/flag", { x: 0, y: 0 });
    refused(reply, "rate_limited");
    const wait = Number(reply.headers["retry-after"]);
    assert.ok(wait > 1800 && wait <= longest, `Retry-After is ${wait}`);
    const board = times(51, () => "*".repeat(50));
    refused(await api.post("/analysis", { board, mines: 0 }), "rate_limited");
    refused(await game.get("/hint"), "rate_limited");
    for (const path of ["/", "/openapi.yaml", "/healthz", "/metrics"]) ok(await api.get(path));
    has(ok(await api.send("GET", game.path, from("127.0.0.2"))), { version: 0 });
  },
);

apiTest("the balance comes back with time", { args: ["--rate-limit", "1950"] }, async (api) => {
  await countTaken(() => create(api, {}, LARGEST), 1);
  await until("a request is taken", async () => (await create(api, {}, LARGE_BODY)).status === 201);
});

apiTest("by default, loopback is exempt unless a proxy speaks for someone", async (api) => {
  assert.equal(await countTaken(() => create(api, {}, LARGEST), 4), Infinity);
  const proxied = from("127.0.0.1", "192.0.2.1");
  assert.ok([2, 3].includes(await countTaken(() => create(api, proxied, LARGEST), 4)));
  await api.create();
});

apiTest("--rate-limit 0 is off", { args: ["--rate-limit", "0"] }, async (api) => {
  const proxied = from("127.0.0.1", "192.0.2.1");
  assert.equal(await countTaken(() => create(api, proxied, LARGEST), 4), Infinity);
});

const proxies = [
  "--rate-limit",
  "5",
  "--trusted-proxy",
  "127.0.0.1",
  "--trusted-proxy",
  "10.0.0.0/8",
];
apiTest(
  "the client is the last address that no trusted proxy has",
  { args: proxies },
  async (api) => {
    await spend(api, from("127.0.0.1", "192.0.2.1"));
    await spend(api, from("127.0.0.1", "2001:db8:0:1::1"));
    await spend(api, from("127.0.0.2"));
    for (const [peer, forwarded, status] of [
      ["127.0.0.1", "192.0.2.1", 429],
      ["127.0.0.1", "192.0.2.2", 201],
      ["127.0.0.1", undefined, 201],
      ["127.0.0.1", "192.0.2.3, 192.0.2.1", 429],
      ["127.0.0.1", ["192.0.2.3", "192.0.2.1"], 429],
      ["127.0.0.1", "192.0.2.1, 192.0.2.3", 201],
      ["127.0.0.1", "unknown,192.0.2.1 , 10.0.0.1", 429],
      ["127.0.0.1", "::ffff:192.0.2.1", 429],
      ["127.0.0.1", "2001:db8:0:1:ffff::2", 429],
      ["127.0.0.1", "2001:db8:0:2::1", 201],
      ["127.0.0.1", "unknown", 201],
      ["127.0.0.2", "192.0.2.4", 429],
      ["127.0.0.3", "192.0.2.1", 201],
    ]) {
      const reply = await create(api, from(peer, forwarded), LARGE_BODY);
      assert.equal(reply.status, status, `${peer} for ${forwarded}`);
    }
  },
);

apiTest(
  "a debt is remembered when more clients come than there are accounts",
  { args: proxies },
  async (api, server) => {
    const debtor = from("127.0.0.1", "192.0.2.1");
    await spend(api, debtor);
    const ask = (index) =>
      requestHead(
        "HEAD",
        "/games/none",
        `X-Forwarded-For: 2001:db8:${index >> 8}:${index & 255}::1`,
      );
    const last = requestHead("HEAD", "/games/none", "Connection: close");
    const socket = await openSocket(server, times(100_000, ask).join("") + last);
    await until("all are answered", () => socket.closed);
    assert.equal(socket.received.match(/^HTTP\/1.1 404/gm).length, 100_001);
    refused(await create(api, debtor, LARGE_BODY), "rate_limited");
  },
);

const ALLOWED = "https://games.example";
const allowOrigin = (reply) => reply.headers["access-control-allow-origin"];

apiTest("another site's page cannot write", async (api) => {
  const game = await api.create();
  for (const headers of [
    { origin: ALLOWED },
    { origin: "null" },
    { origin: `${api.url}0` },
    { origin: "http://127.0.0.1" },
    { origin: ALLOWED, "sec-fetch-site": "cross-site" },
    { origin: "https://other.games.example", host: "games.example", "sec-fetch-site": "same-site" },
  ]) {
    refused(await api.post("/games", {}, headers), "origin_not_allowed", "--cors-origin");
    refused(await game.post("/flag", { x: 0, y: 0 }, headers), "origin_not_allowed");
    refused(await api.send("DELETE", game.path, { headers }), "origin_not_allowed");
    const read = await game.get("", headers);
    assert.deepEqual([ok(read), allowOrigin(read)], [game.created, undefined]);
  }
});

apiTest("the server's own page can write, through a proxy too", async (api) => {
  for (const headers of [
    { origin: api.url },
    { origin: ALLOWED, host: "games.example" },
    { origin: ALLOWED, "sec-fetch-site": "same-origin" }, // A proxy that does not pass Host on.
  ]) {
    ok(await api.post("/games", {}, headers), 201);
  }
});

const named = ["--cors-origin", "http://localhost:3000", "--cors-origin", ALLOWED];
for (const args of [named, ["--cors-origin", "*"]]) {
  apiTest(`${args.join(" ")} lets a page use the API`, { args }, async (api) => {
    const headers = { origin: ALLOWED, "sec-fetch-site": "cross-site" };
    const preflight = await api.send("OPTIONS", (await api.create()).path, {
      headers: {
        ...headers,
        "access-control-request-method": "DELETE",
        "access-control-request-headers": "content-type,last-event-id",
      },
    });
    assert.match(preflight.headers["access-control-allow-methods"], /DELETE/);
    assert.match(preflight.headers["access-control-allow-headers"], /content-type.*last-event-id/i);

    const created = await api.post("/games", {}, headers);
    const failed = await api.post("/games", "{", headers);
    const tooLarge = await api.post("/games", " ".repeat(3 << 20), headers);
    const stream = await watch(await api.create(), { headers });
    assert.deepEqual([preflight.status, created.status, failed.status], [204, 201, 400]);
    assert.match(created.headers["access-control-expose-headers"], /location.*retry-after/i);
    for (const reply of [preflight, created, failed, tooLarge, stream]) {
      assert.ok([ALLOWED, args.at(-1)].includes(allowOrigin(reply)));
      if (allowOrigin(reply) !== "*") assert.match(reply.headers.vary, /origin/i);
    }
  });
}

apiTest("--cors-origin lets in no origin that only looks like it", { args: named }, async (api) => {
  for (const origin of [
    `${ALLOWED}.test`,
    `${ALLOWED}:444`,
    "http://games.example",
    "http://localhost:300",
  ]) {
    const reply = await api.post("/games", {}, { origin });
    refused(reply, "origin_not_allowed");
    assert.equal(allowOrigin(reply), undefined);
  }
});

const anyPort = { env: { MINESWEEPER_CORS_ORIGIN: "HTTP://LocalHost:*/, https://[::1]:*" } };
apiTest(
  "--cors-origin with * as the port lets in each port of that one host",
  anyPort,
  async (api) => {
    for (const origin of ["http://localhost:5173", "http://localhost", "https://[::1]:65535"]) {
      const reply = await api.post("/games", {}, { origin });
      ok(reply, 201);
      assert.equal(allowOrigin(reply), origin);
      assert.match(reply.headers.vary, /origin/i);
    }
    for (const origin of [
      "https://localhost:5173",
      "http://localhost.test:5173",
      "http://localhost5173",
      "http://localhost:5173.test",
      "http://localhost:",
      "http://localhost:123456",
      "http://local",
      "null",
    ]) {
      const reply = await api.post("/games", {}, { origin });
      refused(reply, "origin_not_allowed");
      assert.equal(allowOrigin(reply), undefined);
    }
  },
);

const behindProxy = ["--trusted-proxy", "127.0.0.1", "--threads", "2"];
const greedy = { "x-forwarded-for": "192.0.2.1" };
const other = { "x-forwarded-for": "192.0.2.2" };

// 128 files allow 63 streams.
apiTest(
  "one client may hold half of the streams",
  { prefix: ["prlimit", "--nofile=128"], args: behindProxy },
  async (api) => {
    const game = await api.create();
    const streams = await Promise.all(times(32, () => watch(game, { headers: greedy })));
    refused(await game.get("/events", greedy), "server_busy");
    await watch(game, { headers: other });
    streams[0].close();
    await until("there is room", async () => (await api.metric(/_streams /)) === 32);
    await watch(game, { headers: greedy });
  },
);

apiTest(
  "one client may hold half of the memory for bodies",
  { args: [...behindProxy, "--timeout", "600"] },
  async (api, server) => {
    const body = "{}".padEnd(2 << 20);
    const head = requestHead(
      "POST",
      "/games",
      `Content-Length: ${body.length}`,
      `X-Forwarded-For: ${greedy["x-forwarded-for"]}`,
    );
    const held = await Promise.all(times(16, () => openSocket(server, head + body.slice(0, -1))));
    await until("all is held", async () => (await api.metric(/_body_bytes /)) === 32 << 20);
    refused(await api.post("/games", "{}".padEnd(5000), greedy), "server_busy");
    ok(await api.post("/games", body, other), 201);
    // libmicrohttpd can miss a close that arrives with unread bytes, but never a reset.
    for (const socket of held) socket.resetAndDestroy();
    await until("all is free", async () => (await api.metric(/_body_bytes /)) === 0);
    ok(await api.post("/games", body, greedy), 201);
  },
);

apiTest(
  "a stream is paid for as it is sent",
  { args: [...behindProxy, "--rate-limit", "1"] },
  async (api) => {
    // Its click costs more than a unit in bytes, and too little CPU to be paced under a sanitizer.
    const game = await api.create({ width: 250, height: 250, mines: 0 });
    const stream = await watch(game, { headers: greedy });
    ok(await game.get("/moves", greedy));
    ok(await game.post("/reveal", { x: 0, y: 0 }, other));
    await stream.end();
    refused(await game.get("/moves?since=1", greedy), "rate_limited");
  },
);

const framers = ["--embed-origin", "HTTPS://Course.Example:443/, http://localhost:*"];
apiTest("--embed-origin lets sites frame the page, and no more", { args: framers }, async (api) => {
  const ancestors = async (path) =>
    (await api.get(path)).headers["content-security-policy"].match(/frame-ancestors (.*)/)[1];
  assert.equal(await ancestors("/"), "https://course.example http://localhost:*");
  assert.equal(await ancestors("/docs"), "'none'");
  refused(await api.post("/games", {}, { Origin: "https://course.example" }), "origin_not_allowed");
});
