// Bots that play a challenge while servers die or race, and a referee who remembers every answer
// that they got. Random clicks seldom win, so the first entry's bots follow the hints.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { inWaves, times } from "../support/harness.js";
import { seededRandom } from "../support/model.js";

const SIDE = 5;
const MINES = 3;
const ENTRANTS = 4;

const hasEnded = ({ status }) => status === "won" || status === "lost";
const keyOf = (entry, board) => `entry ${entry}, board ${board}`;

export class Tournament {
  /** By keyOf: the game's id, whether a 201 has given it, and the status of an answered end. */
  attempts = new Map();
  repeats = 0;

  static async create(api, settings) {
    const tournament = new Tournament();
    const names = times(ENTRANTS, (index) => `bot ${index}`);
    const game = { width: SIDE, height: SIDE, mines: MINES };
    const request = { game, names, hints_allowed: true, ...settings };
    tournament.created = ok(await api.post("/challenges", request), 201);
    tournament.owner = `/challenges/${tournament.created.owner_id}`;
    return tournament;
  }

  /** `count` bots for each entry, which get in each other's way. */
  bots(count) {
    const entries = this.created.standings;
    return times(count * entries.length, (seed) => new Bot(this, entries[seed % ENTRANTS], seed));
  }

  noteDeal(entry, reply) {
    const key = keyOf(entry, reply.body.board_number);
    if (!this.attempts.has(key)) this.attempts.set(key, { id: reply.body.id });
    const attempt = this.attempts.get(key);
    assert.equal(reply.body.id, attempt.id, `${key} was dealt twice`);
    assert.ok(!(attempt.created && reply.status === 201), `${key} was answered 201 twice`);
    attempt.created ||= reply.status === 201;
    this.repeats += reply.status === 200;
    return attempt;
  }

  /** Whether the bots have seen a win, a loss, a board dealt again, and over `count` games end. */
  hasTriedAll(count) {
    const ends = [...this.attempts.values()].flatMap(({ answered }) => answered ?? []);
    return new Set(ends).size === 2 && this.repeats > 0 && ends.length > count;
  }

  async #results(api) {
    const results = [];
    for (;;) {
      const page = ok(await api.get(`${this.owner}/results?offset=${results.length}`));
      results.push(...page.results);
      if (results.length === page.total) return results;
    }
  }

  /** To be called while no bot plays. Nothing here repairs a result. */
  async checkAnswered(api) {
    const results = await this.#results(api);
    const found = new Map(results.map((row) => [keyOf(row.entry_number, row.board_number), row]));
    assert.equal(found.size, results.length, "a result is listed twice");
    for (const [key, { answered }] of this.attempts) {
      if (answered) assert.equal(found.get(key)?.status, answered, `${key} lost its result`);
    }
  }

  /** Every game that was dealt. One whose reply was lost is known only by its result. */
  async #games(api) {
    const ids = new Map();
    for (const row of await this.#results(api)) {
      ids.set(keyOf(row.entry_number, row.board_number), row.watch_id);
    }
    for (const [key, { id }] of this.attempts) ids.set(key, id);
    const list = [...ids];
    return inWaves(list.length, async (index) => {
      const [key, id] = list[index];
      return { entry: Number(key.match(/\d+/)[0]), ...ok(await api.get(`/games/${id}`)) };
    });
  }

  /** Closes the challenge, and compares the standings with those worked out from the games. */
  async checkStandings(api, ...others) {
    await this.checkAnswered(api);
    ok(await api.post(`${this.owner}/close`));
    const ended = (await this.#games(api)).filter(hasEnded);
    const expected = rank(times(ENTRANTS, (index) => score(ended, index + 1)));
    for (const reader of [api, ...others]) {
      const { standings } = ok(await reader.get(this.owner));
      assert.equal(standings.length, ENTRANTS);
      for (const [place, row] of standings.entries()) has(row, expected[place]);
    }
    if (this.created.same_boards) {
      const layouts = new Map(ended.map((game) => [game.board_number, game.layout]));
      for (const game of ended) assert.deepEqual(game.layout, layouts.get(game.board_number));
    }
    assert.ok(new Set(ended.map(({ status }) => status)).size === 2, "all games ended alike");
    return ended.length;
  }
}

function score(games, entry) {
  const own = games.filter((game) => game.entry === entry);
  const won = own.filter(({ status }) => status === "won");
  const sum = (list, of) => list.reduce((total, game) => total + of(game), 0);
  return {
    entry_number: entry,
    finished: own.length,
    won: won.length,
    opened: sum(own, (game) => SIDE * SIDE - MINES - game.safe_remaining),
    elapsed_ms: sum(won, (game) => game.elapsed_ms),
  };
}

function rank(scores) {
  const compare = (a, b) => b.won - a.won || b.opened - a.opened || a.elapsed_ms - b.elapsed_ms;
  const ahead = (row) => scores.filter((other) => compare(other, row) < 0).length;
  return scores.map((row) => ({ ...row, rank: 1 + ahead(row) })).sort(compare);
}

class Bot {
  #board = 0;

  constructor(tournament, entry, seed) {
    this.tournament = tournament;
    this.entry = entry;
    this.random = seededRandom(seed);
  }

  /** Plays until no board is left. `pick` gives a client for each request. */
  async play(pick) {
    for (;;) {
      const ahead = this.#board + 1 + this.random(3);
      const board = ahead <= this.tournament.created.boards && !this.random(3) ? ahead : undefined;
      const reply = await pick().post(`/challenges/${this.entry.id}/next`, { board_number: board });
      if (reply.status > 201) {
        refused(reply, "no_boards_left");
        if (!board) return;
        continue;
      }
      if (!board) this.#board = reply.body.board_number;
      await this.#finish(
        pick,
        reply.body,
        this.tournament.noteDeal(this.entry.entry_number, reply),
      );
    }
  }

  /** `game_over` tells the result as well as a last move's answer does, so it has to be kept too. */
  async #finish(pick, game, attempt) {
    const hidden = [...game.board.join("")].flatMap((symbol, cell) => (symbol === "*" ? cell : []));
    const choose = () => {
      const [cell] = hidden.splice(this.random(hidden.length), 1);
      return { x: cell % SIDE, y: Math.floor(cell / SIDE) };
    };
    let state = game;
    while (!hasEnded(state)) {
      const hint = this.entry.entry_number === 1 && (await pick().get(`/games/${game.id}/hint`));
      const { x, y } = hint.body?.best ?? choose();
      const reply = await pick().post(`/games/${game.id}/reveal`, { x, y });
      state =
        reply.status === 200 ? reply.body : { status: refused(reply, "game_over").game_status };
    }
    attempt.answered = state.status;
  }
}
