// What a person in a terminal reads: notes on moves, compact boards, hints, analyses and reviews.
import assert from "node:assert/strict";
import { has, ok, refused } from "../support/client.js";
import { apiTest, output } from "../support/harness.js";
import { grid, SMALL } from "../support/model.js";

const STARTED = { layout: SMALL, start: { x: 0, y: 0 } };
const form = (members) => new URLSearchParams(members).toString();
const unwrapped = (text) => text.replaceAll(/\s+/g, " ");
const named = ({ x, y }) => `(${x}, ${y})`;

/** The symbol under column x of row y, in a compact view. */
function symbolAt(view, { x, y }) {
  const lines = view.split("\n");
  const top = lines.findIndex((line) => /^ +0 1 2/.test(line));
  return lines[top + 1 + y][lines[top].indexOf("0") + 2 * x];
}

apiTest("compact fits expert in 80 columns, in every view", async (api) => {
  const query = "?format=text&compact=true";
  const game = await api.create({ difficulty: "expert", seed: 1, start: { x: 3, y: 3 } });
  const { board } = game.created;
  for (const view of [
    ok(await api.post(`/games${query}`, "difficulty=expert"), 201),
    await game.read(query),
    await game.read(`${query}&version=0`),
    ok(await game.post(`/chord${query}`, "x=29&y=15")),
    await game.read(`/hint${query}&probabilities=true`),
    ok(await api.post(`/analysis${query}`, { board, mines: 99 })),
  ]) {
    assert.doesNotMatch(view, /^(?! {2}curl).{80}/m);
    assert.deepEqual(view.split("\n").slice(1, 3), [
      `${" ".repeat(22)}${" 1".repeat(10)}${" 2".repeat(10)}`,
      `  ${" 0 1 2 3 4 5 6 7 8 9".repeat(3)}`,
    ]);
  }
  const view = await game.read(query);
  const drawn = grid(30, 16, (x, y) => symbolAt(view, { x, y }).replace(" ", "0"));
  assert.deepEqual(drawn, board);
  refused(await game.post("/flag?format=text&compact=x", "x=29&y=0"), "invalid_request", "compact");
  has(await game.read(), { version: 1 });
});

apiTest("a hint as text marks and says what its JSON does", async (api) => {
  const game = await api.create({ difficulty: "expert", seed: 3, start: { x: 3, y: 3 } });
  const seen = new Set();
  for (let status = "playing"; status === "playing"; ) {
    const { best, explanation, safe_cells, mine_cells } = await game.read("/hint?explain=true");
    const text = await game.read("/hint?format=text&compact=true");
    const next = explanation ?? best;
    const marks = (cells) => cells.map((cell) => symbolAt(text, cell)).join("");
    assert.equal(marks([next]), "@");
    assert.match(marks(safe_cells), /^s*@?s*$/);
    assert.equal(marks(mine_cells), "M".repeat(mine_cells.length));
    for (const step of explanation?.steps ?? []) {
      const cells = [step.numbers, step.mine_cells, step.safe_cells].filter(({ length }) => length);
      const words = [step.text, ...cells.map((list) => `: ${list.map(named).join(", ")}.`)];
      for (const each of words) assert.ok(unwrapped(text).includes(each), `${each} in ${text}`);
    }
    if (!explanation) {
      const [, risk] = unwrapped(text).match(/Guess \(.*?\), at a risk of ([\d.]+)%\. \w+/);
      assert.ok(Math.abs(risk - 100 * best.mine_probability) < 0.06, text);
    }
    seen.add(explanation ? "proof" : "guess");
    assert.ok(text.endsWith(`compact=true' -d x=${next.x} -d y=${next.y}\n`), text);
    ({ status } = ok(
      await game.post("/moves", { action: "reveal", moves: [next, ...safe_cells] }),
    ));
  }
  assert.equal(seen.size, 2);
});

apiTest("a hint names wrong flags, and its commands clear the one in the way", async (api) => {
  const game = await api.create({ layout: [".X.."], start: { x: 0, y: 0 } });
  await game.flag(2, 0);
  await game.flag(3, 0);
  const text = await game.read("/hint?format=text");
  assert.match(text, /^0 1 M W W$.*^Wrong flags, on safe cells: \(2, 0\), \(3, 0\)\.$/ms);
  await output("sh", ["-ec", text.match(/^ {2}curl.*/gm).join("\n")]);
  has(await game.read(), { flags: 1, safe_remaining: 1 });
  assert.doesNotMatch(await game.read("/hint?format=text&explain=false"), /Step/);
});

apiTest("an analysis as text gives the risks, or says that nothing is left", async (api) => {
  const analyse = async (body) => unwrapped(ok(await api.post("/analysis?format=text", body)));
  const guess = await analyse("text=*1****&mines=2");
  assert.match(guess, /Risks: \(0, 0\) 50%, \(2, 0\) 50%\. .* no number has a risk of 33\.3%/);
  assert.doesNotMatch(guess, /curl/);
  assert.match(await analyse("text=1*&mines=1"), /0 1 M .*nothing is left/);
  const rare = grid(100, 100, () => "*");
  assert.match(await analyse({ board: rare, mines: 1 }), /risk of under 0\.1%/);
  assert.match(await analyse({ board: rare, mines: 9999 }), /risk of over 99\.9%/);
});

