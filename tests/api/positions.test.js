// Positions as people paste them, and what is said of those that are impossible.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest } from "../support/harness.js";
import { cellsOf, grid, reveals, seededRandom } from "../support/model.js";

const UNLIMITED = { args: ["--rate-limit", "0"] };
const BOARD = ["001F*", "002**", "001*?"];
const VIEW =
  "game 5f1c  playing  mines left: 1\n  0 1 2 3 4\n0     1 F *\n1     2 * *\n2     1 * ?\n";

const joined = (board, separator) => board.map((row) => [...row].join(separator)).join("\n");
const mineFile = (board, mines) =>
  `${board[0].length}x${board.length}x${mines}\n${board.join("\n").replaceAll("*", "H")}\n`;

apiTest("text in any form gives the analysis of its board, and says what was read", async (api) => {
  const expected = { board: BOARD, mines: 2, ...(await api.analyse(BOARD, 2)) };
  for (const body of [
    ...["", " ", "  ", "\t", ",", ", ", ";", " | "].map((gap) => ({
      text: joined(BOARD, gap),
      mines: 2,
    })),
    { text: JSON.stringify(BOARD), mines: 2 },
    { text: JSON.stringify(BOARD, null, 2), mines: 2 },
    { text: JSON.stringify(BOARD).replaceAll('"', "'"), mines: 2 },
    { text: "[[0 0 1 F *] [0 0 2 * *]\n [0 0 1\n  * ?]]", mines: 2 },
    { text: "[[0, 0, 1, 'F', '*'], [0, 0, 2, '*', '*'], [0, 0, 1, '*', '?']]", mines: 2 },
    { text: BOARD.join("\n").replace(/./g, "[$&]"), mines: 2 },
    { text: '"0","0","1","f","h"\n"0","0","2","X","!"\n"0","0","1","*","?"\n,,,,', mines: 2 },
    { text: "001F*\n 002**\n001*?", mines: 2 },
    { text: BOARD.join("\n\n"), mines: 2 },
    { text: VIEW },
    { text: VIEW, mines: 2, board: null },
    { text: VIEW.replace(/.*\n/, ""), mines: 2 },
    { text: mineFile(BOARD, 2) },
    { text: mineFile(BOARD, 2).toUpperCase() },
    { text: mineFile(BOARD, 2).replaceAll("x", " × ") },
    Buffer.from(`\uFEFF${JSON.stringify({ text: VIEW.replaceAll(" ", "\u00a0") })}`, "utf16le"),
  ]) {
    assert.deepEqual(ok(await api.post("/analysis", body)), expected, JSON.stringify(body));
  }
  assert.ok(!("board" in (await api.analyse(BOARD, 2))));
  assert.deepEqual(
    await api.analyse(["001X*", "002**", "001!*"], 2),
    await api.analyse(["001**", "002**", "001**"], 2),
  );
});

apiTest("a list of lists is rows of cells, however its lines are broken", async (api) => {
  for (const board of [["1*", "**"], ["*1*"], ["*", "1", "*"], ["*"]]) {
    const lists = board.map((row) => [...row]);
    const oneLine = JSON.stringify(lists);
    for (const text of [
      oneLine,
      oneLine.replaceAll("],", "],\n"),
      JSON.stringify(lists, null, 2),
    ]) {
      has(ok(await api.post("/analysis", { text, mines: 1 })), { board }, text);
    }
  }
});

apiTest("tabs and bars around a row are no cells where they cannot be fields", async (api) => {
  for (const [text, board] of [
    ["\t1 *\t\n\t* *\t\n\t", ["1*", "**"]],
    ["| 1 | * |\n| * | * |", ["1*", "**"]],
    ["2x2x1\t\n1\tH\nH\tH", ["1*", "**"]],
    ["\t0\t1\t*\t\n\t0\t1\t*\t", ["01*", "01*"]],
  ]) {
    has(ok(await api.post("/analysis", { text, mines: 1 })), { board }, text);
  }
});

/** What happens to text on its way through editors, chats and clipboards. */
const MISHAPS = [
  (text) => text.replace(/ +$/gm, ""),
  (text) => text.replace(/^(?=.)/gm, "    "),
  (text) => text.replace(/^(?=.)/gm, "\t"),
  (text) => text.replace(/$/gm, "  "),
  (text) => `\`\`\`text\n${text}\n\`\`\``,
  (text) => `\n\n${text}\n\n`,
  (text) => text.replaceAll(" ", "\u00a0"),
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => `\uFEFF${text}`,
];

