// The page's file parser, which needs no browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { referenceData } from "../support/server.js";
import { importFromPage } from "./modules.js";

const { readBoardFile, writeBoardFile } = await importFromPage("files/board-file.js");
const read = (content, name = "board.txt") => readBoardFile(name, Buffer.from(content));
const LAYOUT = ["..X.", "....", "X..."];
const TEXT = LAYOUT.join("\n");

test("text as people type and save it gives the same layout", () => {
  const utf16 = Buffer.from(`\ufeff${TEXT}`, "utf16le");
  for (const content of [
    TEXT,
    `\ufeff${LAYOUT.join("\r\n")}\r\n`,
    LAYOUT.join("\r"),
    `\n\n${TEXT}\n \n\n`,
    `${TEXT}\r\n\x1a`,
    `# A title, with an X\n${TEXT}`,
    "..x.  \n....\t\n*...",
    "    ..X.\n    ....\n    X...",
    ". . X .\n. . . .\nX . . .",
    ".\u00a0.\u00a0X\u00a0.\n….\nX…",
    "  * \n    \n*   \n",
    " \n  * \n    \n*   \n  \n",
    `\`\`\`text\n${TEXT}\n\`\`\``,
    ".. X.\n.. ..\nX. ..",
    ". X.\n....\nX.. ",
    '".",".","X","."\n.,.,.,.\nX,.,.,.\n',
    "sep=;\r\r\n;;X;\r\r\n;;;\r\r\nX;;;\r\r\n",
    '"..X.",\n"....",\n"X..."',
    "\t..X.\n\t....\n\tX...",
    "  * \n# Between two rows\n    \n*   ",
    ";;X;\n;;;\nX;;;\n",
    "\t\tX\t\n\t\t\t\nX\t\t\t\n",
    JSON.stringify(LAYOUT, null, 2),
    JSON.stringify({ status: "lost", layout: LAYOUT }),
    `\`\`\`json\n${JSON.stringify(LAYOUT)}\n\`\`\``,
    utf16,
    Buffer.from(utf16).swap16(),
  ]) {
    assert.deepEqual(read(content), LAYOUT, JSON.stringify(content));
  }
});

test("each field of a table is a cell, whether it has a dot or is empty", () => {
  for (const [content, layout] of [
    [".,X\n,\n.,.\n,\n", [".X", "..", "..", ".."]],
    [".,X\n.,.\n\n", [".X", ".."]],
    [",,\nX,,\n,,.\n", ["...", "X..", "..."]],
    ["X,,\n,,.\n", ["X..", "..."]],
    ["X,.,\n,.,X\n", ["X..", "..X"]],
    ["X\t\t\nX\t\t\n", ["X..", "X.."]],
    ['"# Mine, easy",\nX,\n,\n', ["X.", ".."]],
    ['X\n""\n.\n', ["X", ".", "."]],
  ]) {
    assert.deepEqual(read(content, "a.csv"), layout, JSON.stringify(content));
  }
});