apiTest("a review as text lists the moves that were not safe, in pages", async (api) => {
  const game = await api.create({ layout: STARTED.layout });
  await game.reveal(0, 0);
  await game.flag(4, 0);
  await game.reveal(3, 1);
  await game.reveal(3, 0);
  const follow = (text) => output("sh", ["-ec", text.match(/^ {2}curl.*/m)[0]]);
  const first = await game.read("/review?format=text&limit=2");
  assert.match(unwrapped(first), /lost at move 4.* 1 to 3: safe 1 forced guess 1 .* 86\.7%/);
  assert.match(first, /^1 +reveal +\(0, 0\) +13\.3% +forced guess +\(\d, \d\) 13\.3%\n$/m);
  const second = await follow(first);
  assert.match(second, /^4 +reveal +\(3, 0\) +100% +known mine +\(4, \d\) 0%\n$/m);
  assert.equal(await follow(second), await game.read("?format=text&version=3"));
  assert.match(await game.read("/review?format=text&since=4"), /No move follows/);
});

apiTest("Accept alone leaves the solver's replies as JSON, and problems are JSON", async (api) => {
  const game = await api.create(STARTED);
  const accept = { accept: "text/plain" };
  assert.ok(ok(await game.get("/hint", accept)).best);
  assert.ok(ok(await api.post("/analysis", "text=1*&mines=1", accept)).board);
  assert.ok(ok(await game.get("/hint?format=xml")).best);
  assert.ok(ok(await api.post("/analysis?format=", "text=1*&mines=1")).board);
  const impossible = await api.post("/analysis?format=text", "text=2*&mines=1");
  refused(impossible, "impossible_position", "(0, 0)");
  await game.reveal(3, 0);
  assert.ok(ok(await game.get("/review", accept)).totals);
});

apiTest(
  "a problem is one line, with each member in the place that `cut` counts on",
  async (api) => {
    const game = await api.create({ layout: SMALL, start: { x: 3, y: 0 } });
    for (const query of ["", "?format=text"]) {
      assert.equal(
        (await game.post(`/reveal${query}`, "x=0&y=0")).text,
        '{"title":"Game over","status":409,"code":"game_over",' +
          '"detail":"The game is already lost. POST /games starts another.",' +
          '"version":1,"game_status":"lost","type":"urn:minesweeperd:problem:game_over"}\n',
      );
    }
  },
);

apiTest("each view reads back as its position, or is refused with a cause", async (api) => {
  for (const [width, height] of [
    [5, 4],
    [10, 11],
    [11, 4],
    [30, 16],
    [101, 5],
    [112, 101],
  ]) {
    const layout = grid(width, height, (x, y) => (x > 2 && (x * 7 + y * 3) % 11 === 2 ? "X" : "."));
    const game = await api.create({ layout, start: { x: 0, y: 0 } });
    const { safe_cells, mine_cells } = await game.read("/hint");
    const flagged = [...safe_cells.slice(0, 1), ...mine_cells.slice(0, 1)];
    ok(await game.post("/moves", { action: "flag", moves: flagged }));
    const { board, mines } = await game.read();
    for (const query of ["?format=text", "?format=text&compact=true"]) {
      for (const view of [
        ok(await game.post(`/reveal${query}`, "x=0&y=0")),
        await game.read(`/hint${query}`),
        ok(await api.post(`/analysis${query}`, { board, mines })),
      ]) {
        const read = (text, more) => api.post("/analysis", form({ text, ...more }));
        const untitled = view.replace(/.*\n/, "");
        has(ok(await read(view)), { board, mines }, view);
        has(ok(await read(view.replaceAll(/ *\n/g, "\r\n\t"))), { board, mines }, view);
        has(ok(await read(untitled, { mines })), { board }, view);
        refused(await read(view + view), "invalid_request", "two text views");
        for (const damaged of [
          view.replaceAll(/ +/g, " "),
          untitled.replaceAll(/ +/g, " "),
          view.replace(/^ *2 (?!.*\n *0 )/m, ""), // A row without its label.
          view.replace(/^.*?\n(?= *0 [^\n]*\n *1 )/s, ""), // No labels of columns.
        ]) {
          refused(await read(damaged, { mines }), "invalid_request", "of text");
        }
      }
    }
  }
  const lost = await api.create({ layout: SMALL, start: { x: 3, y: 0 } });
  const text = await lost.read("/review?format=text");
  refused(await api.post("/analysis", { text, mines: 2 }), "invalid_request", "Line 1");
});

apiTest("the largest board has a hint and a review as text, with short notes", async (api) => {
  const layout = grid(1000, 1000, (x, y) => (x === 1 || (x === 999 && y === 0) ? "X" : "."));
  const game = await api.create({ layout, start: { x: 500, y: 500 } });
  const moves = layout.map((_, y) => ({ x: 0, y }));
  ok(await game.post("/moves", { action: "flag", moves }));
  const [board, notes] = (await game.read("/hint?format=text&compact=true")).split("\nKey:");
  assert.match(board, /^999 W M 2 +\n$/m);
  assert.equal(board.split("\n").length, 1005);
  assert.match(unwrapped(notes), /\(0, 19\) and 980 more\./);
  await game.reveal(1, 0);
  assert.match(await game.read("/review?format=text"), /^1002 .* known mine/m);
});

apiTest("a watcher's text fits too, and holds neither the game's id nor a move", async (api) => {
  const game = await api.create(STARTED);
  const read = async (route) => ok(await api.get(`/games/${game.created.watch_id}${route}`));
  const hint = await read("/hint?format=text&compact=true");
  assert.doesNotMatch(hint, /^.{80}|curl/m);
  has(ok(await api.post("/analysis", { text: hint })), { board: game.created.board, mines: 2 });
  await game.reveal(3, 0);
  const review = await read("/review?format=text");
  assert.ok(review.includes(game.created.watch_id) && !(hint + review).includes(game.id));
});
