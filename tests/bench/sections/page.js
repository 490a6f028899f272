// How long the page takes to show a board on a slow line, in Chromium.
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser } from "../../browser/support.js";
import { withServer } from "../lib/api.js";
import { atMost, figure, median } from "../lib/report.js";
import { ROUNDS } from "../lib/rounds.js";
import { startSlowLine } from "../lib/slow-line.js";

const LINE = { bitsPerSecond: 1_600_000, roundTripMs: 200 };
/** The same work takes as many round trips here, but the browser's own time hardly counts. */
const SLOW_MOTION = { bitsPerSecond: 160_000, roundTripMs: 2000 };
const SETTLE_MS = 1000;
const TARGETS = { "a first visit": { must: 8, aim: 6 }, "the next visit": { must: 3, aim: 2 } };

/** Runs in the page, before its own scripts. Its clock starts with the navigation. */
function watchForBoard() {
  window.boardShown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("[role=gridcell]")) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now()));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
}

async function visit(profile, line) {
  const page = await profile.newPage();
  // Chromium goes on starting and ending processes for a while after a profile or a tab is opened
  // or closed. That is no part of a visit, and on two cores it would add half a round trip.
  await sleep(SETTLE_MS);
  const before = line.bytesDown();
  await page.goto(line.url, { waitUntil: "commit" });
  // Waiting for a selector would run Playwright's own scripts in the page, in the time measured.
  const ms = await page.evaluate(() => window.boardShown);
  const kib = (line.bytesDown() - before) / 1024;
  await page.close();
  // A later visit finds no connection open.
  line.hangUp();
  return { ms, kib };
}

/** The medians of a first visit and of the next one, each round in a new profile. */
async function measure(browser, server, settings, rounds) {
  const line = await startSlowLine(server.port, settings);
  const [first, next] = [[], []];
  try {
    for (let round = 0; round < rounds; round++) {
      const profile = await browser.newContext();
      await profile.addInitScript(watchForBoard);
      first.push(await visit(profile, line));
      next.push(await visit(profile, line));
      await profile.close();
    }
  } finally {
    line.close();
  }
  return [first, next].map((visits) => ({
    trips: median(visits.map(({ ms }) => ms)) / settings.roundTripMs,
    kib: median(visits.map(({ kib }) => kib)),
  }));
}

export async function pageLoad() {
  await withServer([], async (server) => {
    const browser = await launchBrowser();
    try {
      const real = await measure(browser, server, LINE, ROUNDS);
      const slow = await measure(browser, server, SLOW_MOTION, 1);
      for (const [index, [name, target]] of Object.entries(TARGETS).entries()) {
        atMost(`until a board appears, on ${name}`, real[index].trips, "trips", target);
        figure("  on a line ten times slower", slow[index].trips, "trips");
        figure("  received", real[index].kib, "KiB");
      }
    } finally {
      await browser.close();
    }
  });
}
