// The server under the system-call filter of its systemd unit, where a refused call kills it.
// Tags: long
import assert from "node:assert/strict";
import { chmod, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { issue, selfSigned, tlsRedis } from "../storage/certificates.js";
import { sideBySide, stagedTest, via } from "../storage/support.js";
import { createChallenge } from "../support/challenges.js";
import { has, ok } from "../support/client.js";
import { watch } from "../support/events.js";
import { until } from "../support/harness.js";
import { root } from "../support/server.js";

const UNIT = `${root}packaging/minesweeperd.service.in`;

const under = (unit, refusal) => ({
  prefix: ["/usr/bin/python3", `${root}tests/packaging/with_filter.py`, unit, refusal],
});

/** Gives work to every kind of thread, and returns a game that has ended. */
async function useEverything(server) {
  const api = server.client;
  for (const path of ["/", "/openapi.json", "/healthz", "/metrics"]) ok(await api.get(path));
  const game = await api.create({ layout: ["..X."], start: { x: 0, y: 0 } });
  const stream = await watch(game);
  await game.read("/hint");
  has(await game.reveal(3, 0), { status: "won" });
  await stream.end();
  await game.read("/review");

  const { owner, entries } = await createChallenge(api, { names: ["Ada"] });
  await entries[0].win(1);
  ok(await owner.delete(), 204);

  const large = await api.create({ width: 300, height: 300, mines: 9000 });
  await large.reveal(0, 0);
  await large.delete();
  process.kill(server.pid, "SIGHUP");
  await until("the signal is logged", () => server.log().includes("SIGHUP"));
  return game;
}

/** The round that drops expired games also tends the heap. The server needs `--ttl 2`. */
async function fillAndExpire({ client }) {
  const large = { width: 1000, height: 1000, mines: 200_000, start: { x: 0, y: 0 } };
  for (let count = 0; count < 8; count++) await client.create(large);
  await until("the games expire", async () => (await client.metric(/_memory_bytes/)) < 1 << 20);
}

async function survivesRestart(stage, args) {
  const start = () => stage.server([...args, "--access-log"], under(UNIT, "kill"));
  const first = await start();
  const game = await useEverything(first);
  await first.stop();
  has(await via(await start(), game).read(), { status: "won" });
}

sideBySide("under the unit's filter", () => {
  stagedTest("the server runs on SQLite", async (stage) => {
    const { path, args } = await stage.file();
    await chmod(dirname(path), 0o777);
    await survivesRestart(stage, args);
  });

  stagedTest("the server runs on a Redis that it finds by name, over TLS", async (stage) => {
    const authority = await selfSigned(stage);
    await chmod(dirname(authority.cert), 0o755);
    const { tlsPort } = await tlsRedis(stage, await issue(stage, authority));
    const store = `rediss://localhost:${tlsPort}`;
    await survivesRestart(stage, ["--store", store, "--redis-ca", authority.cert]);
  });

  stagedTest("the server measures its heap", async (stage) => {
    await fillAndExpire(await stage.server(["--ttl", "2"], under(UNIT, "kill")));
  });

  stagedTest("a filter that refuses that measure is reported, once", async (stage) => {
    const unit = join(await stage.folder(), "unit");
    await writeFile(unit, `${await readFile(UNIT, "utf8")}SystemCallFilter=~mincore\n`);
    const server = await stage.server(["--ttl", "2"], under(unit, "errno"));
    await fillAndExpire(server);
    await server.stop();
    assert.equal(server.log().match(/mincore: Operation not permitted/g)?.length, 1);
  });
});
