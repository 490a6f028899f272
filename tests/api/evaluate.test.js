// examples/evaluate.py, with small programs in the place of a model.
import assert from "node:assert/strict";
import { readFile, truncate, writeFile } from "node:fs/promises";
import { test } from "node:test";
import { has } from "../support/client.js";
import { run, times } from "../support/harness.js";
import { root } from "../support/server.js";
import { temporaryFolder } from "../support/stores.js";

const line = (prompt, rule = "total") =>
  `${JSON.stringify({ prompt, rule, chance: 0.25, safe_cells: [{ x: 3, y: 4 }] })}\n`;
const rowsOf = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.replaceAll(/ +/g, " "));

/** `body` gets a function that runs the script, and one that gives the path of a file. */
function evaluationTest(name, lines, body) {
  test(name, async () => {
    const folder = await temporaryFolder();
    const path = (file) => `${folder.path}/${file}`;
    const evaluate = (...args) =>
      run("python3", [`${root}examples/evaluate.py`, ...args], { cwd: folder.path });
    try {
      await writeFile(path("puzzles"), lines.join(""));
      await body(evaluate, path);
    } finally {
      await folder.remove();
    }
  });
}

const replies = {
  right: [
    "(3, 4)",
    "(1,2) is a mine, so:\n**(3,4)**.",
    "(3, 4), by the 1, 2 pattern",
    "Not (1, 2). It is x=3, y=4",
    '{\n  "x": 3,\n  "y": 4\n}',
    String.raw`\boxed{\left(3,\,4\right)}`,
    "[3, 4]",
    "Answer:\r\n3,4\r\n",
    "（３，４）",
  ],
  wrong: ["(4, 3)", "(3, 4) is tempting, but (0, 0)", "(-3, 4)", "(3, 44)"],
  unreadable: ["", "(x, y)", "Perhaps 3, 4 or 5 mines", "(3, 4, 5)", "  x: 3\ny=4: * *"],
};
const echoed = Object.entries(replies).flatMap(([kind, all]) =>
  all.map((text) => line(text, kind)),
);

evaluationTest("the answer is the last cell that a reply names", echoed, async (evaluate) => {
  // The intervals are Wilson's for 9 of 9, 0 of 4 and 0 of 5.
  assert.deepEqual(rowsOf(await evaluate("puzzles", "replies", "cat")), [
    "right 9 0 0 100% 70% to 100% 25%",
    "wrong 0 4 0 0% 0% to 49% 25%",
    "unreadable 0 0 5 0% 0% to 43% 25%",
  ]);
});

const numbered = times(6, (y) => line(`(3, ${y})`));

evaluationTest(
  "a run goes on after a crash",
  [...numbered, numbered[0]],
  async (evaluate, path) => {
    const model = ["sh", "-c", 'read p; [ "$p" != "$(cat down)" ] && echo "$p" | tee -a asked'];
    await writeFile(path("down"), "(3, 3)");
    const stopped = await evaluate("puzzles", "replies", ...model);
    has(stopped, { status: 1, stdout: "" });
    assert.match(stopped.stderr, /status 1.*again/);

    await truncate(path("replies"), (await readFile(path("replies"))).length - 9);
    await writeFile(path("down"), "");
    for (let again = 0; again < 2; again++) {
      const done = await evaluate("puzzles", "replies", ...model);
      assert.deepEqual(rowsOf(done), ["total 1 5 0 17% 3% to 56% 25%"]);
    }
    assert.equal((await readFile(path("asked"), "utf8")).match(/\d(?=\))/g).join(""), "0122345");
  },
);

evaluationTest("a model that never answers is unreadable", [numbered[0]], async (evaluate) => {
  const done = await evaluate("--timeout", "0.1", "puzzles", "replies", "sleep", "1000");
  assert.deepEqual(rowsOf(done), ["total 0 0 1 0% 0% to 79% 25%"]);
});

evaluationTest("a mistake is named, and harms no file", numbered, async (evaluate, path) => {
  await evaluate("puzzles", "replies", "cat");
  await writeFile(path("empty"), "");
  const contents = () => Promise.all(["puzzles", "replies"].map((file) => readFile(path(file))));
  const before = await contents();
  for (const [words, ...args] of [
    [/another command: cat$/m, "puzzles", "replies", "tac"],
    [/Line 1 of replies is not a puzzle/, "replies", "puzzles", "cat"],
    [/Line 1 of puzzles is not a saved reply/, "puzzles", "puzzles", "cat"],
    [/empty has no puzzles/, "empty", "replies", "cat"],
    [/No such file.*absent/, "puzzles", "new", "./absent"],
    [/the command comes last/, "puzzles", "replies"],
  ]) {
    const { status, stderr } = await evaluate(...args);
    assert.notEqual(status, 0);
    assert.match(stderr, words);
    assert.doesNotMatch(stderr, /Traceback/);
  }
  assert.deepEqual(await contents(), before);
});
