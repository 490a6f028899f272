// Requests that wait while a game is loaded hold no worker.
// Tags: threads
import assert from "node:assert/strict";
import { test } from "node:test";
import { has, ok } from "../support/client.js";
import { times, until, withServer } from "../support/harness.js";
import { marks } from "../support/model.js";
import { longRun } from "../support/server.js";
import { openSocket, requestHead } from "../support/socket.js";
import { journals } from "./support.js";

const MOVES = 300_000;

for (const store of longRun ? journals : journals.slice(0, 1)) {
  test(`other games go on while many wait for one to load (${store.name})`, async () => {
    const opened = await store.open();
    const options = { args: [...opened.args, "--timeout", "600"] };
    try {
      const [long, short] = await withServer(options, async (api) => {
        const game = await api.create({ width: 300, height: 300 });
        const batch = JSON.stringify({ moves: marks(10_000) });
        for (let made = 0; made < MOVES; made += 10_000) ok(await game.post("/moves", batch));
        return [game.path, (await api.create()).path];
      });

      // The load may end before the click is made. The attempt is then made again.
      await until("a click is answered during the load", () =>
        withServer(options, async (api, server) => {
          const readers = await Promise.all(times(40, () => openSocket(server)));
          await until("all are accepted", async () => (await api.metric(/_connections /)) > 40);
          for (const reader of readers) reader.write(requestHead("GET", `${long}/moves?limit=1`));
          await until("the load begins", async () => (await api.metric(/_memory_bytes/)) > 0);
          has(ok(await api.get(short)), { status: "ready" });
          const loadedMeanwhile = (await api.metric(/_requests_total.*\/moves"/)) > 0;

          await until("all are answered", () => readers.every((r) => r.received.endsWith("]}\n")));
          for (const reader of readers) {
            assert.match(reader.received, new RegExp(`^HTTP/1.1 200 .*"version":${MOVES},`, "s"));
            reader.destroy();
          }
          return !loadedMeanwhile;
        }),
      );
    } finally {
      await opened.close();
    }
  });
}
