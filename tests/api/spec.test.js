// The spec, the server's two tables and the manual name the same routes and codes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "js-yaml";
import { createChallenge } from "../support/challenges.js";
import { ok } from "../support/client.js";
import { apiTest } from "../support/harness.js";
import { root } from "../support/server.js";
import { checkReply, operations, spec, specText } from "../support/spec.js";

/** The groups of each match in a file, joined by spaces and sorted. */
function rowsOf(file, pattern) {
  const matches = [...readFileSync(root + file, "utf8").matchAll(pattern)];
  return matches.map(([, ...groups]) => groups.join(" ")).sort();
}

const problems = operations
  .flatMap(({ responses }) => Object.values(responses))
  .flatMap(({ content }) => Object.values(content?.["application/problem+json"]?.examples ?? {}))
  .map(({ value }) => value);
const distinct = (rows) => [...new Set(rows)].sort();

test("the spec has the server's routes, and 429 on those that are rate limited", () => {
  const named = (some) => some.map(({ method, path }) => `${method} ${path}`).sort();
  assert.deepEqual(named(operations), rowsOf("src/api/routes.c", /\{"([A-Z]+)",\s+"(\/[^"]*)"/g));
  assert.deepEqual(
    named(operations.filter(({ responses }) => !(429 in responses))),
    rowsOf("src/api/routes.c", /\{"([A-Z]+)",\s+"(\/[^"]*)"[^}]*outside_rate_limit = true/g),
  );
});

test("the spec and the manual have the server's codes", () => {
  assert.deepEqual(
    distinct(problems.map(({ status, code, title }) => `${status} ${code} ${title}`)),
    rowsOf("src/api/reply/problem.c", /\{(\d+),\s+"(\w+)",\s+"([^"]+)"/g),
  );
  assert.deepEqual(
    distinct(problems.map(({ status, code }) => `${status} ${code}`)),
    rowsOf("docs/api.md", /^\| (\d+) \| `(\w+)`/gm),
  );
});

apiTest("the server serves the spec, and takes each of its example requests", async (api) => {
  assert.equal(ok(await api.get("/openapi.yaml")), specText);
  for (const { path, requestBody, responses } of operations.filter((each) => each.requestBody)) {
    const { schema, examples = [{ value: schema.example }] } =
      requestBody.content["application/json"];
    for (const { value } of Object.values(examples)) {
      // This is the spec's example game.
      const game = await api.create({ layout: ["...X.", ".....", "...X."], start: { x: 0, y: 0 } });
      await game.flag(3, 0);
      const { entries } = await createChallenge(api, { names: ["Ada"], open_entry: true });
      const { id } = path.startsWith("/challenges") ? entries[0] : game;
      ok(await api.post(path.replace("{id}", id), value), 201 in responses ? 201 : 200);
    }
  }
});

apiTest(
  "the spec as JSON is the YAML as another parser reads it, in the same order",
  async (api) => {
    const served = ok(await api.get("/openapi.json"));
    assert.deepEqual(served, load(specText));
    assert.equal(JSON.stringify(served), JSON.stringify(load(specText)));
  },
);

test("the test client refuses a reply that the spec does not allow", () => {
  const game = spec.components.schemas.Game.example;
  const json = { "content-type": "application/json", "cache-control": "no-store" };
  const problem = { "content-type": "application/problem+json" };
  const gone = problems.find(({ code }) => code === "game_not_found");
  const check = (status, headers, body) =>
    checkReply("GET", "/games/1", { status, headers, text: JSON.stringify(body) });

  assert.deepEqual([check(200, json, game), check(404, problem, gone)], [game, gone]);
  for (const [status, headers, body, reason] of [
    [200, json, { ...game, seed: 1 }, /additional properties/],
    [200, json, { ...game, board: undefined }, /required property/],
    [200, json, { ...game, layout: ["X."] }, /layout while playing/],
    [200, { ...json, "cache-control": undefined }, game, /lacks Cache-Control/],
    [200, { ...json, "content-type": "text/html" }, game, /has the type/],
    [202, json, game, /202 is not in the spec/],
    [404, problem, { ...gone, code: "not_found" }, /code not in the spec/],
  ]) {
    assert.throws(() => check(status, headers, body), reason);
  }
});
