// Redis over TLS: what is trusted, what is refused and why, and play through outages.
// Tags: threads
import assert from "node:assert/strict";
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { has } from "../support/client.js";
import { watch } from "../support/events.js";
import { inWaves, until } from "../support/harness.js";
import { marks, SMALL } from "../support/model.js";
import { binary } from "../support/server.js";
import { issue, LOOPBACK, selfSigned, tlsRedis } from "./certificates.js";
import { cannotMount, mountTmpfs } from "./mounts.js";
import {
  logLines,
  longTest,
  refusesToStart,
  sideBySide,
  stagedTest,
  unavailable,
  untilAllDown,
  untilHealth,
  untilLogged,
  via,
} from "./support.js";

const flagsFor = (port, ca, host = "localhost") => [
  ...["--store", `rediss://default:hunter2@${host}:${port}`],
  ...(ca ? ["--redis-ca", ca] : []),
];

/** A Redis with a sound certificate, and the flags that reach it. */
async function setUp(stage, ...flags) {
  const authority = await selfSigned(stage);
  const issued = await issue(stage, authority);
  const redis = await tlsRedis(stage, issued, "--tls-ca-cert-file", authority.cert, ...flags);
  return { authority, issued, redis, args: flagsFor(redis.tlsPort, authority.cert) };
}

async function refuses(args, cause, options) {
  assert.doesNotMatch(await refusesToStart(args, cause, options), /hunter2/);
}

async function listen(stage, listener) {
  await once(listener.listen(0, "127.0.0.1"), "listening");
  stage.defer(() => listener.close());
  return listener.address().port;
}

