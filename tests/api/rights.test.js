// What each kind of id may do on each route, and what it may learn there. The routes are read from
// the server's table, so a new one fails here until `rules` says who may use it. A tool of MCP
// is held to the rule of the route that it calls.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createChallenge } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { watch } from "../support/events.js";
import { apiTest, storeTest, until } from "../support/harness.js";
import { message, Tools } from "../support/mcp.js";
import { root } from "../support/server.js";
import { buildScene } from "./rights-scene.js";

const routes = [
  ...readFileSync(`${root}src/api/routes.c`, "utf8").matchAll(/\{"([A-Z]+)",\s+"(\/[^"]*)"/g),
].map(([, method, path]) => `${method} ${path}`);

const reading = [[/./, 200]];
const moving = [
  [/ended.* game$/, "game_over"],
  [/game$/, 200],
];
const cell = (holder) => holder.hiddenCell;

/**
 * What an id of the route's resource gets: the status or code beside the first pattern that its kind
 * matches, or else id_not_allowed. Any other id gets the resource's not-found.
 */
const rules = {
  "GET /games/{id}": { gets: reading },
  "GET /games/{id}/moves": { gets: reading },
  "GET /games/{id}/events": { gets: reading },
  "GET /games/{id}/hint": {
    gets: [[/invited/, "hints_disabled"], [/ended/, "game_over"], ...reading],
  },
  "GET /games/{id}/review": {
    gets: [
      [/ended/, 200],
      [/./, "game_not_over"],
    ],
  },
  "GET /games/{id}/replay": {
    gets: [
      [/ended/, 200],
      [/./, "game_not_over"],
    ],
  },
  "GET /games/{id}/rematch": { gets: reading },
  "POST /games/{id}/rematch": { gets: [[/game$/, 200]] },
  "POST /games/{id}/reveal": { gets: moving, body: cell },
  "POST /games/{id}/chord": { gets: moving, body: cell },
  "POST /games/{id}/flag": { gets: moving, body: cell },
  "POST /games/{id}/resign": { gets: moving },
  "POST /games/{id}/moves": {
    gets: moving,
    body: (holder) => ({ moves: [{ action: "flag", ...cell(holder) }] }),
  },
  "DELETE /games/{id}": { gets: [[/^(ended )?game$/, 204]] },

  "GET /challenges/{id}": { gets: reading },
  "GET /challenges/{id}/results": { gets: reading },
  "GET /challenges/{id}/boards": { gets: [[/owner/, 200]], showsMines: true },
  "GET /challenges/{id}/rematch": { gets: reading },
  "POST /challenges/{id}/rematch": { gets: [[/entry|owner/, 200]] },
  "POST /challenges/{id}/entries": { gets: [[/^open|owner/, 201]], body: () => ({ name: "Eve" }) },
  "POST /challenges/{id}/next": {
    gets: [
      [/entry$/, 200],
      [/entry/, 201],
    ],
  },
  "POST /challenges/{id}/mcp": { gets: [[/entry/, 200]], body: () => message("tools/list") },
  "POST /challenges/{id}/close": { gets: [[/owner/, 200]] },
  "DELETE /challenges/{id}/entries/{entry_number}": { gets: [[/owner/, 204]] },
  "DELETE /challenges/{id}": { gets: [[/owner/, 204]] },
};

/** The tools that take a game_id. */
const routeOfTool = {
  show_board: "GET /games/{id}",
  play: "POST /games/{id}/moves",
  resign: "POST /games/{id}/resign",
  hint: "GET /games/{id}/hint",
  review: "GET /games/{id}/review",
};

function expected(route, kind, holder) {
  const resource = route.includes(" /games/") ? "game" : "challenge";
  if (holder.of !== resource) return `${resource}_not_found`;
  return rules[route].gets.find(([pattern]) => pattern.test(kind))?.[1] ?? "id_not_allowed";
}

