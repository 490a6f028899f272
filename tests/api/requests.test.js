import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createChallenge } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { apiTest } from "../support/harness.js";
import { SMALL } from "../support/model.js";
import { pageFiles } from "../support/page.js";
import { root } from "../support/server.js";
import { openSocket, receives, requestHead } from "../support/socket.js";
import { operations, spec } from "../support/spec.js";

const EXPERT = '{"difficulty": "expert"}';

apiTest("a body is JSON whatever its type, and as people save it", async (api) => {
  for (const [body, headers, path = "/games"] of [
    [EXPERT, { "content-type": "application/json; charset=utf-8" }],
    [EXPERT, { "content-type": "application/x-www-form-urlencoded" }],
    [EXPERT, { "content-type": "multipart/form-data; boundary=x" }],
    [EXPERT, { "transfer-encoding": "chunked" }],
    [EXPERT, { expect: "100-continue" }],
    [EXPERT, {}, "/games/"],
    [`\uFEFF${EXPERT}`],
    [Buffer.from(`\uFEFF${EXPERT}`, "utf16le")], // As Windows PowerShell saves it.
    [Buffer.from(`\uFEFF${EXPERT}`, "utf16le").swap16()],
    [`\r\n\t${EXPERT}\r\n`],
    ['{"difficulty": "EXPert", "first_click": "Opening"}'],
    ['{"width": 30.0, "height": 1.6e1, "mines": 99.000, "seed": 5.0}'],
    ['{"difficulty": "expert", "width": null, "layout": null, "seed": null, "start": null}'],
  ]) {
    has(ok(await api.post(path, body, headers), 201), { width: 30, height: 16, mines: 99 });
  }
  for (const body of ["", "\n", "\uFEFF", "null"])
    has(ok(await api.post("/games", body), 201), { width: 10 });
});

apiTest("moves take the same forms", async (api) => {
  const game = await api.create({ layout: SMALL });
  ok(await game.post("/flag/", '\uFEFF{"x": 3.0, "y": -0, "mark": null, "if_version": null}'));
  ok(await game.post("/flag", { x: 4, y: 0, mark: "Question" }));
  await game.batch([{ action: "REVEAL", x: 3, y: 1, mark: null }]);
  has(await game.read("/"), { board: ["***F?", "***2*", "*****"] });
});

apiTest("what is not JSON is refused with its line and column", async (api) => {
  for (const body of [
    "width: 9",
    "{'width': 9}",
    "{width: 9}",
    '{"width": 9,}',
    '{"width": 9',
    '{"width": 9} x',
    '{"width": 9\0}',
    '{"\\é": 1}',
    "[".repeat(100_000),
    Buffer.from('{"difficulty": "\xff"}', "latin1"),
  ]) {
    const { detail } = refused(await api.post("/games", body), "invalid_json");
    assert.match(detail, /line 1\b.*column \d+/);
  }
  refused(await api.post("/games", '{\n"width": 9,\n  oops}'), "invalid_json", "line 3");
});

apiTest("a wrong member is refused by name, and changes nothing", async (api) => {
  const game = await api.create({ layout: SMALL });
  for (const [route, body, ...words] of [
    ["/reveal", [0, 0], "object"],
    ["/reveal", { x: 0 }, "y"],
    ["/reveal", { x: null, y: 0 }, "x"],
    ["/reveal", { x: "1", y: 0 }, "x", "1"],
    ["/reveal", { x: true, y: 0 }, "x", "true"],
    ["/reveal", { x: 0.5, y: 0 }, "x", "0.5"],
    ["/reveal", { x: -1, y: 0 }, "x", "-1"],
    ["/reveal", { x: 5, y: 0 }, "x", "5", "4"],
    ["/reveal", { x: 2 ** 32, y: 0 }, "x", "4294967296"],
    ["/reveal", { x: 1e30, y: 0 }, "x"],
    ["/reveal", { x: 0, y: 0, mark: "flag" }, "mark"],
    ["/reveal", { x: 0, y: 0, if_version: -1 }, "if_version", "-1"],
    ["/reveal", { x: 0, y: 0, [`${"é".repeat(500)}"\n`]: 1 }, "é"],
    ["/reveal", '{"x": 0, "y": 0, "x": 1}', "x", "if_version"],
    ["/chord", { x: 0, y: 3 }, "y", "3", "2"],
    ["/flag", { x: 0, y: 0, mark: "mine" }, "mark", "mine", "question"],
    ["/flag", { x: 0, y: 0, mark: true }, "mark"],
    ["/moves", {}, "moves"],
    ["/moves", { moves: {} }, "moves"],
  ]) {
    refused(await game.post(route, body), "invalid_request", ...words);
  }
  for (const body of [
    "",
    "null",
    "7",
    '{"x": 1e999, "y": 0}',
    `{"x": ${"9".repeat(30)}, "y": 0}`,
  ]) {
    ok(await game.post("/reveal", body), 400);
  }
  assert.deepEqual(await game.read(), game.created);
});

apiTest("an unknown member gets the list of members, which is the spec's", async (api) => {
  const game = await api.create();
  const { entries } = await createChallenge(api, { names: ["Ada"], open_entry: true });
  for (const { path, requestBody } of operations.filter((each) => each.requestBody)) {
    const { id } = path.startsWith("/challenges") ? entries[0] : game;
    const members = Object.keys(requestBody.content["application/json"].schema.properties);
    const reply = await api.post(path.replace("{id}", id), { colour: "red" });
    const code = path === "/replays" ? "invalid_replay" : "invalid_request";
    if (path.endsWith("/mcp"))
      assert.match(reply.body.error.message, new RegExp(["colour", ...members].join(".*")));
    else refused(reply, code, "colour", ...members);
  }
});

