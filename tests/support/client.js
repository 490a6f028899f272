// The API tests' client. Every reply that it gets is checked against the spec.
// It uses node:http, because fetch will not send a Host or an Origin of the caller's choosing.
import assert from "node:assert/strict";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { checkReply } from "./spec.js";

const utf8 = new TextDecoder("utf-8", { fatal: true });

export class Client {
  constructor(url, { keepAlive = true } = {}) {
    this.url = url;
    // Idle connections are given up long before the server would close them under a request.
    this.agent = new Agent({ keepAlive, timeout: 4000 });
  }

  /** Starts a request, for a caller that writes the body itself. */
  begin(method, path, options = {}) {
    return request(this.url, { method, path, agent: this.agent, ...options });
  }

  /** The reply to a request from `begin`: `{ status, headers, text, body }`. */
  async reply(outgoing) {
    const [incoming] = await once(outgoing, "response");
    const text = utf8.decode(Buffer.concat(await incoming.toArray()));
    const reply = { status: incoming.statusCode, headers: incoming.headers, text };
    return { ...reply, body: checkReply(outgoing.method, outgoing.path, reply) };
  }

  /** A string or a Buffer is sent as it is, and any other body as JSON. */
  send(method, path, { body, ...options } = {}) {
    const raw = body === undefined || typeof body === "string" || Buffer.isBuffer(body);
    return this.reply(this.begin(method, path, options).end(raw ? body : JSON.stringify(body)));
  }

  get(path, headers) {
    return this.send("GET", path, { headers });
  }

  post(path, body, headers) {
    return this.send("POST", path, { body, headers });
  }

  async create(settings) {
    return new RemoteGame(this, ok(await this.post("/games", settings), 201));
  }

  async openReplay(file) {
    return new RemoteGame(this, ok(await this.post("/replays", file), 201));
  }

  async analyse(board, mines) {
    return ok(await this.post("/analysis", { board, mines }));
  }

  /** The sum of the samples in /metrics whose name and labels match. */
  async metric(pattern) {
    const samples = ok(await this.get("/metrics"))
      .split("\n")
      .filter((line) => !line.startsWith("#") && pattern.test(line));
    return samples.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
  }

  close() {
    this.agent.destroy();
  }
}

/** `get` and `post` give the reply. The other methods expect success, and give the body. */
class RemoteGame {
  constructor(client, created) {
    this.client = client;
    this.created = created;
    this.id = created.id;
    this.path = `/games/${created.id}`;
  }

  get(route = "", headers = {}) {
    return this.client.get(this.path + route, headers);
  }

  post(route, body, headers) {
    return this.client.post(this.path + route, body, headers);
  }

  async read(route) {
    return ok(await this.get(route));
  }

  async play({ action, ...move }) {
    return ok(await this.post(`/${action}`, move));
  }

  reveal(x, y) {
    return this.play({ action: "reveal", x, y });
  }

  chord(x, y) {
    return this.play({ action: "chord", x, y });
  }

  flag(x, y, mark) {
    return this.play({ action: "flag", x, y, mark });
  }

  async batch(moves) {
    return ok(await this.post("/moves", { moves }));
  }

  async history() {
    const moves = [];
    for (;;) {
      const page = await this.read(`/moves?since=${moves.length}`);
      moves.push(...page.moves);
      if (page.next_since === page.version) return moves;
    }
  }

  async delete() {
    ok(await this.client.send("DELETE", this.path), 204);
  }
}

export function ok(reply, status = 200) {
  assert.equal(reply.status, status, `expected ${status}, got ${reply.text.slice(0, 300)}`);
  return reply.body;
}

/** Expects a problem with this code, whose detail holds each of `words`. */
export function refused(reply, code, ...words) {
  assert.equal(reply.body?.code, code, `expected ${code}, got ${reply.text.slice(0, 300)}`);
  for (const word of words) {
    assert.ok(reply.body.detail.includes(word), `"${word}" is not in: ${reply.body.detail}`);
  }
  return reply.body;
}

/** Expects `actual` to have the members of `expected`, whatever else it has. */
export function has(actual, expected, message) {
  const picked = Object.fromEntries(Object.keys(expected).map((key) => [key, actual[key]]));
  assert.deepEqual(picked, expected, message);
}
