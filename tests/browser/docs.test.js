// /docs sends requests, carries ids and draws replies.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { output } from "../support/harness.js";
import { specText } from "../support/spec.js";
import { checkAxe } from "./axe.js";
import { openDocs } from "./docs-page.js";
import { startNginx } from "./nginx.js";
import { browserTests, eventually, PHONE, PLAIN_HOST, SMALL, variants } from "./support.js";

const test = browserTests();

const STARTED = { body: { layout: SMALL, start: { x: 0, y: 0 } } };

test("a game is played through, with its id carried and each board drawn", async ({
  context,
  server,
}) => {
  const docs = await openDocs(context, `${server.url}/docs`);
  const reveal = await docs.route("reveal");
  assert.equal(await reveal.text(".kinds small"), "POST /games gives one.");

  const create = await docs.send("createGame", STARTED);
  await create.shows(["001**", "002**", "001**"]);
  const { id } = await create.json();
  assert.equal(await reveal.field("id").inputValue(), id);
  assert.match(await create.text(".headers"), new RegExp(`Location: /games/${id}`));

  assert.equal(await reveal.send(), "200 OK");
  await reveal.shows(["001**", "0022*", "001**"]);
  await reveal.marks(".opened", ["3,1"]);

  const hint = await docs.send("getHint");
  await hint.shows(["001×✓", "0022✓", "001×✓"]);
  const { best } = await hint.json();
  await hint.marks(".best", [`${best.x},${best.y}`]);

  await (await docs.send("flag")).shows(["001F*", "0022*", "001**"]);
  await (await docs.send("listMoves", { limit: 1 })).shows(["001**", "002**", "001**"]);
  await reveal.fill({ body: { x: 3, y: 2 } });
  await reveal.send();
  await reveal.shows(["001F*", "0022*", "001!*"]);
  await (await docs.send("getReview")).marks(".best", ["3,2"]);

  const view = await docs.send("getGame", { format: "text" });
  assert.equal(
    await view.text(".body"),
    await (await fetch(`${server.url}/games/${id}?format=text`)).text(),
  );
});

test.long(
  "an id is carried on where it was typed in and worked, or came with a text reply",
  async ({ context, server, api }) => {
    const docs = await openDocs(context, `${server.url}/docs`);
    const first = (await (await docs.send("createGame")).json()).id;
    const hint = await docs.route("getHint");
    const wrong = await docs.send("reveal", { id: "0".repeat(32) });
    await wrong.says(/^404 Not Found\. .*game/);
    assert.equal(await hint.field("id").inputValue(), first);

    const other = await api.create({ layout: SMALL });
    await docs.send("reveal", { id: ` ${other} ` });
    assert.equal(await hint.field("id").inputValue(), other);
    for (const id of [`"${other}",`, `/games/${other}`, `${server.url}/#${other}`]) {
      assert.equal((await (await docs.send("getGame", { id })).json()).id, other);
    }

    const [asText] = (
      await (await docs.send("createGame", { format: "text" })).text(".body")
    ).match(/[0-9a-f]{32}/);
    assert.equal(await hint.field("id").inputValue(), asText);
  },
);

test("a text reply gives its ids, so Delete takes the last challenge", async ({
  context,
  server,
}) => {
  const docs = await openDocs(context, `${server.url}/docs`);
  const idOf = async (operationId) => (await docs.route(operationId)).field("id").inputValue();
  const body = { names: ["Ada", "Grace"] };
  const first = await (await docs.send("createChallenge", { body })).json();
  await docs.send("createChallenge", { format: "text" });
  const owner = await idOf("deleteChallenge");
  const second = await (await fetch(`${server.url}/challenges/${owner}`)).json();
  assert.notEqual(second.id, first.id);
  assert.equal(await idOf("nextBoard"), second.standings.find(({ name }) => name === "Ada").id);
  assert.match(await (await docs.send("deleteChallenge")).text(".status"), /^204/);
  assert.equal((await fetch(`${server.url}/challenges/${first.id}`)).status, 200);
});