apiTest("seeded games survive the round trip through every form", UNLIMITED, async (api) => {
  const random = seededRandom(3);
  const side = () => [1, 2, 3, 9, 10, 11, 12, 101][random(8)];
  const statuses = new Set();
  for (let seed = 0; seed < 60; seed++) {
    const [width, height] = [side(), side()];
    const mines = random(Math.ceil((width * height) / 5));
    const game = await api.create({ width, height, mines, seed });
    const moves = Array.from({ length: random(8) }, () => ({
      ...[{ action: "reveal" }, { action: "flag" }, { action: "flag", mark: "question" }][
        random(3)
      ],
      x: random(width),
      y: random(height),
    }));
    await game.batch(moves);
    const shown = await game.read();
    statuses.add(shown.status);
    const board = shown.board.map((row) => row.replace(/[!X]/g, "*"));

    for (const form of [
      { text: await game.read("?format=text") },
      { text: mineFile(board, mines) },
      { text: joined(shown.board, ["", " ", ",", "\t"][random(4)]), mines },
    ]) {
      const text = MISHAPS.reduce((sum, mishap) => (random(3) ? sum : mishap(sum)), form.text);
      has(ok(await api.post("/analysis", { ...form, text })), { board, mines }, text);
    }
  }
  assert.equal(statuses.size, 4);
});

apiTest("the largest texts are read", UNLIMITED, async (api) => {
  for (const [width, height] of [
    [1000, 20],
    [20, 1000],
    [720, 720],
  ]) {
    const mines = (width * height) / 10;
    const game = await api.create({ width, height, mines, seed: 1, start: { x: 9, y: 9 } });
    await game.batch(reveals(cellsOf(game.created.board.slice(0, 1), "*")));
    const board = (await game.read()).board.map((row) => row.replace(/[!X]/g, "*"));
    const text = await game.read("?format=text");
    has(ok(await api.post("/analysis", { text })), { board, mines });
  }
  const view = await (await api.create({ width: 730, height: 730 })).read("?format=text");
  refused(await api.post("/analysis", { text: view }), "body_too_large");
  const board = grid(1000, 1000, (x, y) => (x === 999 && y === 999 ? "4" : "*"));
  const reply = await api.post("/analysis", { text: joined(board, " "), mines: 9 });
  has(refused(reply, "impossible_position"), { board, mines: 9, cells: [{ x: 999, y: 999 }] });
});

