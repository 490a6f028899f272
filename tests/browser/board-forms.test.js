// Any layout, saved in any form that a spreadsheet or an editor writes, reads back the same or is
// refused. The forms are written here from the rules in docs/page.md, apart from the reader.
// Tags: long
import assert from "node:assert/strict";
import { test } from "node:test";
import { seededRandom } from "../support/model.js";
import { importFromPage } from "./modules.js";

const { readBoardFile, writeBoardFile } = await importFromPage("files/board-file.js");
const CASES = 2000;
const random = seededRandom(1);
const pick = (...choices) => choices[random(choices.length)];

/** Mostly small and sparse, since empty rows and columns are what a reader gets wrong. */
function randomLayout() {
  const [width, height] = [1 + random(pick(3, 6, 30)), 1 + random(pick(3, 6, 16))];
  const percent = pick(0, 10, 30, 60);
  const layout = Array.from({ length: height }, () =>
    Array.from({ length: width }, () => (random(100) < percent ? "X" : ".")).join(""),
  );
  return layout.join("").includes(".") ? layout : randomLayout();
}

/** Each row as a list of its cells' spellings. `safe` is told whether a cell is the last one. */
function spell(layout, safe) {
  const mine = pick("X", "x", "*");
  const isLast = (x, y) => y === layout.length - 1 && x === layout[0].length - 1;
  return layout.map((row, y) =>
    [...row].map((cell, x) => (cell === "X" ? mine : safe(isLast(x, y)))),
  );
}

function table(layout, safe, mistype = () => {}) {
  const separator = pick(",", ";", "\t", ", ");
  const quoted = (cell) => `"${cell}"`;
  const quote = pick(String, String, quoted, (cell) => cell && quoted(cell));
  const rows = spell(layout, safe);
  mistype(rows);
  const title = pick("# Mine", '"# My board, easy; 1"') + separator.repeat(layout[0].length - 1);
  const head = pick([], [title], [`sep=${separator[0]}`]);
  return [...head, ...rows.map((row) => row.map(quote).join(separator))];
}

function dottedText(layout) {
  const [indent, between] = [pick("", "", "  ", "\t"), pick("", "", " ", "\u00a0")];
  const end = pick(
    () => "",
    () => "",
    () => pick("", " ", "  "),
  );
  const lines = spell(layout, () => ".").map((row) => indent + row.join(between) + end());
  return pick(
    lines,
    ["# Mine, 2", "", ...lines, ""],
    ["```", ...lines, "```"],
    lines.flatMap((line) => [line, ""]),
  );
}

const someBlank = () => pick(".", "");

/** Each form, and the share of its files that must open: a reader could pass by refusing all. */
const FORMS = {
  "a table of dots": [(layout) => table(layout, () => "."), 1],
  "a table of empty fields": [(layout) => table(layout, () => ""), 0.85],
  "a table of dots and empty fields": [(layout) => table(layout, someBlank), 0.8],
  "a table with a dot in its corner": [(layout) => table(layout, (last) => (last ? "." : "")), 0.7],
  "text with dots": [dottedText, 0.8],
  "text with spaces": [(layout) => spell(layout, () => " ").map((row) => row.join("")), 1],
  JSON: [(layout) => JSON.stringify(pick(layout, { layout }), null, pick(0, 2)).split("\n"), 1],
};

function encode(lines) {
  const end = pick("\n", "\r\n", "\r", "\r\r\n");
  // With no line end after it, an empty last line would not be in the file at all.
  const text = lines.join(end) + (lines.at(-1) === "" ? end : pick(end, ""));
  const utf16 = () => Buffer.from(`\ufeff${text}`, "utf16le");
  return pick(
    () => Buffer.from(text),
    () => Buffer.from(`\ufeff${text}`),
    utf16,
    () => utf16().swap16(),
  )();
}

/** The layout, or undefined where the reader refuses the file with an error of its own. */
function attempt(name, bytes) {
  try {
    return readBoardFile(name, bytes);
  } catch (error) {
    if (error.constructor !== Error) throw error;
  }
}

for (const [name, [write, share]] of Object.entries(FORMS)) {
  test(`${name} reads back the same, or is refused`, (t) => {
    let opened = 0;
    for (let done = 0; done < CASES; done++) {
      const layout = randomLayout();
      const lines = write(layout);
      const read = attempt(pick("a.txt", "a.csv", "a.mbf"), encode(lines));
      if (!read) continue;
      assert.deepEqual(read, layout, `${JSON.stringify(lines)} was read as ${read}`);
      opened++;
    }
    t.diagnostic(`${opened} of ${CASES} opened`);
    assert.ok(opened >= share * CASES, `only ${opened} of ${CASES} opened`);
  });
}

test("a table of dots with a margin of empty rows is refused", () => {
  for (let done = 0; done < CASES; done++) {
    const layout = randomLayout();
    if (layout[0].length === 1) continue; // With no separator it is no table.
    const addMargin = (rows) => rows[pick("unshift", "push")](rows[0].map(() => ""));
    const lines = table(layout, () => ".", addMargin);
    assert.throws(() => readBoardFile("a.csv", encode(lines)), /is empty/, JSON.stringify(lines));
  }
});

test("an MBF file reads back the same under any name", () => {
  for (let done = 0; done < CASES; done++) {
    const layout = randomLayout();
    assert.deepEqual(readBoardFile(pick("a.mbf", "a.txt"), writeBoardFile(layout).bytes), layout);
  }
});

test("a table with two cells in one field is refused", () => {
  for (let done = 0; done < CASES; done++) {
    const layout = randomLayout();
    if (layout[0].length === 1) continue; // With no separator it is no table.
    const lines = table(layout, someBlank, (rows) => {
      pick(...rows)[random(layout[0].length)] = pick("XX", "X.", "..", "x x");
    });
    assert.throws(
      () => readBoardFile("a.csv", encode(lines)),
      /two cells in one field/,
      JSON.stringify(lines),
    );
  }
});
