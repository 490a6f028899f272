// One short game in Firefox and in WebKit, the engine of Safari. All other tests use Chromium.
// With MINESWEEPER_SCREENSHOTS set to a folder, it leaves pictures there.
// Tags: long
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../support/server.js";
import { startFirefox, startWebKit } from "./drivers.js";
import { apiAt, eventually, SMALL } from "./support.js";

const [LEFT, RIGHT] = [0, 2];
const [ENTER, ARROW_RIGHT] = ["\ue007", "\ue014"];
const cell = (x, y) => `[role=gridcell][data-x="${x}"][data-y="${y}"]`;

/** A proxy that hangs up, so that nothing a browser does by itself leaves this machine. */
async function startDeadEnd(t) {
  const proxy = createServer((socket) => socket.destroy());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  return proxy.address().port;
}

function playerOf(name, send) {
  const run = (code, ...args) =>
    send("ExecuteScript", { script: `return (${code})(...arguments)`, args });
  const perform = (source) => send("PerformActions", { actions: [{ id: source.type, ...source }] });
  const centreOf = (selector) =>
    run((selector) => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      return box?.width
        ? { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) }
        : null;
    }, selector);
  const sees = (selector, expected = true) =>
    eventually(async () => Boolean(await centreOf(selector)), expected);
  let last = { x: 0, y: 0 };
  return {
    run,
    sees,
    async click(selector, button = LEFT) {
      await sees(selector);
      const move = { type: "pointerMove", ...(await centreOf(selector)) };
      const press = ["pointerDown", "pointerUp"].map((type) => ({ type, button }));
      // The page takes a click that is near the last and within 0.5 s for half of a double click.
      const isNear = Math.hypot(move.x - last.x, move.y - last.y) < 30;
      if (isNear) await sleep(600);
      last = move;
      await perform({ type: "pointer", actions: [move, ...press] });
    },
    press(keys) {
      const stroke = (value) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
      return perform({ type: "key", actions: [...keys].flatMap(stroke) });
    },
    async picture(scene) {
      const folder = process.env.MINESWEEPER_SCREENSHOTS;
      if (!folder) return;
      await eventually(() => run(() => document.getAnimations().length), 0);
      const png = await send("TakeScreenshot", { full: false });
      writeFileSync(join(folder, `${name}-${scene}.png`), png, "base64");
    },
  };
}

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(`${name} plays a shared game, opens a dialog and a replay, races, and starts anew`, async (t) => {
    const send = await start(t, await startDeadEnd(t));
    const server = await startServer();
    t.after(() => server.stop());
    const api = apiAt(server.url);
    const { run, sees, click, press, picture } = playerOf(name, send);

    const id = await api.create({ layout: SMALL });
    await send("SetWindowRect", { width: 1100, height: 850 });
    await send("Navigate", { url: `${server.url}/#${id}` });
    await run(() => {
      window.faults = [];
      for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(type, (event) =>
          window.faults.push(`${type}: ${event.message ?? event.reason ?? event.blockedURI}`),
        );
      }
    });

    await click(cell(0, 0));
    await sees(`${cell(2, 1)}[aria-label^="2"]`);
    await press(ARROW_RIGHT.repeat(3));
    await press("f");
    await eventually(() => api.history(id), ["reveal 0,0", "flag 3,0"]);
    await api.move(id, "reveal", 3, 1);
    await sees(`${cell(3, 1)}[aria-label^="2"]`);
    await picture("game");

    await click("[data-command=help]");
    await sees("#help-dialog[open]");
    await picture("help");
    await click("#help-dialog .foot [data-close]");
    await sees("#help-dialog[open]", false);

    for (const y of [0, 1, 2]) await click(cell(4, y));
    await eventually(async () => (await api.read(id)).status, "won");
    await click("[data-command=review]");
    await sees("#replay-slider");
    await picture("replay");

    await click("[data-command=share]");
    await click("#share-race");
    await sees("#challenge-name:focus");
    await press(`ada${ENTER}`);
    await click("#challenge-go");
    await sees("#challenge-dialog[open]", false);
    await sees("#challenge-strip");
    await picture("race");

    await click("#levels [value=expert]");
    await click("#question-yes");
    await sees(cell(29, 0));
    await click(cell(10, 5));
    await sees(`${cell(10, 5)}[aria-label^=empty]`);
    // This comes last, because WebKit's driver never lets go of the right button.
    await click("[role=gridcell][aria-label^=covered]", RIGHT);
    await sees("[role=gridcell][aria-label^=flag]");
    await picture("expert");
    assert.deepEqual(await run(() => window.faults), []);
  });
}
