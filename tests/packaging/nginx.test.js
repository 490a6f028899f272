// packaging/nginx.conf in a real nginx, with only its ports and its certificate changed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { request } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { root, startServer } from "../support/server.js";
import { freePort, temporaryFolder } from "../support/stores.js";
import { run } from "./support.js";

async function writeConfiguration(folder, port, serverPort) {
  await run("openssl", [
    ..."req -x509 -newkey rsa:2048 -nodes -subj /CN=test -days 1".split(" "),
    ...["-addext", "subjectAltName=IP:127.0.0.1"],
    ...["-keyout", join(folder, "privkey.pem"), "-out", join(folder, "fullchain.pem")],
  ]);
  const example = (await readFile(join(root, "packaging/nginx.conf"), "utf8"))
    .replace("127.0.0.1:8080", `127.0.0.1:${serverPort}`)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(/listen \[::\].*/, "")
    .replaceAll("/etc/ssl/example.org", folder);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  await writeFile(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
     http {
       access_log access.log; ${temporary.map((name) => `${name}_temp_path ${name};`).join(" ")}
       ${example}
     }`,
  );
}

async function startProxy(folder, serverPort) {
  const port = await freePort();
  await writeConfiguration(folder, port, serverPort);
  const ca = await readFile(join(folder, "fullchain.pem"));
  const nginx = spawn("nginx", ["-e", "stderr", "-p", folder, "-c", "nginx.conf"], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(nginx, "close");

  /** Resolves with the reply once its headers are in. The path is sent as it is written. */
  async function send(path, { body, ...options } = {}) {
    const method = body ? "POST" : "GET";
    const sent = request({ host: "127.0.0.1", port, path, method, ca, agent: false, ...options });
    const [reply] = await once(sent.end(body && JSON.stringify(body)), "response");
    return reply;
  }
  const status = async (path, options) => (await send(path, options)).resume().statusCode;

  while (!(await status("/minesweeper/healthz").catch(() => 0))) {
    assert.equal(nginx.exitCode, null, "nginx has ended");
    await sleep(20);
  }
  return { origin: `https://127.0.0.1:${port}`, send, status, stop: () => nginx.kill() && exited };
}

test("behind the example's nginx", { timeout: 120_000 }, async (t) => {
  const folder = await temporaryFolder();
  const server = await startServer(["--trusted-proxy", "127.0.0.1", "--rate-limit", "100"]);
  let proxy;
  t.after(async () => {
    await proxy?.stop();
    await server.stop();
    await folder.remove();
  });
  proxy = await startProxy(folder.path, server.port);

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
    for (const path of ["metrics", "metrics/", "/metrics", "%6detrics", "games/../metrics"]) {
      assert.equal(await proxy.status(`/minesweeper/${path}`), 404, path);
    }
  });

  await t.test("each client has its own rate limit, whatever it claims to be", async () => {
    const create = (localAddress, body, headers) =>
      proxy.status("/minesweeper/games", { localAddress, body, headers });
    assert.equal(await create("127.0.0.2", { width: 1000, height: 1000 }), 201);
    assert.equal(await create("127.0.0.2", {}), 429);
    assert.equal(await create("127.0.0.2", {}, { "x-forwarded-for": "127.0.0.4" }), 429);
    assert.equal(await create("127.0.0.3", {}), 201);
  });

  await t.test("nginx logs no game's id", async () => {
    const game = await createGame();
    assert.equal(await proxy.status(game), 200);
    assert.doesNotMatch(await readFile(join(folder.path, "access.log"), "utf8"), /[0-9a-f]{32}/);
  });
});
