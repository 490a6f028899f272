// Names and titles stay text: as they are read, and in JSON, the text view, CSV and the log.
import assert from "node:assert/strict";
import { createChallenge, parseCsv } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest } from "../support/harness.js";

const awkward = [
  'a "b", c\\',
  "<script>alert(1)</script>",
  "%s%n",
  "שלום 12",
  "محمد",
  "山田太郎",
  "👩‍👩‍👧‍👦",
  "😀".repeat(32),
  '"'.repeat(32),
  "a\u202eb\u2069c",
  "É",
  "e",
];
const unfit = [
  ["x".repeat(33), "too long"],
  ["😀".repeat(33), "too long"],
  ...[..."\t\n\r\x1b\x7f\x85\x9b\u2028\u2029"].map((control) => [`a${control}b`, "control"]),
  ...["\u200d", "\u3164", "\u2800\u00ad", "\u202e \u2060", "\ufe0f", "\u{e0041}"].map((name) => [
    name,
    "shows nothing",
  ]),
];

storeTest("names in any script come back as they were, in JSON and in CSV", async (api) => {
  const title = `"${"😀".repeat(78)}\\`;
  const { owner, entries } = await createChallenge(api, { title, names: awkward });
  const namesOf = (rows) => rows.map(({ name }) => name);
  has(await owner.read(), { title });
  assert.deepEqual(namesOf((await owner.read()).standings), awkward);
  assert.deepEqual(namesOf(parseCsv(await owner.read("?format=csv"))), awkward);
  await entries[0].lose();
  assert.deepEqual(namesOf((await owner.read("/results")).results), [awkward[0]]);
  assert.deepEqual(namesOf(parseCsv(await owner.read("/results?format=csv"))), [awkward[0]]);
});

apiTest("names and titles are trimmed, and refused where they are no line of text", async (api) => {
  const { created, anyone } = await createChallenge(api, { title: "\u3000 Week 3\u00a0\n" });
  has(created, { title: "Week 3" });
  has((await createChallenge(api, { title: " " })).created, { title: undefined });
  const padded = `\ufeff\u2003 ${"x".repeat(32)}\u00a0\r\n`;
  has(ok(await anyone.post("/entries", { name: padded }), 201), { name: "x".repeat(32) });

  for (const [name, cause] of [...unfit, ["", "blank"], [" \u3000", "blank"]]) {
    const { detail } = refused(await anyone.post("/entries", { name }), "invalid_request", cause);
    assert.match(detail, /^name [ -~]+$/);
  }
  refused(await anyone.post("/entries"), "invalid_request", "name is missing");
  refused(await anyone.post("/entries", { name: 7 }), "invalid_request", "name is 7");
  for (const title of ["x".repeat(81), "a\x1b[2Jb", "\u3164", 7]) {
    refused(await api.post("/challenges", { title }), "invalid_request", "title");
  }
});

apiTest("a pasted list gives the same entries as a clean one, and a fault's line", async (api) => {
  const pastings = (lines) => [
    { names: lines },
    { names: lines.join("\n") },
    { names: `\ufeff${lines.join("\r\n")}\r\n` },
    { names: lines.join("\r") },
    `names=${encodeURIComponent(`${lines.join("\r\n")}\r\n`)}`,
  ];
  for (const body of pastings(["Ada ", "", " \t", "\u00a0Bo B", ""])) {
    const { standings } = ok(await api.post("/challenges", body), 201);
    assert.deepEqual(
      standings.map(({ name }) => name),
      ["Ada", "Bo B"],
    );
  }
  for (const [name, code, ...words] of [
    ["x".repeat(33), "invalid_request", "too long"],
    ["Bo\tB", "invalid_request", "a tab"],
    [" ADA", "name_taken", '"ADA"', "line 2"],
  ]) {
    for (const body of pastings(["Cy", "Ada", "", name, "Di"])) {
      has(refused(await api.post("/challenges", body), code, "line 4", ...words), { line: 4 });
    }
  }
  refused(await api.post("/challenges", { names: ["Ada", 7] }), "invalid_request", "line 2");
});