test("reading a pasted game leaves the moves with its own id", async ({ context, server, api }) => {
  const docs = await openDocs(context, `${server.url}/docs`);
  const id = await api.create({ layout: SMALL });
  const reveal = await docs.send("reveal", { id });
  await (await docs.send("getGame")).button("watch id").waitFor();
  assert.equal(await reveal.field("id").inputValue(), id);
});

test.long(
  "each route of a challenge is given the id that it takes",
  async ({ context, server }) => {
    const docs = await openDocs(context, `${server.url}/docs`);
    const idOf = async (operationId) => (await docs.route(operationId)).field("id").inputValue();
    assert.equal(
      await (await docs.route("nextBoard")).text(".kinds small"),
      "POST /challenges/{id}/entries gives one.",
    );
    const challenge = await (
      await docs.send("createChallenge", { body: { names: ["Ada"] } })
    ).json();
    assert.equal(await idOf("nextBoard"), challenge.standings[0].id);

    const entry = await (
      await docs.send("enterChallenge", { body: { name: "<b>Zoë</b>" } })
    ).json();
    const game = await (await docs.send("nextBoard")).json();
    const standings = await docs.send("getChallenge");
    assert.equal((await standings.json()).you.name, "<b>Zoë</b>");
    await standings.button("owner id").click();
    await standings.send();
    assert.equal((await standings.json()).owner_id, challenge.owner_id);
    assert.deepEqual(
      [
        await idOf("nextBoard"),
        await idOf("enterChallenge"),
        await idOf("closeChallenge"),
        await idOf("reveal"),
      ],
      [entry.id, challenge.owner_id, challenge.owner_id, game.id],
    );

    const watched = await docs.route("getGame");
    await watched.button("watch id").click();
    await watched.send();
    assert.equal((await watched.json()).read_only, true);
    assert.equal(await idOf("reveal"), game.id);

    await docs.send("getChallenge", { format: "csv" });
    assert.match(await standings.text(".body"), /,"<b>Zoë<\/b>",/);
    const [file] = await Promise.all([
      docs.page.waitForEvent("download"),
      standings.button("Save the reply").click(),
    ]);
    assert.equal(file.suggestedFilename(), "reply.csv");
    assert.match(readFileSync(await file.path(), "utf8"), /^\uFEFF.*Ada/s);
  },
);

test("a position is drawn with its odds, or with the numbers at fault", async ({
  context,
  server,
}) => {
  const docs = await openDocs(context, `${server.url}/docs#analyse`);
  await (await docs.send("analyse", { body: { board: ["*1**"], mines: 1 } })).shows(["50%150%✓"]);
  await (await docs.send("analyse", { body: { text: "4x1x1\n1HHH" } })).shows(["1×✓✓"]);
  const impossible = await docs.send("analyse", { body: { board: ["01*", "04*"], mines: 2 } });
  await impossible.says(/^422/);
  await impossible.marks(
    ".best",
    (await impossible.json()).cells.map(({ x, y }) => `${x},${y}`),
  );
  await (await docs.send("analyse", { body: "<img src=x>" })).says(/^400/);
  await impossible.shows([]);
});

test("the event stream shows moves as they come, and stops", async ({ context, server, api }) => {
  const docs = await openDocs(context, `${server.url}/docs`);
  const { id } = await (await docs.send("createGame", STARTED)).json();
  const events = await docs.send("watchMoves");
  await events.says(/Listening/);
  await events.shows(["001**", "002**", "001**"]);
  await api.move(id, "reveal", 3, 1);
  await events.marks(".opened", ["3,1"]);
  assert.match(await events.text(".body"), /id: 1\n.*id: 2\n/s);

  await events.button("Stop").click();
  await events.says("Stopped.");
  await events.fill({ "Last-Event-ID": 2 });
  await events.send();
  // The end of this stream must not bring its id back over that of a newer game.
  const newer = (await (await docs.send("createGame")).json()).id;
  await api.move(id, "reveal", 3, 0);
  await events.says(/has ended/);
  await events.marks(".exploded", ["3,0"]);
  assert.deepEqual((await events.text(".body")).match(/^id: .*/gm), ["id: 3"]);
  assert.equal(await events.field("id").inputValue(), newer);
  await events.fill({ id, "Last-Event-ID": 3 });
  assert.equal(await events.send(), "204 No Content");
});

