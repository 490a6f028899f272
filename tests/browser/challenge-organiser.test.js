// An organiser: the form, the links, the standings on a projector, and the end of a challenge.

import assert from "node:assert/strict";
import { parseCsv } from "../support/challenges.js";
import {
  address,
  assertUsable,
  challengesAt,
  copied,
  download,
  fromShare,
  names,
  press,
  reads,
} from "./challenges.js";
import { skipAhead, stopClock } from "./clock.js";
import { cutOff, hold, refuse } from "./line.js";
import { browserTests, eventually } from "./support.js";

const test = browserTests({ movableClock: true });
const teams = (count) => Array.from({ length: count }, (_, index) => `Team ${index + 1}`);
const field = (name) => `#organise-form [name=${name}]`;
const agree = (tab, name) => press(tab, name, "#question-dialog");
const cutNames = (tab) =>
  tab.page.$$eval("#standings bdi", (all) =>
    all.filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent),
  );
const entrants = (tab) => tab.page.locator("#entrants bdi").allTextContents();

test(
  "a pasted list becomes links, and a mistake loses nothing",
  async ({ server, open }) => {
    const contest = challengesAt(server.url);
    const tab = await open();
    await fromShare(tab, "Organise a challenge");
    await tab.sees("#organise-fragile:not([hidden])");
    await tab.page.fill(field("title"), "<b>Week</b> 3");
    const pasted = '"Ada"\n\n"x;=1+1;"\nBo Li\n';
    await tab.page.fill(field("names"), `${pasted}ada`);
    await press(tab, "Create");
    await reads(tab, "#organise-error", "Line 5 repeats “ada” from line 1.");
    assert.equal(await tab.page.evaluate(() => `${getSelection()}`), "ada");
    await assertUsable(tab);

    await tab.page.fill(field("names"), pasted);
    await tab.page.fill(field("boards"), "none");
    await press(tab, "Create");
    await tab.says("#organise-error", "Boards must be a whole number from 1 to 10,000.");
    await tab.page.fill(field("boards"), "3");
    await tab.page.selectOption(field("level"), "custom");
    await tab.page.fill(field("width"), "12");
    await tab.page.selectOption(field("duration"), "1 hour");
    for (const name of ["no_guess", "same_boards", "hints_allowed"])
      await tab.page.click(field(name));
    const mend = await cutOff(
      tab.page,
      /challenges$/,
      refuse(429, "rate_limited", "No more today."),
    );
    await press(tab, "Create");
    await tab.says("#organise-error", "No more today.");
    mend();

    const release = await hold(tab.page, /challenges$/);
    let sent = 0;
    tab.page.on("request", (request) => (sent += request.url().endsWith("/challenges")));
    await tab.button("Create").dblclick();
    release();
    await press(tab, "Not now");
    await eventually(() => entrants(tab), ["Ada", "x;=1+1;", "Bo Li"]);
    assert.equal(sent, 1);
    assert.equal(await tab.text("#challenge-title"), "<b>Week</b> 3");
    const made = await contest.read((await address(tab)).slice("#challenge/".length));
    const { owner_id, boards, game, same_boards, hints_allowed, open_entry } = made;
    assert.deepEqual(
      [owner_id, boards, game.width, game.no_guess, same_boards, hints_allowed, open_entry],
      [undefined, 3, 12, true, false, true, false],
    );
    assert.equal(Date.parse(made.closes_at) - Date.parse(made.created_at), 3_600_000);

    await tab.page.reload();
    await press(tab, "Entrants…");
    await eventually(async () => (await entrants(tab)).length, 3);
    const answer = await cutOff(tab.page, /entries$/, (route) =>
      route.fetch().then(() => route.abort()),
    );
    await tab.page.fill("#entrants-name", "Cy");
    await press(tab, "Add");
    await tab.says("#entrants-error", "The server is not answering.");
    answer();
    await press(tab, "Add");
    await reads(tab, "#entrants-status", /^Added Cy/);
    const rows = (await copied(tab, "Copy list"))
      .trim()
      .split("\n")
      .map((row) => row.split("\t"));
    assert.deepEqual(
      rows.map(([name]) => name),
      ["Ada", "x;'=1+1;", "Bo Li", "Cy"],
    );
    assert.equal((await contest.read(rows[3][1].split("/").at(-1))).you.name, "Cy");
    const saved = parseCsv((await download(tab, "Save as CSV")).slice(1));
    assert.deepEqual(
      saved.map(({ name, link }) => [name, link]),
      rows,
    );

    assert.doesNotMatch(await tab.page.innerHTML("#entrants-dialog"), /[0-9a-f]{32}/);
    await press(tab, "Show links");
    assert.ok((await tab.text("#entrants")).includes(rows[0][1]));
    await assertUsable(tab);
  },
  { viewport: { width: 320, height: 568 } },
);

