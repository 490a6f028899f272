// SIGKILL at random points under concurrent play.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { times } from "../support/harness.js";
import { seededRandom } from "../support/model.js";
import { instrument } from "../support/server.js";
import { journals, sql, stagedTest, via } from "./support.js";

const SIDE = 100;
const PLAYERS = 8;
const LONGEST_BATCH = 40;

// A killed server reports no leak and no coverage, so an instrumented one is killed less often.
const KILLS = instrument ? { sqlite: 10, redis: 5 } : { sqlite: 100, redis: 20 };
const PROMISE = "kills lose no answered move and leave no half batch";

/** The move that makes each version flags a cell of its own, so the board shows the history. */
const moveAt = (index) => ({ action: "flag", x: index % SIDE, y: Math.floor(index / SIDE) });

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
    try {
      for (;;) {
        if (!this.game || this.answered > 2000) await this.#nextGame(server);
        await this.#move(via(server, this.game));
        onAnswer();
      }
    } catch (error) {
      if (!["ECONNRESET", "ECONNREFUSED", "EPIPE"].includes(error.code)) throw error;
    }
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

async function crashRepeatedly(stage, args, kills) {
  const random = seededRandom(kills);
  const players = times(PLAYERS, (seed) => new Player(seed));
  for (let kill = 0; kill < kills; kill++) {
    const server = await stage.server(args);
    await Promise.all(players.map((player) => player.check(server)));
    let left = 1 + random(100);
    const countDown = () => {
      if (--left === 0) sleep(random(4)).then(server.kill);
    };
    await Promise.all(players.map((player) => player.play(server, countDown)));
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

stagedTest(`${KILLS.sqlite} ${PROMISE} (sqlite)`, async (stage) => {
  const { path, args } = await stage.file();
  // This keeps the WAL small, so that many kills come while it is being copied into the file.
  await crashRepeatedly(stage, [...args, "--max-disk", "4"], KILLS.sqlite);
  assert.equal(await sql(path, "PRAGMA integrity_check"), "ok");
});

stagedTest(`${KILLS.redis} ${PROMISE} (redis)`, async (stage) => {
  await crashRepeatedly(
    stage,
    await stage.store(journals.find(({ name }) => name === "redis")),
    KILLS.redis,
  );
});
