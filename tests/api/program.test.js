import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { test } from "node:test";
import { has, ok } from "../support/client.js";
import { apiTest, output, run, times, until, withServer } from "../support/harness.js";
import { binary, root, startServer } from "../support/server.js";
import { openSocket, receives, requestHead } from "../support/socket.js";
import { spec } from "../support/spec.js";
import { freePort } from "../support/stores.js";

async function failsToStart(args, env, ...words) {
  const { status, stdout, stderr } = await run(binary, args, {
    env: { MINESWEEPER_PORT: "0", ...env },
  });
  assert.ok(status > 0, `${args} ended with ${status}`);
  assert.equal(stdout, "");
  assert.match(stderr, /^[^\n]+\n$/);
  for (const word of words) assert.ok(stderr.includes(word), `"${word}" is not in: ${stderr}`);
}

test("--help lists the flags that the manual does", async () => {
  const flagsIn = (text, pattern) => [...new Set(text.match(pattern))].sort();
  const listed = flagsIn(await output(binary, ["--help"]), /--[a-z-]+/g);
  const manual = readFileSync(`${root}docs/configuration.md`, "utf8");
  assert.ok(listed.includes("--port"));
  assert.deepEqual(listed, flagsIn(manual, /(?<=^\| [^|]*`)--[a-z-]+/gm));
});

test("--version agrees with the spec", async () => {
  assert.equal(await output(binary, ["--version"]), `minesweeperd ${spec.info.version}\n`);
});

test("a wrong flag or variable gets one line that names it", async () => {
  for (const [flag, value] of [
    ["--port", "http"],
    ["--port", "80x"],
    ["--host", "[]"],
    ["--host", "example.org/path"],
    ["--ttl", "99999999999999999999"],
    ["--max-memory", "1.5"],
    ["--trusted-proxy", "nginx"],
    ["--cors-origin", "games.example"],
    ["--cors-origin", "https://*.example:*"],
    ["--cors-origin", "http://:*"],
    ["--cors-origin", "http://localhost:3*"],
    ["--cors-origin", "http://localhost:3000:*"],
    ["--embed-origin", "course.example"],
    ["--embed-origin", "https://course.example;sandbox"],
  ]) {
    await failsToStart([flag, value], {}, flag, value);
    const variable = `MINESWEEPER_${flag.slice(2).toUpperCase().replace("-", "_")}`;
    await failsToStart([], { [variable]: value }, variable, value);
  }
  await failsToStart(["--colour"], {}, "--colour");
  await failsToStart(["--ttl"], {}, "--ttl");
  await failsToStart(["8080"], {}, "8080");
  await failsToStart(["--store", "postgres://"], {}, "sqlite:", "redis://");
});

test("each flag takes its whole range, and nothing beyond it", async () => {
  const list = (count, make) => times(count, make).join();
  const proxy = (index) => `192.0.2.${index}`;
  const origin = (index) => `http://localhost:${3000 + index}`;
  for (const [flag, within, beyond] of [
    ["--port", [0, 65535], [-1, 65536]],
    ["--threads", [1, 256], [0, 257]],
    ["--ttl", [1, 2 ** 32 - 1], [0, 2 ** 32]],
    ["--timeout", [1, 3600], [0, 3601]],
    ["--max-memory", [1, 2 ** 24], [0, 2 ** 24 + 1]],
    ["--max-disk", [0, 2 ** 24], [-1, 2 ** 24 + 1]],
    ["--rate-limit", [0, 1e9], [-1, 1e9 + 1]],
    ["--trusted-proxy", [list(32, proxy)], [list(33, proxy)]],
    ["--cors-origin", [list(32, origin)], [list(33, origin)]],
    ["--embed-origin", [list(32, origin)], [list(33, origin)]],
  ]) {
    for (const value of within) await output(binary, [`${flag}=${value}`, "--version"]);
    for (const value of beyond) await failsToStart([`${flag}=${value}`], {}, flag);
  }
});

apiTest("a port in use gets one line that names it", async (_, server) => {
  await failsToStart(["--port", String(server.port)], {}, String(server.port), "in use");
});

test("a variable stands in for its flag, and the flag wins", async () => {
  const env = { MINESWEEPER_HOST: "127.0.0.2", MINESWEEPER_ACCESS_LOG: "1" };
  for (const [args, host] of [
    [[], "127.0.0.2"],
    [["--host=127.0.0.3"], "127.0.0.3"],
  ]) {
    await withServer({ args, env }, async (api, server) => {
      assert.equal(server.url, `http://${host}:${server.port}`);
      assert.deepEqual(ok(await api.get("/healthz")), { status: "ok" });
      await until("the request is logged", () => server.log().includes("/healthz"));
    });
  }
});

test("the variables of a Kubernetes Service named minesweeper are not settings", async () => {
  const env = {
    MINESWEEPER_PORT: "tcp://192.0.2.1:80",
    MINESWEEPER_PORT_80_TCP: "tcp://192.0.2.1:80",
    MINESWEEPER_PORT_80_TCP_ADDR: "192.0.2.1",
    MINESWEEPER_SERVICE_HOST: "192.0.2.1",
    MINESWEEPER_SERVICE_PORT: "80",
  };
  // No test may take port 8080, so the server is given a store that it stops at before it listens.
  await failsToStart(["--store", "postgres://"], env, "sqlite:");
  await failsToStart(["--port", env.MINESWEEPER_PORT], {}, "--port", "whole number");
  await failsToStart([], { MINESWEEPER_TTL: env.MINESWEEPER_PORT }, "MINESWEEPER_TTL");
});

const hasIpv6 = Object.values(networkInterfaces())
  .flat()
  .some(({ address }) => address === "::1");
apiTest("it listens on IPv6", { args: ["--host", "::1"], skip: !hasIpv6 }, async (api, server) => {
  assert.equal(server.url, `http://[::1]:${server.port}`);
  await api.create();
});

apiTest("it runs from any folder, on loopback only", { cwd: tmpdir() }, async (api, server) => {
  assert.equal(server.url, `http://127.0.0.1:${server.port}`);
  assert.match(ok(await api.get("/")), /<html/);
  assert.match(ok(await api.get("/openapi.yaml")), /^openapi: 3.0.3$/m);
});

test("it starts again at once on the port that it had", async () => {
  const args = ["--port", String(await freePort())];
  for (let round = 0; round < 2; round++) {
    await withServer({ args }, (api) => api.get("/healthz", { connection: "close" }));
  }
});

test("the access log has a line a request, and no whole id or control character", async () => {
  for (const args of [[], ["--access-log"]]) {
    const [id, server] = await withServer({ args }, async (api, server) => {
      const game = await api.create();
      await game.flag(0, 0);
      for (const path of [
        `/game/${game.id}`,
        `/games//${game.id}`,
        `/?game=${game.id}`,
        "/%0a%1b",
      ]) {
        await api.get(path, { referer: `http://localhost/${game.id}` });
      }
      await receives(await openSocket(server, requestHead(game.id, "/\x1b[2J")), /^HTTP/);
      return [game.id, server];
    });
    const log = server.log();
    const requests = log.split("\n").filter((line) => / [2-4]\d\d\b/.test(line));
    assert.equal(requests.length, args.length ? 7 : 0, log);
    assert.ok(!log.includes(id) && !log.includes("\x1b"), log);
    if (args.length) assert.match(requests[1], /POST \/games\/\S+\/flag .*200/);
  }
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`${signal} lets a request in flight finish, and refuses new clients`, async () => {
    const server = await startServer();
    const idle = await openSocket(server);
    const head = requestHead("POST", "/games", "Content-Length: 12", "Expect: 100-continue");
    const uploading = await openSocket(server, head);
    await receives(uploading, /100 Continue/);

    process.kill(server.pid, signal);
    const isRefused = () =>
      openSocket(server).then(
        (socket) => !socket.destroy(),
        () => true,
      );
    await until("new clients are refused", isRefused);
    uploading.write('{"width": 7}');
    assert.equal(await server.exited, 0);
    await until("both are closed", () => idle.closed && uploading.closed);
    assert.match(uploading.received, /HTTP\/1.1 201 /);
    has(JSON.parse(uploading.received.split("\r\n\r\n").at(-1)), { width: 7 });
  });
}

test("a forced exit is logged, has status 0, and fails the test that meets it", async () => {
  const server = await startServer();
  const head = requestHead("POST", "/games", "Content-Length: 2", "Expect: 100-continue");
  await receives(await openSocket(server, head), /100 Continue/);
  const stopped = server.stop();
  await until("the stop has begun", () =>
    openSocket(server).then(
      (socket) => !socket.destroy(),
      () => true,
    ),
  );
  process.kill(server.pid, "SIGALRM");
  await assert.rejects(stopped, /ended with 0, by force: .*forced exit/s);
});
