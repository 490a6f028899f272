// Holds a reply to openapi.yaml. Clients ignore members that they do not know; this refuses them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { load } from "js-yaml";
import { root } from "./server.js";

export const specText = readFileSync(`${root}openapi.yaml`, "utf8");

/** A copy with each $ref replaced by its target, and each object schema closed unless it says that it is open. */
function expand(node, document) {
  if (Array.isArray(node)) return node.map((item) => expand(item, document));
  if (node === null || typeof node !== "object") return node;
  if (node.$ref) {
    const [, ...keys] = node.$ref.split("/");
    const target = keys.reduce((parent, key) => parent[key], document);
    return expand(target, document);
  }
  const entries = Object.entries(node).map(([key, value]) => [key, expand(value, document)]);
  if (node.type === "object" && node.additionalProperties !== true)
    entries.push(["additionalProperties", false]);
  return Object.fromEntries(entries);
}

const document = load(specText);
export const spec = expand(document, document);

export const operations = Object.entries(spec.paths).flatMap(([path, { parameters, ...item }]) =>
  Object.entries(item).map(([method, operation]) => ({
    ...operation,
    method: method.toUpperCase(),
    path,
    // A file may be in a folder, so its name may hold slashes.
    pattern: new RegExp(
      `^${path
        .replaceAll(".", "\\.")
        .replace("{file}", ".+")
        .replace(/\{\w+\}/g, "[^/]+")}/?$`,
    ),
  })),
);

const ajv = addFormats(new Ajv({ keywords: ["example", "x-id-kind", "x-id-after"] }));

export function checkValue(schema, value, what) {
  const validate = ajv.compile(schema);
  if (!validate(value)) {
    assert.fail(`${what} breaks the spec: ${JSON.stringify(validate.errors)}`);
  }
  if (schema.properties?.layout && schema.properties.stats) {
    const ended = value.status === "won" || value.status === "lost";
    assert.equal("layout" in value, ended, `${what}: layout while ${value.status}`);
    assert.equal("stats" in value, ended, `${what}: stats while ${value.status}`);
  }
}

function responseFor(method, path, status) {
  const { NotFound, OtherProblem } = spec.components.responses;
  const onPath = operations.filter(({ pattern }) => pattern.test(path));
  const operation = onPath.find((each) => each.method === (method === "HEAD" ? "GET" : method));
  if (status === 405 || status === 500) return OtherProblem;
  if (operation) return operation.responses[status];
  if (method === "OPTIONS" && onPath.length > 0 && status === 204) return {};
  return onPath.length === 0 && status === 404 ? NotFound : undefined;
}

/** Checks all of a reply but its body. Gives the media type object that describes the body. */
export function checkHead(method, target, { status, headers }) {
  const what = `${method} ${target.slice(0, 100)} -> ${status}`;
  const response = responseFor(method, target.split("?")[0], status);
  assert.ok(response, `${what} is not in the spec`);
  for (const [name, { required, schema }] of Object.entries(response.headers ?? {})) {
    const value = headers[name.toLowerCase()];
    if (value === undefined) assert.ok(!required, `${what} lacks ${name}`);
    else checkValue(schema, schema.type === "integer" ? Number(value) : value, `${what} ${name}`);
  }
  if (!response.content) return undefined;
  const type = headers["content-type"]?.split(";")[0];
  const media = response.content[type] ?? response.content["*/*"];
  assert.ok(type && media, `${what} has the type ${type}, which is not in the spec`);
  return media;
}

/** Checks a whole reply, and gives its body: parsed where it is JSON. */
export function checkReply(method, target, { status, headers, text }) {
  const what = `${method} ${target.slice(0, 100)} -> ${status} ${text.slice(0, 300)}`;
  const media = checkHead(method, target, { status, headers });
  if (!media || method === "HEAD" || status === 204) {
    assert.equal(text, "", `${what} may have no body`);
    return undefined;
  }
  const body = media.schema.type === "object" ? JSON.parse(text) : text;
  checkValue(media.schema, body, what);
  if (status >= 400 && !body.jsonrpc) {
    // A response's examples are named after the codes that it may carry.
    assert.equal(media.examples[body.code]?.value.status, status, `${what}: code not in the spec`);
    assert.equal(body.status, status, what);
    assert.equal(body.type, `urn:minesweeperd:problem:${body.code}`, what);
  }
  return body;
}
