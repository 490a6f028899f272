// /docs has every route of the spec, and each one's example works as it stands.
import assert from "node:assert/strict";
import { operations } from "../support/spec.js";
import { openDocs } from "./docs-page.js";
import { browserTests } from "./support.js";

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

test("each route takes its example as it stands", async ({ context, server, api }) => {
  const docs = await openDocs(context, `${server.url}/docs`);

  /** Sends a route's example in a game of its own, since an earlier example may have ended one. */
  async function attempt(operationId, prepare = () => {}) {
    const { id } = await (await docs.send("createGame")).json();
    await prepare(id);
    const panel = await docs.route(operationId);
    assert.match(await panel.send(), /^20\d /, operationId);
  }

  const cells = Array.from({ length: 81 }, (_, at) => ({
    action: "reveal",
    x: at % 9,
    y: Math.floor(at / 9),
  }));
  const preparations = {
    getReview: (id) => api.batch(id, cells),
    getRematch: (id) => api.post(`/games/${id}/rematch`),
  };
  for (const { operationId } of operations) await attempt(operationId, preparations[operationId]);

  for (const { operationId, requestBody } of operations) {
    const examples = Object.values(requestBody?.content["application/json"].examples ?? {});
    const panel = await docs.route(operationId);
    for (const [index, { value }] of examples.entries()) {
      if (examples.length > 1) await panel.root.getByLabel("example").selectOption({ index });
      assert.deepEqual(JSON.parse(await panel.field("body").inputValue()), value);
      assert.match(await panel.send(), /^20\d /, `${operationId}, example ${index}`);
    }
  }
});
