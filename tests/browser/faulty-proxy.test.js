// Seeded random play in the browser, through a proxy that loses, repeats, holds up and refuses
// requests, with reloads and new games in between. Every click that the page accepts must arrive
// once and in order.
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
  repeated: ({ send, relay }) => send().then(send).then(relay),
  failed: ({ response }) =>
    response.writeHead(500).end('{"code": "internal_error", "detail": "No memory."}'),
  failedOnceMade: ({ send, response }) => send().then(() => response.writeHead(502).end()),
};

async function startProxy(t, upstream, random) {
  const late = [];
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
    const names = Object.keys(FAULTS);
    const fault = random(method === "POST" ? 2 : 8) === 0 && names[random(names.length)];
    if (!fault) return relay(await send());
    met.add(fault);
    await FAULTS[fault]({ send, relay, response, late });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    proxy.close().closeAllConnections();
    for (const reply of replies) reply.destroy();
  });
  const deliverLate = () => Promise.all(late.splice(0).map((send) => send()));
  return { url: `http://127.0.0.1:${proxy.address().port}`, met, deliverLate };
}

for (const seed of [1, 2]) {
  test(`every click arrives once and in order: seed ${seed}`, async ({ t, server, api, open }) => {
    const random = generator(seed);
    const proxy = await startProxy(t, server.url, generator(seed + 100));
    // Every safe cell touches a mine, so a click opens one cell and its record is known beforehand.
    const layout = Array(SIZE).fill(".X".repeat(SIZE / 2));
    const id = await api.create({ layout, start: { x: 0, y: SIZE - 1 } });
    const tab = await open(id, { url: proxy.url });
    await adopt(tab, api, id);
    const cells = new Map();
    const expected = [`reveal 0,${SIZE - 1}`];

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

      const turn = random(30);
      if (turn === 0) await tab.page.reload();
      if (turn === 1) {
        await tab.keys("n");
        await tab.page.goBack();
      }
      if (turn <= 1) assert.equal(await tab.id(), id);
      if (turn <= 1) await tab.sees("#board[aria-readonly=false] .open");
      if (turn >= 25) await eventually(async () => (await api.read(id)).version, expected.length);
    }

    await eventually(() => api.history(id), expected);
    await proxy.deliverLate();
    assert.deepEqual(await api.history(id), expected);
    await tab.shows((await api.read(id)).board);
    assert.ok(proxy.met.size >= 3, `the proxy met only ${[...proxy.met]}`);
  });
}
