// Who a tab plays as, in a browser that several people use.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import {
  address,
  assertUsable,
  challengesAt,
  choose,
  copied,
  fromShare,
  join,
  leave,
  offered,
  playsAs,
  press,
  reads,
  start,
} from "./challenges.js";
import { cutOff } from "./line.js";
import { store } from "./playing.js";
import { browserTests, eventually, PHONE, PLAIN_HOST } from "./support.js";

const test = browserTests();

test("a tab plays as the link that opened it, through Back, Forward and reloads", async ({
  server,
  open,
}) => {
  const { id, ids, owner_id } = await challengesAt(server.url).create({ names: ["Ada", "Bo"] });
  const tab = await open(`challenge/${owner_id}`);
  const { page } = tab;
  const follow = (linked) => page.goto(`${server.url}/#challenge/${linked}`);
  await tab.says("#challenge-who", "Organiser's view");
  await follow(ids.Ada);
  await playsAs(tab, "Ada");
  await start(tab);
  await tab.says("#strip-person", "Ada");

  await follow(ids.Bo);
  await playsAs(tab, "Bo");
  assert.equal(await page.isVisible("#strip"), false);
  await page.reload();
  await playsAs(tab, "Bo");

  const everyone = ["I am Ada", "I am Bo", "I am the organiser…"];
  for (const move of ["goBack", "reload", "goBack", "reload", "goForward"]) {
    await page[move]();
    await eventually(() => offered(tab), everyone);
    assert.deepEqual(
      [await address(tab), await tab.text("#challenge-who")],
      [`#challenge/${id}`, ""],
    );
  }
  await choose(tab, "Bo");
  await playsAs(tab, "Bo");
  await leave(tab, "forget");
  await page.goBack();
  await eventually(() => offered(tab), ["I am Ada", "I am the organiser…"]);
});

// The headless Chromium caches no pages, so this does to the page what the cache would.
test.long("a page that Back takes from the cache asks who is playing", async ({ server, open }) => {
  const { ids, owner_id } = await challengesAt(server.url).create({ names: ["Ada"] });
  const tab = await open(`challenge/${owner_id}`);
  await tab.says("#challenge-who", "Organiser's view");
  await tab.page.evaluate((laterKey) => {
    sessionStorage.setItem("minesweeper.key", laterKey);
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
  }, ids.Ada);
  await eventually(() => offered(tab), ["I am the organiser…"]);
});

test.long("Back just after Leave returns to the challenge", async ({ server, open }) => {
  const { ids } = await challengesAt(server.url).create({ names: ["Ada"] });
  const tab = await open(`challenge/${ids.Ada}`);
  await playsAs(tab, "Ada");
  await leave(tab, "remember");
  // On a busy machine the dialog's event comes this late: the address is back, and the dialog is not.
  await tab.page.$eval("#challenge-dialog", (dialog) =>
    addEventListener("popstate", () => dialog.dispatchEvent(new Event("close"))),
  );
  await tab.page.goBack();
  await eventually(() => offered(tab), ["I am Ada"]);
});

test.long("Leave says where else a person is remembered", async ({ server, open }) => {
  for (const ending of [/brings you back\.$/, /also remembers you in 1 other challenge,/]) {
    const { ids } = await challengesAt(server.url).create({ names: ["Ada"] });
    const tab = await open(`challenge/${ids.Ada}`);
    await playsAs(tab, "Ada");
    await press(tab, "Leave");
    await tab.says("#leave-text", ending);
  }
});

test.long(
  "the public link asks who is playing, even in a tab that plays",
  async ({ server, open }) => {
    const { id, ids } = await challengesAt(server.url).create({ names: ["Ada"] });
    const tab = await open(`challenge/${ids.Ada}`);
    await start(tab);
    await tab.page.goto(`${server.url}/#challenge/${id}`);
    await eventually(() => offered(tab), ["I am Ada"]);
    assert.equal(await tab.page.isVisible("#strip"), false);
    await tab.keys("Enter");
    assert.equal(await tab.text("#challenge-who"), "");

    await choose(tab, "Ada");
    await tab.says("#strip-person", "Ada");
    const other = await open(`challenge/${id}`);
    await eventually(() => offered(other), ["I am Ada"]);
    await tab.page.reload();
    await tab.says("#strip-person", "Ada");
  },
);

test.long(
  "a lost reply to Join costs no name, and lends it to nobody else",
  async ({ server, open }) => {
    const contest = challengesAt(server.url);
    const { id } = await contest.create({});
    const tab = await open(`challenge/${id}`);
    await cutOff(tab.page, /entries$/, (route) => route.fetch().then(() => route.abort()));
    await tab.page.fill("#challenge-name", "Ada");
    await press(tab, "Join");
    await tab.says("#challenge-error", "The server is not answering.");
    await tab.page.close();

    const again = await open(`challenge/${id}`);
    await join(again, "Ada");
    assert.equal(await again.count("#standings tbody tr"), 1);
    await again.sees("#challenge-keep");
    const link = await copied(again, "Copy my link");
    const { you, entry_count } = await contest.read(link.split("/").at(-1));
    assert.deepEqual([you.name, entry_count], ["Ada", 1]);

    await leave(again, "forget");
    await again.page.goBack();
    await again.page.fill("#challenge-name", "Ada");
    await press(again, "Join");
    await again.says("#challenge-error", /^That name is taken/);
  },
);

