// A race between friends: one press, one link, and a rematch.

import assert from "node:assert/strict";
import {
  address,
  assertUsable,
  challengesAt,
  choose,
  copied,
  fromShare,
  GAME,
  join,
  leave,
  names,
  playOut,
  playsAs,
  press,
  reads,
  start,
} from "./challenges.js";
import { skipAhead, stopClock } from "./clock.js";
import { hold, MOVES } from "./line.js";
import { startNginx } from "./nginx.js";
import { moveIsNoted, store } from "./playing.js";
import { share } from "./sharing.js";
import { browserTests, eventually, variants } from "./support.js";

const test = browserTests({ movableClock: true });
const EASY = { width: 9, height: 9, mines: 10, no_guess: true, logic: "easy" };

test("two friends race behind a path prefix, review, and meet in one rematch", async ({
  t,
  server,
  context,
  newProfile,
  open,
}) => {
  const contest = challengesAt(server.url);
  const url = `http://127.0.0.1:${await startNginx(t, server.port, false)}/minesweeper`;
  await store(context, { choice: JSON.stringify(EASY) });
  const ada = await open("", { url });
  await fromShare(ada, "Race a friend");
  await join(ada, "Ada");
  const link = await ada.page.inputValue("#challenge-link");
  assert.equal(link, ada.page.url());
  const id = link.slice(`${url}/#challenge/`.length);
  const { you, owner_id } = await contest.read(id);
  assert.deepEqual([you, owner_id], [undefined, undefined]);

  const bo = await open(`challenge/${id}`, { url, profile: await newProfile() });
  await join(bo, "Bo");
  assert.equal(
    (await contest.read((await copied(bo, "Copy my link")).split("/").at(-1))).you.name,
    "Bo",
  );
  await press(bo, "Ada");
  await reads(bo, "#challenge-status", "Ada has not started.");
  await start(ada);
  await reads(ada, "#strip-detail", /^Bo ?Not started/);
  await start(bo);
  assert.deepEqual(await bo.board(), await ada.board());
  await skipAhead(ada, reads(ada, "#strip-detail", /^Bo ?\d+%/));
  assert.equal(ada.page.url(), link);

  await playOut(ada, contest);
  await reads(ada, "#strip-headline", "Waiting for Bo to finish.");
  await playOut(bo, contest, "lost");
  await skipAhead(ada, reads(ada, "#strip-headline", "You win the race!"));
  await reads(bo, "#strip-headline", "Ada wins the race.");

  await ada.button("Result").click();
  await press(ada, "Bo");
  await ada.shows(await bo.board());
  await reads(ada, "#strip-headline", "Bo's game");
  await ada.button("Review").click();
  await ada.sees("#replay:not([hidden])");

  await bo.button("Result").click();
  await bo.button("Rematch").dblclick();
  await reads(bo, "#challenge-state", /^Nobody else has joined yet/);
  // The second half of a slower double click finds Start in the same button.
  await bo.page.dispatchEvent("#challenge-go", "click", { detail: 2 });
  await skipAhead(ada, reads(ada, "#strip-detail", "Bo wants a rematch."));
  await ada.button("Done").click();
  await press(ada, "Standings", "#strip");
  await reads(ada, "#challenge-state", "You win the race! Bo wants a rematch.");
  await press(ada, "Join the rematch");
  await reads(ada, "#challenge-state", "Your clock runs from Start.");
  await playsAs(ada, "Ada");
  assert.notEqual(ada.page.url(), link);
  assert.equal(ada.page.url(), bo.page.url());
  await eventually(async () => (await names(bo)).sort(), ["Ada", "Bo"]);
  await reads(bo, "#challenge-state", "Your clock runs from Start.");

  await ada.page.goBack();
  await choose(ada, "Ada");
  await skipAhead(ada, ada.says("#challenge-go", "Go to the rematch"));
  await reads(ada, "#challenge-state", "You win the race!");
  await press(ada, "Go to the rematch");
  await reads(ada, "#challenge-state", "Your clock runs from Start.");
  assert.deepEqual((await names(ada)).sort(), ["Ada", "Bo"]);
  await leave(ada, "remember");
  await fromShare(ada, "Race a friend");
  await eventually(() => ada.page.inputValue("#challenge-name"), "Ada");
});