test("the owner's link leaves the address bar before it is even read", async ({
  server,
  context,
  open,
}) => {
  const { id, owner_id } = await challengesAt(server.url).create({ names: ["Ada"] });
  await context.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("blocked");
    };
  });
  const release = await hold(context, /\/challenges\//);
  const tab = await open(`challenge/${owner_id}`);
  await eventually(() => address(tab), "#challenge");
  release();
  await tab.says("#challenge-unsaved", /^This browser cannot remember/);
  const visited = await tab.page.evaluate(() => navigation.entries().map(({ url }) => url));
  assert.deepEqual(visited, [`${server.url}/#challenge/${id}`]);
  await tab.page.reload();
  await tab.says("#challenge-who", "Organiser's view");
  assert.equal(await copied(tab, "Copy my link"), `${server.url}/#challenge/${owner_id}`);
  assert.ok(!(await tab.page.content()).includes(owner_id));
});

test.long("a class fits a projector, whatever its names", async ({ server, context, open }) => {
  const odd = ["W".repeat(32), "\u202eשלום עולם", `Z${"\u0301\u0323".repeat(15)}`, "<img src=x>"];
  const alike = [1, 2].map((n) => `Maximiliane von Hohenzollern 7b${n}`);
  const made = await challengesAt(server.url).create({
    names: [...odd, ...alike, ...teams(24)],
    boards: 5,
  });
  // A reading that seems slow would add a line to the dialog.
  await stopClock(context);
  const tab = await open(`challenge/${made.owner_id}`);
  await eventually(async () => (await names(tab)).length, 30);
  assert.equal((await names(tab))[3], "<img src=x>");
  for (const [width, height, leastType] of [
    [1920, 1080, 28],
    [1024, 768, 18],
  ]) {
    await tab.page.setViewportSize({ width, height });
    await eventually(() => cutNames(tab), []);
    const { hidden, type, shapes } = await tab.page.$eval("#challenge-dialog", (dialog) => ({
      hidden: dialog.scrollHeight - dialog.clientHeight,
      type: Number.parseFloat(getComputedStyle(dialog.querySelector("bdi:not(.long)")).fontSize),
      shapes: [...dialog.querySelectorAll("tbody tr")].map((row) =>
        [row.offsetHeight, ...[...row.cells].map((cell) => cell.offsetLeft)].join(),
      ),
    }));
    assert.equal(hidden, 0);
    assert.ok(type >= leastType, `${type}`);
    assert.equal(new Set(shapes).size, 1, shapes.join(" "));
  }
  await context.clock.resume();
  await assertUsable(tab);
});

test("standings keep the focus as they change, and a row is watched from board to board", async ({
  server,
  open,
}) => {
  const contest = challengesAt(server.url);
  const { id, ids, owner_id } = await contest.create({ names: teams(120), boards: 2 });
  const tab = await open(`challenge/${owner_id}`);
  const scrolled = () => tab.page.$eval("#challenge-dialog", (dialog) => dialog.scrollTop);
  await tab.button("Team 70").focus();
  const before = await scrolled();
  assert.ok(before > 0);
  await contest.playBoard(ids["Team 70"]);
  await skipAhead(tab, tab.says("#standings tbody tr", /^1Team 701\/11/));
  assert.deepEqual([await tab.text(":focus"), await scrolled()], ["Team 70", before]);

  const late = ids["Team 120"];
  const first = await contest.deal(late);
  await press(tab, "Next");
  await tab.says("#standings-range", "91–120 of 120");
  assert.equal((await names(tab)).length, 30);
  await tab.page.locator("#standings tr", { hasText: "Team 120" }).locator("td").last().click();
  await agree(tab, "Show it");
  await tab.shows(first.board);
  await reads(tab, "#strip-headline", "Team 120: board 1 of 2");
  assert.equal(await tab.page.getAttribute("#board", "aria-readonly"), "true");
  await contest.playBoard(late);
  const second = await contest.deal(late);
  await skipAhead(tab, reads(tab, "#strip-headline", "Team 120: board 2 of 2"));
  await tab.shows(second.board);
  assert.equal(await address(tab), `#challenge/${id}`);
  await press(tab, "Standings", "#strip");
  await tab.sees("#challenge-dialog[open]");
});

