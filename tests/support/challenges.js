// Challenges for the tests: making one, acting under each of its ids, and ending its games.
import assert from "node:assert/strict";
import { ok } from "./client.js";

/** Boards that `win` always wins. */
export const solvable = { difficulty: "beginner", no_guess: true };

/** Settings whose boards have no mines. Each is won by its start, so a dealing is a result. */
export const wonAtOnce = (boards) => ({
  game: undefined,
  layouts: Array(boards).fill({ layout: ["..", ".."] }),
});

/** One id of a challenge. `get` and `post` give the reply; the others expect success. */
export class Holder {
  constructor(api, id) {
    this.api = api;
    this.id = id;
    this.path = `/challenges/${id}`;
  }

  get(route = "", headers = {}) {
    return this.api.get(this.path + route, headers);
  }

  post(route, body) {
    return this.api.post(this.path + route, body);
  }

  delete(route = "") {
    return this.api.send("DELETE", this.path + route);
  }

  async read(route) {
    return ok(await this.get(route));
  }

  async enter(name) {
    return new Holder(this.api, ok(await this.post("/entries", { name }), 201).id);
  }

  async deal(board) {
    return ok(await this.post("/next", { board_number: board }), 201);
  }

  async win(board) {
    return win(this.api, await this.deal(board));
  }

  async lose(board) {
    return lose(this.api, await this.deal(board));
  }
}

/** Gives `{ created, owner, anyone, entries }`, with `entries` in the order of `names`. */
export async function createChallenge(api, settings = {}) {
  const created = ok(await api.post("/challenges", { game: solvable, ...settings }), 201);
  return {
    created,
    owner: new Holder(api, created.owner_id),
    anyone: new Holder(api, created.id),
    entries: created.standings.map(({ id }) => new Holder(api, id)),
  };
}

async function reveal(api, game, cells) {
  const moves = cells.map(({ x, y }) => ({ action: "reveal", x, y }));
  ok(await api.post(`/games/${game.id}/moves`, { moves }));
  return ok(await api.get(`/games/${game.id}`));
}

/** Plays a no-guess game to its end, and gives it as it is then. */
export async function win(api, dealt) {
  let game = dealt;
  while (game.status === "playing") {
    const { safe_cells: safe } = await api.analyse(game.board, game.mines);
    assert.ok(safe.length > 0, "the board needs a guess");
    game = await reveal(api, game, safe);
  }
  return game;
}

/** Reveals every hidden cell, the likeliest mines first. */
export async function lose(api, dealt) {
  const { probabilities } = await api.analyse(dealt.board, dealt.mines);
  const cells = probabilities.flatMap((row, y) => row.map((risk, x) => ({ x, y, risk })));
  cells.sort((a, b) => b.risk - a.risk);
  const game = await reveal(api, dealt, cells);
  assert.equal(game.status, "lost");
  return game;
}

/** The rows of a CSV file as objects. It insists on RFC 4180 and on the columns' count. */
export function parseCsv(text) {
  assert.ok(text.endsWith("\r\n"), "the last line has no CRLF");
  const [header, ...lines] = text
    .slice(0, -2)
    .split("\r\n")
    .map((line) => {
      const fields = [...`,${line}`.matchAll(/,(?:"((?:[^"\n]|"")*)"|([^",\n]*))/gy)];
      assert.equal(fields.map(([all]) => all).join(""), `,${line}`);
      return fields.map(([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare);
    });
  return lines.map((fields) => {
    assert.equal(fields.length, header.length);
    return Object.fromEntries(header.map((name, index) => [name, fields[index]]));
  });
}
