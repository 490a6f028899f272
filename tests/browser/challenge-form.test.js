// The form that makes a challenge: a class's register, the warning of a restart, and the link.
import assert from "node:assert/strict";
import { startServer } from "../support/server.js";
import { temporaryFolder } from "../support/stores.js";
import {
  assertUsable,
  challengesAt,
  copied,
  download,
  fromShare,
  press,
  reads,
} from "./challenges.js";
import { hold } from "./line.js";
import { browserTests, eventually, PHONE } from "./support.js";

const test = browserTests(PHONE);
const REGISTER =
  "Class 7b\nName;Vorname;Geboren\nByron;Ada;10.12.2012\nLi;Bo;1.2.2013\nLI;BO;3.4.2013";
const box = (tab, name) => tab.page.getByRole("checkbox", { name });
const ticked = (tab) => tab.page.locator("#organise-rows :checked + bdi").allTextContents();

test("a register gives only the names that were picked, and then the organiser's link", async ({
  server,
  open,
}) => {
  const tab = await open();
  await fromShare(tab, "Organise a challenge");
  await tab.says(
    "#organise-fragile:not([hidden])",
    /^A restart of this server loses the challenge/,
  );
  await tab.page.fill("#organise-names", REGISTER);
  await press(tab, "Create");
  await tab.says("#organise-error", /^The list has several columns/);
  await box(tab, /^Vorname$/).check();
  await box(tab, /^Name$/).check();
  await eventually(() => ticked(tab), ["Ada Byron", "Bo Li", "BO LI"]);
  await press(tab, "Create");
  await reads(tab, "#organise-error", "Line 5 repeats “BO LI” from line 4.");
  await box(tab, /^Bo Li/).uncheck();
  await tab.says("#organise-count", "2 names, 3 left out. Each gets a link.");
  await assertUsable(tab);

  await press(tab, "Create");
  const link = await copied(tab, "Copy the link");
  assert.ok((await download(tab, "Save it as a file")).endsWith(`\n${link}\n`));
  const { owner_id, standings } = await challengesAt(server.url).read(link.split("/").at(-1));
  assert.deepEqual(
    standings.map(({ name }) => name),
    ["Ada Byron", "BO LI"],
  );
  assert.equal(link, `${server.url}/#challenge/${owner_id}`);
  assert.ok(!(await tab.page.content()).includes(owner_id));
  await assertUsable(tab);
  await press(tab, "Continue");
  await tab.sees("#entrants-dialog[open]");
});

test.long(
  "nothing is made before the warning, or with another table's columns",
  async ({ open }) => {
    const tab = await open();
    let made = 0;
    tab.page.on("request", (request) => (made += request.url().endsWith("/challenges")));
    const release = await hold(tab.page, /\/names$/);
    await fromShare(tab, "Organise a challenge");
    await press(tab, "Create");
    release();
    await tab.says("#organise-error", /^Nothing has been made yet/);

    await tab.page.fill("#organise-names", "7b\tAda");
    await box(tab, /^Ada$/).check();
    await eventually(() => ticked(tab), ["Ada"]);
    await tab.page.fill("#organise-names", "Bo\t10.12.2012");
    await press(tab, "Create");
    await tab.says("#organise-error", /^The list has several columns/);
    assert.equal(made, 0);
  },
);

test.long(
  "a server with a store gives no warning, and a list has 1,000 names",
  async ({ open }) => {
    const folder = await temporaryFolder();
    const durable = await startServer(["--store", `sqlite:${folder.path}/games.db`]);
    try {
      const tab = await open(undefined, { url: durable.url });
      await fromShare(tab, "Organise a challenge");
      const teams = Array.from({ length: 1001 }, (_, index) => `Team ${index}`);
      await tab.sees("#organise-names");
      // Playwright's fill inserts the lines one by one, which takes Chromium many seconds.
      await tab.page.$eval(
        "#organise-names",
        (area, text) => (area.value = text),
        teams.join("\n"),
      );
      await tab.page.click("#organise-create");
      await tab.says("#organise-error", "Line 1001 is past the 1,000 names that a list may have.");
      assert.ok(await tab.page.isHidden("#organise-fragile"));
    } finally {
      await durable.stop();
      await folder.remove();
    }
  },
);
