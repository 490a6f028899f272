// Both sides of the limits on one request and one game. docs/limits.md says where the rest are.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest, until } from "../support/harness.js";
import { grid, marks } from "../support/model.js";
import { openSocket, receives, requestHead } from "../support/socket.js";

const MIB = 2 ** 20;

apiTest("sizes, mines and seeds", async (api) => {
  const safe = (width, height) => grid(width, height, () => ".");
  const hidden = (width, height) => grid(width, height, () => "*");
  for (const [path, member, within, beyond, limit] of [
    ["/games", "width", 1, 0, "1"],
    ["/games", "width", 1000, 1001, "1000"],
    ["/games", "height", 1, 0, "1"],
    ["/games", "height", 1000, 1001, "1000"],
    ["/games", "mines", 0, -1, "0"],
    ["/games", "mines", 99, 100, "99"],
    ["/games", "seed", 0, -1, "0"],
    ["/games", "seed", 2 ** 53 - 1, 2 ** 53, "9007199254740991"],
    ["/games", "layout", safe(1000, 1000), safe(1001, 1), "1000"],
    ["/games", "layout", safe(1, 1000), safe(1, 1001), "1000"],
    ["/analysis", "board", hidden(1000, 1), hidden(1001, 1), "1000"],
    ["/analysis", "board", hidden(1, 1000), hidden(1, 1001), "1000"],
  ]) {
    const [rest, status] = path === "/games" ? [{}, 201] : [{ mines: 1 }, 200];
    ok(await api.post(path, { ...rest, [member]: within }), status);
    refused(await api.post(path, { ...rest, [member]: beyond }), "invalid_request", member, limit);
  }
});

storeTest("a batch holds 10,000 moves", async (api) => {
  const game = await api.create({ width: 100, height: 100 });
  refused(await game.post("/moves", { moves: marks(10_001) }), "invalid_request", "moves", "10000");
  const indented = JSON.stringify({ moves: marks(10_000) }, null, 4);
  has(ok(await game.post("/moves", indented)), { applied: 10_000, version: 10_000 });
});

storeTest("a game records 4 marks a cell and 1000 more, and can then be finished", async (api) => {
  const game = await api.create({ layout: ["..X"] });
  await game.batch(marks(1010));
  refused(await game.post("/moves", { moves: marks(3) }), "too_many_marks");
  has(await game.read(), { version: 1010, board: ["?**"] });
  has(await game.batch(marks(2)), { version: 1012 });

  refused(await game.post("/flag", { x: 2, y: 0 }), "too_many_marks", "1012");
  has(await game.flag(0, 0, "question"), { version: 1012 });
  await game.flag(0, 0, "none");
  has(await game.reveal(0, 0), { status: "won", version: 1014 });
});

apiTest(
  "a body may be 2 MiB, and one of up to 32 MiB is read so that the 413 is seen",
  async (api) => {
    for (const headers of [{}, { "transfer-encoding": "chunked" }]) {
      ok(await api.post("/games", "{}".padEnd(2 * MIB), headers), 201);
      for (const size of [2 * MIB + 1, 32 * MIB]) {
        refused(await api.post("/games", "{}".padEnd(size), headers), "body_too_large");
      }
    }
  },
);

apiTest(
  "a body past 32 MiB is not waited for",
  { args: ["--timeout", "600"] },
  async (_, server) => {
    const size = 32 * MIB + 1;
    const declared = await openSocket(
      server,
      requestHead("POST", "/games", `Content-Length: ${size}`),
    );
    const chunked = await openSocket(
      server,
      requestHead("POST", "/games", "Transfer-Encoding: chunked"),
    );
    chunked.write(`${size.toString(16)}\r\n${" ".repeat(size)}\r\n`);
    await until("both are closed", () => declared.closed && chunked.closed);
    assert.match(declared.received, /^HTTP\/1.1 413 .*body_too_large/s);
  },
);

apiTest("a client that asks first is spared sending too large a body", async (_, server) => {
  const head = requestHead("POST", "/games", `Content-Length: ${3 * MIB}`, "Expect: 100-continue");
  const socket = await openSocket(server, head);
  await receives(socket, /\r\n\r\n/);
  assert.match(socket.received, /^HTTP\/1.1 413 /);
});
