// Both sides of the limits on one request and one game.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest, inWaves, run, storeTest, until } from "../support/harness.js";
import { cellsOf, grid, Model, marks, seededRandom } from "../support/model.js";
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

apiTest("no game records more than 1,000,000 marks", async (api) => {
  const game = await api.create({ width: 500, height: 500 });
  const batch = JSON.stringify({ moves: marks(10_000) });
  for (let round = 0; round < 100; round++) ok(await game.post("/moves", batch));
  refused(await game.post("/flag", { x: 1, y: 1 }), "too_many_marks", "1000000");
});

apiTest("a body that is short but holds too many values is refused", async (api) => {
  const game = await api.create();
  const objects = (count) => `{"moves": [${"{},".repeat(count)}{}]}`;
  refused(await game.post("/moves", objects(20_000)), "invalid_request", "moves is");
  refused(await game.post("/moves", objects(600_000)), "invalid_request", "more values");
});

apiTest(
  "headers may be 23 KiB, or 8 KiB of cookies with any libmicrohttpd",
  async (api, server) => {
    const cookie = (bytes) => `${"name=".padEnd(bytes - 2, "x")}; `;
    ok(await api.get("/healthz", { Cookie: cookie(100).repeat(82) }));
    ok(await api.get("/healthz", { Cookie: cookie(40).repeat(150) }));

    const { status } = await run("pkg-config", ["--exists", "libmicrohttpd <= 1.0.2"]);
    const cookiesCountOnce = status === 0;
    for (const [name, piece] of [
      ["X-Padding", "x"],
      ["Cookie", "x"],
      ["Cookie", cookie(100)],
      ["cookie", "a=b;"],
    ]) {
      if (name === "X-Padding" || cookiesCountOnce) {
        ok(await api.get("/healthz", { [name]: "".padEnd(23 << 10, piece) }));
      }
      const head = requestHead("GET", "/healthz", `${name}: ${"".padEnd(24 << 10, piece)}`);
      const socket = await openSocket(server, head);
      await until("it is closed", () => socket.closed);
      // The close can overtake the 431, since the request was not read to its end.
      assert.match(socket.received, /^(HTTP\/1.1 431 |$)/);
    }
  },
);

apiTest(
  "a no-guess board takes its most mines, and one more is refused at creation",
  async (api) => {
    for (const [width, height, mines] of [
      [1, 9, 1],
      [9, 2, 0],
      [9, 9, 36],
      [16, 16, 123],
      [30, 16, 211],
      [50, 50, 996],
      [51, 8, 99],
      [51, 7, 52],
    ]) {
      const settings = { width, height, no_guess: true, seed: 1 };
      await api.create({ ...settings, mines, start: { x: 0, y: 0 } });
      const reply = await api.post("/games", { ...settings, mines: mines + 1 });
      refused(reply, "invalid_request", "no_guess", `at most ${mines} `);
      assert.equal(reply.body.max_mines, mines);
    }
  },
);

apiTest(
  "past the solver's work limit, an analysis says so and its proofs still hold",
  async (api) => {
    // Numbers on a lattice tie the whole board together, and settle little of it.
    for (const [side, exact] of [
      [9, true],
      [61, false],
    ]) {
      const random = seededRandom(side);
      const onLattice = (x, y) => x % 2 === 1 && y % 2 === 1;
      const layout = grid(side, side, (x, y) => (!onLattice(x, y) && random(3) === 0 ? "X" : "."));
      const model = new Model(layout);
      for (const { x, y } of cellsOf(layout, ".")) {
        if (onLattice(x, y)) model.play({ action: "reveal", x, y });
      }
      const analysis = await api.analyse(model.board, cellsOf(layout, "X").length);
      assert.equal(analysis.exact, exact);
      assert.ok(exact || analysis.safe_cells.length + analysis.mine_cells.length > 0);
      for (const { x, y } of analysis.safe_cells) assert.equal(layout[y][x], ".");
      for (const { x, y } of analysis.mine_cells) assert.equal(layout[y][x], "X");
    }
  },
);

apiTest(
  "five of the largest analyses may wait for their readers",
  { args: ["--timeout", "600"] },
  async (api, server) => {
    const game = await api.create({ width: 1000, height: 1000, mines: 123_457 });
    const head = requestHead("GET", `${game.path}/hint?probabilities=true`);
    const stalled = await inWaves(5, () => openSocket(server, head, { paused: true }));
    await until("they are taken", async () => (await api.metric(/hint",status="200"/)) === 5);
    refused(await game.get("/hint"), "server_busy");
    await api.analyse(["1*"], 1);
    stalled.pop().destroy();
    await until("there is room", async () => (await game.get("/hint")).status === 200);
    for (const socket of stalled) socket.destroy();
  },
);