test.long(
  "joining twice makes one entry, and a refusal keeps the name",
  async ({ server, open }) => {
    const contest = challengesAt(server.url);
    const { id } = await contest.call("POST", "challenges", { game: GAME });
    const ada = await contest.call("POST", `challenges/${id}/entries`, { name: "Ada" });
    const tab = await open(`challenge/${id}`);
    await press(tab, "Join");
    await tab.says("#challenge-error", "Type a name first.");
    await tab.page.fill("#challenge-name", " ada ");
    await press(tab, "Join");
    await tab.says("#challenge-error", /^That name is taken/);
    assert.equal(await tab.page.inputValue("#challenge-name"), " ada ");

    await contest.call("POST", `challenges/${id}/entries`, { name: "Cy" });
    const release = await hold(tab.page, /entries$/);
    let sent = 0;
    tab.page.on("request", (request) => (sent += request.url().endsWith("entries")));
    await tab.page.fill("#challenge-name", "Bo");
    await tab.keys("Enter", "Enter");
    release();
    await playsAs(tab, "Bo");
    assert.equal(sent, 1);

    // The entry that has not started does not hold up the result.
    await contest.playBoard(ada.id, "lost");
    await contest.playBoard(await tab.page.evaluate(() => history.state.key));
    await skipAhead(tab, reads(tab, "#challenge-state", "You win the race!"));
  },
);

test.long(
  "a race is reached from a shared game, and is continued as a race",
  async ({ context, open }) => {
    await store(context, { choice: JSON.stringify(EASY) });
    const tab = await open();
    const shared = await share(tab, "Play together");
    await fromShare(tab, "Race a friend");
    await join(tab, "Ada");
    await start(tab);
    const race = await address(tab);
    const played = tab.page.waitForResponse(MOVES);
    await tab.page.locator("#board [aria-label^=covered]").first().click({ button: "right" });
    await moveIsNoted(tab, (await played).url().split("/").at(-2));
    await tab.page.goBack();
    await tab.says("#sharing-text", /^Shared game/);
    assert.equal(await tab.id(), shared);

    const later = await open();
    await later.button("Continue").click();
    await choose(later, "Ada");
    await reads(later, "#strip", /^AdaRace/);
    assert.equal(await address(later), race);
    assert.equal(await later.count("#board [aria-label^=flag]"), 1);
  },
);

for (const colorScheme of variants(["dark", "light"])) {
  test(
    `a race fits a narrow phone, and takes only a keyboard: ${colorScheme}`,
    async ({ server, open }) => {
      const contest = challengesAt(server.url);
      const { id } = await contest.call("POST", "challenges", { game: GAME });
      const rival = await contest.call("POST", `challenges/${id}/entries`, {
        name: "W".repeat(32),
      });
      await contest.playBoard(rival.id, "lost");
      const tab = await open(`challenge/${id}`);
      await tab.sees("#challenge-name:focus");
      await assertUsable(tab);
      await tab.keys("B", "o", "Enter");
      await tab.sees("#challenge-go:focus");
      await tab.keys("Enter");
      await reads(tab, "#strip-detail", /Lost at \d+%/);
      assert.equal(await tab.count("main.scrolls"), 0);
      await assertUsable(tab);
      await tab.keys("n");
      await reads(tab, "#challenge-state", /Your clock is running/);
      await assertUsable(tab);
    },
    { colorScheme, viewport: { width: 320, height: 568 } },
  );
}

test.long("Start stays where it is when the first standings arrive", async ({ context, open }) => {
  // A reading that seems slow would add a line to the dialog.
  await stopClock(context);
  const ada = await open("");
  await fromShare(ada, "Race a friend");
  await ada.sees("#challenge-name:focus");
  const reading = [];
  await ada.page.route(/\/challenges\/\w{82}(\?|$)/, (route) => reading.push(route));
  await join(ada, "Ada");
  const place = () => ada.button("Start").boundingBox();
  const before = await place();
  await eventually(() => reading.length, 1);
  await reading[0].continue();
  // This event ends the pause before the next read, which follows the drawing of the first.
  await eventually(async () => {
    await ada.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    return reading.length;
  }, 2);
  assert.deepEqual(await place(), before);
});
