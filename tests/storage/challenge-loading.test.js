// Requests that wait while the largest challenge is loaded hold no worker.
// Tags: threads, long
import assert from "node:assert/strict";
import { test } from "node:test";
import { Holder } from "../support/challenges.js";
import { has, ok } from "../support/client.js";
import { times, until, withServer } from "../support/harness.js";
import { openSocket, requestHead } from "../support/socket.js";
import { BOARDS, ENTRANTS, writeLargestChallenge } from "./largest-challenge.js";
import { journals } from "./support.js";

/** Of each kind, which is more than the journal lane has workers. */
const WAITING = 20;

const everyCell = JSON.stringify({
  moves: times(81, (at) => ({ action: "reveal", x: at % 9, y: Math.floor(at / 9) })),
});

/** Gives the requests that would each end a game of a new entry, and those that would read. */
async function prepare(api, id) {
  const anyone = new Holder(api, id);
  const requests = times(WAITING, () => requestHead("GET", `${anyone.path}?limit=1`));
  for (let bot = 0; bot < WAITING; bot++) {
    const game = await (await anyone.enter(`bot ${bot}`)).deal();
    const head = requestHead(
      "POST",
      `/games/${game.id}/moves`,
      `Content-Length: ${everyCell.length}`,
    );
    if (game.status === "playing") requests.unshift(head + everyCell);
  }
  return requests;
}

for (const store of journals) {
  test(`other games go on while many wait for a challenge to load (${store.name})`, async () => {
    const opened = await store.open();
    const options = { args: [...opened.args, "--timeout", "600"] };
    try {
      const other = await withServer(options, async (api) => (await api.create()).path);
      const id = await writeLargestChallenge(opened.args[1], ENTRANTS - WAITING);
      const requests = await withServer(options, (api) => prepare(api, id));

      // The load may end before the other game is read. The attempt is then made again.
      await until("another game is read during the load", () =>
        withServer(options, async (api, server) => {
          const sockets = await Promise.all(requests.map(() => openSocket(server)));
          const accepted = async () => (await api.metric(/_connections /)) > sockets.length;
          await until("all are accepted", accepted);
          for (const [index, socket] of sockets.entries()) socket.write(requests[index]);
          await until("the load begins", async () => (await api.metric(/_memory_bytes /)) > 1e5);
          has(ok(await api.get(other)), { status: "ready" });
          const loadedMeanwhile = (await api.metric(/_requests_total.*(moves|challenges)/)) > 0;

          await until("all are answered", () => sockets.every((s) => /\}\n/.test(s.received)));
          for (const socket of sockets) {
            assert.match(socket.received, /^HTTP\/1.1 200 |"game_over"/);
            socket.destroy();
          }
          const { standings } = ok(await api.get(`/challenges/${id}?limit=2`));
          has(standings[1], { name: "#21", rank: 2, won: BOARDS, elapsed_ms: 21 * BOARDS });
          return !loadedMeanwhile;
        }),
      );
    } finally {
      await opened.close();
    }
  });
}
