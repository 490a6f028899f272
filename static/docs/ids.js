// Carries ids from replies into requests. The spec marks a member that gives an id with its kind,
// such as "game" or "owner", and a parameter with the kinds that it takes.
import { jsonSchemaOf } from "./spec.js";

/**
 * @import {Answer} from "./reply.js"
 * @import {Route, Schema} from "./spec.js"
 */

/**
 * Each id in a reply, with its kind. The first item of a list counts only if it was just created, so
 * that reading a ranking does not swap the entry in play for its leader.
 * @param {Schema | undefined} schema
 * @param {any} value
 * @param {boolean} created
 * @returns {[string, string][]}
 */
function idsIn(schema, value, created) {
  if (!schema || !value) return [];
  if (schema["x-id-kind"]) return [[schema["x-id-kind"], value]];
  if (schema.items) return created ? idsIn(schema.items, value[0], created) : [];
  return Object.entries(schema.properties ?? {}).flatMap(([name, member]) =>
    idsIn(member, value[name], created),
  );
}

/**
 * The ids that a text reply shows, in the shape that they would have had in JSON.
 * @param {Schema | undefined} schema
 * @param {string} text
 * @returns {object}
 */
function membersIn(schema, text) {
  const members = Object.entries(schema?.properties ?? {}).map(([name, member]) => {
    if (member.items) return [name, [membersIn(member.items, text)]];
    const after = member["x-id-after"];
    return [name, after && text.match(`${after}([0-9a-f]{32,})`)?.[1]];
  });
  return Object.fromEntries(members.filter(([, value]) => value));
}

/** Fires "change" when it has learnt a new id. */
export class KnownIds extends EventTarget {
  /** @type {Map<string, {id: string, turn: number}>} the last id of each kind, and when it came */
  #last = new Map();
  #turn = 0;
  #routes;

  /** @param {Route[]} routes */
  constructor(routes) {
    super();
    this.#routes = routes;
  }

  /**
   * Keeps the ids of a reply that succeeded, and those that were typed into its request.
   * @param {Route} route
   * @param {Answer} reply
   * @param {[string, string][]} typed each such id, with the first kind that it may be
   */
  learn(route, { status, json, text = "", location }, typed) {
    if (status >= 300) return;
    const schema = jsonSchemaOf(route.responses[status]);
    // Where something is created and shown as CSV, only its Location has its id.
    const value = json ?? { id: location?.split("/").at(-1), ...membersIn(schema, text) };
    const given = idsIn(schema, value, status === 201);
    // A game that is read by its watch id has that as its `id` too, so the later member decides.
    const kinds = new Map([...typed, ...given].map(([kind, id]) => [id, kind]));
    const news = [...kinds].filter(([id]) => !this.has(id));
    if (news.length === 0) return;
    this.#turn++;
    // The known ids of this reply are as new as the others, or a watch id would outrank its game's.
    for (const known of this.#last.values()) if (kinds.has(known.id)) known.turn = this.#turn;
    for (const [id, kind] of news) this.#last.set(kind, { id, turn: this.#turn });
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} id */
  has = (id) => [...this.#last.values()].some((known) => known.id === id);

  /** @param {string} kind */
  get = (kind) => this.#last.get(kind)?.id;

  /**
   * The newest id of any of these kinds. Of those that came together, it is the first.
   * @param {string[]} kinds
   */
  newest = (kinds) =>
    kinds.flatMap((kind) => this.#last.get(kind) ?? []).sort((a, b) => b.turn - a.turn)[0]?.id;

  /**
   * The first route that creates something with an id of this kind.
   * @param {string} kind
   */
  sourceOf = (kind) =>
    this.#routes.find(({ responses }) =>
      Object.values(jsonSchemaOf(responses[201])?.properties ?? {}).some(
        (member) => member["x-id-kind"] === kind,
      ),
    );
}
