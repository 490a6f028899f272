// The tools of the two MCP endpoints. rights.test.js says which ids may use them.
import assert from "node:assert/strict";
import Ajv from "ajv";
import { createChallenge } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest, until } from "../support/harness.js";
import { playFromText, Tools } from "../support/mcp.js";
import { spec } from "../support/spec.js";

const position = { layout: ["...X.", ".....", "...X."], start: { x: 0, y: 0 } };
const reveal = (x, y) => ({ action: "reveal", x, y });
const namesOf = (tools) => tools.map(({ name }) => name).join(" ");

async function enter(api, settings) {
  const challenge = await createChallenge(api, { names: ["Ada"], ...settings });
  return { ...challenge, tools: new Tools(api, `${challenge.entries[0].path}/mcp`) };
}

apiTest("each endpoint lists its own tools, in few words", async (api) => {
  const all = await new Tools(api).list();
  assert.equal(namesOf(all), "new_game show_board play resign hint review analyse puzzle");
  assert.ok(JSON.stringify(all).length < 5000);

  const { tools } = await enter(api);
  assert.equal(namesOf(await tools.list()), "next_board show_board play resign");
  assert.doesNotMatch(JSON.stringify(await tools.list()), /game_id/);
  for (const name of ["hint", "review", "analyse", "puzzle", "new_game"])
    has(ok(await tools.send(name)).error, { code: -32602 });

  const helped = (await enter(api, { hints_allowed: true })).tools;
  assert.equal(namesOf(await helped.list()), "next_board show_board play resign hint");
});

apiTest("each example fits its tool's schema, and works", async (api) => {
  const tools = new Tools(api);
  const tried = [];
  for (const { name, description, inputSchema } of await tools.list()) {
    const fits = new Ajv().compile(inputSchema);
    const [, example] = description.split(" Example: ");
    if (!example) continue;
    const args = JSON.parse(example.replace("...", (await api.create(position)).id));
    assert.ok(fits(args), name);
    await tools.call(name, args);
    tried.push(name);
  }
  assert.deepEqual(tried, ["new_game", "play", "analyse", "puzzle"]);
});

apiTest(
  "new_game takes what POST /games takes, and gives a link that only watches",
  async (api) => {
    const tools = new Tools(api);
    const text = await tools.refusal("invalid_request", "new_game", { colour: "red" });
    const taken = text.match(/It takes (.*?)\./)[1].split(", ");
    assert.deepEqual(taken.sort(), Object.keys(spec.components.schemas.NewGame.properties).sort());

    const game = await tools.call("new_game", position);
    assert.ok(game.text.endsWith(`watch at ${api.url}/#${game.watch_id}\n`), game.text);
  },
);

storeTest("a result is its route's JSON and its route's text", async (api) => {
  const tools = new Tools(api);
  const steady = (body) => ({ ...body, elapsed_ms: undefined });
  async function compare(name, args, path, body) {
    const { text, ...json } = await tools.call(name, args);
    const ask = async (query) =>
      ok(await api.send(body ? "POST" : "GET", `${path}&${query}`, { body }));
    assert.deepEqual(steady(json), steady(await ask("explain=true")), name);
    const withoutCommands = (view) =>
      view.replaceAll(/^( +curl| +Call|For the answers,) .*\n/gm, "");
    assert.doesNotMatch(text, /curl|format=/);
    assert.equal(withoutCommands(text), withoutCommands(await ask("format=text&frontier=true")));
  }
  const { id: game_id, path, created } = await api.create(position);
  const { board, mines } = created;
  await compare("show_board", { game_id }, `${path}?`);
  await compare("hint", { game_id, probabilities: true }, `${path}/hint?probabilities=true`);
  await compare("hint", { game_id, cell: "3,2" }, `${path}/hint?cell=3,2`);
  await compare("analyse", { board, mines }, "/analysis?", { board, mines });
  await compare("puzzle", { rule: "total", seed: 2 ** 52 }, `/puzzles?rule=total&seed=${2 ** 52}`);

  const played = await tools.call("play", { game_id, moves: [reveal(3, 1), reveal(0, 0)] });
  has(played, { version: 2, applied: 2, ignored: [{ index: 1, reason: "already_open" }] });
  assert.ok(played.text.startsWith(ok(await api.get(`${path}?format=text&frontier=true`))));
  assert.match(played.text, /\(0, 0\) is already open/);

  has(await tools.call("resign", { game_id }), { status: "lost", resigned: true });
  await compare("show_board", { game_id, version: 1 }, `${path}?version=1`);
  await compare("review", { game_id }, `${path}/review?`);
});

apiTest("a random puzzle is the same in both forms", async (api) => {
  const { puzzles, text } = await new Tools(api).call("puzzle");
  const view = ok(await api.get(`/puzzles?seed=${puzzles[0].seed}&format=text&frontier=true`));
  assert.equal(text, view.replace(/ask again.*/, "call analyse with this board."));
});

