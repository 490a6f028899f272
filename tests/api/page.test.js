// How the page's files are sent: compressed on request, and cached by their content.
import assert from "node:assert/strict";
import { once } from "node:events";
import { gunzipSync } from "node:zlib";
import { ok, refused } from "../support/client.js";
import { apiTest } from "../support/harness.js";

const linksOf = (html) => [...html.matchAll(/"(static\/[^"]+)"/g)].map(([, link]) => `/${link}`);

async function download(api, path, headers) {
  const [reply] = await once(api.begin("GET", path, { headers }).end(), "response");
  const bytes = Buffer.concat(await reply.toArray());
  return { status: reply.statusCode, headers: reply.headers, bytes };
}

apiTest("each file comes in gzip too, under a tag of its own", async (api) => {
  const links = linksOf(ok(await api.get("/")));
  for (const path of ["/", "/openapi.yaml", "/openapi.json", "/static/main.js", ...links]) {
    const plain = await download(api, path);
    const packed = await download(api, path, { "accept-encoding": "gzip" });
    assert.equal(packed.headers["content-encoding"], "gzip", path);
    assert.deepEqual(gunzipSync(packed.bytes), plain.bytes, path);
    assert.equal(packed.bytes.readUInt32LE(4), 0, "the time of the build is in the file");
    for (const { headers } of [plain, packed]) assert.match(headers.vary, /Accept-Encoding/);

    const known = { "if-none-match": packed.headers.etag };
    assert.equal((await download(api, path, { ...known, "accept-encoding": "gzip" })).status, 304);
    assert.equal((await download(api, path, known)).status, 200);
  }
});

apiTest("the YAML is plain text only for a browser that is to show it", async (api) => {
  for (const [sent, type] of [
    [{}, "application/yaml"],
    [{ accept: "text/html, text/plain" }, "application/yaml"],
    [{ "sec-fetch-mode": "cors" }, "application/yaml"],
    [{ "sec-fetch-mode": "navigate" }, "text/plain; charset=utf-8"],
    [{ "upgrade-insecure-requests": "1" }, "text/plain; charset=utf-8"],
  ]) {
    const { headers } = await download(api, "/openapi.yaml", sent);
    assert.equal(headers["content-type"], type);
    assert.match(headers.vary, /Sec-Fetch-Mode, Upgrade-Insecure-Requests/);
  }
});

apiTest("gzip goes only to a client that accepts it", async (api) => {
  for (const [list, encoding] of [
    ["gzip, deflate, br, zstd", "gzip"],
    ["br;q=0,GZIP ; q=0.5", "gzip"],
    ["gzip, br;q=0", "gzip"],
    ["gzip;q=0, br", undefined],
    ["gzip; q=0.000", undefined],
    ["identity, gzipped, notgzip", undefined],
    [",;, =", undefined],
    ["", undefined],
  ]) {
    const { headers } = await download(api, "/", { "accept-encoding": list });
    assert.equal(headers["content-encoding"], encoding, list);
  }
});

apiTest("a file is kept for good only under the page's own version", async (api) => {
  const page = await api.get("/");
  const links = linksOf(ok(page));
  assert.ok(links.length > 0);
  for (const link of links) {
    assert.match((await api.get(link)).headers["cache-control"], /max-age=31536000, immutable/);
    const other = await api.get(link.replace(/[0-9a-f]{12}/, "0".repeat(12)));
    refused(other, "not_found");
    assert.equal(other.headers["cache-control"], "no-store");
  }
  for (const reply of [page, await api.get("/static/main.js")]) {
    assert.equal(reply.headers["cache-control"], "no-cache");
  }
});

apiTest("a mistyped link leads a browser to the page, under any prefix", async (api) => {
  const headers = { "Sec-Fetch-Mode": "navigate" };
  for (const [path, rest] of Object.entries({
    "/challenge/1f": "#challenge/1f",
    "/challenge/1f/": "#challenge/1f",
    "/%23challenge/1f": "#challenge/1f",
    "//": "",
    "//1f": "?1f",
    "/game/1f": "?1f",
    "/watch/1f/": "?1f",
    "/index.html": "",
    "/index.html?difficulty=expert&seed=5": "?difficulty=expert&seed=5",
    "//?embed&start=1,2": "?embed&start=1%2C2",
    "/1f?embed": "?1f&embed",
    "/game/1f/?embed=1": "?1f&embed=1",
    "/challenge/1f?from=mail": "?from=mail#challenge/1f",
    '/index.html?a=%0D%0AB:+c&"<%26>=%23=%2B': "?a=%0D%0AB%3A%20c&%22%3C%26%3E=%23%3D%2B",
    [`/1f?a=${"b".repeat(2000)}`]: `?1f&a=${"b".repeat(2000)}`,
  })) {
    const [reply] = await once(api.begin("GET", path, { headers }).end(), "response");
    assert.equal(reply.resume().statusCode, 303);
    const target = new URL(reply.headers.location, `http://example.org/prefix${path}`);
    assert.equal(target.href, `http://example.org/prefix/${rest}`);
    const [toProgram] = await once(api.begin("GET", path, {}).end(), "response");
    assert.equal(toProgram.resume().statusCode, 404);
  }
  const long = await download(api, `/index.html?seed=${"5".repeat(2048)}`, headers);
  assert.equal(long.status, 400);
  assert.match(JSON.parse(long.bytes).detail, /query is too long/);
});
