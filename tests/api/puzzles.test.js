// GET /puzzles. unit/test_puzzle.c checks the puzzles themselves.
// Tags: threads
import assert from "node:assert/strict";
import { ok, refused } from "../support/client.js";
import { apiTest, until } from "../support/harness.js";
import { checkValue, spec } from "../support/spec.js";

const puzzles = async (api, query) => ok(await api.get(`/puzzles?${query}`)).puzzles;

apiTest("puzzle N of a list is that of its seed, and agrees with an analysis", async (api) => {
  const list = await puzzles(api, "rule=Two_Numbers&pattern=1-2-1&seed=7&count=25");
  assert.deepEqual(list.slice(20, 21), await puzzles(api, "pattern=1-2-1&seed=27"));
  for (const [index, { seed, board, mines, rule, pattern, ...answers }] of list.entries()) {
    assert.deepEqual([seed, rule, pattern], [7 + index, "two_numbers", "1-2-1"]);
    const { safe_cells, mine_cells } = await api.analyse(board, mines);
    assert.deepEqual([answers.safe_cells, answers.mine_cells], [safe_cells, mine_cells]);
  }

  const [drawn] = await puzzles(api, "");
  assert.deepEqual([drawn], await puzzles(api, `seed=${drawn.seed}`));
  const cells = (some) => some.map(({ board }) => board).join();
  const bare = await puzzles(api, "pattern=1-2-1&seed=7&count=25&flags=false");
  assert.match(cells(list), /F/);
  assert.equal(cells(bare), cells(list).replaceAll("F", "*"));
  assert.equal((await puzzles(api, `rule=total&seed=${2 ** 53 - 1}`))[0].seed, 2 ** 53 - 1);
});

apiTest("a line has the puzzle and a prompt, and text has no answer", async (api) => {
  const query = "rule=many_numbers&seed=3&count=12";
  const list = await puzzles(api, query);
  const lines = ok(await api.get(`/puzzles?${query}&format=jsonl`)).split("\n");
  assert.deepEqual([lines.pop(), lines.length], ["", list.length]);
  for (const [index, line] of lines.entries()) {
    checkValue(spec.components.schemas.Puzzle, JSON.parse(line), "a line");
    const { prompt, ...puzzle } = JSON.parse(line);
    assert.deepEqual(puzzle, list[index]);
    const rows = prompt.match(/(?<=^y=\d:).*/gm).map((row) => row.replaceAll(" ", ""));
    assert.deepEqual(rows, puzzle.board);
    assert.match(prompt, new RegExp(`with ${puzzle.mines} mines in all`));
    assert.doesNotMatch(prompt, /\(\d|many/);
  }

  const text = ok(await api.get(`/puzzles?${query}`, { Accept: "text/plain" }));
  const pictures = text.split("\n\n").slice(0, -1);
  assert.equal(pictures.length, list.length);
  for (const [index, picture] of pictures.entries()) {
    const [title, ...view] = picture.split("\n");
    assert.equal(title, `Puzzle ${3 + index}. Name a hidden cell that is proven safe.`);
    assert.match(view.slice(1).join(""), /^[\d *F]+$/);
    const { board, mines } = ok(await api.post("/analysis", { text: view.join("\n") }));
    assert.deepEqual([board, mines], [list[index].board, list[index].mines]);
  }
});

apiTest("a wrong parameter is named, with what would be right", async (api) => {
  for (const [query, detail] of [
    ["rule=hard", /^rule is "hard", but must be one of one_number, .*, total\.$/],
    ["pattern=2-2", /^pattern is "2-2", but must be one of 1-1, 1-2, 1-2-1, 1-2-2-1\.$/],
    ["rule=total&pattern=1-1", /^rule is "total", but must be two_numbers or left out/],
    ["count=0", /^count .* from 1 to 1000\.$/],
    ["count=1001", /^count .* from 1 to 1000\.$/],
    ["seed=-1", /^seed is "-1"/],
    [`count=2&seed=${2 ** 53 - 1}`, /^seed .* to 9007199254740990\.$/],
    ["flags=maybe", /^flags .* true or false\.$/],
    ["format=csv", /^format .* one of json, text, jsonl\.$/],
  ]) {
    assert.match(refused(await api.get(`/puzzles?${query}`), "invalid_request").detail, detail);
  }
});

const oneSolver = { args: ["--threads", "1", "--rate-limit", "0"] };

// Were the list made in one go, no analysis could be answered from its start to its end. On a loaded
// machine the list may be finished before ten are, and the attempt is then made again.
apiTest("the only solver thread serves others while it makes 1,000 puzzles", oneSolver, (api) =>
  until("ten analyses overtake the list", async () => {
    const outgoing = api.begin("GET", "/puzzles?count=1000&seed=1");
    const list = api.reply(outgoing.end());
    let overtaking = 0;
    for (; overtaking < 10 && !outgoing.res; overtaking++) await api.analyse(["1*"], 1);
    assert.equal(ok(await list).puzzles.length, 1000);
    return overtaking === 10;
  }),
);
