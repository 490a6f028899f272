// examples/bot.py plays a whole challenge, whatever happens to it, its line or its server.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { createChallenge } from "../support/challenges.js";
import { has, ok } from "../support/client.js";
import { apiTest, output, run, withServer } from "../support/harness.js";
import { root } from "../support/server.js";
import { freePort, stores } from "../support/stores.js";

// With -I -S, Python finds nothing outside its standard library.
const bot = (link) => ["-I", "-S", `${root}examples/bot.py`, link];
const direct = { env: { no_proxy: "*" } };
const pageLink = (url, entry) => `${url}/#challenge/${entry.id}`;

/** The bot's own logic wins every one of these boards, so a lost one shows a move gone astray. */
async function enter(api, boards) {
  const game = { difficulty: "intermediate", logic: "easy" };
  const { entries, ...rest } = await createChallenge(api, { game, boards, names: ["bot"] });
  return { entry: entries[0], ...rest };
}

/** Serves `url` under /mines. `meddle(request, response, pass)` decides what becomes of each. */
async function withProxy(url, meddle, body) {
  const proxy = createServer(async (request, response) => {
    const sent = request.method === "POST" ? await buffer(request) : undefined;
    const pass = async () => {
      const path = request.url.replace(/^\/mines/, "");
      const headers = { Connection: "close" };
      const reply = await fetch(url + path, { method: request.method, body: sent, headers });
      return { status: reply.status, text: await reply.text() };
    };
    const reply = await meddle(request, response, pass).catch(() => undefined);
    if (reply) response.writeHead(reply.status, reply.headers).end(reply.text);
    else response.destroy();
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  try {
    return await body(`http://127.0.0.1:${proxy.address().port}/mines`);
  } finally {
    proxy.close();
  }
}

apiTest("the bot takes each form of link, and needs no hints", async (api) => {
  const host = api.url.replace("http://", "");
  for (const link of [
    (id) => `${api.url}/#challenge/${id}`,
    (id) => ` ${api.url}/challenges/${id}/\r`,
    (id) => `${host}#challenge/${id}`,
    (id) => `${host}/challenge/${id}`,
  ]) {
    const { entry } = await enter(api, 2);
    const printed = await output("python3", bot(link(entry.id)), direct);
    assert.equal(printed, "board 1: won\nboard 2: won\nwon 2 of 2, rank 1 of 1\n");
  }
  assert.equal(await api.metric(/_requests_total.*(hint|analysis|reveal)/), 0);
});

apiTest("the bot wins many ordinary boards, in few requests", async (api) => {
  const settings = { game: { difficulty: "beginner" }, boards: 60, names: ["bot"] };
  const [entry] = (await createChallenge(api, settings)).entries;
  await output("python3", bot(pageLink(api.url, entry)), direct);
  const { you } = await entry.read();
  assert.ok(you.finished === 60 && you.won >= 25, JSON.stringify(you));
  assert.ok((await api.metric(/_requests_total.*moves/)) < 60 * 15);
});

apiTest("the bot clears marks that were left on its board", async (api) => {
  const { entry } = await enter(api, 1);
  const { id, board } = await entry.deal();
  const moves = board.flatMap((row, y) => [...row].map((_, x) => ({ action: "flag", x, y })));
  ok(await api.post(`/games/${id}/moves`, { moves }));
  assert.match(await output("python3", bot(pageLink(api.url, entry)), direct), /won 1 of 1/);
});

apiTest("the bot says why it cannot play", async (api) => {
  const { entry, anyone, owner } = await enter(api, 1);
  for (const [link, cause] of [
    ["nonsense", /Usage/],
    [pageLink(api.url, anyone), /entry/],
    [pageLink(api.url, { id: "0".repeat(32) }), /No challenge/],
  ]) {
    const { status, stderr } = await run("python3", bot(link), direct);
    assert.equal(status, 1);
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /Traceback/);
  }
  ok(await owner.post("/close"));
  assert.match(await output("python3", bot(pageLink(api.url, entry)), direct), /is closed/);
});

apiTest("the bot waits as long as Retry-After says, unless that is days", async (api) => {
  const { entry } = await enter(api, 1);
  const refusal = (seconds) => ({
    ...{ status: 429, headers: { "Retry-After": seconds } },
    text: JSON.stringify({ code: "rate_limited", detail: `Wait ${seconds}.` }),
  });
  const script = [refusal(90000), refusal(1), { status: 502, text: "<html>" }];
  const arrivals = [];
  const meddle = async (_request, _response, pass) => {
    arrivals.push(performance.now());
    return script.shift() ?? pass();
  };
  await withProxy(api.url, meddle, async (url) => {
    const play = () => run("python3", bot(pageLink(url, entry)), direct);
    has(await play(), { status: 1, stderr: "Wait 90000.\n" });
    assert.match((await play()).stdout, /won 1 of 1/);
  });
  assert.ok(arrivals[2] - arrivals[1] >= 1000);
});

apiTest("the bot survives the loss of any reply", async (api) => {
  const { entry } = await enter(api, 2);
  let count = 0;
  const lost = new Set();
  const meddle = async (_request, response, pass) => {
    const reply = await pass();
    const kind = `${reply.status} ${JSON.parse(reply.text).status}`;
    if (lost.has(kind)) return reply;
    lost.add(kind);
    if (count++ % 2) {
      response.writeHead(reply.status, { "Content-Length": 9999 });
      await new Promise((sent) => response.write(reply.text.slice(0, 20), sent));
    }
  };
  await withProxy(api.url, meddle, async (url) => {
    assert.match(await output("python3", bot(pageLink(url, entry)), direct), /won 2 of 2/);
  });
  for (const kind of ["201 playing", "200 playing", "200 won", "409 409"]) {
    assert.ok(lost.has(kind), kind);
  }
});

apiTest("the bot goes on from the same move after it is killed", async (api) => {
  const { entry } = await enter(api, 3);
  let child;
  const meddle = async (request, _response, pass) => {
    const reply = await pass();
    if (request.url.endsWith("/moves")) child.kill("SIGKILL");
    return reply;
  };
  await withProxy(api.url, meddle, async (url) => {
    const env = { ...process.env, ...direct.env };
    child = spawn("python3", bot(pageLink(url, entry)), { env, stdio: "ignore" });
    assert.deepEqual(await once(child, "close"), [null, "SIGKILL"]);
  });
  assert.match(await output("python3", bot(pageLink(api.url, entry)), direct), /won 3 of 3/);
  assert.equal(await api.metric(/_requests_total.*next.*201/), 3);
});

test("the bot waits for a server that restarts", async () => {
  const store = await stores.find(({ name }) => name === "sqlite").open();
  const port = await freePort();
  const options = { args: [...store.args, "--port", String(port)] };
  const events = new EventTarget();
  let batches = 0;
  const meddle = async (request, _response, pass) => {
    if (request.url.endsWith("/moves") && ++batches === 2) {
      events.dispatchEvent(new Event("midway"));
      await once(events, "stopped");
      return pass().finally(() => events.dispatchEvent(new Event("missed")));
    }
    return pass();
  };
  try {
    await withProxy(`http://127.0.0.1:${port}`, meddle, async (url) => {
      let playing;
      await withServer(options, async (api) => {
        playing = run("python3", bot(pageLink(url, (await enter(api, 3)).entry)), direct);
        await once(events, "midway");
      });
      events.dispatchEvent(new Event("stopped"));
      await once(events, "missed");
      const { stdout, stderr } = await withServer(options, () => playing);
      assert.match(stdout, /won 3 of 3/);
      assert.match(stderr, /does not answer/);
    });
  } finally {
    await store.close();
  }
});