sideBySide("TLS", () => {
  stagedTest("every way to write a TLS address reaches the same games", async (stage) => {
    const { authority, redis } = await setUp(stage, "--requirepass", "hunter2");
    const plain = await stage.server(["--store", `redis://:hunter2@127.0.0.1:${redis.port}/2`]);
    const game = await plain.client.create();
    const der = `${authority.cert}.der`;
    await writeFile(der, new X509Certificate(await readFile(authority.cert)).raw);
    for (const [start, ca] of [
      ["rediss://:hunter2@localhost", authority.cert],
      ["REDISS://default:hunter2@LOCALHOST", der],
      ["valkeys://:hunter2@127.0.0.1", authority.cert],
    ]) {
      const env = { MINESWEEPER_STORE: `${start}:${redis.tlsPort}/2`, MINESWEEPER_REDIS_CA: ca };
      await via(await stage.server([], { env }), game).read();
    }
  });

  stagedTest("a certificate that signs itself can be named as the authority", async (stage) => {
    const own = await selfSigned(stage, LOOPBACK);
    const { tlsPort } = await tlsRedis(stage, own);
    await refuses(flagsFor(tlsPort), /not from a trusted authority|trusts no authority/);
    await (await stage.server(flagsFor(tlsPort, own.cert))).client.create();
  });

  stagedTest("the system's authorities are the default", { skip: cannotMount }, async (stage) => {
    const { authority, redis } = await setUp(stage);
    const { prefix, reach } = await mountTmpfs(stage, "/etc/ssl", "1m");
    const options = { command: [...prefix, binary] };
    await refuses(flagsFor(redis.tlsPort), /install ca-certificates/, options);

    await mkdir(reach("/etc/ssl/certs"));
    await writeFile(reach("/etc/ssl/certs/ca-certificates.crt"), await readFile(authority.cert));
    await (await stage.server(flagsFor(redis.tlsPort), { prefix })).client.create();
    const other = await selfSigned(stage);
    await refuses(flagsFor(redis.tlsPort, other.cert), /not from a trusted authority/, options);
  });

  longTest("a certificate that fails a check is refused before any password", async (stage) => {
    const authority = await selfSigned(stage);
    const expired = await issue(stage, authority, { days: 0 });
    const having = (...extensions) => issue(stage, authority, { extensions });
    const { validTo } = new X509Certificate(await readFile(expired.cert));
    await until("the certificate has expired", () => Date.now() > Date.parse(validTo) + 1100);

    for (const [issued, host, cause] of [
      [await having("subjectAltName=DNS:redis.example"), "localhost", /for another name/],
      [await having("subjectAltName=DNS:localhost,IP:127.0.0.2"), "127.0.0.1", /for another name/],
      [
        await having(LOOPBACK, "extendedKeyUsage=clientAuth"),
        "localhost",
        /not meant for a server/,
      ],
      [expired, "localhost", /has expired/],
      // Its authority has the trusted one's name, but another key.
      [await issue(stage, await selfSigned(stage)), "localhost", /trusted authority|signature/],
    ]) {
      const redis = await tlsRedis(stage, issued);
      await refuses(flagsFor(redis.tlsPort, authority.cert, host), cause);
      assert.doesNotMatch(await redis.ask("INFO", "commandstats"), /cmdstat_auth/);
    }
  });

  stagedTest("a port of the wrong kind, or a wrong --redis-ca, is named", async (stage) => {
    const { authority, redis } = await setUp(stage);
    const plainTo = (port) => ["--store", `redis://:hunter2@127.0.0.1:${port}`];
    await refuses(plainTo(redis.tlsPort), /if that port has TLS, use rediss:/);
    await refuses(flagsFor(redis.port, authority.cert), /if that port has no TLS, use redis:/);
    const web = createServer((socket) => {
      // The server hangs up with most of this unread, which may reset the connection.
      socket.on("error", () => {});
      socket.resume().end("HTTP/1.1 400 Bad Request\r\n\r\n");
    });
    await refuses(flagsFor(await listen(stage, web), authority.cert), /does not speak TLS/);

    await refuses(flagsFor(redis.tlsPort, `${authority.cert}.typo`), /--redis-ca names is missing/);
    await refuses(flagsFor(redis.tlsPort, authority.key), /holds no certificate/);
    await refuses([...plainTo(redis.port), "--redis-ca", authority.cert], /not encrypted/);
  });

  for (const protocol of ["TLSv1.2", "TLSv1.3"]) {
    stagedTest(`over ${protocol} a client certificate is optional, or named`, async (stage) => {
      const { redis, args } = await setUp(stage, "--tls-protocols", protocol);
      await redis.ask("CONFIG", "SET", "tls-auth-clients", "yes");
      await refuses(args, /asks for a client certificate.*tls-auth-clients no/);
      await redis.ask("CONFIG", "SET", "tls-auth-clients", "optional");
      await (await stage.server(args)).client.create();
    });
  }

  stagedTest("a host's name is sent, and an address is not", async (stage) => {
    const { authority, issued, redis } = await setUp(stage);
    const names = new Set();
    const keys = { cert: await readFile(issued.cert), key: await readFile(issued.key) };
    const front = createTlsServer(keys, (near) => {
      names.add(near.servername);
      const far = connect(redis.port, "127.0.0.1");
      near.pipe(far).pipe(near);
      for (const socket of [near, far]) socket.on("error", () => {});
    });
    const port = await listen(stage, front);
    for (const host of ["localhost", "127.0.0.1"]) {
      const server = await stage.server(flagsFor(port, authority.cert, host));
      await server.client.create();
      await server.stop();
    }
    assert.deepEqual([...names], ["localhost", false]);
  });

  longTest("long records and bursts of news pass through TLS whole", async (stage) => {
    const { redis, args } = await setUp(stage);
    const [one, two] = [await stage.server(args), await stage.server(args)];
    const start = { x: 0, y: 0 };
    const large = await one.client.create({ width: 1000, height: 1000, mines: 400_000, start });
    for (const _ of [1, 2]) await large.batch(marks(10_000).map((move) => ({ ...move, y: 900 })));
    assert.deepEqual((await via(two, large).read()).board, (await large.read()).board);

    const games = await inWaves(40, () => one.client.create({ layout: SMALL }));
    const streams = await Promise.all(games.map((game) => watch(via(two, game))));
    await Promise.all(games.map((game) => game.flag(0, 0)));
    for (const stream of streams) await stream.first(1);
    // Session tickets must not be taken for a closed connection, which would be made again. Each
    // server makes its 17 and one to load its scripts, and the last is this question's.
    assert.match(await redis.ask("INFO", "stats"), /total_connections_received:37\b/);
  });

  const outages = {
    stopped: { begin: (redis) => redis.kill(), end: (redis) => redis.start() },
    hung: { begin: (redis) => redis.signal("SIGSTOP"), end: (redis) => redis.signal("SIGCONT") },
  };
  for (const [name, outage] of Object.entries(outages)) {
    longTest(`play and streams go on after a Redis with TLS was ${name}`, async (stage) => {
      const { redis, args } = await setUp(stage);
      const [one, two] = [await stage.server(args), await stage.server(args)];
      const game = await one.client.create({ layout: SMALL });
      const stream = await watch(game);
      await redis.ask("SAVE");

      await outage.begin(redis);
      await Promise.all([game.get().then(unavailable), untilAllDown(two)]);
      await outage.end(redis);
      await untilHealth(two, 200);
      await via(two, game).flag(4, 1);
      await stream.first(1);
      has(await game.flag(4, 2), { version: 2 });
      await untilLogged(one, /Redis at .* is available again/);
      assert.equal(logLines(one, /Redis at .* is unavailable/).length, 1, one.log());
    });
  }

  stagedTest("the certificate is checked at every reconnection", async (stage) => {
    const { issued, redis, args } = await setUp(stage);
    const server = await stage.server(args);
    const game = await server.client.create();
    const present = ({ cert, key }) =>
      redis.ask("CONFIG", "SET", "tls-cert-file", cert, "tls-key-file", key);

    await present(await selfSigned(stage, LOOPBACK));
    await redis.ask("CLIENT", "KILL", "TYPE", "normal");
    unavailable(await game.get());
    await untilLogged(server, /is unavailable: its certificate/);
    await present(issued);
    await untilHealth(server, 200);
    await game.read();
  });
});
