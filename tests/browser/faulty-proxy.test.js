// Seeded random play in the browser, through a proxy that loses, repeats, reorders and refuses
// requests, with reloads, other games and a partner's moves in between. Every click that the page
// accepts must arrive once and in order.
// Tags: connections, long
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { adopt } from "./playing.js";
import { generator } from "./random.js";
import { browserTests, eventually } from "./support.js";

const test = browserTests();
const SIZE = 8;
const CLICKS = 70;

/** What can become of a request. `send` passes it on, and resolves with the server's reply. */
const FAULTS = {
  lost: ({ response }) => response.destroy(),
  replyLost: ({ send, response }) => send().then(() => response.destroy()),
  late({ send, response, late }) {
    late.push(send);
    response.writeHead(504).end();
  },
  /** It waits until a later request has been made, or until the test lets it go. */
  overtaken: ({ send, relay, waiting }) => waiting.push(() => send().then(relay)),
  answeredLate: ({ send, relay, waiting }) =>
    send().then((reply) => waiting.push(() => relay(reply))),
  repeated: ({ send, relay }) => send().then(send).then(relay),
  failed: ({ response }) =>
    response.writeHead(500).end('{"code": "internal_error", "detail": "No memory."}'),
  failedOnceMade: ({ send, response }) => send().then(() => response.writeHead(502).end()),
};

async function startProxy(t, upstream, random) {
  const late = [];
  const waiting = [];
  const releaseWaiting = () => Promise.all(waiting.splice(0).map((release) => release()));
  let overlaps = 0;
  const met = new Set();
  const replies = new Set();
  const proxy = createServer(async (incoming, response) => {
    const { url, method, headers } = incoming;
    const body = Buffer.concat(await incoming.toArray().catch(() => []));
    async function send() {
      const outgoing = request(upstream + url, { method, headers, agent: false });
      if (!body.length) outgoing.removeHeader("content-length");
      const [reply] = await once(outgoing.end(body), "response");
      replies.add(reply.on("error", () => {}));
      return reply;
    }
    function relay(reply) {
      reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      response.on("close", () => reply.destroy());
    }
    if (!url.startsWith("/games/")) return relay(await send());
    if (random(3) === 0) await late.shift()?.();
    const isMove = method === "POST";
    const names = Object.keys(FAULTS).filter((name) => isMove || !/overtaken|Late/.test(name));
    const drawn = random(isMove ? 2 : 8) === 0 && names[random(names.length)];
    // The first request is always overtaken, so that no run goes without.
    const fault = isMove && !met.has("overtaken") ? "overtaken" : drawn;
    if (isMove && waiting.length > 0) overlaps++;
    if (fault) met.add(fault);
    if (fault) return FAULTS[fault]({ send, relay, response, late, waiting });
    relay(await send());
    if (isMove) await releaseWaiting();
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    proxy.close().closeAllConnections();
    for (const reply of replies) reply.destroy();
  });
  const deliverLate = () => Promise.all(late.splice(0).map((send) => send()));
  const url = `http://127.0.0.1:${proxy.address().port}`;
  return { url, met, deliverLate, releaseWaiting, overlaps: () => overlaps };
}

for (const seed of [1, 2]) {
  test(`every click arrives once and in order: seed ${seed}`, async ({ t, server, api, open }) => {
    const random = generator(seed);
    const proxy = await startProxy(t, server.url, generator(seed + 100));
    // Every safe cell touches a mine, so a click opens one cell and its record is known beforehand.
    const layout = Array(SIZE).fill(".X".repeat(SIZE / 2));
    const id = await api.create({ layout, start: { x: 0, y: SIZE - 1 } });
    const otherId = await api.create({ layout: [".X"] });
    const tab = await open(id, { url: proxy.url });
    await adopt(tab, api, id);
    const cells = new Map();
    const expected = [`reveal 0,${SIZE - 1}`];
    // The partner keeps to the last row, and the player to the others.
    const partnerMoves = [];
    const isPartners = (move) => move.endsWith(` 1,${SIZE - 1}`);
    const playerMoves = async () => (await api.history(id)).filter((move) => !isPartners(move));
    const arrived = () => eventually(() => proxy.releaseWaiting().then(playerMoves), expected);

    while (expected.length < CLICKS) {
      const [x, y] = [random(SIZE), random(SIZE - 1)];
      const place = `${x},${y}`;
      const was = cells.get(place);
      if (was === "reveal") continue;
      const opens = layout[y][x] === "." && was !== "flag" && random(2) === 0;
      const move = opens ? "reveal" : was === "flag" ? "none" : "flag";
      await tab.click(x, y, opens ? "left" : "right");
      cells.set(place, move);
      expected.push(`${move} ${place}`);

      if (random(4) === 0) {
        const mark = partnerMoves.length % 2 ? "none" : "flag";
        await api.move(id, "flag", 1, SIZE - 1, mark);
        partnerMoves.push(`${mark} 1,${SIZE - 1}`);
      }

      if (expected.length === 2) await eventually(() => proxy.met.has("overtaken"), true);
      if (expected.length === 3) await eventually(() => proxy.overlaps() > 0, true);
      const turn = expected.length < 3 ? 2 : random(30);
      if (turn === 0) await tab.page.reload();
      if (turn === 1) {
        await tab.page.evaluate((id) => location.assign(`#${id}`), otherId);
        await tab.shows(["**"]);
        await tab.page.goBack();
      }
      if (turn <= 1) assert.equal(await tab.id(), id);
      if (turn <= 1) await tab.sees("#board[aria-readonly=false] .open");
      if (turn >= 25) await arrived();
    }

    await arrived();
    await proxy.deliverLate();
    const { board } = await api.read(id);
    await eventually(() => proxy.releaseWaiting().then(() => tab.board()), board);
    assert.deepEqual(await playerMoves(), expected);
    assert.deepEqual((await api.history(id)).filter(isPartners), partnerMoves);
    assert.ok(proxy.met.size >= 3, `the proxy met only ${[...proxy.met]}`);
  });
}
