// The JavaScript that the manual and /docs show is run as it stands, but for the server's address.
// Tags: connections, long
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { root, startServer } from "../support/server.js";
import { freePort, temporaryFolder } from "../support/stores.js";
import { openDocs } from "./docs-page.js";
import { startNginx } from "./nginx.js";
import { apiAt, browserTests, eventually, SMALL } from "./support.js";

const test = browserTests();

const manual = readFileSync(`${root}docs/api.md`, "utf8");
const [clientCode, watchCode] = [...manual.matchAll(/^```js\n(.*?)\n```/gms)].map(
  ([, code]) => code,
);
const [command, allowed] = manual.match(/minesweeperd --cors-origin '(.*?)'/);
const corsFlags = ["--cors-origin", allowed.replace("localhost", "127.0.0.1")];

/** An empty page on an origin of its own. */
async function pageElsewhere(t, context) {
  const site = createServer((_, response) => response.end("<!doctype html><title>Mine</title>"));
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close().closeAllConnections());
  const page = await context.newPage();
  await page.goto(`http://127.0.0.1:${site.address().port}`);
  return page;
}

async function serverFor(t, args) {
  const server = await startServer(args);
  t.after(() => server.stop());
  return server;
}

test("the browser client fails to fetch without --cors-origin, and plays with it", async ({
  t,
  context,
  server,
}) => {
  const page = await pageElsewhere(t, context);
  const codeFor = ({ url }) => clientCode.replace("http://localhost:8080", url);
  const run = (target) =>
    page.evaluate(`new Promise(async (log, fail) => {
      const console = { log };
      try { ${codeFor(target)} } catch (error) { fail(error); }
    })`);
  await assert.rejects(run(server), /Failed to fetch/);
  assert.match(await run(await serverFor(t, corsFlags)), /^([0-8*F]{9}\n){8}[0-8*F]{9}$/);

  const docs = await openDocs(context, `${server.url}/docs`);
  assert.equal(await docs.page.textContent("#browser-client"), codeFor(server));
  assert.equal(await docs.page.textContent("#cors-command"), command);
});

test("another origin reads Location and Retry-After", async ({ t, context }) => {
  const { url } = await serverFor(t, [...corsFlags, "--rate-limit", "1"]);
  const page = await pageElsewhere(t, context);
  const replies = await page.evaluate(async (url) => {
    const seen = {};
    for (let tries = 0; tries < 500 && !seen[429]; tries++) {
      const request = { method: "POST", headers: { "Content-Type": "application/json" } };
      const { status, headers } = await fetch(`${url}/games`, request);
      seen[status] = headers.get("Location") ?? headers.get("Retry-After");
    }
    return seen;
  }, url);
  assert.match(replies[201], /^\/games\/\w+$/);
  assert.match(replies[429], /^\d+$/);
});

/** Runs the manual's `watch` on a game. Gives the versions that it has handed over, and its result. */
async function startWatching(page, gameUrl, since) {
  await page.evaluate(`${watchCode}
    globalThis.versions = [];
    globalThis.result = watch("${gameUrl}", ${since}, (move) => versions.push(move.version));
    undefined`);
  return {
    saw: (expected) => eventually(() => page.evaluate("versions"), expected),
    result: () => page.evaluate("result"),
  };
}

test("watch misses and repeats no move behind nginx, across a restart", async ({ t, context }) => {
  const folder = await temporaryFolder();
  const store = ["--store", `sqlite:${folder.path}/games.db`];
  const args = [...store, "--port", String(await freePort())];
  let server = await startServer(args);
  t.after(() => server.stop().finally(folder.remove));
  const api = apiAt(server.url);
  const base = `http://127.0.0.1:${await startNginx(t, server.port, false)}/minesweeper`;
  const page = await context.newPage();
  await page.goto(`${base}/healthz`);
  const id = await api.create({ layout: SMALL, start: { x: 0, y: 0 } });
  const watching = await startWatching(page, `${base}/games/${id}`, 1);
  await api.move(id, "reveal", 3, 1);
  await watching.saw([2]);

  const refusal = page.waitForResponse(
    (reply) => reply.status() === 502 && /events/.test(reply.url()),
  );
  await server.stop();
  await refusal;
  // This move is made where nginx does not look, so it surely falls into the gap.
  const aside = await startServer(store);
  await apiAt(aside.url).move(id, "flag", 3, 0);
  await aside.stop();
  server = await startServer(args);
  await watching.saw([2, 3]);

  await api.batch(
    id,
    [0, 1, 2].map((y) => ({ action: "reveal", x: 4, y })),
  );
  assert.equal(await watching.result(), "won");
  await watching.saw([2, 3, 4, 5, 6]);
});

test("watch goes on after a 429 and a 503, though the game ends meanwhile", async ({
  context,
  server,
  api,
}) => {
  const page = await context.newPage();
  await page.goto(`${server.url}/healthz`);
  const id = await api.create({ layout: SMALL, start: { x: 0, y: 0 } });
  await api.move(id, "reveal", 3, 0);
  // The stream and the game are asked for in turn. The second time, the game is seen to have ended.
  const refusals = [429, 429, 503];
  await page.route("**/games/**", (route) => {
    const status = refusals.shift();
    return status
      ? route.fulfill({ status, headers: { "Retry-After": "1" }, json: { status } })
      : route.continue();
  });
  const watching = await startWatching(page, `${server.url}/games/${id}`, 0);
  assert.equal(await watching.result(), "lost");
  await watching.saw([1, 2]);
  assert.deepEqual(refusals, []);
});

test("watch stops where a game is over, deleted or behind it", async ({ context, server, api }) => {
  const page = await context.newPage();
  await page.goto(`${server.url}/healthz`);
  const id = await api.create({ layout: SMALL, start: { x: 0, y: 0 } });
  const gameUrl = `${server.url}/games/${id}`;
  assert.equal(await (await startWatching(page, gameUrl, 5)).result(), "gone");
  const watching = await startWatching(page, gameUrl, 0);
  await watching.saw([1]);
  await api.delete(id);
  assert.equal(await watching.result(), "gone");

  const lost = await api.create({ layout: SMALL, start: { x: 3, y: 0 } });
  assert.equal(
    await (await startWatching(page, `${server.url}/games/${lost}`, 1)).result(),
    "lost",
  );
});
