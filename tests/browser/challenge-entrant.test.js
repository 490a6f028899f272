// An entrant who was handed a link, and how the page keeps a challenge up to date.

import assert from "node:assert/strict";
import {
  address,
  challengesAt,
  choose,
  copied,
  fromShare,
  leave,
  names,
  playOut,
  playsAs,
  press,
  reads,
  start,
} from "./challenges.js";
import { skipAhead, stopClock } from "./clock.js";
import { cutOff, refuse } from "./line.js";
import { browserTests, eventually, PLAIN_HOST } from "./support.js";

const test = browserTests();
const STANDINGS = /\/challenges\/\w+\?/;

test("an entrant plays board after board, through a reload and on another device", async ({
  server,
  open,
  newProfile,
}) => {
  const contest = challengesAt(server.url);
  const { id, ids } = await contest.create({ names: ["Ada", "Bo"], boards: 2 });
  await contest.playBoard(ids.Bo);
  const tab = await open(`challenge/${ids.Ada}`);
  await tab.says(
    "#challenge-rules",
    /^2 boards, the same for everyone · 9 × 9 .* no hints · closes/,
  );
  assert.equal(await address(tab), `#challenge/${id}`);
  assert.equal(await copied(tab, "Copy my link"), `${server.url}/#challenge/${ids.Ada}`);
  await press(tab, "Bo");
  await tab.says("#boards-score", /You see only boards that you have finished/);
  assert.equal(await tab.count("#boards tr"), 0);
  await press(tab, "Close");

  const json = { code: "rate_limited", detail: "Come back next week." };
  const allow = await cutOff(tab.page, /next$/, (route) =>
    route.fulfill({ status: 429, headers: { "Retry-After": "604800" }, json }),
  );
  await press(tab, "Start");
  await tab.says("#challenge-error", "Come back next week.");
  allow();

  let lost = 0;
  await tab.page.route(/next$/, (route) =>
    lost++ ? route.fallback() : route.fetch().then(() => route.abort()),
  );
  await start(tab);
  await tab.says("#strip-headline", "Board 1 of 2");
  await playOut(tab, contest, "lost");
  await tab.says("#strip-detail", "Won 0 of 1, rank 2 of 2");
  await tab.button("Next board").dblclick();
  await tab.says("#strip-headline", "Board 2 of 2");
  const board = await tab.board();
  await tab.page.reload();
  await tab.says("#strip-headline", "Board 2 of 2");
  await tab.shows(board);
  assert.equal(await address(tab), `#challenge/${id}`);

  const phone = await open(`challenge/${ids.Ada}`, { profile: await newProfile() });
  await phone.says("#strip-headline", "Board 2 of 2");
  await playOut(phone, contest);
  await press(phone, "Standings", "#result");
  await reads(phone, "#challenge-state", "You have played every board. Won 1 of 2, rank 1 of 2.");
});

test.long(
  "two entries in one browser keep to their tabs, and are listed",
  async ({ server, open }) => {
    const { ids } = await challengesAt(server.url).create({ names: ["Ada", "Bo"] });
    const ada = await open(`challenge/${ids.Ada}`);
    await playsAs(ada, "Ada");
    const bo = await open(`challenge/${ids.Bo}`);
    await playsAs(bo, "Bo");
    await ada.page.reload();
    await playsAs(ada, "Ada");

    const tab = await open();
    await fromShare(tab, "Your challenges");
    await tab.page.getByRole("button", { name: /^Forget Week 3, As .Ada/ }).click();
    await press(tab, "Forget", "#question-dialog");
    await eventually(() => tab.count("#keys li"), 1);
    await tab.page.getByRole("button", { name: /^Open Week 3/ }).click();
    await playsAs(tab, "Bo");
  },
);

