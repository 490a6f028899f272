// The rules of the Model Context Protocol: by hand, and with its two official clients.
import assert from "node:assert/strict";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as SdkClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as SdkTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { createChallenge } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { apiTest } from "../support/harness.js";
import { message, playFromText } from "../support/mcp.js";

const [STATELESS, HANDSHAKE] = ["2026-07-28", "2025-11-25"];
const versions = [STATELESS, HANDSHAKE, "2025-06-18"];

const metaOf = (version) => ({
  "io.modelcontextprotocol/protocolVersion": version,
  "io.modelcontextprotocol/clientCapabilities": {},
});

/** A request of the stateless generation. A header that is null is left out. */
function stateless(api, method, params = {}, headers = {}) {
  const all = { "MCP-Protocol-Version": STATELESS, "Mcp-Method": method, "Mcp-Name": params.name };
  const sent = Object.entries({ ...all, ...headers }).filter(([, value]) => value);
  const body = message(method, { _meta: metaOf(STATELESS), ...params });
  return api.post("/mcp", body, Object.fromEntries(sent));
}

function failed(reply, status, code) {
  assert.deepEqual([reply.status, reply.body.error?.code], [status, code], reply.text);
  return reply.body;
}

async function bothPaths(api) {
  const { entries } = await createChallenge(api, { names: ["Ada"] });
  return ["/mcp", `${entries[0].path}/mcp`];
}

apiTest("initialize settles on a version, and makes no session", async (api) => {
  for (const [wanted, settled] of [
    [HANDSHAKE, HANDSHAKE],
    ["2025-06-18", "2025-06-18"],
    ["2024-11-05", HANDSHAKE],
    [STATELESS, HANDSHAKE],
  ]) {
    const reply = await api.post("/mcp", message("initialize", { protocolVersion: wanted }));
    has(ok(reply).result, { protocolVersion: settled, capabilities: { tools: {} } });
    assert.equal(reply.headers["mcp-session-id"], undefined);
  }
  const headers = { "MCP-Protocol-Version": HANDSHAKE, "Mcp-Session-Id": "stale" };
  assert.deepEqual(ok(await api.post("/mcp", message("ping"), headers)).result, {});
  failed(await api.post("/mcp", message("resources/list"), headers), 200, -32601);
});

apiTest("a stateless request needs no handshake, and has none", async (api) => {
  const { result } = ok(await stateless(api, "server/discover"));
  has(result, { resultType: "complete", supportedVersions: versions, cacheScope: "private" });
  has(ok(await stateless(api, "tools/list")).result, { ttlMs: 3_600_000 });
  for (const method of ["initialize", "ping", "resources/list"])
    has(failed(await stateless(api, method), 404, -32601), { id: 1 });
  failed(await stateless(api, "tools/call", { name: "dig" }), 200, -32602);
});