/** As api.send, but a stream that stays open is read as far as its first event. */
async function send(api, method, path, body) {
  const headers = { "X-Forwarded-Prefix": "/play" };
  if (!path.includes("/events")) return api.send(method, path, { body, headers });
  const [incoming] = await once(
    api.begin(method, path, { headers, agent: false }).end(),
    "response",
  );
  let text = "";
  for await (const piece of incoming.setEncoding("utf8")) {
    text += piece;
    if (text.includes("event: move") && text.endsWith("\n\n")) break;
  }
  const status = incoming.statusCode;
  return { status, headers: incoming.headers, text, body: status >= 400 && JSON.parse(text) };
}

/** Calls a tool, and gives its result in the shape of a route's reply. */
async function useTool(tools, name, args) {
  const reply = await tools.send(name, args);
  const { isError, structuredContent: body } = ok(reply).result;
  return { ...reply, status: isError ? body.status : 200, body, text: reply.text + body.text };
}

/** A reply shows mines as a layout, as an opened cell or in a drawing. */
const MINES = [/"layouts?"/, /"mine":/, /[ *\d".][X!][ *\d".\n]/];

/** An explanation is worked out from the open cells, so it may say that a cell is a mine. */
const withoutExplanation = ({ body, text }) =>
  body?.explanation ? JSON.stringify({ ...body, explanation: undefined }) : text;

/** Every id in a reply has to be one that the holder may see, or one that the request has made. */
function assertKeepsSecrets(reply, holder, scene, what) {
  const all = `${JSON.stringify(reply.headers)}\n${reply.text}`.toLowerCase();
  for (const [run] of all.matchAll(/(?<![0-9.])[0-9a-f]{12,}/g)) {
    if (/^[0-8f]{1,16}$/.test(run)) continue; // A row of a board.
    const isNew =
      reply.status === 201 && !scene.ids.some((id) => id.includes(run) || run.includes(id));
    assert.ok(isNew || holder.sees.some((id) => id.startsWith(run)), `${what} shows ${run}`);
  }
  assert.doesNotMatch(all, /"seed"/, what);
  if (!holder.seesMines && !["won", "lost"].includes(reply.body?.status))
    for (const pattern of MINES) assert.doesNotMatch(withoutExplanation(reply), pattern, what);
}

/** Tries one kind of id on one route, or on its tool if that is named. */
async function attempt(api, scene, route, kind, tool) {
  const seesMines = rules[route].showsMines && expected(route, kind, scene.holders[kind]) === 200;
  const holder = { seesMines, ...scene.holders[kind] };
  const what = `${tool ?? route} by ${kind}`;
  const [method, pattern] = route.split(" ");
  const path = pattern.replace("{id}", holder.id).replace("{entry_number}", "1");
  const body = rules[route].body?.(holder);
  const reply = tool
    ? await useTool(new Tools(api), tool, { game_id: holder.id, ...body })
    : await send(api, method, path, body);
  const outcome = reply.status < 400 ? reply.status : reply.body.code;
  assert.equal(outcome, expected(route, kind, holder), `${what} got ${outcome}`);
  assertKeepsSecrets(reply, holder, scene, what);
  if (tool || reply.status >= 400 || method !== "GET") return;

  for (const query of ["format=text", "format=csv", "version=1&explain=true&entry_number=1"]) {
    const variant = await send(api, method, `${path}?${query}`);
    assertKeepsSecrets(variant, holder, scene, `${what} with ${query}`);
  }
}