test.long("of a huge reply only a part is drawn and shown", async ({ context, server }) => {
  const docs = await openDocs(context, `${server.url}/docs`);
  const create = await docs.send("createGame", { body: { width: 1000, height: 400, mines: 0 } });
  assert.equal(await create.root.locator("td.hidden").count(), 900);
  assert.equal(await create.text("figcaption"), "Part of 1000×400");
  assert.equal((await create.text(".body")).length, 20_000);
  const [file] = await Promise.all([
    docs.page.waitForEvent("download"),
    create.button("Save the reply").click(),
  ]);
  assert.equal(JSON.parse(readFileSync(await file.path(), "utf8")).board.length, 400);

  const reveal = await docs.send("reveal");
  assert.match(await reveal.text(".note"), /too large for this page/);
  await reveal.shows(Array(30).fill("0".repeat(30)));

  const far = { width: 200, height: 200, mines: 39_000, first_click: "safe" };
  await docs.send("createGame", { body: far });
  await docs.send("reveal", { body: { x: 199, y: 120 } });
  await eventually(() => reveal.root.locator("tr:nth-child(17) td:last-child.opened").count(), 1);
});

test.long("a double press sends once, and a failure is named", async ({ context, server }) => {
  const docs = await openDocs(context, `${server.url}/docs`);
  const create = await docs.route("createGame");
  const held = [];
  await docs.page.route("**/games", (route) => held.push(route));
  const press = (clickCount) =>
    create.button("Send").dispatchEvent("click", { detail: clickCount });

  await press(1);
  await press(1);
  await eventually(() => held.length, 1);
  await held[0].continue();
  await create.says(/^201/);
  await press(2);
  await create
    .button("Send")
    .dispatchEvent("keydown", { key: "Enter", ctrlKey: true, repeat: true });
  assert.match(await create.text(".status"), /^201/);
  assert.equal(held.length, 1);

  for (const [answer, said] of [
    [(route) => route.abort(), /^No answer came .*may have carried it out/],
    [
      (route) => route.fulfill({ status: 502, contentType: "text/html", body: "<h1>Down</h1>" }),
      /^502/,
    ],
    [() => create.button("Stop").click(), /^Stopped\. The server may/],
    [(route) => route.continue(), /^201/],
  ]) {
    held.length = 0;
    await press(1);
    await eventually(() => held.length, 1);
    await answer(held[0]);
    await create.says(said);
    assert.equal(await docs.page.locator(".reply h1").count(), 0);
  }

  await docs.page.route("**/openapi.json", (route) => route.abort());
  await docs.page.reload();
  await docs.page.getByRole("link", { name: "Try again" }).waitFor();
});

