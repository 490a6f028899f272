// SIGKILL at random points under concurrent play.
import assert from "node:assert/strict";
import { watch } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { times } from "../support/harness.js";
import { seededRandom } from "../support/model.js";
import { instrument, longRun } from "../support/server.js";
import { LARGE } from "./small-disk.js";
import { sql, stagedTest, via } from "./support.js";

const SIDE = 100;
const PLAYERS = 8;
const LONGEST_BATCH = 40;

// A killed server reports no leak and no coverage, so an instrumented one is killed less often.
const everyKill = longRun && !instrument;
const PROMISE = "kills lose no answered move and leave no half batch";

/** The move that makes each version flags a cell of its own, so the board shows the history. */
const moveAt = (index) => ({ action: "flag", x: index % SIDE, y: Math.floor(index / SIDE) });

/** Repeats `step` until the server dies. */
async function untilDead(step) {
  try {
    for (;;) await step();
  } catch (error) {
    if (!["ECONNRESET", "ECONNREFUSED", "EPIPE"].includes(error.code)) throw error;
  }
}

class Player {
  game;
  answered = 0;
  unanswered = 0;
  finished = [];

  constructor(seed) {
    this.random = seededRandom(seed);
  }

  /** Plays until the server dies, and calls `onAnswer` after each move. */
  async play(server, onAnswer) {
    await untilDead(async () => {
      if (!this.game || this.answered > 2000) await this.#nextGame(server);
      await this.#move(via(server, this.game));
      onAnswer();
    });
  }

  async #nextGame(server) {
    const game = await server.client.create({ width: SIDE, height: SIDE });
    if (this.game) this.finished.push({ game: this.game, version: this.answered });
    this.game = game;
    this.answered = 0;
  }

  async #move(game) {
    this.unanswered = this.random(2) ? 1 : 2 + this.random(LONGEST_BATCH);
    const moves = times(this.unanswered, (index) => moveAt(this.answered + index));
    const outcome = await (moves.length === 1 ? game.play(moves[0]) : game.batch(moves));
    assert.equal(outcome.version, this.answered + moves.length);
    this.answered = outcome.version;
    this.unanswered = 0;
  }

  /** The request that was in flight is there whole or not at all, after every answered one. */
  async check(server) {
    if (!this.game) return;
    const version = await checkedVersion(via(server, this.game));
    const allowed = [this.answered, this.answered + this.unanswered];
    assert.ok(allowed.includes(version), `version ${version} is not one of ${allowed}`);
    this.answered = version;
    this.unanswered = 0;
  }
}

async function checkedVersion(game) {
  const { version, board } = await game.read();
  assert.equal(board.join(""), "F".repeat(version).padEnd(SIDE * SIDE, "*"));
  return version;
}

/** Kills the server after a random number of moves. */
function killAmidMoves(server, players, random) {
  let left = 1 + random(100);
  const countDown = () => {
    if (--left === 0) sleep(random(4)).then(server.kill);
  };
  return Promise.all(players.map((player) => player.play(server, countDown)));
}

/** Fills SQLite's log, and kills the server as it copies that into the file at `path`. */
async function killAmidCheckpoint(server, players, random, path) {
  const watcher = watch(path).once("change", () => sleep(random(4)).then(server.kill));
  const fillLog = async () => (await server.client.create(LARGE)).delete();
  await Promise.all([
    ...times(4, () => untilDead(fillLog)),
    ...players.map((player) => player.play(server, () => {})),
  ]).finally(() => watcher.close());
}

/** `killers` has a function for each kill, which plays until it has killed the server. */
async function crashRepeatedly(stage, args, killers, path) {
  const random = seededRandom(killers.length);
  const players = times(PLAYERS, (seed) => new Player(seed));
  for (const kill of killers) {
    const server = await stage.server(args);
    await Promise.all(players.map((player) => player.check(server)));
    await kill(server, players, random, path);
    assert.equal(await server.exited, "SIGKILL", server.log());
  }

  const server = await stage.server(args);
  for (const player of players) {
    await player.check(server);
    for (const { game, version } of player.finished) {
      assert.equal(await checkedVersion(via(server, game)), version);
    }
  }
}

const logs = {
  // This one takes a second to fill, so most of its kills come between checkpoints.
  "of the default size": {
    flags: [],
    killers: times(everyKill ? 100 : 3, (kill) =>
      kill % 25 === 10 ? killAmidCheckpoint : killAmidMoves,
    ),
  },
  "of 2 MiB": {
    flags: ["--max-disk", "16"],
    killers: times(everyKill ? 20 : 2, () => killAmidCheckpoint),
  },
};
for (const [size, { flags, killers }] of Object.entries(logs)) {
  stagedTest(`${killers.length} ${PROMISE} (sqlite, with a log ${size})`, async (stage) => {
    const { path, args } = await stage.file();
    await crashRepeatedly(stage, [...args, ...flags], killers, path);
    assert.equal(await sql(path, "PRAGMA integrity_check"), "ok");
  });
}

const redisKillers = times(everyKill ? 20 : 3, () => killAmidMoves);
stagedTest(`${redisKillers.length} ${PROMISE} (redis)`, async (stage) => {
  await crashRepeatedly(stage, (await stage.redis()).args, redisKillers);
});
