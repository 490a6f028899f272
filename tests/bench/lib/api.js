// A client that checks little but the status, so that it leaves the CPU to the server.
import assert from "node:assert/strict";
import { startServer } from "../../support/server.js";

/** Runs `work` on a new server, which must then stop cleanly. `options` are startServer's. */
export async function withServer(args, work, options) {
  const server = await startServer(args, options);
  try {
    return await work(server);
  } finally {
    await server.stop();
  }
}

/** The same, on a new store of one of the kinds in support/stores.js. */
export async function withStore(store, args, work, options) {
  const opened = await store.open();
  try {
    return await withServer([...opened.args, ...args], work, options);
  } finally {
    await opened.close();
  }
}

/** A string or a Buffer is sent as it is, and any other body as JSON. */
export function send(server, method, path, body) {
  const raw = typeof body === "string" || Buffer.isBuffer(body);
  return fetch(server.url + path, { method, body: raw ? body : JSON.stringify(body) });
}

async function parse(reply) {
  const text = await reply.text();
  assert.ok(reply.ok, `${reply.url}: ${text.slice(0, 300)}`);
  return JSON.parse(text);
}

export const get = async (server, path) => parse(await send(server, "GET", path));
export const post = async (server, path, body) => parse(await send(server, "POST", path, body));

/** Reads a reply to its end without keeping it, and gives its size. */
export async function drain(reply) {
  let bytes = 0;
  for await (const chunk of reply.body ?? []) bytes += chunk.length;
  return bytes;
}

/** A game that has ended may already have been dropped to make room. */
export async function remove(server, path) {
  const reply = await send(server, "DELETE", path);
  assert.ok([204, 404].includes(reply.status), await reply.text());
}
