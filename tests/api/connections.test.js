// Many clients, slow clients and clients that go away.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe } from "node:test";
import { has, ok, refused } from "../support/client.js";
import { apiTest, inWaves, output, times, until } from "../support/harness.js";
import { startServer } from "../support/server.js";
import { openDescriptors, openSocket, receives, requestHead } from "../support/socket.js";

const HEALTH = requestHead("GET", "/healthz");
const destroy = (sockets) => {
  for (const socket of sockets) socket.destroy();
};

const MOST = 16_384;
const fileLimit = Number((await output("sh", ["-c", "ulimit -Hn"])).trim());
const crowd = {
  args: ["--timeout", "600", "--threads", "2"],
  skip: fileLimit < MOST + 200 && "the system allows too few open files",
};

apiTest(
  "16,384 connections are held, and idle ones give way to one more",
  crowd,
  async (api, server) => {
    // Linux gets slow at finding a free port once one address has used half of them.
    const spread = (index) => ({ localAddress: `127.0.1.${1 + (index % 16)}` });
    const sockets = await inWaves(MOST - 1, (index) => openSocket(server, "", spread(index)));
    await until("all are accepted", () => openDescriptors(server) > MOST);
    for (const socket of sockets) socket.write(HEALTH);
    await until("all are answered", () =>
      sockets.every(({ received }) => received.includes('"ok"')),
    );
    sockets.push(await openSocket(server, HEALTH));
    await receives(sockets.at(-1), /"ok"/);
    assert.ok(sockets.every(({ closed }) => !closed));

    has(await (await api.create()).reveal(0, 0), { version: 1 });
    await until("idle ones are dropped", () => sockets.some(({ closed }) => closed));
    destroy(sockets);
  },
);

// libmicrohttpd asks the kernel for 128 events at a time. Where it gets them all, version 0.9.75 asks
// again before it serves any, so it must not be allowed to wait.
apiTest(
  "128 requests that come at the same instant are answered",
  { args: ["--timeout", "600", "--threads", "1"] },
  async (_, server) => {
    const sockets = await inWaves(128, () => openSocket(server, HEALTH));
    const allAnswered = (pattern) => sockets.every(({ received }) => pattern.test(received));
    await until("all are served", () => allAnswered(/"ok"/));
    process.kill(server.pid, "SIGSTOP");
    await until("it stands still", () =>
      readdirSync(`/proc/${server.pid}/task`).every((task) =>
        readFileSync(`/proc/${server.pid}/task/${task}/status`, "utf8").includes("State:\tT"),
      ),
    );
    await Promise.all(sockets.map((socket) => new Promise((sent) => socket.write(HEALTH, sent))));
    process.kill(server.pid, "SIGCONT");
    await until("all are answered again", () => allAnswered(/"ok".*"ok"/s));
    destroy(sockets);
  },
);

// The limit on connections counts on this. libmicrohttpd 1.0 opens a third unless it is told not to.
apiTest("a network thread takes two files", { args: ["--threads", "1"] }, async (_, one) => {
  const eleven = await startServer(["--threads", "11"]);
  try {
    await until("ten more take 20", () => openDescriptors(eleven) - openDescriptors(one) === 20);
  } finally {
    await eleven.stop();
  }
});

/** How many descriptors each of the server's epoll sets watches. A daemon has one such set. */
function epollSetSizes({ pid }) {
  return readdirSync(`/proc/${pid}/fdinfo`).map((fd) => {
    try {
      return readFileSync(`/proc/${pid}/fdinfo/${fd}`, "utf8").match(/^tfd:/gm)?.length ?? 0;
    } catch (error) {
      // Once a second the server opens a file for a moment, to read its own size.
      if (error.code === "ENOENT") return 0;
      throw error;
    }
  });
}

// Idle streams are cheap only while they are spread over many daemons, and each daemon takes a file.
for (const threads of [1, 3]) {
  const files = 1600;
  const allowed = files - 40 - 2 * threads - Math.floor(files / 256);
  apiTest(
    `${files} files allow ${allowed} connections with --threads ${threads}, at most 256 to a daemon`,
    {
      prefix: ["prlimit", `--nofile=${files}`],
      args: ["--timeout", "600", "--threads", String(threads)],
    },
    async (_, server) => {
      const sockets = await inWaves(allowed, () => openSocket(server, HEALTH));
      await until("all are answered", () =>
        sockets.every(({ received }) => received.includes('"ok"')),
      );
      const sizes = epollSetSizes(server).filter((size) => size > 0);
      assert.equal(
        sizes.reduce((sum, size) => sum + size),
        allowed,
      );
      assert.ok(Math.max(...sizes) <= 256, `the daemons hold ${sizes}`);

      sockets.push(await openSocket(server, HEALTH));
      await until("idle ones give way to one more", () => sockets.some(({ closed }) => closed));
      await receives(sockets.at(-1), /"ok"/);
      destroy(sockets);
    },
  );
}

