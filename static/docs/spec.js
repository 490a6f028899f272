// Reads the OpenAPI document into a list of routes, in which no $ref is left.
import { BASE } from "./request.js";

/**
 * @typedef {{
 *   type?: string, description?: string, enum?: unknown[], minimum?: number, maximum?: number,
 *   items?: Schema, anyOf?: Schema[], properties?: Record<string, Schema>, required?: string[],
 *   example?: unknown, "x-id-kind"?: string, "x-id-after"?: string,
 * }} Schema
 * @typedef {{
 *   name: string, in: string, required?: boolean, description?: string, schema: Schema,
 *   example?: unknown, "x-id-kinds"?: string[],
 * }} Parameter
 * @typedef {{summary?: string, value: any}} Example
 * @typedef {{schema: Schema, example?: unknown, examples?: Record<string, Example>}} Media
 * @typedef {{description?: string, content?: Record<string, Media>}} Message a request or a reply
 * @typedef {{
 *   method: string, path: string, operationId: string, tags: string[], summary: string,
 *   description?: string, parameters: Parameter[], requestBody?: Message,
 *   responses: Record<string, Message>,
 * }} Route
 * @typedef {{description: string, tags: {name: string, description?: string}[], routes: Route[]}} Spec
 */

/**
 * @param {any} node
 * @param {any} root the whole document, none of whose schemas holds itself
 * @returns {any}
 */
function resolved(node, root) {
  if (Array.isArray(node)) return node.map((item) => resolved(item, root));
  if (node === null || typeof node !== "object") return node;
  if (node.$ref) {
    /** @type {string[]} */
    const keys = node.$ref.split("/").slice(1);
    return resolved(
      keys.reduce((parent, key) => parent[key], root),
      root,
    );
  }
  return Object.fromEntries(
    Object.entries(node).map(([key, value]) => [key, resolved(value, root)]),
  );
}

/**
 * An operation's parameter takes the place of its path's one of the same name.
 * @param {Parameter[]} ofPath
 * @param {Parameter[]} own
 */
const merged = (ofPath, own = []) => [
  ...new Map([...ofPath, ...own].map((each) => [each.name, each])).values(),
];

/** @returns {Promise<Spec>} */
export async function loadSpec() {
  const root = await (await fetch(`${BASE}/openapi.json`)).json();
  const routes = Object.entries(resolved(root.paths, root)).flatMap(
    ([path, { parameters = [], ...methods }]) =>
      Object.entries(methods).map(([method, operation]) => ({
        ...operation,
        method: method.toUpperCase(),
        path,
        parameters: merged(parameters, operation.parameters),
      })),
  );
  return { description: root.info.description, tags: root.tags, routes };
}

/** @param {Message} [message] */
export const jsonSchemaOf = (message) => message?.content?.["application/json"]?.schema;

/**
 * The bodies that the spec suggests for a route, by their titles.
 * @param {Route} route
 * @returns {[string, unknown][]}
 */
export function exampleBodies(route) {
  const media = route.requestBody?.content?.["application/json"];
  if (!media) return [];
  if (!media.examples) return [["example", media.example ?? media.schema.example ?? {}]];
  return Object.entries(media.examples).map(([name, { summary, value }]) => [
    summary ?? name,
    value,
  ]);
}
