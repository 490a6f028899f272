// Lists of names as people paste them, and tables as a spreadsheet must get them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importFromPage } from "./modules.js";

const { readNames, findFaults } = await importFromPage("challenge/organiser/names.js");

test("a list gives the same names however it was pasted", () => {
  const pasted = {
    typed: "Ada Byron\nAlan Turing",
    "from Windows": "\ufeffAda Byron\r\n\r\n  Alan  Turing \r\n",
    "from an old Mac": "Ada Byron\rAlan\u00a0Turing\r",
    "in quotes": '"Ada Byron"\n "Alan Turing" \n""\n',
    "two columns": "Ada\tByron\t\n\t\t\nAlan\tTuring\t\n",
    "one row": "Ada Byron\t\tAlan Turing\r\n",
    "a break in a cell": '"Ada\nByron"\nAlan Turing\u200b',
  };
  for (const [form, text] of Object.entries(pasted)) {
    const names = readNames(text).map(({ name }) => name);
    assert.deepEqual(names, ["Ada Byron", "Alan Turing"], form);
  }
});

test("quotes and commas that belong to a name stay", () => {
  const names = readNames('"Bo ""Boom"" Li"\n"Ace" Jones\nByron, Ada\n"Open\nZoe\u0308');
  assert.deepEqual(
    names.map(({ name }) => name),
    ['Bo "Boom" Li', '"Ace" Jones', "Byron, Ada", '"Open', "Zoë"],
  );
});

test("each fault names its line in the text", () => {
  const text = `"Ada\nByron"\n\nÉva\nada byron\néva\n${"😀".repeat(32)}\n${"x".repeat(33)}`;
  assert.deepEqual(
    findFaults(readNames(text)).map(({ message }) => message.replace(/[\u2068\u2069]/g, "")),
    ["Line 5 repeats “ada byron” from line 1.", "Line 8 has more than 32 characters."],
  );
  const many = Array.from({ length: 1002 }, (_, index) => `Team ${index}`).join("\n");
  assert.deepEqual(
    findFaults(readNames(many)).map(({ line }) => line),
    [1001],
  );
});
