// What each kind of id may do on each route, and what it may learn there. The routes are read from
// the server's table, so a new one fails here until `rules` says who may use it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { has, ok, refused } from "../support/client.js";
import { watch } from "../support/events.js";
import { apiTest, storeTest, until } from "../support/harness.js";
import { root } from "../support/server.js";
import { buildScene } from "./rights-scene.js";

const routes = [
  ...readFileSync(`${root}src/api/routes.c`, "utf8").matchAll(/\{"([A-Z]+)",\s+"(\/[^"]*)"/g),
].map(([, method, path]) => `${method} ${path}`);

const each = (kinds, outcome) => Object.fromEntries(kinds.map((kind) => [kind, outcome]));
const inPlay = ["game", "watch"];
const ended = ["ended game", "ended watch"];
const reading = each([...inPlay, ...ended], 200);
const moving = { game: 200, "ended game": "game_over" };
const entries = ["entry", "finished entry"];
const visitors = ["challenge", ...entries, "owner"];
const cell = { x: 4, y: 1 };

/**
 * The status or the code that each kind of id gets. Any other id of the route's resource gets
 * id_not_allowed, and the rest get the resource's not-found.
 */
const rules = {
  "GET /games/{id}": { gets: reading },
  "GET /games/{id}/moves": { gets: reading },
  "GET /games/{id}/events": { gets: reading },
  "GET /games/{id}/hint": { gets: { ...reading, ...each(ended, "game_over") } },
  "GET /games/{id}/review": { gets: { ...reading, ...each(inPlay, "game_not_over") } },
  "GET /games/{id}/rematch": { gets: reading },
  "POST /games/{id}/rematch": { gets: { game: 200, "ended game": 200 } },
  "POST /games/{id}/reveal": { gets: moving, body: cell },
  "POST /games/{id}/chord": { gets: moving, body: cell },
  "POST /games/{id}/flag": { gets: moving, body: cell },
  "POST /games/{id}/moves": { gets: moving, body: { moves: [{ action: "flag", ...cell }] } },
  "DELETE /games/{id}": { gets: { game: 204, "ended game": 204 } },
  "GET /challenges/{id}": { gets: each(visitors, 200) },
  "GET /challenges/{id}/results": { gets: each(visitors, 200) },
  "GET /challenges/{id}/rematch": { gets: each(visitors, 200) },
  "POST /challenges/{id}/rematch": { gets: each([...entries, "owner"], 200) },
  "POST /challenges/{id}/entries": { gets: each(visitors, 201), body: { name: "Cy" } },
  "POST /challenges/{id}/next": { gets: each(entries, 201) },
  "POST /challenges/{id}/close": { gets: { owner: 200 } },
  "DELETE /challenges/{id}/entries/{entry_number}": { gets: { owner: 204 } },
  "DELETE /challenges/{id}": { gets: { owner: 204 } },
};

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

/** Every id in a reply has to be one that the holder may see, or one that the request has made. */
function assertKeepsSecrets(reply, holder, scene, what) {
  const all = `${JSON.stringify(reply.headers)}\n${reply.text}`.toLowerCase();
  for (const [run] of all.matchAll(/(?<![0-9.])[0-9a-f]{12,}/g)) {
    const isNew =
      reply.status === 201 && !scene.ids.some((id) => id.includes(run) || run.includes(id));
    assert.ok(isNew || holder.sees.some((id) => id.startsWith(run)), `${what} shows ${run}`);
  }
  assert.doesNotMatch(all, /"seed"/, what);
  if (!holder.seesMines)
    assert.doesNotMatch(reply.text, /"layout"|"mine":|[ *\d"][X!][ *\d"\n]/, what);
}

storeTest(
  "each id may do what its right allows, and learns no more",
  { args: ["--access-log"] },
  async (api, server) => {
    assert.deepEqual(
      routes.filter((route) => route.includes("{id}")).sort(),
      Object.keys(rules).sort(),
    );
    let scene = await buildScene(api);
    for (const [route, { gets, body }] of Object.entries(rules)) {
      const [method, pattern] = route.split(" ");
      const resource = pattern.startsWith("/games") ? "game" : "challenge";
      assert.deepEqual(
        Object.keys(gets).filter((kind) => !scene.holders[kind]),
        [],
      );

      for (const kind of Object.keys(scene.holders)) {
        const holder = scene.holders[kind];
        const what = `${route} by ${kind}`;
        const path = pattern.replace("{id}", holder.id).replace("{entry_number}", 1);
        const refusal = holder.of === resource ? "id_not_allowed" : `${resource}_not_found`;
        const reply = await send(api, method, path, body);
        assert.equal(
          reply.status < 400 ? reply.status : reply.body.code,
          gets[kind] ?? refusal,
          what,
        );
        assertKeepsSecrets(reply, holder, scene, what);

        if (reply.status >= 400) continue;
        if (method === "GET") {
          for (const query of ["format=text", "format=csv", "version=1", "explain=true"])
            assertKeepsSecrets(
              await send(api, method, `${path}?${query}`),
              holder,
              scene,
              `${what}, ${query}`,
            );
        } else {
          scene = await buildScene(api);
        }
      }
      await scene.assertUnchanged();
    }

    for (const route of routes.filter((name) => /^GET [^{]*$/.test(name))) {
      const { text } = await api.get(route.split(" ")[1]);
      assert.deepEqual(
        scene.ids.filter((id) => text.includes(id)),
        [],
        route,
      );
    }

    for (const id of scene.ids) {
      for (const path of [`/${id}`, `/games/x${id.toUpperCase()}x/${id}`, `/?game=${id}`])
        await api.get(path);
    }
    await api.get("/the-end");
    await until("the log has caught up", () => server.log().includes("/the-end"));
    assert.match(server.log(), /POST \/games\/[0-9a-f]{6}\.\.\.\/reveal 403/);
    assert.doesNotMatch(server.log(), /[0-9a-f]{12}/i);
  },
);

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

apiTest("the first fault of a request with a malformed id is the one reported", async (api) => {
  refused(await api.get("/games/nonsense/hint?explain=perhaps"), "invalid_request");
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
