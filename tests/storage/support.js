// What the storage tests share: servers, files and Redis that are cleared away after each test.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { open, stat } from "node:fs/promises";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Client, ok, refused } from "../support/client.js";
import { output, run, until } from "../support/harness.js";
import { binary, longRun, startServer } from "../support/server.js";
import { startRedis, stores, temporaryFolder } from "../support/stores.js";

export const journals = stores.filter((store) => store.name !== "memory");

/** The rights in Redis that the manual gives. Hosts have typed them in, so they must stay enough. */
export const RELEASED_ACL =
  "ACL SETUSER minesweeper on >PASSWORD ~minesweeper:* &minesweeper:* +eval +evalsha " +
  "+script|load +select +ping +get +set +del +pexpire +rpush +lindex +llen +lrange +publish " +
  "+subscribe +unsubscribe";

/** Makes things for one test, and undoes them in reverse order. */
class Stage {
  #undo = [];

  defer(undo) {
    this.#undo.push(undo);
  }

  async folder() {
    const folder = await temporaryFolder();
    this.defer(folder.remove);
    return folder.path;
  }

  /** The path of an SQLite file that does not exist yet, and the flags that name it. */
  async file() {
    const path = join(await this.folder(), "games.db");
    return { path, args: ["--store", `sqlite:${path}`] };
  }

  async store(store) {
    const opened = await store.open();
    this.defer(opened.close);
    return opened.args;
  }

  async redis(flags) {
    const redis = await startRedis(flags);
    this.defer(redis.close);
    const cli = async (words, options) =>
      (await output("redis-cli", ["-e", "-p", String(redis.port), ...words], options)).trim();
    return { ...redis, args: ["--store", redis.url], cli, ask: (...words) => cli(words) };
  }

  /** A server with a `client`. Unless the test ends it, it has to stop cleanly afterwards. */
  async server(args, options) {
    const server = await startServer(args, options);
    const client = new Client(server.url);
    let killed = false;
    this.defer(async () => {
      client.close();
      if (!killed) await server.stop();
    });
    const kill = () => {
      killed = true;
      return server.kill();
    };
    return { ...server, client, kill };
  }

  async clear() {
    const failures = [];
    for (const undo of this.#undo.reverse()) {
      await Promise.resolve()
        .then(undo)
        .catch((error) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  }
}

/** stagedTest(name, [{ skip }], body) declares a test whose `body` gets a Stage. */
export function stagedTest(name, ...rest) {
  const body = rest.pop();
  test(name, { ...rest[0], timeout: 900_000 }, async (context) => {
    const stage = new Stage();
    try {
      await body(stage, context);
    } finally {
      await stage.clear();
    }
  });
}

/** The same, for a test that only `scripts/test --all` runs. */
export function longTest(...args) {
  if (longRun) stagedTest(...args);
}

/** Runs the tests that `declare` declares four at a time. It is for those that mostly wait. */
export const sideBySide = (name, declare) => describe(name, { concurrency: 4 }, declare);

/** The same game, through another server. */
export const via = (server, game) => new game.constructor(server.client, game.created);

/** All that is stored of a game. Only the clock of a game in play is left out, since it runs. */
export async function snapshot(game) {
  const state = await game.read();
  if (state.status === "playing") delete state.elapsed_ms;
  return { state, moves: await game.history() };
}

/** The same, and for an ended game its saved form, which alone says what each move had seen. */
export async function fullSnapshot(game) {
  const kept = await snapshot(game);
  return kept.state.layout ? { ...kept, saved: await game.read("/replay") } : kept;
}

/** `actual` without the members that `stored` lacks, at any depth: later releases add members. */
function asStored(actual, stored) {
  if (Array.isArray(actual)) return actual.map((item, index) => asStored(item, stored?.[index]));
  if (typeof actual !== "object" || typeof stored !== "object") return actual;
  return Object.fromEntries(
    Object.keys(stored).map((key) => [key, asStored(actual[key], stored[key])]),
  );
}

/** Expects `actual` to hold all that `stored` does. */
export const assertKept = (actual, stored) => assert.deepEqual(asStored(actual, stored), stored);

export const sql = async (path, ...statements) =>
  (await output("sqlite3", ["-cmd", ".timeout 60000", path, ...statements])).trim();

/** Opens a transaction in the sqlite3 shell with the statement `begin`, and holds it until `end`. */
export async function holdTransaction(stage, path, begin, prefix = []) {
  const [program, ...rest] = [...prefix, "sqlite3", path];
  const shell = spawn(program, rest);
  stage.defer(() => shell.kill());
  shell.stdin.write(".timeout 60000\n.dbconfig no_ckpt_on_close on\n");
  await once(shell.stdout, "data");
  shell.stdin.write(`${begin}; SELECT count(*) FROM games;\n`);
  await once(shell.stdout, "data");
  return {
    async end() {
      shell.stdin.end();
      await once(shell, "close");
    },
  };
}

/** Reads the file as it is now, as a long backup does. That holds off checkpoints. */
export const holdSnapshot = (stage, path, prefix) => holdTransaction(stage, path, "BEGIN", prefix);

export const sizeOf = async (path) => (await stat(path)).size;

export const PAGE_SIZE = 1024;

/** Spoils `length` bytes of a file, as a failing disk might. */
export async function overwrite(path, offset, length) {
  const file = await open(path, "r+");
  await file.write(Buffer.alloc(length, 0xa5), 0, length, offset);
  await file.close();
}

/** Expects the server to end at once, with one line that matches `cause`, and gives that line. */
export async function refusesToStart(args, cause, { command = [binary] } = {}) {
  const [program, ...rest] = [...command, "--port", "0", ...args];
  const { status, stdout, stderr } = await run(program, rest);
  assert.match(stderr, cause);
  assert.match(stderr, /^.+\n$/);
  assert.equal(stdout, "");
  assert.ok(Number.isInteger(status) && status !== 0, `it ended with ${status}`);
  return stderr;
}

export function unavailable(reply) {
  refused(reply, "store_unavailable");
  assert.ok(reply.headers["retry-after"]);
}

export const untilHealth = (server, status) =>
  until(`/healthz gives ${status}`, async () => {
    return (await server.client.get("/healthz")).status === status;
  });

/**
 * Call this before an outage is ended. A server that has yet to notice it could answer /healthz with
 * 200 afterwards, and only then give up on a command from before, which fails the next request.
 */
export const untilAllDown = (...servers) =>
  Promise.all(servers.map((server) => untilHealth(server, 503)));

export const untilLogged = (server, pattern) =>
  until(`the log has ${pattern}`, () => pattern.test(server.log()));

export const logLines = (server, pattern) =>
  server
    .log()
    .split("\n")
    .filter((line) => pattern.test(line));

export const assertHealthy = async (server) => ok(await server.client.get("/healthz"));
