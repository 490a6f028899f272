// How long a click takes to show its number on a slow line, in Chromium.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { apiAt, launchBrowser, Tab } from "../../browser/support.js";
import { withServer } from "../lib/api.js";
import { atMost, figure, median } from "../lib/report.js";
import { startSlowLine } from "../lib/slow-line.js";

const LINE = { bitsPerSecond: 1_600_000, roundTripMs: 400 };
const FAST = { clicks: 100, apartMs: 130 };
const LONE = { clicks: 10, apartMs: 800 };
const SETTLE_MS = 1000;

/** An expert's size. Every safe cell touches a mine, so each click opens just one. */
const LAYOUT = Array(16).fill(".X".repeat(15));
const safeCell = (index) => ({ x: 2 * (index % 15), y: Math.floor(index / 15) });

/** Runs in the page. A delay lasts from the release of the button to the frame with the number. */
function timeClicks() {
  const released = new Map();
  window.delays = [];
  const note = ({ target, timeStamp }) => released.set(target, timeStamp);
  addEventListener("mouseup", note, { capture: true });
  new MutationObserver(() => {
    for (const [cell, time] of released) {
      if (!/^\d/.test(cell.ariaLabel)) continue;
      released.delete(cell);
      requestAnimationFrame(() => window.delays.push(performance.now() - time));
    }
  }).observe(document.getElementById("board"), { subtree: true, attributes: true });
}

/** The delay of each click of a new game, in round trips, shortest first. */
async function play(browser, api, line, { clicks, apartMs }) {
  const id = await api.create({ layout: LAYOUT, start: { x: 0, y: 15 } });
  const page = await browser.newPage();
  await page.goto(`${line.url}/#${id}`);
  const tab = new Tab(page);
  await tab.sees("#board .open");
  const cells = Array.from({ length: clicks }, (_, index) => safeCell(index));
  const centres = await Promise.all(cells.map(({ x, y }) => tab.centre(x, y)));
  await page.evaluate(timeClicks);

  const start = performance.now() + SETTLE_MS;
  for (const [index, { x, y }] of centres.entries()) {
    await sleep(Math.max(0, start + index * apartMs - performance.now()));
    await page.mouse.click(x, y);
  }
  await sleep(SETTLE_MS);
  await page.waitForFunction((clicks) => window.delays.length === clicks, clicks);
  const delays = await page.evaluate(() => window.delays);
  await page.close();
  const expected = cells.map(({ x, y }) => `reveal ${x},${y}`);
  assert.deepEqual((await api.history(id)).slice(1), expected);
  return delays.map((ms) => ms / LINE.roundTripMs).sort((a, b) => a - b);
}

export async function clickDelay() {
  await withServer([], async (server) => {
    const api = apiAt(server.url);
    const [browser, line] = await Promise.all([launchBrowser(), startSlowLine(server.port, LINE)]);
    try {
      figure("a lone click, median", median(await play(browser, api, line, LONE)), "trips");
      const fast = await play(browser, api, line, FAST);
      atMost("clicks 130 ms apart, median", median(fast), "trips", { must: 1.15, aim: 1.05 });
      atMost("  p90", fast[Math.floor(0.9 * fast.length)], "trips", { must: 1.3 });
    } finally {
      line.close();
      await browser.close();
    }
  });
}
