// Calls to an MCP endpoint with no client library, as the handshake generation makes them.
import assert from "node:assert/strict";
import { ok } from "./client.js";

export const message = (method, params) => ({ jsonrpc: "2.0", id: 1, method, params });

export class Tools {
  constructor(api, path = "/mcp") {
    this.api = api;
    this.path = path;
  }

  async list() {
    return ok(await this.api.post(this.path, message("tools/list"))).result.tools;
  }

  /** Gives the reply, whatever it is. */
  send(name, args, headers) {
    return this.api.post(this.path, message("tools/call", { name, arguments: args }), headers);
  }

  /** Expects success, and gives the route's JSON with the `text`. */
  async call(name, args) {
    const result = await this.#result(name, args);
    assert.equal(result.isError, false, result.content[0].text);
    return result.structuredContent;
  }

  /** Expects a refusal with this code, and gives its text. */
  async refusal(code, name, args) {
    const { isError, structuredContent } = await this.#result(name, args);
    assert.deepEqual([isError, structuredContent.code], [true, code], structuredContent.text);
    return structuredContent.text;
  }

  async #result(name, args) {
    const { result, error } = ok(await this.send(name, args));
    assert.ifError(error);
    assert.deepEqual(result.content, [{ type: "text", text: result.structuredContent.text }]);
    return result;
  }
}

function revealEveryHiddenCell(text) {
  return [...text.matchAll(/^ *(\d+) (.*\*.*)$/gm)].flatMap(([, y, row]) =>
    row
      .trim()
      .split(/ +/)
      .flatMap((symbol, x) => (symbol === "*" ? [{ action: "reveal", x, y: Number(y) }] : [])),
  );
}

/** The next moves on a board of the grade easy, from nothing but the lines of a tool's text. */
function movesFromText(text) {
  // Such a board may have safe cells that mines wall in, so that no number touches them.
  if (/mines left: 0$/m.test(text)) return revealEveryHiddenCell(text);
  const lines = text.matchAll(/^\(\d+,\d+\)=(\d), (\d) flagged:(.*)$/gm);
  return [...lines].flatMap(([, number, flags, list]) => {
    const cells = [...list.matchAll(/\((\d+),(\d+)\)/g)];
    const action = { 0: "reveal", [cells.length]: "flag" }[number - flags];
    return action ? cells.map(([, x, y]) => ({ action, x: Number(x), y: Number(y) })) : [];
  });
}

/** Plays from `text` until the game ends, with `play(moves)` giving each next text. */
export async function playFromText(first, play) {
  let text = first;
  while (/^game \w+ +playing/.test(text)) {
    const moves = movesFromText(text);
    assert.ok(moves.length > 0, `one number proves nothing in:\n${text}`);
    text = await play(moves);
  }
  return text;
}