apiTest("a wrong query parameter is refused by name", async (api) => {
  const game = await api.create();
  for (const [route, ...words] of [
    ["?format=xml", "format", "xml", "text"],
    ["/hint?probabilities=maybe", "probabilities", "maybe", "true"],
    ["/moves?since=-1", "since", "-1"],
    ["/moves?since=0x0", "since"],
    ["/moves?since=4294967296", "since"],
    ["/moves?since=0%00", "since"],
    ["/moves?limit=ten", "limit", "ten"],
    ["/moves?limit=%ff%0d%0a", "limit"],
    ["/events?since=x", "since"],
  ]) {
    refused(await game.get(route), "invalid_request", ...words);
  }
  refused(await game.post("/reveal?format=xml", { x: 0, y: 0 }), "invalid_request", "format");
  has(await game.read("?format=JSON"), { version: 0 });
});

apiTest("a path is a route exactly, or is not found", async (api) => {
  const { id, path } = await api.create();
  for (const wrong of [
    "/game",
    "/gamesx",
    "/healthz%00",
    "/games%2F",
    `${path}/dig`,
    `${path}/hint/x`,
  ]) {
    refused(await api.get(wrong), "not_found");
  }
  for (const file of ["nothing.js", "..", "../openapi.yaml", "..%2Fopenapi.yaml", "%ff"]) {
    refused(await api.get(`/static/${file}`), "not_found");
  }
  for (const wrong of ["0".repeat(32), id.slice(1), `${id}0`, `${id}%00`, "%ff%0d%0a", "ID"]) {
    for (const route of ["", "/moves", "/events", "/hint"]) {
      refused(await api.get(`/games/${wrong}${route}`), "game_not_found");
    }
  }
});

apiTest(
  "every path allows the spec's methods, with HEAD and OPTIONS, and no other",
  async (api) => {
    const game = await api.create();
    for (const template of Object.keys(spec.paths)) {
      const path = template.replace("{id}", game.id).replace("{file}", "index.html");
      const listed = operations.filter((each) => each.path === template).map((each) => each.method);
      const allowed = [...listed, "OPTIONS", ...(listed.includes("GET") ? ["HEAD"] : [])].sort();
      for (const method of ["OPTIONS", "GET", "POST", "PUT", "PATCH", "DELETE", "PURGE"]) {
        if (listed.includes(method)) continue;
        const reply = await api.send(method, path);
        if (method === "OPTIONS") ok(reply, 204);
        else refused(reply, "method_not_allowed");
        assert.deepEqual(reply.headers.allow.split(/, */).sort(), allowed, `${method} ${template}`);
      }
    }
  },
);

apiTest("HEAD sends no byte of a body, even of a streamed one", async (api, server) => {
  const game = await api.create({ width: 1000, height: 1000 });
  const routes = ["", "?format=text", "/moves", "/events"];
  for (const path of ["/", "/healthz", ...routes.map((route) => game.path + route)]) {
    ok(await api.send("HEAD", path));
    const socket = await openSocket(server, requestHead("HEAD", path));
    await receives(socket, /\r\n\r\n/);
    socket.write(requestHead("GET", "/healthz", "Connection: close"));
    await new Promise((resolve) => (socket.closed ? resolve() : socket.on("close", resolve)));
    assert.match(
      socket.received,
      /^HTTP\/1.1 200 [^\r]*(\r\n[^\r]+)+\r\n\r\n(HTTP\/1.1 200 |$)/,
      path,
    );
  }
});

apiTest(
  "a file in a folder is found by its exact path, with or without a final slash",
  async (api) => {
    assert.equal(
      ok(await api.get("/static/client/api.js/")),
      ok(await api.get("/static/client/api.js")),
    );
    for (const file of [
      "client",
      "client/",
      "api.js",
      "client//api.js",
      "client/../main.js",
      "/",
    ]) {
      refused(await api.get(`/static/${file}`), "not_found");
    }
  },
);

apiTest("the page's files are served as written, with their types and ETags", async (api) => {
  const types = { html: "text/html", css: "text/css", js: "text/javascript", svg: "image/svg+xml" };
  const files = pageFiles().map((name) => [`/static/${name}`, name]);
  for (const [path, name] of files) {
    const reply = await api.get(path);
    assert.equal(ok(reply), readFileSync(`${root}static/${name}`, "utf8"), path);
    assert.equal(reply.headers["content-type"].split(";")[0], types[name.split(".").at(-1)]);
    assert.equal(reply.headers["x-content-type-options"], "nosniff");
    const { etag } = reply.headers;
    // A proxy that compresses makes an ETag weak.
    for (const known of [etag, `W/${etag}`, `"old", ${etag}`]) {
      ok(await api.get(path, { "if-none-match": known }), 304);
    }
    ok(await api.get(path, { "if-none-match": '"old"' }));
  }
  const policy = (await api.get("/")).headers["content-security-policy"];
  assert.match(policy, /default-src '(none|self)'/);
  assert.doesNotMatch(policy, /unsafe/);
});

apiTest("a member that is put in the query is refused, not ignored", async (api) => {
  const game = await api.create();
  refused(await api.post("/games?difficulty=expert"), "invalid_request", "difficulty", "body");
  refused(await game.post("/flag?if_version=5", { x: 0, y: 0 }), "invalid_request", "if_version");
  refused(await game.post("/reveal?action=flag", { x: 0, y: 0 }), "invalid_request", "action");
  has(await game.read("?_=1700000000"), { version: 0 });
});

apiTest("an id is read in either letter case", async (api) => {
  const game = await api.create();
  has(ok(await api.get(`/games/${game.id.toUpperCase()}`)), { id: game.id });
});
