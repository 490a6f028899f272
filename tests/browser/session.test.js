// Seeded random play through the page's session, without a browser, over a network that loses
// requests and replies and delivers some requests late.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startServer } from "../support/server.js";
import { importFromPage } from "./modules.js";
import { generator } from "./random.js";
import { apiAt } from "./support.js";

const { Game, Session } = await importFromPage("client/game.js", "client/session.js");
const realFetch = fetch;
const SIZE = 12;
const QUIET = { failed: assert.ifError };

let server;
before(async () => {
  server = await startServer();
});
after(() => server.stop());

/** Only the session uses relative URLs, so only it suffers. Returns the requests still held up. */
function spoilNetwork(random) {
  const late = [];
  globalThis.fetch = async (path, options) => {
    if (!path.startsWith("games")) return realFetch(path, options);
    const send = async (signal) => {
      const reply = await realFetch(`${server.url}/${path}`, { ...options, signal });
      return new Response(await reply.text(), reply);
    };
    if (random(2)) await late.shift()?.();
    const fate = random(10);
    if (fate === 0) await send(options.signal);
    // A request that is held up arrives even if the session has cancelled it meanwhile.
    if (fate === 1) late.push(() => send());
    if (fate <= 2) throw new TypeError("lost");
    return send(options.signal);
  };
  return late;
}

/** Never a losing move, but often a needless or an untimely one. */
function randomMove(random, layout, last) {
  // It stays close to the last, since moves on one cell or its neighbours depend on their order.
  const near = (value) => (value + SIZE + random(3) - 1) % SIZE;
  const [x, y] = random(2) ? [last.x, last.y] : [near(last.x), near(last.y)];
  if (layout[y][x] === "X") return { action: "flag", x, y, mark: random(3) ? "flag" : "none" };
  if (random(3) === 0) return { action: "flag", x, y, mark: random(3) ? "none" : "question" };
  return { action: random(3) ? "chord" : "reveal", x, y };
}

async function playAtRandom(seed, { partner }) {
  const api = apiAt(server.url);
  const random = generator(seed);
  const times = (make) => Array.from({ length: SIZE }, make);
  const layout = times(() => times(() => (random(5) ? "." : "X")).join(""));
  const id = await api.create({ layout });
  const late = spoilNetwork(generator(seed + 1000));
  const game = new Game(await api.read(id));
  const own = [];
  const played = (from, to) => {
    for (let version = from + 1; version <= to; version++) own.push(version);
  };
  const session = new Session(game, id, { ...QUIET, played });
  const hurry = setInterval(() => session.retrier.hurry());
  const made = [];
  let move = { x: 0, y: 0 };
  try {
    for (let turn = 0; turn < 400; turn++) {
      move = randomMove(random, layout, move);
      const queued = game.queue.length;
      session.play(move);
      if (game.queue.length > queued) made.push(move);
      if (random(12) > 0) continue;
      if (partner) await api.batch(id, [randomMove(random, layout, move)]);
      else await api.read(id);
      if (random(4) === 0) await session.sending;
    }
    await session.sending;
    for (const send of late.splice(0)) await send();
    await session.catchUp();
  } finally {
    clearInterval(hurry);
  }
  const shown = times((_, y) => times((_, x) => game.at({ x, y })).join(""));
  assert.deepEqual(shown, (await api.read(id)).board, `seed ${seed}`);
  return { api, id, layout, made, own };
}

test("alone, the record is what a perfect network would have given", async () => {
  for (let seed = 1; seed <= 10; seed++) {
    const { api, id, layout, made, own } = await playAtRandom(seed, { partner: false });
    const twin = await api.create({ layout });
    await api.batch(twin, made);
    assert.deepEqual(await api.history(id), await api.history(twin), `seed ${seed}`);
    const versions = (await api.history(id)).map((_, index) => index + 1);
    assert.deepEqual(own, versions, `seed ${seed}`);
  }
});

test("a partner who makes some of a batch's moves does not cancel the others", async () => {
  const api = apiAt(server.url);
  globalThis.fetch = (path, options) => realFetch(new URL(path, server.url), options);
  const [first, last] = [0, 4].map((x) => ({ action: "reveal", x, y: 0 }));
  for (const [between, row] of [
    [{ action: "reveal", x: 2, y: 0 }, "1*2*2**"],
    [{ action: "flag", x: 1, y: 0, mark: "flag" }, "1F**2**"],
  ]) {
    const id = await api.create({ layout: [".X.X.X."] });
    const game = new Game(await api.read(id));
    await api.batch(id, [first, last]);
    const session = new Session(game, id, QUIET);
    for (const move of [first, between, last]) session.play(move);
    await session.sending;
    assert.deepEqual((await api.read(id)).board, [row]);
  }
});

test("a resignation waits its turn, and the game has no blast", async () => {
  const api = apiAt(server.url);
  globalThis.fetch = (path, options) => realFetch(new URL(path, server.url), options);
  const id = await api.create({ layout: [".X.X."], start: { x: 0, y: 0 } });
  const game = new Game(await api.read(id));
  const session = new Session(game, id, QUIET);
  session.play({ action: "reveal", x: 2, y: 0 });
  session.play({ action: "resign" });
  await session.sending;
  const { version, resigned } = game.progress;
  assert.deepEqual([version, resigned, game.blast, session.concluded], [3, true, undefined, true]);
});

test("with a partner, the board still ends as the server has it", async () => {
  for (let seed = 1; seed <= 10; seed++) await playAtRandom(seed, { partner: true });
});