apiTest("a refusal says what to send, and changes nothing", async (api) => {
  const tools = new Tools(api);
  const game = await api.create(position);
  const game_id = game.id;
  const ended = await api.create(position);
  await tools.call("resign", { game_id: ended.id });
  const { entries } = await createChallenge(api, { names: ["Ada"] });
  for (const [code, name, args, words] of [
    ["invalid_request", "play", { moves: [] }, /game_id is missing.*Example: \{"game_id"/],
    ["invalid_request", "play", { game_id, x: 4, y: 1 }, /"x".*Example: .*"moves"/],
    ["invalid_request", "play", { game_id, moves: [reveal(3, 1), reveal(5, 0)] }, /from 0 to 4/],
    ["invalid_request", "play", [], /must be an object/],
    ["invalid_request", "show_board", { game_id, version: [1] }, /version/],
    ["invalid_request", "show_board", { game_id, version: "last" }, /version.*last/],
    ["game_not_found", "play", { game_id: `${game_id}/hint`, moves: [] }, /call new_game/],
    ["game_not_found", "hint", { game_id: 'é"\\\u0001\n' }, /call new_game/],
    ["game_not_found", "resign", { game_id: "0".repeat(32) }, /call new_game/],
    ["game_not_found", "resign", { game_id: entries[0].path.split("/").at(-1) }, /call new_game/],
    ["game_over", "hint", { game_id: ended.id }, /already lost.*call new_game/],
    ["game_not_over", "review", { game_id }, /won, lost or resigned/],
  ]) {
    const text = await tools.refusal(code, name, args);
    assert.match(text, words);
    assert.doesNotMatch(text, /\/(games|challenges)/);
  }
  has(await game.read(), { version: 1 });
});

storeTest("an agent plays its boards from the tools' texts alone", async (api) => {
  const game = { difficulty: "intermediate", logic: "easy" };
  const { tools, owner } = await enter(api, { game, boards: 3, hints_allowed: true });
  const play = async (moves) => (await tools.call("play", { moves })).text;
  assert.match(await tools.refusal("game_not_found", "show_board"), /Call next_board/);

  const first = await tools.call("next_board");
  has(await tools.call("next_board"), { id: first.id, board_number: 1 });
  assert.equal((await tools.call("show_board")).text, first.text);
  assert.match((await tools.call("hint")).text, /proven safe/);
  assert.match(await playFromText(first.text, play), /^game \w+ +won/);

  // Moves that were meant for a board that has ended do not reach the next.
  await tools.refusal("game_not_found", "play", { moves: [reveal(0, 0)] });
  has(await tools.call("next_board"), { board_number: 2, version: 1 });
  await tools.refusal("invalid_request", "resign", { game_id: first.id });
  await tools.call("resign");
  await playFromText((await tools.call("next_board")).text, play);

  assert.match(await tools.refusal("no_boards_left", "next_board"), /finished every board/);
  const { results } = await owner.read("/results");
  assert.equal(results.map(({ status }) => status).join(), "won,lost,won");
});

apiTest("a long result arrives whole, and one past the limit keeps its first line", async (api) => {
  const tools = new Tools(api);
  const small = await api.create({ width: 100, height: 100, mines: 1, seed: 1 });
  const won = await tools.call("play", { game_id: small.id, moves: [reveal(0, 0)] });
  assert.equal(won.revealed.length, 9999);
  assert.equal(won.text, await small.read("?format=text&frontier=true"));

  const large = await api.create({ width: 300, height: 300, mines: 1, seed: 1 });
  const { result } = ok(await tools.send("play", { game_id: large.id, moves: [reveal(0, 0)] }));
  assert.equal(result.isError, false);
  assert.match(result.content[0].text, /^game \w+ +won .*\nThe call succeeded.*too long/);
  has(await large.read(), { version: 1 });
});

apiTest("a new game that is too long to show still gives its id", async (api) => {
  const tools = new Tools(api);
  // The text passes the limit on the first board, and the JSON alone does on the second.
  for (const width of [500, 800]) {
    const { result } = ok(await tools.send("new_game", { width, height: width }));
    assert.equal(result.isError, false);
    const [, game_id] = result.content[0].text.match(/^game (\w+) +ready/);
    has(ok(await api.get(`/games/${game_id}`)), { width });
    has(ok(await tools.send("show_board", { game_id })).result, { isError: true });
  }
});

const limited = { args: ["--rate-limit", "60"] };

apiTest("a tool costs what its route costs", limited, async (api) => {
  const tools = new Tools(api);
  await tools.send("new_game", { width: 1000, height: 1000 });
  refused(await api.post("/games", { width: 1000, height: 1000 }), "rate_limited");
  await tools.refusal("rate_limited", "new_game", { width: 1000, height: 1000 });
  await until(
    "small requests are refused",
    async () => (await tools.send("new_game")).status === 429,
  );
});
