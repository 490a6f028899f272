// Entering can be repeated safely, and a challenge says whether it would outlast a restart.
import assert from "node:assert/strict";
import { createChallenge } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest, times } from "../support/harness.js";

const enter = (holder, name, key) =>
  holder.api.post(`${holder.path}/entries`, { name }, key ? { "Idempotency-Key": key } : {});

storeTest("the same name and key get the same entry, even after the closing", async (api) => {
  const { anyone, owner } = await createChallenge(api);
  const replies = await Promise.all(times(6, () => enter(anyone, "Ada", "k1")));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 200, 200, 200, 200, 201]);
  for (const { body } of replies) assert.deepEqual(body, replies[0].body);

  ok(await owner.post("/close"));
  has(ok(await enter(anyone, "Ada", "k1"), 200), { id: replies[0].body.id });
  has(await owner.read(), { entry_count: 1 });
});

apiTest("a key gives away no entry that it did not make", async (api) => {
  const { anyone, owner } = await createChallenge(api, { names: ["Cy"], open_entry: true });
  const ada = ok(await enter(anyone, "Ada", "k1"), 201);
  ok(await enter(owner, "Bo", "k2"), 201);
  for (const [name, key] of [["Ada", "k2"], ["Ada"], ["Bo", "k2"], ["Cy", "k1"]])
    refused(await enter(anyone, name, key), "name_taken");

  ok(await owner.delete(`/entries/${ada.entry_number}`), 204);
  assert.notEqual(ok(await enter(anyone, "Ada", "k1"), 201).id, ada.id);
});

apiTest("a challenge in memory is not durable", async (api) => {
  has((await createChallenge(api)).created, { durable: false });
});