test(
  "an entrant is told of being removed, of the close and of the deletion",
  async ({ server, open, newProfile }) => {
    const contest = challengesAt(server.url);
    const { id, ids, owner_id } = await contest.create({ names: ["Ada", "Bo"], boards: 2 });
    const ada = await open(`challenge/${ids.Ada}`);
    const bo = await open(`challenge/${ids.Bo}`, { profile: await newProfile() });
    await Promise.all([start(ada), start(bo)]);

    await contest.call("DELETE", `challenges/${owner_id}/entries/1`);
    await skipAhead(ada, ada.sees("#challenge-dialog[open]"));
    await ada.says("#challenge-state", /^The organiser has removed your entry/);
    await ada.page.reload();
    await ada.says("#challenge-state", /^The organiser has removed your entry/);

    const onlooker = await open(`challenge/${id}`, { profile: await newProfile() });
    await onlooker.says("#challenge-state", "To play, open the link that the organiser gave you.");
    await contest.call("POST", `challenges/${owner_id}/close`);
    await skipAhead(bo, bo.says("#strip-detail", "This board does not count."));

    await contest.call("DELETE", `challenges/${owner_id}`);
    await bo.page.reload();
    await bo.says("#challenge-state", "This challenge was deleted, or has expired.");
    await onlooker.page.goto(`${server.url}/#challenge/${ids.Bo.slice(0, -3)}`);
    await onlooker.says("#challenge-state", /^This link opens nothing/);
  },
  { movableClock: true },
);

test("polling rests in a hidden tab, honours Retry-After, and outlasts a broken line", async ({
  server,
  context,
  open,
}) => {
  const contest = challengesAt(server.url);
  const { ids } = await contest.create({ names: ["Ada", "Bo"] });
  await stopClock(context);
  await context.addInitScript(() => {
    const { fetch } = window;
    window.polls = 0;
    window.fetch = (path, options) => {
      window.polls += path.startsWith("challenges/");
      return fetch(path, options);
    };
  });
  const tab = await open(`challenge/${ids.Ada}`);
  await eventually(() => names(tab), ["Ada", "Bo"]);
  const pollsIn = async (ms) => {
    await tab.page.evaluate(() => Object.assign(window, { polls: 0 }).polls);
    await context.clock.runFor(ms);
    return tab.page.evaluate(() => window.polls);
  };
  const setHidden = (value) =>
    tab.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);

  assert.equal(await pollsIn(1900), 0);
  await setHidden(true);
  assert.equal(await pollsIn(60_000), 0);

  const json = { code: "rate_limited", detail: "Wait 30 seconds." };
  const allow = await cutOff(tab.page, STANDINGS, (route) =>
    route.fulfill({ status: 429, headers: { "Retry-After": "30" }, json }),
  );
  await setHidden(false);
  await tab.says("#challenge-trouble", "Wait 30 seconds. The page keeps trying.");
  allow();
  assert.equal(await pollsIn(29_000), 0);

  const mend = await cutOff(tab.page, STANDINGS);
  assert.equal(await pollsIn(1000), 1);
  await tab.says("#challenge-trouble", /^The server is not answering/);
  await cutOff(tab.page, /next$/, refuse(409, "challenge_closed", "Closed."));
  await press(tab, "Start");
  await tab.says("#challenge-error", "This challenge is closed.");
  await contest.playBoard(ids.Bo);
  mend();
  await context.clock.resume();
  await skipAhead(
    tab,
    eventually(() => names(tab), ["Bo", "Ada"]),
  );
  await tab.says("#challenge-trouble", "");
  assert.equal(await tab.text("#challenge-error"), "This challenge is closed.");
});

test.long(
  "on plain http an entrant copies their link, leaves a board, and comes Back to it",
  async ({ server, open }) => {
    const { ids } = await challengesAt(server.url).create({ names: ["Ada"] });
    const url = `http://${PLAIN_HOST}:${server.port}`;
    const tab = await open(`challenge/${ids.Ada}`, { url });
    await tab.page.evaluate(() =>
      addEventListener("copy", ({ target }) => Object.assign(window, { copied: target.value })),
    );
    await press(tab, "Copy my link");
    await tab.says("#challenge-status", /^Copied your link/);
    assert.equal(await tab.page.evaluate(() => window.copied), `${url}/#challenge/${ids.Ada}`);

    await start(tab);
    const board = await tab.board();
    await press(tab, "Standings", "#strip");
    await leave(tab, "remember");
    assert.equal(await tab.page.isVisible("#strip"), false);
    await tab.page.goBack();
    await choose(tab, "Ada");
    await tab.shows(board);
    await eventually(() => tab.count("dialog[open]"), 0);
  },
);