// The deadline holds for the tests' ordinary requests too, so it has to outlast a stall.
const impatient = { args: ["--timeout", "3", "--threads", "1"] };

describe("the deadline", { concurrency: true }, () => {
  apiTest(
    "clients that trickle or say nothing are dropped at the deadline",
    impatient,
    async (api, server) => {
      const start = Date.now();
      const silent = await openSocket(server);
      const trickling = await Promise.all(
        [
          "GET /healthz?",
          "GET /healthz HTTP/1.1\r\nX-Slow: ",
          `${HEALTH}GET /healthz HTTP/1.1\r\nX-Slow: `,
          requestHead("POST", "/games", "Content-Length: 100000"),
          requestHead("POST", "/games", "Content-Length: 3000000"),
        ].map((text) => openSocket(server, text)),
      );
      await until("all are dropped", async () => {
        for (const socket of trickling) socket.write("x");
        ok(await api.get("/healthz"));
        const dropped = [silent, ...trickling].filter(({ closed }) => closed);
        assert.ok(dropped.length === 0 || Date.now() - start >= 2990, "one was dropped early");
        return dropped.length === 1 + trickling.length;
      });
      assert.doesNotMatch(trickling.map(({ received }) => received).join(), /HTTP\/1.1 4/);
    },
  );

  apiTest("clients that stall on a large reply are dropped", impatient, async (api, server) => {
    const before = openDescriptors(server);
    const game = await api.create({ width: 1000, height: 1000, mines: 0, start: { x: 0, y: 0 } });
    const head = requestHead("GET", `${game.path}/moves`);
    const streamHead = requestHead("GET", `${game.path}/events`);
    const stalled = await Promise.all(
      [head, head, streamHead].map((text) => openSocket(server, text, { paused: true })),
    );
    await (await api.create()).reveal(0, 0);
    await until("they are dropped", () => openDescriptors(server) <= before);
    for (const socket of stalled) socket.resume();
    await until("they notice", () => stalled.every(({ closed }) => closed));
    for (const { received } of stalled) assert.ok(!received.endsWith("\r\n0\r\n\r\n"));
  });

  apiTest("clients that vanish are freed", impatient, async (api, server) => {
    const before = openDescriptors(server);
    const { path } = await api.create({ width: 300, height: 300 });
    const parts = [
      "GET /hea",
      `${requestHead("POST", "/games", "Content-Length: 100")}{`,
      requestHead("GET", `${path}/hint?probabilities=true`),
      requestHead("GET", `${path}/events`),
    ];
    await inWaves(200, async (index) => {
      const socket = await openSocket(server, parts[index % 4]);
      if (index < 100) socket.destroy();
      else socket.resetAndDestroy();
    });
    ok(await api.get("/healthz"));
    await until("they are freed", () => openDescriptors(server) <= before);
  });
});

// A limit that is set at the start is planned for. One that is lowered later makes accept fail.
for (const [when, prefix] of [
  ["at the start", ["prlimit", "--nofile=128"]],
  ["later", []],
]) {
  const options = { prefix, args: ["--timeout", "600", "--threads", "2"] };
  apiTest(
    `with descriptors limited ${when}, every client gets its turn`,
    options,
    async (api, server) => {
      const game = await api.create();
      await output("prlimit", ["--nofile=128", `--pid=${server.pid}`]);
      const flood = await inWaves(150, () => openSocket(server, HEALTH));
      await until("all are answered", () =>
        flood.every(({ received }) => received.includes('"ok"')),
      );
      await until("idle ones have given way", () => flood.some(({ closed }) => closed));
      destroy(flood);
      has(await game.reveal(0, 0), { version: 1 });
      assert.ok(server.log().length < 1000, server.log());
    },
  );
}

apiTest(
  "bodies in flight may hold 64 MiB, and small ones always fit",
  { args: ["--timeout", "600"] },
  async (api, server) => {
    const body = "{}".padEnd(2 << 20);
    const head = requestHead("POST", "/games", `Content-Length: ${body.length}`);
    const hold = (count) =>
      Promise.all(times(count, () => openSocket(server, head + body.slice(0, -1))));
    const finish = async (sockets) => {
      for (const socket of sockets) socket.write(" ");
      await until("all are answered", () => sockets.every(({ received }) => received));
      return sockets.map(({ received }) => Number(received.split(" ")[1]));
    };

    assert.deepEqual(
      await finish(await hold(32)),
      times(32, () => 201),
    );

    const held = await hold(32);
    await until("all is held", async () => (await api.metric(/_body_bytes /)) === 64 << 20);
    refused(await api.post("/games", "{}".padEnd(4097)), "server_busy");
    ok(await api.post("/games", "{}".padEnd(4096)), 201);
    // libmicrohttpd can miss a close that arrives with unread bytes, but never a reset.
    for (const socket of held) socket.resetAndDestroy();
    await until("there is room again", async () => (await api.post("/games", body)).status === 201);
  },
);
