// A game's link is the page's address with the id as its fragment. Links get mangled as they are typed
// and passed on, so the id is looked for wherever it may have ended up.

/**
 * Whether it is a game's whole id, which has 32 digits, or its whole watch id, which has 66.
 * @param {string} text
 */
export const looksLikeId = (text) => /^([0-9a-f]{32}|[0-9a-f]{66})$/i.test(text);

/**
 * The longest word of a text, which leaves out slashes, escapes and a sentence's punctuation.
 * @param {string} text
 */
function idIn(text) {
  const words = text.replace(/%(25)*[0-9a-f]{2}/gi, " ").match(/[\w-]+/g) ?? [];
  const longest = words.reduce((best, word) => (word.length > best.length ? word : best), "");
  return /^[0-9a-f]+$/i.test(longest) ? longest.toLowerCase() : longest;
}

/** The members of `POST /games` that a link can give, as a form spells them. */
const MEMBER =
  /^(difficulty|width|height|mines|first_click|no_guess|logic|seed|layout|start(\.[xy])?)$/;

/** Its names are in lower case, and without the `amp;` of a link that was escaped twice. */
const parameters = () =>
  [...new URLSearchParams(location.search)].map(([name, value]) => [
    name.toLowerCase().replace(/^amp;/, ""),
    value,
  ]);

/** The page shows the board and its gauges alone. */
export const EMBEDDED = parameters().some(
  ([name, value]) => name === "embed" && !/^(false|0)$/i.test(value),
);

/** The page is a part of another, which can hide it or draw over it. */
export const FRAMED = window.self !== window.top;

/** The names and values with which the address sets up a game. */
export const linkedMembers = () => parameters().filter(([name]) => MEMBER.test(name));

/** The parameters that are left: a game's id that has strayed from the fragment, or anyone's. */
const otherParameters = () =>
  parameters().filter(([name]) => name !== "embed" && !MEMBER.test(name));

/** A parameter with a value is someone else's, such as a tracker's, unless it is named for a game. */
function idInQuery() {
  const parts = otherParameters().map(([name, value]) =>
    /^(id|game)$/i.test(name) ? value : value === "" ? name : "",
  );
  return idIn(parts.join(" "));
}

/** What the address gives as a game's id, which may be wrong. Empty if it names no game. */
export const linkedId = () => idIn(location.hash) || idInQuery();

/** The id in a challenge's link, `#challenge/ID`. Undefined for any other address. */
export function linkedChallenge() {
  const rest = location.hash.match(/^#\/?challenge\b(.*)/i)?.[1];
  return rest === undefined ? undefined : idIn(rest);
}

/** What follows `#puzzle` in a puzzle's link. Undefined for any other address. */
export const linkedPuzzle = () => location.hash.match(/^#\/?puzzles?\b(.*)/i)?.[1];

/**
 * A query that has named a game or set one up has done its work, and is left out. An embedded board
 * keeps its query, since Back can bring the frame to this address after its game has expired.
 * @param {string} id
 */
export function linkTo(id) {
  const { origin, pathname, search } = location;
  const isSpent = !EMBEDDED && (idInQuery() || linkedMembers().length > 0);
  return `${origin}${pathname}${isSpent ? "" : search}#${id}`;
}

const LOOPBACK = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;

/** A warning to show beside links that only this computer can open. Empty at any other address. */
export const LOCAL_ONLY = LOOPBACK.test(location.hostname)
  ? `Other devices cannot open links to ${location.hostname}. Use this computer's network address.`
  : "";
