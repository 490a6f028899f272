// A week's homework with default settings: nothing is lost to time, restarts or a clock set back.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { createChallenge, Holder, win } from "../support/challenges.js";
import { has, ok, refused } from "../support/client.js";
import { until } from "../support/harness.js";
import { stores } from "../support/stores.js";
import { cannotSetClock, movableClock } from "./clock.js";
import { sideBySide, stagedTest } from "./support.js";

const HOUR = 3600;
const DAY = 24 * HOUR;
const homework = {
  game: { difficulty: "intermediate", no_guess: true },
  boards: 2,
  names: ["Ada", "Bo", "Cy"],
};

/** Redis expires keys by its own clock, so a step forward is taken off each key's lifetime. */
const AGE_KEYS = `for _, key in ipairs(redis.call('KEYS', '*{*')) do
  redis.call('PEXPIRE', key, redis.call('PTTL', key) - ARGV[1] * 1000) end`;

/** A server with a challenge. Where the store outlasts the server, `restart` starts another. */
async function setHomework(stage, store) {
  const clock = await movableClock(await stage.folder());
  const redis = store.name === "redis" && (await stage.redis());
  const args = redis ? redis.args : await stage.store(store);
  let server = await stage.server(args, clock.options);
  const { created } = await createChallenge(server.client, homework);
  let ahead = 0;
  const school = {
    api: () => server.client,
    teacher: () => new Holder(server.client, created.owner_id),
    pupil: (index) => new Holder(server.client, created.standings[index].id),
    async step(seconds) {
      ahead += seconds;
      await clock.setAhead(ahead);
      if (redis && seconds > 0) await redis.ask("EVAL", AGE_KEYS, "0", String(seconds));
    },
    async stepWhileDown(seconds) {
      if (store.name === "memory") return school.step(seconds);
      await server.kill();
      await school.step(seconds);
      server = await stage.server(args, clock.options);
    },
  };
  return school;
}

const resultsOf = async (school) => (await school.teacher().read("/results")).results;

async function playWeek(school) {
  await school.pupil(0).win();
  const leftOpen = await school.pupil(1).deal();
  const ordinary = await school.api().create();
  await school.step(2 * DAY);
  refused(await ordinary.get(), "game_not_found");
  await school.stepWhileDown(3 * DAY);

  has((await school.pupil(1).read()).you, { finished: 0 });
  has(ok(await school.pupil(1).post("/next"), 200), { id: leftOpen.id, board: leftOpen.board });
  await win(school.api(), leftOpen);
  const unfinished = await school.pupil(2).deal();
  await school.stepWhileDown(3 * DAY);

  has(await school.teacher().read(), { status: "closed" });
  await win(school.api(), unfinished);
  await school.stepWhileDown(28 * DAY);
  const results = await resultsOf(school);
  assert.deepEqual(
    results.map(({ name, status }) => `${name} ${status}`),
    ["Ada won", "Bo won"],
  );
  for (const { watch_id: id } of results) ok(await school.api().get(`/games/${id}/review`));

  await school.step(2 * DAY);
  refused(await school.teacher().get(), "challenge_not_found");
  for (const { watch_id: id } of results)
    refused(await school.api().get(`/games/${id}`), "game_not_found");
}

async function setClockBack(school) {
  for (const [index, step] of [school.step, school.stepWhileDown].entries()) {
    const dealt = await school.pupil(index).deal();
    await step(-HOUR);
    await sleep(200);
    await win(school.api(), dealt);
    const { elapsed_ms: elapsed } = (await resultsOf(school))[index];
    assert.ok(elapsed >= 200, `a win of over 200 ms counts as ${elapsed}`);
  }

  await school.step(8 * DAY);
  has(await school.pupil(2).read(), { status: "closed" });
  for (const step of [school.step, school.stepWhileDown]) {
    await step(-4 * DAY);
    refused(await school.pupil(2).post("/next"), "challenge_closed");
  }
}

async function closeEarlyAndDelete(school) {
  const won = await school.pupil(0).win();
  ok(await school.teacher().post("/close"));
  await school.stepWhileDown(29 * DAY);
  ok(await school.api().get(`/games/${won.id}`));
  await school.stepWhileDown(2 * DAY);
  await until(
    "it is gone",
    async () => (await school.api().get(`/games/${won.id}`)).status === 404,
  );

  const { owner, entries } = await createChallenge(school.api(), homework);
  const dealt = await entries[0].deal();
  ok(await owner.delete(), 204);
  refused(await school.api().get(`/games/${dealt.id}`), "game_not_found");
}

/** The clock has passed the time of the deal again before the game is next read. */
async function outwaitSmallStep(school) {
  const dealt = await school.pupil(0).deal();
  await school.stepWhileDown(-1);
  await sleep(1000);
  await win(school.api(), dealt);
  assert.ok((await resultsOf(school))[0].elapsed_ms >= 1000);
}

sideBySide("homework", () => {
  stagedTest(
    "a small step back at a restart gives no better time (sqlite)",
    { skip: cannotSetClock },
    async (stage) => outwaitSmallStep(await setHomework(stage, stores[1])),
  );
  for (const store of stores) {
    for (const [name, play] of [
      ["every board is kept for as long as its challenge", playWeek],
      ["a clock that is set back gives no better time, and opens nothing", setClockBack],
      ["a challenge that is closed early or deleted takes its games with it", closeEarlyAndDelete],
    ]) {
      stagedTest(`${name} (${store.name})`, { skip: cannotSetClock }, async (stage) =>
        play(await setHomework(stage, store)),
      );
    }
  }
});