apiTest("no name moves a column of the text view, or reaches into its line", async (api) => {
  const { anyone, owner, entries } = await createChallenge(api, { title: "שלום", names: awkward });
  const text = ok(await anyone.get("", { Accept: "text/plain" }));
  assert.doesNotMatch(text.replaceAll("\n", ""), /[\p{Cc}\u202a-\u202e]/u);
  const [title, ...lines] = text.trimEnd().split("\n");
  assert.equal(title, "\u2068שלום\u2069");
  const [headings, ...rows] = lines.slice(-awkward.length - 1);
  const start = headings.indexOf("name");
  for (const row of rows) assert.match(row.slice(0, start), /^[ \d-]+[\d-] {2}$/);
  const shown = (name) =>
    /[\u0590-\u06ff]/.test(name) ? `\u2068${name}\u2069` : name.replace(/[\u202e\u2069]/g, "");
  assert.deepEqual(
    rows.map((row) => row.slice(start)),
    awkward.map(shown),
  );

  const asOwner = await owner.read("?format=text");
  for (const { id } of [owner, ...entries]) assert.ok(asOwner.includes(id));
  assert.match(await entries[2].read("?format=text"), /You are entry 3, with rank 1\./);
  assert.match(await anyone.read("?format=text&offset=1&limit=2"), /Rows 2 to 3 of 12/);
  assert.match(await anyone.read("?format=text&offset=12"), /The rows end at 12/);
  assert.match(await anyone.read("/results?format=text"), /that you have finished.\nNo rows/);
});

apiTest("CSV opens in a spreadsheet, and no name in it is a formula", async (api) => {
  const formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", '"=1', "a;=1", "a; -1;b", "a-b=c"];
  const { anyone } = await createChallenge(api, { names: formulas });
  const reply = await fetch(api.url + anyone.path, { headers: { Accept: "text/csv" } });
  assert.equal(reply.headers.get("Content-Type"), "text/csv; charset=utf-8");
  assert.equal(reply.headers.get("Content-Disposition"), 'attachment; filename="standings.csv"');
  const bytes = Buffer.from(await reply.arrayBuffer());
  assert.equal(bytes.toString("hex", 0, 3), "efbbbf");
  const rows = parseCsv(bytes.toString("utf8", 3));
  assert.deepEqual(
    rows.map(({ name }) => name),
    ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "'＝1", "'\"=1", "a;'=1", "a;' -1;b", "a-b=c"],
  );
  assert.equal(
    Object.keys(rows[0]).join(),
    "entry_number,name,rank,finished,won,solver_wins,opened,elapsed_ms,watch_id",
  );
});

apiTest("the owner's CSV has a link for each entry that the owner made", async (api) => {
  const { owner, anyone, entries } = await createChallenge(api, {
    names: ["Ada"],
    open_entry: true,
  });
  await anyone.enter("Bo");
  const [ada, bo] = parseCsv(await owner.read("?format=csv"));
  has(ada, { id: entries[0].id, link: `${api.url}/#challenge/${entries[0].id}` });
  has(bo, { id: "", link: "" });

  const linkWith = async (headers) => parseCsv(ok(await owner.get("?format=csv", headers)))[0].link;
  const proxied = { "X-Forwarded-Proto": "https", "X-Forwarded-Prefix": "/mines/" };
  assert.equal(
    await linkWith({ Host: "school.example", ...proxied }),
    `https://school.example/mines/#challenge/${entries[0].id}`,
  );
  assert.doesNotMatch(await linkWith({ Host: '=1,"x' }), /[=,"]/);
  refused(await api.post("/challenges?format=csv"), "invalid_request", "owner_id");
});

apiTest("the log holds no name and no id", { args: ["--access-log"] }, async (api, server) => {
  const { owner, anyone } = await createChallenge(api, { title: "Zebra" });
  await (await anyone.enter("Zebra")).deal();
  ok(await owner.delete("/entries/1"), 204);
  await server.stop();
  assert.match(server.log(), /DELETE/);
  assert.doesNotMatch(server.log(), /Zebra|[0-9a-f]{16}/);
});
