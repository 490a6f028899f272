// /docs has every route of the spec, and each one's example works as it stands.
import assert from "node:assert/strict";
import { times } from "../support/harness.js";
import { operations } from "../support/spec.js";
import { openDocs } from "./docs-page.js";
import { apiAt, browserTests } from "./support.js";

const test = browserTests();

test("each route is shown with its parameters, members and errors", async ({ context, server }) => {
  const { page } = await openDocs(context, `${server.url}/docs`);
  // Opening a part makes the parts within it, which are opened in turn.
  await page.waitForFunction(() => {
    const unfilled = [...document.querySelectorAll("details")].filter(
      (each) => each.children.length === 1,
    );
    for (const details of unfilled) details.open = true;
    return unfilled.length === 0;
  });
  assert.equal(await page.locator(".route").count(), operations.length);
  assert.doesNotMatch(await page.textContent("main"), /undefined|\[object|\*\*/);

  const namesIn = (schema) =>
    schema?.items || schema?.anyOf
      ? namesIn(schema.items ?? schema.anyOf[0])
      : Object.entries(schema?.properties ?? {}).flatMap(([name, member]) => [
          name,
          ...namesIn(member),
        ]);
  for (const { operationId, method, path, parameters = [], requestBody, responses } of operations) {
    assert.ok(
      (await page.textContent(`#${operationId} > summary`)).startsWith(`${method} ${path} `),
    );
    const media = [requestBody, ...Object.values(responses)].flatMap((each) =>
      Object.values(each?.content ?? {}),
    );
    const problems = media
      .flatMap(({ examples = {} }) => Object.values(examples))
      .filter(({ value }) => value.code);
    const shown = await page
      .locator(`#${operationId} :is(dt, .errors > li) > code`)
      .allTextContents();
    const expected = [
      ...parameters.map(({ name }) => name),
      ...media.flatMap(({ schema }) => namesIn(schema)),
      ...problems.map(({ value }) => `${value.status} ${value.code}`),
    ];
    assert.deepEqual(
      expected.filter((name) => !shown.includes(name)),
      [],
      operationId,
    );
  }
});

const everyCell = times(81, (at) => ({ action: "reveal", x: at % 9, y: Math.floor(at / 9) }));

/** Makes what a route works on afresh, since an earlier example may have ended or deleted that. */
async function prepare(docs, { operationId, method, path }, url) {
  if (path.startsWith("/games/")) await docs.send("createGame");
  if (path.startsWith("/challenges/")) await docs.send("createChallenge");
  if (/\}\/(next|mcp|entries\/.*)$/.test(path)) await docs.send("enterChallenge");

  const carriedId = async () => (await docs.route(operationId)).field("id").inputValue();
  if (/^(getReview|saveReplay)$/.test(operationId))
    await apiAt(url).batch(await carriedId(), everyCell);
  if (operationId === "resign") {
    const id = await apiAt(url).create({ layout: [".X."], start: { x: 0, y: 0 } });
    await (await docs.route(operationId)).field("id").fill(id);
  }
  if (method === "GET" && path.endsWith("/rematch")) {
    await fetch(url + path.replace("{id}", await carriedId()), { method: "POST" });
  }
}

test.long("each route takes each of its examples as it stands", async ({ context, server }) => {
  const docs = await openDocs(context, `${server.url}/docs`);
  for (const operation of operations) {
    const { operationId, requestBody } = operation;
    const examples = Object.values(requestBody?.content["application/json"].examples ?? {});
    const panel = await docs.route(operationId);
    // Counting down leaves the first example in the form, for the routes that follow.
    for (let index = Math.max(examples.length - 1, 0); index >= 0; index--) {
      await prepare(docs, operation, server.url);
      if (examples.length > 1) {
        await panel.root.getByLabel("example").selectOption({ index });
        assert.deepEqual(JSON.parse(await panel.field("body").inputValue()), examples[index].value);
      }
      assert.match(await panel.send(), /^20\d /, `${operationId}, example ${index}`);
    }
  }
});
