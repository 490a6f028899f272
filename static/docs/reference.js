// What the spec says of one route: its parameters, the members of its body and replies, its errors.
import { element } from "../shared/dom.js";
import { disclosure, prose } from "./markup.js";
import { jsonSchemaOf } from "./spec.js";

/** @import {Message, Route, Schema} from "./spec.js" */

/**
 * Such as "integer, 0 to 999" or "list of strings".
 * @param {Schema} schema
 * @returns {string}
 */
function typeName({ type = "", enum: values, items, minimum, maximum }) {
  if (values) return values.join(" | ");
  if (items) return `list of ${items.items ? "list" : items.type}s`;
  if (minimum === undefined) return type;
  return `${type}, ${minimum} ${maximum === undefined ? "or more" : `to ${maximum}`}`;
}

/**
 * The object that a schema describes, alone or in a list.
 * @param {Schema} [schema]
 * @returns {Schema | undefined}
 */
const objectIn = (schema) =>
  !schema || schema.properties ? schema : objectIn(schema.items ?? schema.anyOf?.[0]);

/**
 * @param {string} name
 * @param {string} note
 * @param {Node[]} description
 */
const term = (name, note, ...description) => [
  element("dt", {}, element("code", {}, name), " ", element("small", {}, note)),
  element("dd", {}, ...description),
];

/**
 * @param {Schema | undefined} schema
 * @param {(required: boolean) => string} mark says whether a member has to be there
 * @returns {HTMLElement[]}
 */
function members(schema, mark) {
  const object = objectIn(schema);
  if (!object?.properties) return [];
  const terms = Object.entries(object.properties).flatMap(([name, member]) =>
    term(
      name,
      typeName(member) + mark(object.required?.includes(name) ?? false),
      ...prose(member.description ?? member.items?.description),
      ...(objectIn(member)
        ? [disclosure({}, [`Members of ${name}`], () => members(member, mark))]
        : []),
    ),
  );
  return [element("dl", {}, ...terms)];
}

/** @param {boolean} [required] */
const inRequest = (required) => (required ? ", required" : "");

/** @param {boolean} required */
const inReply = (required) => (required ? "" : ", may be absent");

/** @param {Route} route */
function parameters(route) {
  const terms = route.parameters.flatMap(({ name, in: place, schema, required, description }) =>
    term(name, `${place}, ${typeName(schema)}${inRequest(required)}`, ...prose(description)),
  );
  return terms.length > 0 ? [element("h3", {}, "Parameters"), element("dl", {}, ...terms)] : [];
}

/** @param {Route} route */
function body(route) {
  const schema = jsonSchemaOf(route.requestBody);
  if (!schema) return [];
  return [element("h3", {}, "Body"), ...prose(schema.description), ...members(schema, inRequest)];
}

/** @param {[string, Message]} response */
function reply([status, { description, content = {} }]) {
  const types = element("small", {}, Object.keys(content).join(", "));
  const heading = [element("b", {}, status), " ", types];
  const schema = Object.values(content)[0]?.schema;
  const list = objectIn(schema) && disclosure({}, ["Members"], () => members(schema, inReply));
  return element("li", {}, ...heading, ...prose(description), list ?? "");
}

/** @param {Message} response */
const problemOf = (response) => response.content?.["application/problem+json"];

/**
 * A response has an example for each code that it can carry.
 * @param {Message} response
 */
function error(response) {
  const problems = Object.values(problemOf(response)?.examples ?? {});
  const codes = problems.flatMap(({ value }) => [
    element("code", {}, `${value.status} ${value.code}`),
    " ",
  ]);
  return element("li", {}, ...codes, ...prose(response.description));
}

/** @param {Route} route */
export function reference(route) {
  const responses = Object.entries(route.responses);
  const errors = Object.values(route.responses).filter(problemOf);
  return element(
    "div",
    { class: "reference" },
    ...parameters(route),
    ...body(route),
    element("h3", {}, "Replies"),
    element(
      "ul",
      { class: "replies" },
      ...responses.filter(([, each]) => !problemOf(each)).map(reply),
    ),
    element("h3", {}, "Errors"),
    element("ul", { class: "errors" }, ...errors.map(error)),
    disclosure({}, ["Members of an error"], () => members(problemOf(errors[0])?.schema, inReply)),
  );
}
