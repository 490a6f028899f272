// A body that starts with name= is a form, on every route.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest, times } from "../support/harness.js";
import { SMALL } from "../support/model.js";
import { operations } from "../support/spec.js";

const settingsOf = ({ id, watch_id, created_at, elapsed_ms, ...game }) => game;

apiTest("a form makes the game that its JSON makes", async (api) => {
  const seed = 2 ** 53 - 1;
  const start = { x: 4, y: 7 };
  const json = await api.create({ difficulty: "expert", no_guess: true, seed, start });
  const form = `difficulty=expert&no_guess=true&seed=${seed}&start.x=4&start.y=7`;
  for (const [body, type] of [
    [form, "application/x-www-form-urlencoded"],
    [form, "application/json"],
    [`${form}\n`],
    [`\r\n ${form}\r\n\r\n`],
    [`${form.replaceAll("&", "&&")}&`],
    [`\uFEFF${form}`],
    [Buffer.from(`\uFEFF${form}\r\n`, "utf16le")],
    [`start.y=007&difficult%79=+%45xpert&no_guess=True&seed=${seed}&start%2Ex=+4.0+`],
    [form.replace("true", "1")],
  ]) {
    const game = ok(await api.post("/games", body, type && { "content-type": type }), 201);
    assert.deepEqual(settingsOf(game), settingsOf(json.created), String(body));
  }
  has(ok(await api.post("/games", "no_guess=false"), 201), { no_guess: false });
});

apiTest("a list repeats its name, or has an item on each line", async (api) => {
  for (const list of [
    "layout=...X.&layout=.....&layout=...X.",
    "layout=+++X+%0A+++++%0A+++X+%0A%0A",
    "layout=...X.+%0D.....+%0D...X.+",
    "layout=%EF%BB%BF...X.%0D%0A.....&layout=...X.",
    "layout.0=...X.&layout.1=.....&layout.2=...X.",
  ]) {
    const game = ok(await api.post("/games", `${list}&start.x=0&start.y=0`), 201);
    has(game, { board: ["001**", "002**", "001**"] }, list);
  }
  // One row is a list too, and a row of digits is no number.
  assert.deepEqual(ok(await api.post("/analysis", "board=000&mines=0")).probabilities, [[0, 0, 0]]);
  has(ok(await api.post("/analysis", "text=00&mines=0")), { board: ["00"] });
});

apiTest("moves and batches are forms too", async (api) => {
  const game = await api.create({ layout: SMALL });
  ok(await game.post("/reveal", "x=0&y=0&if_version=0"));
  ok(await game.post("/flag", "x=4&y=0&mark=question"));
  ok(await game.post("/moves", "action=flag&moves.0.x=3&moves.1.x=3&moves.0.y=0&moves.1.y=2"));
  ok(await game.post("/chord", "x=2&y=1"));
  has(await game.read(), { board: ["001F?", "0022*", "001F*"] });
  refused(await game.post("/reveal", "x=4&y=1&if_version=0"), "version_conflict");
});

apiTest("a wrong form is refused with its cause, and changes nothing", async (api) => {
  const game = await api.create({ layout: SMALL });
  for (const [route, body, ...words] of [
    ["/reveal", "x=0", "y is missing"],
    ["/reveal", "x=5&y=0", 'x is "5"', "0 to 4."],
    ...["", "-1", "1.5", "1.000", "0x1", "1e0", "nan", "1 2", "0y=0"].map((x) => [
      "/reveal",
      `x=${x}&y=0`,
      `x is "${x}"`,
      "whole number",
    ]),
    ["/reveal", "x=0&y=0&if_version=", "if_version"],
    ["/reveal", "x=0&y=0&z=1", "unknown", '"z"', "if_version"],
    ["/reveal", "x=0&y=0&x=1", '"x"', "repeated"],
    ["/reveal", "x=0&y=0&x.a=1", '"x.a"', "repeated"],
    ["/reveal", "x=0&y", '"y"', "%26"],
    ["/reveal", "x=0&y=%ff", '"y"', "UTF-8"],
    ["/reveal", "x=0&y=0%00", '"y"', "UTF-8"],
    ["/reveal", "x=0&y=0&%c3=1", "UTF-8"],
    ["/reveal", Buffer.from("x=0&y=\xe9", "latin1"), '"y"', "UTF-8"],
    ["/reveal", "x=0&y=0\0", "NUL"],
    ["/reveal", `${"a.".repeat(5000)}a=1`, "longer name"],
    ["/flag", "x=0&y=0&mark=100%", '"100%"', "question"],
    ["/moves", "moves.1.x=0", '"moves.1.x"', "from 0"],
    ["/moves", "moves.0.x=0&moves.y=0", '"moves.y"', "next is 1"],
    ["/moves", "moves.0=3,4", "moves[0]", "moves.0.action=VALUE"],
  ]) {
    refused(await game.post(route, body), "invalid_request", ...words);
  }
  assert.deepEqual(await game.read(), game.created);
  for (const [body, ...words] of [
    ["start=3,4", "start.x=VALUE"],
    ["start[x]=3", "unknown", "start[x]"],
    ["no_guess=maybe", "no_guess", "true or false."],
    [`seed=${2n ** 53n}`, "seed", String(2 ** 53 - 1)],
    [`seed=${"9".repeat(400)}`, "seed"],
    ["layout=", "layout"],
    ["layout=+X%0A%0A+X", "layout[1]", "0 cells"],
    ["layout=..%FF", "layout", "UTF-8"],
  ]) {
    refused(await api.post("/games", body), "invalid_request", ...words);
  }
  refused(await api.post("/analysis", "text@board.txt"), "invalid_json", "name=");
});

apiTest("the largest batch fits as a form, and more values do not", async (api) => {
  const game = await api.create({ width: 100, height: 100 });
  const move = (i) => ({ action: "flag", x: i % 100, y: Math.floor(i / 100), mark: "flag" });
  const fields = (i) =>
    Object.entries(move(i)).map(([name, value]) => `moves.${i}.${name}=${value}`);
  has(ok(await game.post("/moves", times(10_000, fields).flat().join("&"))), { flags: 10_000 });
  const rows = `layout=${".\n".repeat(1_000_000)}`;
  refused(await api.post("/games", rows), "invalid_request", "more values");
  refused(await api.post("/games", `layout=${"%2E".repeat(700_000)}`), "body_too_large");
});

apiTest("a form on another site's page is refused on every route", async (api) => {
  const game = await api.create();
  const type = { "content-type": "application/x-www-form-urlencoded" };
  for (const { method, path } of operations.filter((each) => each.method === "POST")) {
    for (const sign of [
      { origin: "https://other.example", "sec-fetch-site": "cross-site" },
      { origin: "http://other.example" }, // Over plain HTTP.
      { origin: "null" }, // From a sandbox, or under a strict referrer policy.
    ]) {
      const request = { body: "x=0&y=0", headers: { ...type, ...sign } };
      refused(await api.send(method, path.replace("{id}", game.id), request), "origin_not_allowed");
    }
  }
  has(await game.read(), { version: 0 });
});