test("removing, closing and deleting are confirmed, and the results hold no entrant's link", async ({
  server,
  open,
}) => {
  const contest = challengesAt(server.url);
  const { ids, owner_id } = await contest.create({ names: ["@Ada", "Bo"] });
  await contest.playBoard(ids["@Ada"]);
  const tab = await open(`challenge/${owner_id}`);
  await press(tab, "Entrants…");
  await press(tab, "Remove Bo");
  await agree(tab, "Cancel");
  assert.equal((await contest.read(owner_id)).entry_count, 2);
  await press(tab, "Remove Bo");
  await agree(tab, "Remove");
  await eventually(() => names(tab), ["@Ada"]);
  await press(tab, "Done");

  await press(tab, "Manage…");
  assert.equal(await copied(tab, "Copy organiser's link"), `${server.url}/#challenge/${owner_id}`);
  await assertUsable(tab);
  assert.match(
    await download(tab, "Save standings"),
    /elapsed_ms,watch_id\r\n1,"'@Ada",1,1,1,,71,\d+,\r\n$/,
  );
  const results = await download(tab, "Save every result");
  assert.match(results, /'@Ada.*won/);
  assert.ok(!results.includes(ids["@Ada"]));
  await press(tab, "Close challenge…");
  await agree(tab, "Close it");
  await tab.says("#challenge-state", /^This challenge is closed/);

  await press(tab, "Manage…");
  await press(tab, "Delete challenge…");
  await agree(tab, "Delete it");
  await tab.says("#challenge-state", /^This challenge was deleted/);
  await press(tab, "Leave");
  await fromShare(tab, "Your challenges");
  await tab.sees("#keys-none:not([hidden])");
});

test.long("a name cannot put a link of its own into the copied list", async ({ server, open }) => {
  const contest = challengesAt(server.url);
  const { id, ids, owner_id } = await contest.create({ names: ['Ada "A", B'], open_entry: true });
  await contest.call("POST", `challenges/${id}/entries`, { name: 'Bo",,http://example.org' });
  const tab = await open(`challenge/${owner_id}`);
  await press(tab, "Entrants…");
  const [[name, key]] = Object.entries(ids);
  assert.equal(await copied(tab, "Copy list"), `${name}\t${server.url}/#challenge/${key}\n`);
});

test.long(
  "an entrant's next board waits for a review that is still opening",
  async ({ server, open }) => {
    const contest = challengesAt(server.url);
    const settings = { names: ["Ada"], boards: 2, same_boards: false };
    const { ids, owner_id } = await contest.create(settings);
    await contest.deal(ids.Ada);
    const tab = await open(`challenge/${owner_id}`);
    await press(tab, "Ada");
    await reads(tab, "#strip-headline", "Ada: board 1 of 2");
    await contest.playBoard(ids.Ada, "lost");
    const release = await hold(tab.page, /\/moves\?since=0&/);
    await tab.button("Review").click();
    await contest.deal(ids.Ada);
    // The first reading may be older than the deal, and the third comes after the second is drawn.
    for (let readings = 0; readings < 3; readings++)
      await skipAhead(tab, tab.page.waitForResponse(/\/challenges\/\w+(\?|$)/));
    release();
    await tab.sees("#replay-slider");
    await reads(tab, "#strip-headline", "Ada: board 1 of 2");
  },
);
