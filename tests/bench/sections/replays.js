// Opening recordings, beside sgt-mines.
import { cellsOf } from "../../support/model.js";
import { click, writers } from "../../support/recordings.js";
import { post, withServer } from "../lib/api.js";
import { cpuSeconds } from "../lib/process.js";
import { atMost, figure } from "../lib/report.js";
import { inRounds } from "../lib/rounds.js";
import { sgtMinesMs } from "../lib/yardsticks.js";

/** With these the game has about 10,000 events, as a real one of 50 seconds does. */
const POINTER_MOVES_A_CLICK = 19;
const FILES_A_ROUND = 300;

/** An expert game in which every mine is flagged and every safe cell is clicked. */
async function expertGame(server) {
  const settings = { difficulty: "expert", seed: 1, start: { x: 15, y: 8 } };
  const { id } = await post(server, "/games", settings);
  const { layout } = await post(server, `/games/${id}/resign`);
  const clicks = [
    ...cellsOf(layout, ".").map(({ x, y }) => ["l", x, y]),
    ...cellsOf(layout, "X").map(({ x, y }) => ["r", x, y]),
  ];
  clicks.splice(1, 0, ...clicks.splice(-99));
  const events = clicks.flatMap(([button, x, y], index) => [
    ...click(index * 100, button, x, y),
    ...Array(POINTER_MOVES_A_CLICK).fill([index * 100, "mv", x, y]),
  ]);
  return { layout, events };
}

export async function replays() {
  await withServer([], async (server) => {
    const game = await expertGame(server);
    for (const name of ["avf", "rmv 1", "evf 4", "rawvf"]) {
      const file = writers[name](game);
      const { cost, ratio } = await inRounds({
        async *ours() {
          const before = cpuSeconds(server.pid);
          for (let sent = 0; sent < FILES_A_ROUND; sent++) await post(server, "/replays", file);
          yield { cpuUs: ((cpuSeconds(server.pid) - before) * 1e6) / FILES_A_ROUND };
        },
        *theirs() {
          yield { cpuUs: sgtMinesMs("30x16n99", 60) * 1000 };
        },
      });
      figure(
        `${name}, an expert game of ${Math.round(file.length / 1000)} KB`,
        cost("ours") / 1000,
        "ms",
      );
      atMost(`${name}, beside an expert board`, ratio("ours", "theirs"), "boards", { must: 1 });
    }
  });
}
