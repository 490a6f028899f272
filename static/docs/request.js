// Makes one request of a form's values, for the page to send and for curl alike.

/**
 * @import {Route} from "./spec.js"
 * @typedef {{method: string, url: string, headers: [string, string][], body?: string}} Request
 */

/** The server's address, with any proxy's path prefix and no final slash. */
export const BASE = new URL(".", location.href).href.slice(0, -1);

/**
 * A value that is empty is left out, and in the path its name stands in for it.
 * @param {Route} route
 * @param {Record<string, string>} values of the route's parameters
 * @param {string} body
 * @returns {Request}
 */
export function makeRequest(route, values, body) {
  /** @type {(place: string) => [string, string][]} */
  const given = (place) =>
    route.parameters
      .filter((parameter) => parameter.in === place && values[parameter.name])
      .map(({ name }) => [name, values[name]]);
  // A file's name keeps its slashes.
  const path = route.path.replace(/\{(\w+)\}/g, (_, name) =>
    encodeURIComponent(values[name] || name.toUpperCase()).replaceAll("%2F", "/"),
  );
  const url = new URL(BASE + path);
  url.search = new URLSearchParams(given("query")).toString();
  return {
    method: route.method,
    url: url.href,
    headers: given("header"),
    body: body.trim() || undefined,
  };
}

/**
 * One word for a POSIX shell. Inside single quotes, only a single quote has a meaning.
 * @param {string} word
 */
const quoted = (word) => (/^[\w/:.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/**
 * @param {Request} request
 * @param {boolean} streams whether each piece of the reply is to be printed as it comes
 */
export function curlCommand({ method, url, headers, body }, streams) {
  const words = ["curl", streams ? "-sSN" : "-sS"];
  if (method !== (body ? "POST" : "GET")) words.push("-X", method);
  words.push(url, ...headers.flatMap(([name, value]) => ["-H", `${name}: ${value}`]));
  // After -d, curl takes a leading @ to name a file.
  if (body) words.push(body.startsWith("@") ? "--data-raw" : "-d", body);
  return words.map(quoted).join(" ");
}