test.long("Escape and a double click leave nobody by accident", async ({ server, open }) => {
  const { ids } = await challengesAt(server.url).create({ names: ["Ada"] });
  const tab = await open(`challenge/${ids.Ada}`);
  await playsAs(tab, "Ada");
  await tab.keys("Tab", "Escape");
  await tab.sees("#leave-dialog[open]");
  await tab.keys("Enter");
  await tab.button("Leave").dblclick();
  await tab.sees("#leave-dialog[open]");
  await tab.page.reload();
  await playsAs(tab, "Ada");
});

test.long("every way off a timed board asks first", async ({ server, open }) => {
  const { ids } = await challengesAt(server.url).create({ names: ["Ada"] });
  const tab = await open(`challenge/${ids.Ada}`);
  await start(tab);
  const board = await tab.board();
  const through = (button, next) => async () => {
    await tab.button(button).click();
    await press(tab, next);
  };
  for (const way of [
    () => tab.button("Expert").click(),
    () => tab.page.click("#no-guess"),
    through("Custom…", "Start"),
    through("Daily board", "Play"),
    () => fromShare(tab, "Race a friend"),
    () => fromShare(tab, "Organise a challenge"),
  ]) {
    await way();
    await tab.sees("#question-dialog[open]");
    assert.equal(await tab.text("#question-title"), "Leave this board?");
    await tab.keys("Escape", "Escape");
    await eventually(() => tab.count("dialog[open]"), 0);
    await eventually(() => tab.page.isChecked("#no-guess"), true);
    assert.deepEqual(await tab.board(), board);
  }
  await tab.button("Expert").click();
  await press(tab, "Leave the board", "#question-dialog");
  await eventually(() => address(tab), /^#[0-9a-f]{32}$/);
  await tab.page.goBack();
  await eventually(() => offered(tab), ["I am Ada"]);
});

test.long(
  "links that only this computer can open come with a warning",
  async ({ server, open }) => {
    const { owner_id } = await challengesAt(server.url).create({ names: ["Ada"] });
    for (const host of ["127.0.0.1", PLAIN_HOST]) {
      const tab = await open(`challenge/${owner_id}`, { url: `http://${host}:${server.port}` });
      const check = async (shown) => {
        await tab.sees(shown);
        const warnings = tab.page.getByText("Other devices cannot open links to 127.0.0.1.");
        assert.equal(await warnings.filter({ visible: true }).count(), Number(host !== PLAIN_HOST));
      };
      for (const [button, dialog] of [
        ["Entrants…", "#entrants-dialog"],
        ["Manage…", "#manage-dialog"],
      ]) {
        await press(tab, button);
        await check(dialog);
        await tab.keys("Escape");
      }
      await leave(tab, "remember");
      await fromShare(tab, "Watch only");
      await check("#share-link");
      await press(tab, "Race a friend");
      await check("#challenge-link");
    }
  },
);

// The sample is what the first release's page left in localStorage, with names in place of the ids
// and the cell that belong to a server's challenge.
test.long(
  "all that an earlier release stored still opens, and its keys by choice alone",
  async ({ server, api, context, open }) => {
    const contest = challengesAt(server.url);
    const { id, ids, owner_id } = await contest.create({
      names: ["Ada"],
      boards: 2,
      open_entry: true,
    });
    const bo = await contest.call("POST", `challenges/${id}/entries`, { name: "Bo" });
    const game = await contest.deal(ids.Ada);
    const y = game.board.findIndex((row) => row.includes("*"));
    const x = game.board[y].indexOf("*");
    const values = {
      PUBLIC_ID: id,
      OWNER_ID: owner_id,
      ADA_ID: ids.Ada,
      BO_ID: bo.id,
      GAME_ID: game.id,
    };
    const sample = (await readFile(new URL("storage-sample.json", import.meta.url), "utf8"))
      .replace(/[A-Z]+_ID/g, (name) => values[name])
      .replace('"FLAG_X"', x)
      .replace('"FLAG_Y"', y);
    const items = Object.entries(JSON.parse(sample));
    await store(
      context,
      Object.fromEntries(items.map(([name, value]) => [name, JSON.stringify(value)])),
    );

    const tab = await open(`challenge/${id}`);
    await eventually(() => offered(tab), ["I am Ada", "I am Bo", "I am the organiser…"]);
    await assertUsable(tab);
    await eventually(async () => (await api.history(game.id)).at(-1), `flag ${x},${y}`);
    await choose(tab, "the organiser…");
    await press(tab, "Cancel", "#question-dialog");
    assert.equal(await tab.text("#challenge-who"), "");
    await choose(tab, "the organiser…");
    await press(tab, "I am the organiser", "#question-dialog");
    await tab.says("#challenge-who", "Organiser's view");

    const ada = await open(`challenge/${id}`);
    await choose(ada, "Ada");
    await ada.says("#strip-person", "Ada");
    assert.equal((await ada.board())[y][x], "F");

    const other = await open();
    await other.button("Best times").click();
    await other.says("#times", /1\.2\d* s/);
    await other.says("#stats-figures", /100%/);
    await other.keys("Escape");
    await fromShare(other, "Your challenges");
    await other.page.getByRole("button", { name: /^Open Week 3, As .Bo/ }).click();
    await playsAs(other, "Bo");
    await reads(other, "#challenge-state", "Your clock runs from Start.");
  },
  PHONE,
);
