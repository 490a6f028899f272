// A race between friends: one press, one link, and a rematch.

import assert from "node:assert/strict";
import {
  address,
  assertUsable,
  challengesAt,
  fromShare,
  GAME,
  names,
  playOut,
  press,
  reads,
  start,
} from "./challenges.js";
import { skipAhead } from "./clock.js";
import { cutOff, hold, MOVES } from "./line.js";
import { startNginx } from "./nginx.js";
import { store } from "./playing.js";
import { share } from "./sharing.js";
import { browserTests, eventually, variants } from "./support.js";

const test = browserTests({ movableClock: true });
const EASY = { width: 9, height: 9, mines: 10, no_guess: true, logic: "easy" };

async function join(tab, name) {
  await tab.page.fill("#challenge-name", name);
  await tab.keys("Enter");
  await reads(tab, "#challenge-state", new RegExp(`^You play as ${name}`));
}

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
  await reads(bo, "#challenge-state", /^You play as Bo/);
  await skipAhead(ada, reads(ada, "#strip-headline", "Bo wants a rematch."));
  await ada.button("Done").click();
  await press(ada, "Standings", "#strip");
  await press(ada, "Join the rematch");
  await reads(ada, "#challenge-state", /^You play as Ada/);
  assert.notEqual(ada.page.url(), link);
  assert.equal(ada.page.url(), bo.page.url());
  await eventually(async () => (await names(bo)).sort(), ["Ada", "Bo"]);

  await ada.page.goBack();
  await reads(ada, "#challenge-state", /^You win the race/);
  await press(ada, "Join the rematch");
  await reads(ada, "#challenge-state", /^You play as Ada/);
  await press(ada, "Leave");
  await eventually(() => address(ada), /^#[0-9a-f]{32}$/);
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

    const mend = await cutOff(tab.page, /entries$/, (route) =>
      route.fetch().then(() => route.abort()),
    );
    await tab.page.fill("#challenge-name", "Cy");
    await press(tab, "Join");
    await tab.says("#challenge-error", "The server is not answering.");
    mend();
    await press(tab, "Join");
    await tab.says("#challenge-error", /^Your first try took that name/);
    assert.equal(await tab.page.inputValue("#challenge-name"), "Cy 2");

    const release = await hold(tab.page, /entries$/);
    let sent = 0;
    tab.page.on("request", (request) => (sent += request.url().endsWith("entries")));
    await tab.page.fill("#challenge-name", "Bo");
    await tab.keys("Enter", "Enter");
    release();
    await reads(tab, "#challenge-state", /^You play as Bo/);
    assert.equal(sent, 1);

    // The entry that nobody can play does not hold up the result.
    await contest.playBoard(ada.id, "lost");
    await contest.playBoard(await tab.page.evaluate(() => history.state.pass));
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
    await played;
    await tab.page.goBack();
    await tab.says("#company-text", /^Shared game/);
    assert.equal(await tab.id(), shared);

    const later = await open();
    await later.button("Continue").click();
    await reads(later, "#strip", /^Race/);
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

test.long("Start stays where it is when the first standings arrive", async ({ open }) => {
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
  await skipAhead(
    ada,
    eventually(() => reading.length, 2),
  ); // The next read follows the drawing of the first.
  assert.deepEqual(await place(), before);
});
