// Pasted lists of names: what a new challenge makes of them, and what POST /names shows.
import assert from "node:assert/strict";
import { createChallenge } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest } from "../support/harness.js";

const namesOf = (rows) => rows.map(({ name }) => name);
const pastings = (text) => [
  { names: text },
  { names: `\ufeff${text.replaceAll("\n", "\r\n")}\r\n` },
  { names: text.replaceAll("\n", "\r") },
  `names=${encodeURIComponent(text)}`,
];
const rowsOf = async (api, body) => ok(await api.post("/names", body)).rows;

apiTest("a list of one column gives its names, however it was saved", async (api) => {
  for (const [text, names] of [
    ['"Byron, Ada"\n "Li; Bo" \n""\n"Cy ""C"" D"', ["Byron, Ada", "Li; Bo", 'Cy "C" D']],
    ["Byron, Ada\nLi, Bo;;\n;;\n,,\n\t\n\tCy", ["Byron, Ada", "Li, Bo", "Cy"]],
    ["sep=,\nAda,,\n;;\nBo;B", ["Ada", "Bo;B"]],
    ['"sep=;";;\n;"Ada";', ["Ada"]],
    ['"Ace" Jones\nBo "B" Li\n"Open\nCy', ['"Ace" Jones', 'Bo "B" Li', '"Open', "Cy"]],
    ['"Ada\nByron"\nBo', ["Ada Byron", "Bo"]],
    ["Team E\nTeam I\nPlayer Y\nTeam Z", ["Team E", "Team I", "Player Y", "Team Z"]],
    ["Team 7\nfirst\nNo Name\nY Du\nstudent", ["Team 7", "first", "No Name", "Y Du", "student"]],
  ]) {
    for (const body of pastings(text)) {
      assert.deepEqual(namesOf(ok(await api.post("/challenges", body), 201).standings), names);
      assert.deepEqual(namesOf(await rowsOf(api, body)), names);
    }
  }
});

apiTest("a heading and several columns are refused, with their line", async (api) => {
  const headings = [
    "Name",
    '"Last, First"',
    "first_name",
    "Student’s name",
    "Schüler/in",
    "PRÉNOM :",
    "Имя",
    "氏名",
    "# 7b",
    "```",
  ];
  const rows = ["Bo;10.12.2012;7b", "Bo\tLi", "Bo,Li", "Bo, 7b", "Bo, Cy, Di", '"Bo", "Li"', "a|b"];
  rows.push("10.12.2012, Bo", "bo@example.org, Bo");
  for (const [text, cause] of [
    ...headings.map((heading) => [`Class 7b\n\n${heading}\nAda`, "a heading"]),
    ...rows.map((row) => [`"Ada\nByron"\n${row}`, "several columns"]),
    [`Ada\n\nBo${";".repeat(300)}Li`, "several columns"],
  ]) {
    for (const body of pastings(text)) {
      const reply = await api.post("/challenges", body);
      has(refused(reply, "invalid_request", `${cause} on line 3`), { line: 3 });
    }
  }
});

apiTest("an item of an array, and the name of one entry, are taken as they stand", async (api) => {
  const names = ["Name", "Bo,Li", '"Cy"', "a;b"];
  const { created, owner } = await createChallenge(api, { names });
  assert.deepEqual(namesOf(created.standings), names);
  assert.deepEqual(namesOf(await rowsOf(api, { names })), names);
  has(ok(await owner.post("/entries", "name=Di,Ed"), 201), { name: "Di,Ed" });
});

apiTest("names that differ only in case, normal form or spaces are one name", async (api) => {
  const { owner } = await createChallenge(api, { names: ["Zoë Weiß", "Zoe Weiß", "ZoëWeiß"] });
  for (const name of ["ZOË WEISS", "Zoe\u0308 Weiß", "Zoë\u00a0 Weiß", "Ｚoë\u3000We\u00adiß"]) {
    refused(await owner.post("/entries", { name }), "name_taken");
    const names = ["Zoë Weiß", "Bo", name];
    has(refused(await api.post("/challenges", { names }), "name_taken", "line 1"), { line: 3 });
    has((await rowsOf(api, { names }))[2], { name, repeats: 1 });
  }
});

apiTest("the preview gives each row's cells, and its name from the picked columns", async (api) => {
  const long = "x".repeat(200);
  const names = `Nr;Name;Vorname;Rolle\n1;"Li; Jr";Bo;student\n\n2;;;1,5\n3;${long}\n4;a\x1b\n5;LI\n6;;li`;
  assert.deepEqual(await rowsOf(api, { names, columns: [3, 2] }), [
    { line: 1, cells: ["Nr", "Name", "Vorname", "Rolle"], heading: true, name: "Vorname Name" },
    { line: 2, cells: ["1", "Li; Jr", "Bo", "student"], heading: false, name: "Bo Li; Jr" },
    { line: 4, cells: ["2", "", "", "1,5"], heading: false, fault: "blank" },
    { line: 5, cells: ["3", long], heading: false, fault: "too_long" },
    { line: 6, cells: ["4", "a\x1b"], heading: false, fault: "control_character" },
    { line: 7, cells: ["5", "LI"], heading: false, name: "LI" },
    { line: 8, cells: ["6", "", "li"], heading: false, name: "li", repeats: 7 },
  ]);
  has((await rowsOf(api, { names }))[1], { name: undefined, fault: "several_columns" });
  assert.deepEqual(namesOf(await rowsOf(api, "names=7b%09Byron, Ada&columns.0=2")), ["Byron, Ada"]);

  const stray = await rowsOf(api, { names: "7b\nName,Born\nAda,2012\nBo,\t2013\nCy\tD,2012" });
  assert.deepEqual(
    stray.map(({ cells, heading }) => [cells.length, heading]),
    [
      [1, true],
      [2, true],
      [2, false],
      [2, false],
      [2, false],
    ],
  );

  for (const columns of [1, [0], [201], ["1"], [1.5], Array(9).fill(1)])
    refused(await api.post("/names", { names, columns }), "invalid_request", "columns");
  for (const [text, limit] of [
    ["a\n".repeat(2001), "line 2001"],
    [`${"a;".repeat(200)}\n`.repeat(151), "line 151"],
    ["a".repeat(256 << 10), "256 KiB"],
  ])
    refused(await api.post("/names", { names: text }), "invalid_request", limit);
});

storeTest("the preview says what a challenge would say of a restart", async (api) => {
  const { durable } = (await createChallenge(api, {})).created;
  assert.deepEqual(ok(await api.post("/names")), { durable, rows: [] });
});