async function assertNoIdIsPublic(api, server, scene) {
  for (const route of routes.filter((name) => /^GET [^{]*$/.test(name))) {
    const { text } = await api.get(route.split(" ")[1]);
    assert.ok(!scene.ids.some((id) => text.includes(id)), route);
  }
  for (const id of scene.ids) {
    for (const path of [`/${id}`, `/games/x${id.toUpperCase()}x/${id}`, `/healthz?game=${id}`])
      await api.get(path);
  }
  await api.get("/the-end");
  await until("the log has caught up", () => server.log().includes("/the-end"));
  assert.match(server.log(), /POST \/games\/[0-9a-f]{6}\.\.\.\/reveal 403/);
  assert.doesNotMatch(server.log(), /[0-9a-f]{12}/i);
}

test("every route that takes an id has a rule", () => {
  const withId = routes.filter((route) => route.includes("{id}"));
  assert.deepEqual(withId.sort(), Object.keys(rules).sort());
});

apiTest("every tool that takes an id has a rule", async (api) => {
  const withId = (await new Tools(api).list()).filter(
    (tool) => tool.inputSchema.properties.game_id,
  );
  assert.deepEqual(
    withId.map(({ name }) => name),
    Object.keys(routeOfTool),
  );
});

const logged = { args: ["--access-log"] };

storeTest("each id does what its right allows, and learns no more", logged, async (api, server) => {
  const scene = await buildScene(api);
  const kinds = Object.keys(scene.holders);
  const plainRoutes = Object.keys(rules).map((route) => [undefined, route]);
  for (const [tool, route] of [...plainRoutes, ...Object.entries(routeOfTool)]) {
    // Refusals come first, so that one look shows that none of them has changed anything.
    const isRefused = (kind) => typeof expected(route, kind, scene.holders[kind]) === "string";
    const before = await scene.describe();
    for (const kind of kinds.filter(isRefused)) await attempt(api, scene, route, kind, tool);
    assert.deepEqual(await scene.describe(), before, route);

    for (const kind of kinds.filter((kind) => !isRefused(kind))) {
      await attempt(api, scene, route, kind, tool);
      if (!route.startsWith("GET")) await scene.renew(kind);
    }
  }
  await assertNoIdIsPublic(api, server, scene);
});

storeTest("an entry's tools reach its own board, and show no other id", async (api) => {
  const scene = await buildScene(api);
  for (const [kind, holder] of Object.entries(scene.holders)) {
    if (expected("POST /challenges/{id}/mcp", kind, holder) !== 200) continue;
    const tools = new Tools(api, `/challenges/${holder.id}/mcp`);
    const offered = (await tools.list()).map(({ name }) => name);
    const inPlay = kind.endsWith("entry");
    for (const name of ["show_board", "hint", "play", "resign"].filter((n) =>
      offered.includes(n),
    )) {
      const reply = await useTool(tools, name, name === "play" ? { moves: [] } : {});
      assert.equal(reply.status, inPlay ? 200 : 404, `${name} by ${kind}`);
      assertKeepsSecrets(reply, holder, scene, `${name} by ${kind}`);
    }
    const dealt = await useTool(tools, "next_board");
    has(dealt.body, { status: "playing", version: 1 });
    assertKeepsSecrets({ ...dealt, status: 201 }, holder, scene, `next_board by ${kind}`);
  }
});

apiTest("no view of a move shows a mine until one goes off, and then each does", async (api) => {
  const board = { layout: ["...X.", ".....", "...X."], start: { x: 0, y: 0 } };
  for (const [query, signs] of [
    ["board=true", MINES],
    ["format=text", MINES.slice(-1)],
    ["format=text&frontier=true", MINES.slice(-1)],
  ]) {
    const settings = { game: undefined, layouts: [board], names: ["Ada"] };
    const { created, entries } = await createChallenge(api, settings);
    const dealt = await entries[0].deal();
    const reveal = (x, y) => api.post(`/games/${dealt.id}/reveal?${query}`, { x, y });
    const [opening, ignored] = [await reveal(3, 1), await reveal(3, 1)];
    const inPlay = JSON.stringify([created, dealt]) + opening.text + ignored.text;
    for (const pattern of MINES) assert.doesNotMatch(inPlay, pattern, query);
    const { text } = await reveal(3, 0);
    for (const pattern of signs) assert.match(text, pattern, query);
  }
});

storeTest("a dealt game shows its challenge's settings, and had a safe start", async (api) => {
  const game = { difficulty: "intermediate", logic: "easy" };
  const { entries } = await createChallenge(api, { game, boards: 5, names: ["Ada"] });
  const lost = await entries[0].lose(4);
  const settings = { first_click: "opening", no_guess: true, logic: "easy" };
  has(lost, { ...settings, board_number: 4, hints_allowed: false, read_only: false });
  has(ok(await api.get(`/games/${lost.id}/review`)).moves[0], { version: 1, verdict: "safe" });
  const rematch = ok(await api.post(`/games/${lost.id}/rematch`), 201);
  has(rematch, { ...settings, board_number: undefined, hints_allowed: true });
});

apiTest("an id of the wrong thing is told where it belongs", async (api) => {
  const { id, watch_id } = (await api.create()).created;
  const { anyone, owner, entries } = await createChallenge(api, { names: ["Ada"] });
  for (const holder of [anyone, owner, entries[0]])
    refused(await api.get(`/games/${holder.id}`), "game_not_found", "under /challenges");
  for (const wrong of [id, watch_id])
    refused(await api.get(`/challenges/${wrong}`), "challenge_not_found", "under /games");
});

storeTest("a watcher sees the same game, live", async (api) => {
  const game = await api.create({ layout: ["...X.", ".....", "...X."] });
  const { watch_id } = game.created;
  const watcher = { client: api, path: `/games/${watch_id.toUpperCase()}` };
  const seen = await api.get(watcher.path);
  assert.deepEqual(ok(seen), { ...game.created, id: watch_id, read_only: true });
  assert.ok(seen.text.startsWith(`{"id":"${watch_id}"`));
  assert.match(ok(await api.get(`${watcher.path}?format=text`)), new RegExp(`^game ${watch_id} `));

  const stream = await watch(watcher);
  await game.reveal(0, 0);
  assert.doesNotMatch(ok(await api.get(`${watcher.path}/hint?format=text`)), /curl/);
  await game.reveal(3, 0);
  assert.deepEqual(await stream.end(), await game.history());

  const rematch = ok(await game.post("/rematch"), 201);
  has(ok(await api.get(`${watcher.path}/rematch`)), { id: rematch.watch_id, read_only: true });
  await game.delete();
  refused(await api.get(watcher.path), "game_not_found");
});

apiTest("a sealed id with any digit changed, dropped or added is no id", async (api) => {
  const { watch_id } = (await api.create()).created;
  for (const [at, digit] of [...watch_id].entries()) {
    const [before, after] = [watch_id.slice(0, at), watch_id.slice(at + 1)];
    for (const middle of [digit === "0" ? "1" : "0", "", `${digit}0`])
      refused(await api.get(`/games/${before}${middle}${after}`), "game_not_found");
  }
  for (const part of [watch_id.slice(0, 32), watch_id.slice(-32), watch_id.padEnd(82, "0")])
    refused(await api.get(`/games/${part}`), "game_not_found");
});

apiTest("a malformed id is named, once the origin has passed", async (api) => {
  refused(await api.get("/games/nonsense/hint?explain=perhaps"), "game_not_found", "nonsense");
  refused(await api.get("/games/nonsense?version=x"), "game_not_found", "nonsense");
  refused(await api.post("/games/nonsense/reveal", "{"), "game_not_found");
  refused(
    await api.post("/games/nonsense/reveal", {}, { origin: "http://other.example" }),
    "origin_not_allowed",
  );
});

apiTest(
  "a browser that lacks the # of a link is led to the page with all of its id",
  async (api) => {
    const longest = "a".repeat(82);
    for (const name of [(await api.create()).created.watch_id, longest, `%23${longest}`]) {
      const request = api.begin("GET", `/${name}`, { headers: { "Sec-Fetch-Mode": "navigate" } });
      const [incoming] = await once(request.end(), "response");
      assert.equal(incoming.resume().headers.location, `./?${name}`);
    }
  },
);
