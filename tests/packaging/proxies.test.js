// The examples for nginx and Caddy, each in front of a real server.
// Tags: long
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect } from "node:http2";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { until } from "../support/harness.js";
import { startServer } from "../support/server.js";
import { temporaryFolder } from "../support/stores.js";
import { proxies, startProxy } from "./proxies.js";

for (const name of Object.keys(proxies)) {
  test(`behind the example's ${name}`, { timeout: 120_000 }, (t) => checkProxy(t, name));
}

async function checkProxy(t, name) {
  const folder = await temporaryFolder();
  const server = await startServer(["--trusted-proxy", "127.0.0.1", "--rate-limit", "100"]);
  let proxy;
  let killed = false;
  t.after(async () => {
    await proxy?.stop();
    if (!killed) await server.stop();
    await folder.remove();
  });
  proxy = await startProxy(proxies[name], folder.path, server.port);

  async function createGame() {
    const reply = await proxy.send("/minesweeper/games", { body: { layout: ["..X."] } });
    assert.equal(reply.statusCode, 201);
    const { id } = JSON.parse(await text(reply));
    const location = new URL(reply.headers.location, `${proxy.origin}/minesweeper/games`);
    assert.equal(location.href, `${proxy.origin}/minesweeper/games/${id}`);
    return location.pathname;
  }

  await t.test("the page is under the prefix, with or without its slash", async () => {
    assert.match(await text(await proxy.send("/minesweeper/")), /<!doctype html>/i);
    assert.equal((await proxy.send("/minesweeper")).resume().headers.location, "/minesweeper/");
  });

  await t.test("the page's own origin may write, and no other", async () => {
    const create = (origin) =>
      proxy.status("/minesweeper/games", { body: {}, headers: { origin } });
    assert.equal(await create(proxy.origin), 201);
    assert.equal(await create("https://example.com"), 403);
  });

  await t.test("an event arrives while its stream is open", async () => {
    const game = await createGame();
    const stream = await proxy.send(`${game}/events`);
    assert.equal(await proxy.status(`${game}/reveal`, { body: { x: 0, y: 0 } }), 200);
    let received = "";
    for await (const chunk of stream) {
      received += chunk;
      if (received.includes('"revealed"')) break;
    }
    assert.match(received, /^event: move$/m);
  });

  await t.test("the metrics are private, however their path is written", async () => {
    assert.match(await (await fetch(`${server.url}/metrics`)).text(), /^# TYPE /m);
    for (const path of [
      "metrics",
      "metrics/",
      "/metrics",
      "%6detrics",
      "games/../metrics",
      "metrics?a",
    ]) {
      assert.equal(await proxy.status(`/minesweeper/${path}`), 404, path);
    }
  });

  await t.test("each client has its own rate limit, whatever it claims to be", async () => {
    const create = (localAddress, body, headers) =>
      proxy.status("/minesweeper/games", { localAddress, body, headers });
    assert.equal(await create("127.0.0.2", { width: 1000, height: 1000 }), 201);
    const large = { width: 100, height: 100 };
    assert.equal(await create("127.0.0.2", large), 429);
    assert.equal(await create("127.0.0.2", large, { "x-forwarded-for": "127.0.0.4" }), 429);
    assert.equal(await create("127.0.0.3", large), 201);
  });

  await t.test("HTTP/2 is served", async () => {
    const session = connect(proxy.origin, { ca: proxy.ca });
    const [headers] = await once(session.request({ ":path": "/minesweeper/healthz" }), "response");
    session.destroy();
    assert.equal(headers[":status"], 200);
  });

  await t.test("the proxy logs no game's id", async () => {
    const game = await createGame();
    assert.equal(await proxy.status(game), 200);
    if (name === "nginx") {
      assert.doesNotMatch(await readFile(join(folder.path, "access.log"), "utf8"), /[0-9a-f]{32}/);
      return;
    }
    // Caddy has no access log here, but it logs a stream that breaks and a server that is down.
    const stream = await proxy.send(`${game}/events`, { headers: { referer: game } });
    stream.on("error", () => {}).resume();
    killed = true;
    await server.kill();
    await until("the break is logged", () => proxy.log().includes("incomplete response"));
    assert.equal(await proxy.status(game), 502);
    await until("the failure is logged", () => proxy.log().includes('"status":502'));
    assert.doesNotMatch(proxy.log(), /[0-9a-f]{32}/);
  });
}