test("a text that could mean two boards is refused, by its cause", () => {
  for (const [content, message] of [
    [" .X.\n.. .\nX.. ", /lines 1 and 2 have spaces in different places/],
    [". . X\n.   .", /lines 1 and 2 have spaces in different places/],
    ["X,,\n,XX\n,,X", /line 2 has two cells in one field, the one in column 2/],
    [",,\n,.X.,\n,,", /line 2 has 3 cells in one field/],
    [".,X,\n.,.,\n", /last column is empty/],
    ["\t.\tX\n\t.\t.\n", /first column is empty/],
    [",,\n.,X,.\n.,.,.\n", /line 1 is empty, unlike the others/],
    ["# Title;;\n;;\n.;X;.\n.;.;.\n", /line 2 is empty, unlike the others/],
    ['.,X\n.,.\n\n"",""\n', /line 4 is empty, unlike the others/],
    [",,\n,.,X\n,.,.\n", /first column is empty/],
    ["\t\tX\n\n\tX\t", /line 2 is empty/],
    ["\tX\n\t.\n", /first column is empty/],
    ["X\n\n.\n", /line 2 is empty, in a board of one column/],
    ["#,.,.\n.,.,.", /line 1, column 1 has “#”/],
    [".,X;\n.,.;", /line 1, column 4 has “;”/],
  ]) {
    assert.throws(() => read(content), message, JSON.stringify(content));
  }
});

test("a file's content counts for more than its name", () => {
  assert.deepEqual(read(TEXT, "board.mbf"), LAYOUT);
  assert.deepEqual(read([4, 3, 0, 2, 2, 0, 0, 2], "download"), LAYOUT);
  // Its first four bytes are also the header of an MBF file of just this length.
  const text = Buffer.from(`\ufeff${".".repeat(46)}X`, "utf16le").swap16();
  assert.deepEqual(read(text), [`${".".repeat(46)}X`]);
});

test("a broken file's message names the cause", () => {
  for (const [content, name, message] of [
    ["", "a.txt", /empty/],
    ["\n\n", "a.txt", /no cells/],
    ["XX\nXX", "a.txt", /every cell is a mine/],
    ["..X\n\n..\n", "a.txt", /line 3 has 2 cells, but line 1 has 3/],
    ["  *\n*\n", "a.txt", /line 2 has 1 cell, but line 1 has 3/],
    ["* *\n\n* *", "a.txt", /line 2 is empty/],
    ["#..\n...", "a.txt", /line 1, column 1 has “#”/],
    ["..X\n.1.", "a.txt", /line 2, column 2 has “1”/],
    ['{"board": ["**"]}', "a.json", /JSON.*“layout”/],
    ['["X.", ".."', "a.json", /not valid JSON/],
    ['["X.", "X,."]', "a.json", /row 2, column 2 has “,”/],
    [".\n".repeat(10_001), "a.txt", /over 10,000 lines/],
    [".".repeat(1001), "a.txt", /1001 × 1.*1000 at most/],
    [".".repeat(5_000_001), "a.txt", /over 5 MB/],
    [[0x89, 0x50, 0x4e, 0x47, 0, 0], "a.png", /not plain text/],
    ["PK\x03\x04\x14\0\0\0", "a.xlsx", /save it as CSV or text/],
    [[0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1, 0], "a.xls", /save it as CSV or text/],
    ["{\\rtf1\\ansi ..X.\\par}", "a.rtf", /save it as CSV or text/],
    [Buffer.from(TEXT, "utf16le"), "no-mark.txt", /save it as CSV or text, in UTF-8/],
    [[5, 3], "a.mbf", /header/],
    [[0, 3, 0, 0], "a.mbf", /size is 0 × 3/],
    [[5, 3, 0, 1, 1], "a.abf", /5 bytes, but an MBF file of 1 mine has 6/],
    [[5, 3, 0, 1, 1, 1, 0], "A.MBF", /7 bytes/],
    [[5, 3, 0, 1, 1, 3], "a.mbf", /x 1, y 3 is off the 5 × 3 board/],
    [[5, 3, 0, 2, 1, 1, 1, 1], "a.mbf", /x 1, y 1 is listed twice/],
  ]) {
    assert.throws(() => read(content, name), message);
  }
});

test("what is saved opens as the same layout, on both sides of MBF's limit", () => {
  for (const [width, height, format] of [
    [1, 1, "mbf"],
    [255, 255, "mbf"],
    [256, 2, "txt"],
    [2, 256, "txt"],
    [1000, 1000, "txt"],
  ]) {
    const layout = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => ((x * 7 + y * y) % 5 ? "X" : ".")).join(""),
    );
    const { name, bytes } = writeBoardFile(layout);
    assert.ok(name.endsWith(`.${format}`));
    assert.deepEqual(readBoardFile(name, bytes), layout);
  }
});

test("another program's MBF files open", { skip: !referenceData && "no reference data" }, () => {
  const file = (name) => readFileSync(join(referenceData, "mbf", name));
  const cases = JSON.parse(file("expected.json"));
  assert.ok(cases.length > 0);
  for (const { file: name, layout } of cases) {
    const expected = layout.map((row) => row.replaceAll("*", "X"));
    assert.deepEqual(readBoardFile(name, file(name)), expected);
  }
});

test("tables and texts that are easy to misread", {
  skip: !referenceData && "no reference data",
}, () => {
  const file = (name) => readFileSync(join(referenceData, "misread", name));
  const cases = Object.entries(JSON.parse(file("expected.json")));
  assert.ok(cases.length > 0);
  for (const [name, expected] of cases) {
    const open = () => readBoardFile(name, file(name));
    if (Array.isArray(expected)) assert.deepEqual(open(), expected, name);
    else assert.throws(open, new RegExp(expected.replace("refused: ", "")), name);
  }
});