apiTest("the headers have to agree with the body, or nothing is done", async (api) => {
  const call = (headers, params) =>
    stateless(api, "tools/call", { name: "new_game", ...params }, headers);
  for (const [name, wrong] of [
    ["MCP-Protocol-Version", HANDSHAKE],
    ["Mcp-Method", "Tools/Call"],
    ["Mcp-Name", "new_game2"],
  ]) {
    failed(await call({ [name]: wrong }), 400, -32020);
    failed(await call({ [name]: null }), 400, -32020);
  }
  failed(await call({}, { _meta: {} }), 400, -32602);
  const future = await call({ "MCP-Protocol-Version": "2099" }, { _meta: metaOf("2099") });
  assert.deepEqual(failed(future, 400, -32022).error.data, {
    supported: versions,
    requested: "2099",
  });
  assert.equal(await api.metric(/_games\{/), 0);

  const encoded = `=?base64?${btoa("new_game")}?=`;
  has(ok(await call({ "Mcp-Name": encoded })).result, { isError: false, resultType: "complete" });
});

apiTest("a message that is no request gets the error of JSON-RPC", async (api) => {
  const ping = message("ping");
  for (const path of await bothPaths(api)) {
    assert.equal(failed(await api.post(path, '{"id": 1'), 400, -32700).id, undefined);
    for (const body of [
      "",
      [ping],
      { ...ping, jsonrpc: "1.0" },
      { ...ping, method: 7 },
      { ...ping, params: [] },
      { ...ping, id: null },
      { ...ping, id: 1.5 },
      { ...ping, id: "x".repeat(257) },
      { jsonrpc: "2.0", id: 1, result: {} },
    ]) {
      failed(await api.post(path, body), 400, -32600);
    }
    for (const id of [0, -5, 2 ** 53 - 1, "", 'é"\\\n', "\u0001".repeat(256)])
      has(ok(await api.post(path, { ...message("tools/list"), id })), { id });
  }
});

apiTest("a notification gets 202 and runs no tool, and GET and DELETE get 405", async (api) => {
  for (const path of await bothPaths(api)) {
    for (const method of ["notifications/initialized", "tools/call"])
      ok(await api.post(path, { ...message(method, { name: "new_game" }), id: undefined }), 202);
    for (const method of ["GET", "DELETE"])
      refused(await api.send(method, path), "method_not_allowed");
  }
  assert.equal(await api.metric(/_games\{/), 0);
});

const allowing = { args: ["--cors-origin", "http://course.example"] };

apiTest("a page is refused unless it is allowed, or surely the server's", allowing, async (api) => {
  const own = (origin) => ({ origin, host: new URL(origin).host });
  for (const path of await bothPaths(api)) {
    const from = (headers) => api.post(path, message("ping"), headers);
    ok(await from({ origin: "http://course.example" }));
    for (const origin of ["http://localhost:8080", "http://[::1]", "https://mines.example"])
      ok(await from(own(origin)));
    for (const headers of [
      { origin: "https://other.example" },
      { origin: "http://localhost:1" },
      { origin: "null" },
      own("http://rebound.example:8080"),
      own("http://localhost.rebound.example"),
    ]) {
      refused(await from(headers), "origin_not_allowed");
    }
  }
});

const about = { name: "test", version: "1" };
const negotiating = (mode) => [
  () => new Client(about, { versionNegotiation: { mode } }),
  StreamableHTTPClientTransport,
];

for (const [name, version, makeClient, Transport] of [
  ["sdk", HANDSHAKE, () => new SdkClient(about), SdkTransport],
  ["client, as it comes,", HANDSHAKE, () => new Client(about), StreamableHTTPClientTransport],
  ["client, left to negotiate,", STATELESS, ...negotiating("auto")],
  ["client, pinned,", STATELESS, ...negotiating({ pin: STATELESS })],
]) {
  apiTest(`the official ${name} wins a game at each endpoint, on ${version}`, async (api) => {
    const game = { difficulty: "intermediate", logic: "easy" };
    const { entries } = await createChallenge(api, { game, names: ["Ada"] });
    for (const [path, opener, settings] of [
      ["/mcp", "new_game", { ...game, seed: 1, start: { x: 3, y: 3 } }],
      [`${entries[0].path}/mcp`, "next_board", {}],
    ]) {
      const client = makeClient();
      const transport = new Transport(new URL(api.url + path));
      await client.connect(transport);
      try {
        assert.equal(transport.protocolVersion, version);
        assert.equal((await client.listTools()).tools[0].name, opener);
        const call = (tool, args) => client.callTool({ name: tool, arguments: args });
        const { content, structuredContent } = await call(opener, settings);
        const id = path === "/mcp" ? { game_id: structuredContent.id } : {};
        const play = async (moves) => (await call("play", { ...id, moves })).content[0].text;
        assert.match(await playFromText(content[0].text, play), /^game \w+ +won/);
        has(await call("resign", id), { isError: true });
        await assert.rejects(call("dig", {}), { code: -32602 });
      } finally {
        await client.close();
      }
    }
  });
}
