// Reads a game's server-sent events, and holds each to the spec.
import assert from "node:assert/strict";
import { once } from "node:events";
import { until } from "./harness.js";
import { checkHead, checkValue, spec } from "./spec.js";

/** Resolves once the stream's head has come. A `paused` one reads nothing until `resume`. */
export async function watch(game, { query = "", headers, paused = false } = {}) {
  const path = `${game.path}/events${query}`;
  const outgoing = game.client.begin("GET", path, { headers, agent: false }).end();
  const [incoming] = await once(outgoing, "response");
  assert.equal(incoming.statusCode, 200);
  checkHead("GET", path, { status: 200, headers: incoming.headers });

  const stream = new EventStream(incoming);
  if (!paused) stream.resume();
  return stream;
}

class EventStream {
  #comments = 0;
  #moves = [];
  #unread = "";
  #incoming;
  #closed = false;

  constructor(incoming) {
    this.headers = incoming.headers;
    this.#incoming = incoming.setEncoding("utf8");
    // A stream that is cut shows as incomplete in `end`.
    incoming.on("error", () => {});
    incoming.on("close", () => {
      this.#closed = true;
    });
  }

  resume() {
    this.#incoming.on("data", (data) => {
      this.#unread += data;
    });
  }

  /** The moves that have come so far. */
  get moves() {
    this.#catchUp();
    return this.#moves;
  }

  get comments() {
    this.#catchUp();
    return this.#comments;
  }

  /** Reading on demand makes a bad event fail the test that asks, not a socket's listener. */
  #catchUp() {
    const blocks = this.#unread.split("\n\n");
    this.#unread = blocks.pop();
    for (const block of blocks) this.#readEvent(block);
  }

  #readEvent(block) {
    const fields = {};
    for (const line of block.split("\n")) {
      const [, name, value] = line.match(/^([^:]*):? ?(.*)$/);
      if (name === "") this.#comments++;
      else fields[name] = value;
    }
    if (fields.data === undefined) return;
    const move = JSON.parse(fields.data);
    checkValue(spec.components.schemas.MoveEvent, move, "an event");
    assert.deepEqual([fields.event, fields.id], ["move", String(move.version)]);
    this.#moves.push(move);
  }

  /** Waits until `count` moves have come, and gives all that have. */
  async first(count) {
    await until(`${count} events come`, () => this.moves.length >= count || this.#closed);
    assert.ok(this.moves.length >= count, `the stream closed after ${this.moves.length} events`);
    return this.moves;
  }

  /** Waits for the server to end the stream properly, and gives all its moves. */
  async end() {
    await until("the stream ends", () => this.#closed);
    assert.ok(this.#incoming.complete, "the stream was cut short");
    return this.moves;
  }

  close() {
    this.#incoming.destroy();
  }
}
