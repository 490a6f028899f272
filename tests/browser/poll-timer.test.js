// A page that is left open asks less and less often, and a touch brings it back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { importFromPage } from "./modules.js";

const { PollTimer } = await importFromPage("client/poll-timer.js");

test("the pause grows while nothing happens, up to 30 s, and a press ends it", async (t) => {
  const window = new EventTarget();
  globalThis.addEventListener = window.addEventListener.bind(window);
  globalThis.document = new EventTarget();
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  t.mock.method(performance, "now", () => Date.now());
  const timer = new PollTimer(new AbortController().signal);

  /** In whole seconds. */
  async function nextPause(eachSecond = () => {}) {
    let over = false;
    timer.pause(1000).then(() => (over = true));
    let seconds = 0;
    while (!over) {
      t.mock.timers.tick(1000);
      await settled();
      eachSecond(++seconds);
      await settled();
    }
    return seconds;
  }

  assert.equal(await nextPause(), 1);
  t.mock.timers.tick(590_000);
  assert.equal(await nextPause(), 5);
  t.mock.timers.tick(86_400_000);
  assert.equal(await nextPause(), 30);
  const press = (second) => second === 3 && window.dispatchEvent(new Event("keydown"));
  assert.equal(await nextPause(press), 3);
  assert.equal(await nextPause(), 1);
});