apiTest("text that is wrong or ambiguous is refused with its cause", async (api) => {
  for (const [text, ...words] of [
    [" \n", "empty"],
    [["1*"], "text", "one string"],
    ["01*\n0.*", "Line 2", '"."', "character 2"],
    ["01💣", '"💣"'],
    ["19", '"9"'],
    ["001*\n01*", "Line 2", "3 cells", "4 wide"],
    ["  1*\n 12*", "Line 2", "write 0"],
    [" 1*\n1* ", "indented differently"],
    ["* 1   1 *\n* 1   1 *", "Line 1", "uneven gap"],
    ["*,1,,1\n*,1,0,1", "Line 1", "uneven gap"],
    ["0 01*\n1 01*", "uneven gap"],
    ["1,*;*,*", "end a row"],
    ["1,*|*,*", "end a row"],
    ["1 *  * *", "end a row"],
    ["[1,*],[*,*]", "end a row"],
    ['"1 *" "* *"', "end a row"],
    ['["1","*"]', "a row or a column"],
    ["[1],[*],[*]", "a row or a column"],
    ["[1] [*] [*]", "a row or a column"],
    ["[[[1],[*],[*]]]", "a row or a column"],
    ["[[1,*],[],[*,*]]", "Line 1", "empty brackets"],
    ["[[],[0,1,*]]", "Line 1", "empty brackets"],
    ["[\n [1,*],\n [*,*],\n [\n ]\n]", "Line 4", "empty brackets"],
    ["[[1,*],[,]]", "empty brackets"],
    ["[ ][1][*]\n[ ][1][*]", "Line 1", "empty brackets"],
    ['["*","1",""],\n["*","1",""]', "Line 1", "write 0"],
    ["*\t1\t\n*\t1\t\n", "Line 1", "write 0"],
    ["\t1\t*\n\t1\t*", "Line 1", "write 0"],
    ["*\t*\r\n1\t1\r\n\t\r\n", "Line 3", "write 0"],
    ["| * | 1 |   |\n| * | 1 |   |", "Line 1", "write 0"],
    ["*|1|\n*|1|", "Line 1", "write 0"],
    ['["  1*","  1*"]', "Line 1", "write 0"],
    ['["1 1","* *"]', "Line 1", "write 0"],
    [",1,*\n,1,*", "Line 1", "write 0"],
    ["*;1;\n*;1;", "Line 1", "write 0"],
    ["*,*\n1,1\n,", "Line 3", "write 0"],
    ["```1*\n**\n```", "Line 1", '"`"'],
    ["1*\n11\n\n11\n1*", "Line 3", "blank"],
    ["0 1 2\n0 1 *\n1 2 *", "text view", "without spaces"],
    [VIEW.replace(/ +/g, " "), "Line 2", "all its spaces"],
    [VIEW.replace("\n1 ", "\n7 "), "Line 4", "row number 1"],
    [VIEW.replace("2 * *", "2* *"), "line 4", "not under a column"],
    [VIEW.replace("2 * *", "2 * * *"), "line 4", "not under a column"],
    [VIEW.replace("left: 1", "left: -2"), "-1 mines"],
    [VIEW.replace("left: 1", "left: some"), "Line 1", "whole number"],
    [VIEW.split("\n")[0], "must follow"],
    [VIEW + VIEW, "Line 6"],
    ["5x4x2\n001HH\n002HH\n001HH", "height of 4", "3 rows"],
    ["4x1x2\n001HH", "5 cells", "4 wide"],
    ["2x1x3\nHH", "3 mines", "0 to 2"],
    ["*".repeat(1001), "1001", "1 to 1000"],
    ["*\n".repeat(1001), "1001", "1 to 1000"],
    ["*\n".repeat(5000), "more than 1000 rows"],
  ]) {
    refused(await api.post("/analysis", { text, mines: 2 }), "invalid_request", ...words);
  }
  const post = (body) => api.post("/analysis", body);
  refused(await post({ text: VIEW, mines: 3 }), "invalid_request", "mines is 3", "2 to agree");
  refused(await post({ text: VIEW, board: BOARD }), "invalid_request", "board", "text");
  refused(await post({ board: BOARD.join("\n"), mines: 2 }), "invalid_request", "goes in text");
  const utf16 = (text) => post(Buffer.from(`\uFEFF{"text": "${text}"}`, "utf16le"));
  refused(await utf16("1💣"), "invalid_request", '"💣"');
  refused(await utf16("1\ud83d"), "invalid_json", "UTF-16");
  const lacking = refused(await post({ text: BOARD.join("\n") }), "invalid_request", "mines");
  has(lacking, { board: BOARD, mines: undefined });
});

apiTest("an impossible position names its numbers, or the totals that would fit", async (api) => {
  const at = (...pairs) => ({ cells: pairs.map(([x, y]) => ({ x, y })), min_mines: undefined });
  const range = (min_mines, max_mines) => ({ min_mines, max_mines, cells: undefined });
  for (const [board, mines, members, ...words] of [
    [["001**", "004**", "001**"], 2, at([2, 1]), "The 4 at (2, 1) has too few"],
    [["001**", "002**", "001**"], 1, range(2, 5), "2 to 5"],
    [["001**", "002**", "001**"], 6, range(2, 5), "total of 6"],
    [["1*0"], 1, at([0, 0], [2, 0]), "The 1 at (0, 0) and the 0 at (2, 0) cannot both"],
    [["0*1*1*1*0"], 2, at([0, 0], [2, 0], [4, 0], [6, 0], [8, 0]), "and 1 more cannot all"],
    [["1*"], 0, range(1, 1), "only a total of 1"],
    [["***", "*1*", "***", "*1*", "***"], 0, range(1, 2)],
    [["*3*", "***", "*3*"], 2, range(3, 5)],
    [["1*4*", "****", "*23*"], 5, range(4, 6), "not every total between"],
  ]) {
    const problem = refused(
      await api.post("/analysis", { board, mines }),
      "impossible_position",
      ...words,
    );
    has(problem, { ...members, board: undefined });
    assert.doesNotMatch(problem.detail, /spaces/);
    const pasted = await api.post("/analysis", { text: board.join("\n"), mines });
    assert.deepEqual(pasted.body, { ...problem, board, mines });
  }
});

apiTest("an impossible board that looks spaced is told so", async (api) => {
  const board = joined(BOARD, " ").split("\n");
  refused(
    await api.post("/analysis", { board, mines: 2 }),
    "impossible_position",
    "spaces",
    "text",
  );
  const blanks = await api.post("/analysis", { board: ["  1**", "  4**", "  1**"], mines: 2 });
  assert.doesNotMatch(refused(blanks, "impossible_position").detail, /spaces/);
});