test.long(
  "the curl command makes the request that the page makes",
  async ({ t, context, server }) => {
    const seen = [];
    const recorder = createServer(async (request, response) => {
      seen.push([
        request.method,
        request.url,
        request.headers["last-event-id"],
        await text(request),
      ]);
      response.end();
    });
    await once(recorder.listen(0, "127.0.0.1"), "listening");
    t.after(() => recorder.close());
    const docs = await openDocs(context, `${server.url}/docs`);
    const shell = async (panel, url) =>
      output("sh", ["-c", (await panel.curl()).replace(server.url, url)]);

    const created = JSON.parse(await shell(await docs.route("createGame", STARTED), server.url));
    assert.deepEqual(created.board, ["001**", "002**", "001**"]);

    for (const [operationId, values] of [
      [
        "createGame",
        { body: '{"it\'s": "$HOME `echo a` \\n \\\\ !! * é",\n"b": "\'\'"}', format: "text" },
      ],
      ["createGame", { body: "@openapi.yaml" }],
      ["createGame", { body: "" }],
      ["deleteGame", { id: "a b'c?#[1-2]{x}" }],
      ["watchMoves", { id: "x", since: "1&2 ;", "Last-Event-ID": "it's $0" }],
      ["listMoves", { id: "x", since: 1, limit: 2 }],
    ]) {
      const panel = await docs.route(operationId, values);
      const [sent] = await Promise.all([docs.page.waitForRequest(/\/games/), panel.send()]);
      await shell(panel, `http://127.0.0.1:${recorder.address().port}`);
      const target = sent.url().slice(server.url.length);
      assert.deepEqual(seen.pop(), [
        sent.method(),
        target,
        sent.headers()["last-event-id"],
        sent.postData() ?? "",
      ]);
    }
  },
);

test.long(
  "it works under a path prefix, also with a final slash",
  async ({ t, context, server }) => {
    const base = `http://${PLAIN_HOST}:${await startNginx(t, server.port, false)}/minesweeper`;
    const strays = [];
    context.on(
      "request",
      (request) => request.url().startsWith(`${base}/`) || strays.push(request.url()),
    );
    const docs = await openDocs(context, `${base}/docs/#reveal`);
    assert.equal(docs.page.url(), `${base}/docs#reveal`);
    await docs.send("createGame", STARTED);
    const reveal = await docs.send("reveal");
    await reveal.marks(".opened", ["3,1"]);
    assert.ok((await reveal.curl()).includes(` ${base}/games/`));
    await reveal.button("Copy curl").click();
    await eventually(() => reveal.text("form [role=status]"), "Copied.");

    await docs.page.getByRole("link", { name: "openapi.yaml" }).click();
    await docs.page.waitForURL(`${base}/openapi.yaml`);
    assert.equal(await docs.page.textContent("pre"), specText);
    assert.deepEqual(strays, []);
  },
);

test("the keyboard alone makes a game and a move", async ({ context, server }) => {
  const docs = await openDocs(context, `${server.url}/docs#reveal`);
  const { keyboard } = docs.page;
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 30; presses++) {
      if (await docs.page.locator(`${selector}:focus`).count()) return;
      await keyboard.press("Tab");
    }
    assert.fail(`Tab does not reach ${selector}`);
  };
  await docs.page.waitForSelector("#reveal form");
  await tabTo("#reveal .kinds a");
  await keyboard.press("Enter");
  await docs.page.waitForSelector("#createGame form");
  await tabTo("#createGame .primary");
  await keyboard.press("Enter");
  await (await docs.route("createGame")).says(/^201/);
  await tabTo("#reveal [name=body]");
  await keyboard.press("Control+Enter");
  await (await docs.route("reveal")).says("200 OK");
});

for (const colorScheme of variants(["dark", "light"])) {
  test(
    `it fits a phone and passes axe: ${colorScheme}`,
    async ({ context, server }) => {
      const docs = await openDocs(context, `${server.url}/docs`);
      await docs.page.click("#other-origin > summary");
      await docs.send("createGame", {
        body: { difficulty: "expert", seed: 1, start: { x: 4, y: 4 } },
      });
      await docs.send("getHint", { probabilities: true });
      await docs.page.waitForSelector("#getHint td.best");
      await docs.send("reveal", { body: "{" });
      assert.equal(await docs.page.evaluate(() => document.documentElement.scrollWidth), 360);
      await checkAxe(docs.page);
    },
    { ...PHONE, colorScheme },
  );
}

test("the game's page loads nothing of it", async ({ context, open }) => {
  const urls = [];
  context.on("request", (request) => urls.push(request.url()));
  await open();
  assert.deepEqual(
    urls.filter((url) => /docs|openapi/.test(url)),
    [],
  );
});
