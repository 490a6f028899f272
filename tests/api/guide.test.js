// GET / gives a terminal a guide, whose commands run as they stand.
import assert from "node:assert/strict";
import { ok } from "../support/client.js";
import { apiTest, output } from "../support/harness.js";

const commandsOf = (text) => text.match(/^ {2}.*$/gm);

apiTest("the guide's commands, and those that its hints give, play a whole game", async (api) => {
  const guide = await output("curl", ["-s", "-H", "Accept: text/plain", api.url]);
  assert.doesNotMatch(guide, /^.{81}/m);
  // With a seed, the first reveal is known not to end the game.
  const commands = commandsOf(guide.replace("difficulty=beginner", "$& -d seed=1"));
  const review = commands.pop();
  const hint = commands.find((line) => line.includes("/hint"));
  const play = `while next=$(${hint} | grep '^  curl'); do eval "$next"; done`;
  const script = [...commands, play, review].join("\n");
  const printed = await output("sh", ["-eu", "-c", script]);
  assert.doesNotMatch(printed, /"code"/);
  assert.match(
    printed,
    /^position {2}mines left.*^game \w+ {2}won .*^Review of a game that was won/ms,
  );
});

apiTest("only a client that prefers text gets the guide, and caches can tell", async (api) => {
  const page = await api.get("/");
  assert.match(page.text.split("\n")[1], /curl.*Accept: text\/plain/);
  for (const [accept, query, type] of [
    ["*/*", "", "text/html"],
    ["text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "", "text/html"],
    ["application/json, text/plain, */*", "", "text/html"], // As axios sends.
    ["text/html, text/plain", "", "text/html"], // As generated clients send.
    ["text/*", "", "text/html"],
    ["text/plain", "?format=html", "text/html"],
    ["*/*", "?format=other", "text/html"],
    ["text/plain", "", "text/plain"],
    ["text/plain, */*", "", "text/plain"],
    ["text/html", "?format=TEXT", "text/plain"],
  ]) {
    const { headers } = await api.get(`/${query}`, { accept });
    assert.equal(headers["content-type"].split(";")[0], type, `${accept} ${query}`);
    assert.ok(headers.vary.split(/, */).includes("Accept"));
  }
  const known = { "if-none-match": page.headers.etag };
  assert.equal((await api.get("/", known)).headers.vary, page.headers.vary);
  const guide = await api.get("/", { ...known, accept: "text/plain" });
  assert.match(ok(guide), /^Minesweeper/);
  assert.deepEqual([guide.headers.etag, guide.headers["cache-control"]], [undefined, "no-store"]);
});

apiTest("commands use the client's address, if a shell would read it as no more", async (api) => {
  const game = await api.create();
  const proxied = { "x-forwarded-proto": "https", "x-forwarded-prefix": "/play/" };
  const longest = { host: "h".repeat(200), "x-forwarded-prefix": `/${"p".repeat(127)}` };
  for (const [headers, address] of [
    [{}, api.url],
    [{ host: "[::1]:81" }, "http://[::1]:81"],
    [{ host: "example.org", ...proxied }, "https://example.org/play"],
    [{ "x-forwarded-host": "example.org:81, inner" }, "http://example.org:81"],
    [longest, `http://${longest.host}${longest["x-forwarded-prefix"]}`],
    [
      { "x-forwarded-host": "$(id)", "x-forwarded-prefix": "/'", "x-forwarded-proto": "'" },
      api.url,
    ],
    [{ host: "a';id;'" }, "http://localhost:8080"],
    [{ host: "h".repeat(201) }, "http://localhost:8080"],
  ]) {
    assert.equal(
      commandsOf(ok(await api.get("/?format=text", headers)))[0],
      `  server='${address}'`,
    );
    const command = commandsOf(ok(await game.get("/hint?format=text", headers))).at(-1);
    assert.ok(command.startsWith(`  curl '${address}${game.path}/reveal?`), command);
  }
});
