import assert from "node:assert/strict";
import { ok } from "../support/client.js";
import { apiTest, output, storeTest, until } from "../support/harness.js";
import { SMALL } from "../support/model.js";
import { longRun } from "../support/server.js";
import { openSocket, receives, requestHead } from "../support/socket.js";

/** Leaves games in every status, and requests with several outcomes. */
async function playSomeGames(api) {
  const games = [];
  for (const layout of [SMALL, SMALL, SMALL, ["."], ["X."], ["X."]])
    games.push(await api.create({ layout }));
  for (const game of games.slice(2)) await game.reveal(0, 0);
  await games[0].post("/reveal", {});
  await games[5].delete();
  await games[4].post("/reveal", { x: 1, y: 0 });
  await games[4].post("/moves", { moves: [] });
  await (await api.create({ layout: ["."], start: { x: 0, y: 0 } })).delete();
}

if (longRun) {
  storeTest("metrics pass promtool, before and after play", async (api) => {
    const check = async () =>
      output("promtool", ["check", "metrics"], { input: ok(await api.get("/metrics")) });
    await check();
    await playSomeGames(api);
    await check();
  });
}

storeTest("metrics count what happened", async (api) => {
  await playSomeGames(api);
  for (const [pattern, value] of [
    [/_requests_total\{.*route="\/games".*"201"/, 7],
    [/_requests_total\{.*route="\/games\/\{id\}\/reveal".*"200"/, 4],
    [/_requests_total\{.*route="\/games\/\{id\}\/reveal".*"400"/, 1],
    [/_games\{status="ready"/, 2],
    [/_games\{status="playing"/, 1],
    [/_games\{status="won"/, 1],
    [/_games\{status="lost"/, 1],
    [/_games_finished_total\{result="won"/, 2],
    [/_games_finished_total\{result="lost"/, 2],
  ]) {
    assert.equal(await api.metric(pattern), value, String(pattern));
  }
  const text = ok(await api.get("/metrics"));
  for (const name of [/seconds histogram/, /memory/, /streams/, /queue/, /journal_errors/]) {
    assert.match(text, name);
  }
});

apiTest("no label holds an id or a client's text", async (api, server) => {
  const game = await api.create();
  await game.flag(0, 0);
  for (const path of ["/zebra", "/games/zebra", "/static/zebra", `${game.path}/zebra`, "/?zebra"]) {
    await api.get(path, { "user-agent": "zebra", origin: "http://zebra.example" });
  }
  await receives(await openSocket(server, requestHead("ZEBRA", "/games")), /^HTTP\/1.1 405/);
  assert.doesNotMatch(
    ok(await api.get("/metrics")),
    new RegExp(`zebra|${game.id.slice(0, 8)}`, "i"),
  );
});

apiTest(
  "any other spelling of /metrics is sent to that path, under any prefix",
  async (_, server) => {
    const ask = async (target) => {
      const headers = ["Connection: close", "X-Forwarded-Prefix: /prefix"];
      const socket = await openSocket(server, requestHead("GET", target, ...headers));
      await until("it is answered", () => socket.closed);
      return socket.received;
    };
    for (const path of ["/metrics/", "/%6detrics", "/metric%73/?a=b"]) {
      for (const target of [path, `http://localhost${path}`]) {
        const reply = await ask(target);
        assert.match(reply, /^HTTP\/1.1 308 .*\r\n\r\n$/s);
        const [, location] = reply.match(/^Location: (.*)/m);
        assert.equal(
          new URL(location, `http://localhost/prefix${path}`).pathname,
          "/prefix/metrics",
        );
      }
    }
    assert.match(await ask("http://localhost/metrics"), /^HTTP\/1.1 308 /);
    for (const path of [
      "//metrics",
      "/metrics//",
      "/Metrics",
      "/./metrics",
      "/metrics;a",
      "/metrics%2F",
    ]) {
      assert.match(await ask(path), /^HTTP\/1.1 404 /, path);
    }
    assert.match(await ask("/metrics?a=%62"), /^# TYPE /m);
    assert.match(await (await fetch(`${server.url}/metrics/`)).text(), /^# TYPE /m);
  },
);
