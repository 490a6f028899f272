// A week's homework in one browser, which a teacher and three pupils use in turn. The server is
// started anew each day, with its clock moved.
// Tags: long

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { cannotSetClock, clockAt } from "../storage/clock.js";
import { startServer } from "../support/server.js";
import { freePort } from "../support/stores.js";
import {
  address,
  assertUsable,
  challengesAt,
  choose,
  copied,
  fromShare,
  join,
  leave,
  names,
  offered,
  playOut,
  playsAs,
  press,
  reads,
  start,
} from "./challenges.js";
import { MOVES } from "./line.js";
import { browserTests, eventually } from "./support.js";

const test = browserTests();
const DAY_MS = 86_400_000;
const PHONE = { width: 360, height: 640 };
const PROJECTOR = { width: 1024, height: 768 };
const CY = "<i>Cy</i> Featherstonehaugh-Li 2";

const boardRows = (tab) =>
  tab.page.$$eval("#boards tr", (rows) =>
    rows.map(({ cells }) => `${cells[0].textContent} ${cells[1].textContent.split(" ")[0]}`),
  );

test("a teacher and three pupils share a browser for a week", async ({ t, open }) => {
  if (cannotSetClock) return t.skip(cannotSetClock);
  const folder = await mkdtemp(`${tmpdir()}/homework-`);
  const args = ["--store", `sqlite:${folder}/games.db`, "--port", String(await freePort())];
  let server = await startServer(args);
  t.after(() => server.stop().finally(() => rm(folder, { recursive: true })));
  const { url } = server;
  const contest = challengesAt(url);
  async function goToDay(day) {
    await server.stop();
    const clock = await clockAt(Date.now() + day * DAY_MS);
    server = await startServer(args, clock);
  }
  /** Whoever comes next finds a new tab. */
  let tab;
  async function sitDown(link, size = PHONE) {
    await tab?.page.close();
    tab = await open(link.split("#")[1], { url });
    await tab.page.setViewportSize(size);
  }

  // The teacher sets two boards for a week, and lets the browser remember the key.
  await sitDown(url, PROJECTOR);
  await fromShare(tab, "Organise a challenge");
  await tab.page.fill("#organise-form [name=title]", "Homework");
  await tab.page.fill("#organise-form [name=boards]", "2");
  await tab.page.check("#organise-form [name=no_guess]");
  // Ten mines on so small a board leave something to do after its start.
  await tab.page.selectOption("#organise-form [name=level]", "custom");
  for (const side of ["width", "height"]) await tab.page.fill(`#organise-form [name=${side}]`, "6");
  await press(tab, "Create");
  await press(tab, "Not now");
  await tab.says("#challenge-who", "Organiser's view");
  const publicLink = tab.page.url();
  await leave(tab, "remember");

  // Ada goes Back in the teacher's tab, and leaves her first board halfway.
  await tab.page.setViewportSize(PHONE);
  await tab.page.goBack();
  await eventually(() => offered(tab), ["I am the organiser…"]);
  await join(tab, "Ada");
  await assertUsable(tab);
  await start(tab);
  const flagged = tab.page.waitForResponse(MOVES);
  await tab.page.locator("#board [aria-label^=covered]").first().click({ button: "right" });
  await flagged;
  const adasBoard = await tab.board();
  await press(tab, "Standings", "#strip");
  await leave(tab, "remember");

  // Bo presses Continue and is asked who he is. He takes his link away with him.
  await goToDay(1);
  await sitDown(url);
  await tab.button("Continue").click();
  await eventually(() => offered(tab), ["I am Ada", "I am the organiser…"]);
  await assertUsable(tab);
  await join(tab, "Bo");
  await start(tab);
  await tab.says("#strip-person", "Bo");
  await playOut(tab, contest, "lost");
  await press(tab, "Standings", "#strip");
  await press(tab, "Leave");
  await assertUsable(tab);
  const bosLink = await copied(tab, "Copy my link");
  await press(tab, "Leave and forget me");
  await eventually(() => address(tab), /^#[0-9a-f]{32}$/);

  await goToDay(3);
  await sitDown(publicLink);
  await eventually(() => offered(tab), ["I am Ada", "I am the organiser…"]);
  await join(tab, CY);
  await start(tab);
  await tab.says("#strip-person", CY);
  await assertUsable(tab);

  // After five days Ada's board is as she left it.
  await goToDay(5);
  await sitDown(publicLink);
  await choose(tab, "Ada");
  await tab.says("#strip-person", "Ada");
  await tab.shows(adasBoard);
  await tab.page.locator("#board [aria-label^=flag]").click({ button: "right" });
  await playOut(tab, contest);
  await tab.button("Next board").click();
  await tab.says("#strip-headline", "Board 2 of 2");
  await playOut(tab, contest, "lost");

  await sitDown(bosLink);
  await playsAs(tab, "Bo");
  await start(tab, "Next board");
  await playOut(tab, contest);

  // Cy is still at his board when the week ends.
  await sitDown(publicLink);
  await choose(tab, CY);
  await tab.says("#strip-person", CY);
  await goToDay(8);
  await playOut(tab, contest, "won", "Won too late to count.");
  await tab.says("#strip-detail", "This board does not count.");
  await tab.says("#details", /^120:0\d:\d\d /);
  await assertUsable(tab);

  // The teacher looks at each board, the first of which was dealt twenty days ago.
  await goToDay(20);
  await sitDown(publicLink, PROJECTOR);
  await choose(tab, "the organiser…");
  await press(tab, "I am the organiser", "#question-dialog");
  await tab.says("#challenge-who", "Organiser's view");
  assert.deepEqual((await names(tab)).sort(), [CY, "Ada", "Bo"]);
  await assertUsable(tab);
  for (const [name, results] of [
    ["Ada", ["1 Won", "2 Lost"]],
    ["Bo", ["1 Lost", "2 Won"]],
  ]) {
    for (const board of [1, 2]) {
      await press(tab, name);
      await tab.sees("#boards-dialog[open]");
      assert.deepEqual(await boardRows(tab), results);
      if (name === "Bo") await tab.page.setViewportSize(PHONE);
      if (board === 1) await assertUsable(tab);
      await press(tab, `Review board ${board}`);
      await reads(tab, "#strip-headline", `${name}: board ${board} of 2`);
      await tab.sees("#replay:not([hidden])");
      if (board === 1) await assertUsable(tab);
      await press(tab, "Standings", "#strip");
    }
  }
  await press(tab, CY);
  await tab.says("#verdict", "Won too late to count.");
});
