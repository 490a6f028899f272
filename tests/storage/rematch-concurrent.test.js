// A rematch is the one game whose id comes back after a deletion, so that is raced here.
import assert from "node:assert/strict";
import { ok } from "../support/client.js";
import { times } from "../support/harness.js";
import { stores } from "../support/stores.js";
import { stagedTest } from "./support.js";

for (const store of stores) {
  stagedTest(`a rematch is created once for each deletion (${store.name})`, async (stage) => {
    const args = await stage.store(store);
    const one = (await stage.server(args)).client;
    const other = store.name === "redis" ? (await stage.server(args)).client : one;
    const again = `${(await one.create()).path}/rematch`;
    const { id, watch_id } = ok(await one.post(again), 201);
    const steps = [
      (client, turn) => client.post(again, { width: 3 + (turn % 7) }),
      (client, turn) => client.post(`/games/${id}/flag`, { x: 2, y: turn % 10 }),
      (client) => client.get(`/games/${watch_id}`),
      (client) => client.send("DELETE", `/games/${id}`),
      (client) => client.get(again),
    ];

    const statuses = [201];
    async function play(player) {
      for (let turn = player; turn < player + 50; turn++)
        statuses.push((await steps[turn % steps.length](player % 2 ? other : one, turn)).status);
    }
    await Promise.all(times(6, play));

    const count = (status) => statuses.filter((each) => each === status).length;
    assert.ok(count(204) > 1);
    assert.equal(count(400) + count(500), 0);
    const exists = (await one.get(again)).status === 200;
    assert.equal(count(201) - count(204), exists ? 1 : 0);
  });
}
