// A player who never waits for an answer, on a line that delays, repeats and loses what is sent.
import assert from "node:assert/strict";
import { ok } from "./client.js";
import { grid, Model, seededRandom } from "./model.js";

/** The player keeps to the left of a wall of mines, and the partner marks the wall. */
const WALL = 5;
const words = ({ action, x, y, mark }) => `${mark ?? action} ${x},${y}`;

/** Never a losing move, but often one that changes nothing, or whose effect depends on its turn. */
function randomMove(random, layout) {
  const [x, y] = [random(WALL - 1), random(layout.length)];
  if (layout[y][x] === "X") return { action: "flag", x, y, mark: random(3) ? "flag" : "none" };
  if (random(2)) return { action: "flag", x, y, mark: random(2) ? "none" : "question" };
  return { action: random(4) ? "chord" : "reveal", x, y };
}

/**
 * Checks that the record is what a perfect line would have given. `sidesOf` gives the game as each
 * of the servers has it, and every request goes to any of those.
 */
export async function playWithoutWaiting(client, seed, sidesOf = (game) => [game]) {
  const random = seededRandom(seed);
  const layout = grid(WALL + 2, 4, (x) => (x === WALL || (x < WALL && !random(4)) ? "X" : "."));
  const game = await client.create({ layout, start: { x: WALL + 1, y: 0 } });
  const sides = sidesOf(game);
  const model = new Model(layout);
  const [moves, requests, expected] = [[], [], []];
  let [answered, since, partnerMoves] = [0, 1, 0];

  async function deliver({ body, end }, isHeard) {
    const { next_since } = ok(await sides[random(sides.length)].post("/moves", body));
    if (isHeard && end > answered) [answered, since] = [end, next_since];
  }
  for (let turn = 0; turn < 60; turn++) {
    const move = randomMove(random, layout);
    const before = model.version;
    model.play(move);
    if (model.version > before) expected.push(words(move));
    moves.push(move);
    requests.push({ body: { since, moves: moves.slice(answered) }, end: moves.length });
    const arriving = requests.slice(-5).filter(() => random(4) === 0);
    await Promise.all([
      ...arriving.reverse().map((request) => deliver(request, random(2))),
      random(3) === 0 && sides.at(-1).flag(WALL, 0, partnerMoves++ % 2 ? "none" : "flag"),
    ]);
  }
  await Promise.all(requests.map((request) => deliver(request)));

  const history = await game.history();
  assert.deepEqual(history.filter(({ x }) => x < WALL).map(words), expected, `seed ${seed}`);
  assert.equal(history.length, 1 + expected.length + partnerMoves);
}
