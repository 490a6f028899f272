// Clients that shut their sending side after the request, as `nc -N` does, and go on reading.
// Tags: threads
import assert from "node:assert/strict";
import { apiTest, storeTest, until } from "../support/harness.js";
import { SMALL } from "../support/model.js";
import { openSocket, receives, requestHead } from "../support/socket.js";

// No deadline closes a connection for these tests.
const patient = { args: ["--threads", "1", "--timeout", "600"] };
const HEALTH = requestHead("GET", "/healthz");
const LAST_CHUNK = /\r\n0\r\n\r\n$/;

const post = (path, body) => requestHead("POST", path, `Content-Length: ${body.length}`) + body;
const statuses = (text) => [...text.matchAll(/^HTTP\/1.1 (\d+)/gm)].map(([, status]) => +status);

/** libmicrohttpd gives its oldest connection an extra turn, so an older one is kept open. */
async function halfClose(server, text) {
  const older = await openSocket(server, HEALTH);
  await receives(older, /"ok"/);
  const socket = await openSocket(server);
  socket.on("close", () => older.destroy());
  return socket.end(text);
}

async function readToEnd(server, text) {
  const socket = await halfClose(server, text);
  await until("the server closes", () => socket.closed);
  return socket.received;
}

storeTest("a request that goes to a worker is answered", patient, async (api, server) => {
  const { path } = await api.create({ layout: SMALL });
  const hint = requestHead("GET", `${path}/hint`);
  const chunked = requestHead("POST", `${path}/flag`, "Transfer-Encoding: chunked");
  for (const [text, expected] of [
    [hint, [200]],
    [post(`${path}/reveal`, '{"x":0,"y":0}'), [200]],
    [`${chunked}d\r\n{"x":4,"y":0}\r\n0\r\n\r\n`, [200]],
    [post("/games", '{"logic":"easy","start":{"x":0,"y":0}}'.padEnd(20_000)), [201]],
    [hint + HEALTH + hint, [200, 200, 200]],
  ]) {
    assert.deepEqual(statuses(await readToEnd(server, text)), expected, text.slice(0, 80));
  }
});

apiTest(
  "the server closes after its reply, however soon the end came",
  patient,
  async (_, server) => {
    const socket = await openSocket(server);
    // While the server stands still, the request and its end become one event.
    process.kill(server.pid, "SIGSTOP");
    await new Promise((sent) => socket.end(HEALTH, sent));
    process.kill(server.pid, "SIGCONT");
    await until("the server closes", () => socket.closed);
    assert.deepEqual(statuses(socket.received), [200]);
  },
);

storeTest("a long reply is sent to its end", patient, async (api, server) => {
  const settings = '{"width":1000,"height":1000}';
  const { path } = await api.create({ width: 400, height: 400, mines: 0, start: { x: 0, y: 0 } });
  for (const text of [
    post("/games", settings),
    requestHead("GET", `${path}/moves`),
    requestHead("GET", `${path}/events`),
  ]) {
    const received = await readToEnd(server, text);
    assert.ok(received.length > 1_000_000, text);
    assert.match(received.slice(-20), LAST_CHUNK);
  }
});

storeTest("a stream stays live until its game ends", patient, async (api, server) => {
  const game = await api.create({ layout: SMALL });
  const socket = await halfClose(server, requestHead("GET", `${game.path}/events`));
  await receives(socket, /: waiting.*: waiting/s); // The second asks whether the client is there.
  await game.reveal(0, 0);
  await receives(socket, /^id: 1$/m);
  await game.reveal(3, 0);
  await until("the server closes", () => socket.closed);
  assert.match(socket.received, /^id: 2$/m);
  assert.match(socket.received, LAST_CHUNK);
});

apiTest("a stream is freed when its client then goes", patient, async (api, server) => {
  const game = await api.create({ layout: SMALL });
  const socket = await halfClose(server, requestHead("GET", `${game.path}/events`));
  await receives(socket, /: waiting.*: waiting/s);
  assert.equal(await api.metric(/_streams /), 1);
  socket.destroy();
  await game.flag(0, 0);
  await until("it is freed", async () => (await api.metric(/_streams /)) === 0);
});
