// The line after a loss, the review, and practice from a position in it.

import assert from "node:assert/strict";
import { stopClock } from "./clock.js";
import { alterReplies, cellsWith, checkAccess, controlBoxes, SCREENS } from "./coaching.js";
import { cutOff, hold, MOVES, STARTED } from "./line.js";
import { bestTimes, finish, openNoGuess, win } from "./playing.js";
import { browserTests, eventually, PHONE, SMALL, variants } from "./support.js";

const test = browserTests();

const reveal = (x, y) => ({ action: "reveal", x, y });

/** The page is told that each move took its wait in ms, or else 100, however slow this machine is. */
async function finished({ api, open }, settings, moves, waits = {}) {
  const id = await api.create(settings);
  for (const { action, x, y } of moves) await api.move(id, action, x, y);
  const tab = await open(id);
  await alterReplies(tab.page, /\/moves\?since=0&/, (reply) => {
    let elapsed = 0;
    for (const move of reply.moves) {
      move.elapsed_ms = elapsed;
      elapsed += waits[move.version + 1] ?? 100;
    }
  });
  await tab.sees("#result");
  return { id, tab };
}

/** Two forced guesses, a safe move, a flag, and a proven mine. */
const eventful = (tools) =>
  finished(tools, { layout: SMALL }, [
    reveal(4, 0),
    reveal(0, 0),
    reveal(3, 1),
    { action: "flag", x: 3, y: 0 },
    reveal(3, 2),
  ]);

async function reviewLoss(tab) {
  await tab.page.click("#loss-line");
  await tab.sees(".odds");
}

const next = (tab) => tab.button("Next guess or mistake").click();
const marks = (tab) =>
  tab.page.locator("#review-marks > *").evaluateAll((all) => all.map((mark) => mark.dataset.tone));

const LOSSES = [
  [SMALL, reveal(3, 0), "Avoidable: it was a certain mine.", "Certain mine"],
  [
    ["...X...", ".......", "...X..X"],
    reveal(6, 2),
    "Avoidable: another cell was safe.",
    "Needless guess",
  ],
  [["..X", "..."], reveal(2, 0), "Bad luck: a forced guess at 50% risk.", "Forced guess"],
];
for (const [layout, move, line, title] of variants(LOSSES)) {
  test(`a loss says why, and leads to its move: ${title}`, async (tools) => {
    const { tab } = await finished(tools, { layout, start: { x: 0, y: 0 } }, [move]);
    await tab.says("#loss-cause", line);
    await reviewLoss(tab);
    await tab.says("#replay-position", "1 of 2");
    await tab.says("#review-title", title);
    assert.deepEqual(await cellsWith(tab, ".played"), [`${move.x},${move.y}`]);
  });
}

test.long("a guess is compared fairly with the best one", async (tools) => {
  const start = { x: 0, y: 0 };
  for (const [layout, moves, line, remark] of [
    [
      ["..X", "..."],
      [reveal(2, 0)],
      /a forced guess at 50%/,
      /picked row 2, column 3, at the same/,
    ],
    [
      [".X......", "........", "........", ".......X"],
      [reveal(1, 0)],
      "Bad luck at 33% risk; the best had 4%.",
      /The best guess was .*, at 4% risk\.$/,
    ],
    [
      ["..X", ".X.", "X.."],
      [reveal(2, 2), reveal(1, 1)],
      "Bad luck: a forced guess at 11% risk.",
      /The best guess was .*, at 44% risk\. Explain says why\.$/,
    ],
  ]) {
    const { tab } = await finished(tools, { layout, start }, moves);
    await tab.page.setViewportSize(PHONE.viewport);
    await tab.says("#loss-cause", line);
    await reviewLoss(tab);
    await tab.says("#review-text", remark);
    await checkAccess(tab);
  }
});

test.long(
  "the line outlasts a broken connection, moves nothing, and leaves with its game",
  async ({ play }) => {
    const { id, tab } = await play(STARTED);
    const mend = await cutOff(tab.page, /\/review\?/);
    const failed = tab.page.waitForEvent("requestfailed", (request) =>
      /review/.test(request.url()),
    );
    await tab.click(3, 0);
    await failed;
    const places = async () => [
      await controlBoxes(tab),
      await tab.page.locator("#verdict").boundingBox(),
    ];
    const before = await places();
    mend();
    await tab.says("#loss-cause", /^Avoidable/);
    assert.deepEqual(await places(), before);
    await tab.button("Play again").click();
    await tab.id(id);
    for (const [x, y] of [
      [0, 0],
      [3, 1],
      [4, 0],
      [4, 1],
      [4, 2],
    ])
      await tab.click(x, y);
    await tab.says("#verdict", "You won!");
    assert.equal(await tab.page.isVisible("#loss-line"), false);
  },
);

test("a finished game replays: play, pause, step, slider and speed", async (tools) => {
  const { tab } = await finished(tools, STARTED, [
    { action: "flag", x: 3, y: 1 },
    reveal(4, 2),
    { action: "chord", x: 2, y: 0 },
  ]);
  const frames = [
    ["*****", "*****", "*****"],
    ["001**", "002**", "001**"],
    ["001**", "002F*", "001**"],
    ["001**", "002F*", "001*1"],
    ["001!*", "002W*", "001X1"],
  ];
  const { clock } = tab.page;
  await stopClock(tab.page);
  await tab.button("Review").click();
  await tab.shows(frames[0]);
  await clock.runFor(500);
  await tab.button("Pause").click();
  await clock.runFor(5000);
  await tab.click(4, 0);
  assert.deepEqual(await tab.board(), frames[1]);
  await tab.button("Step forward").click();
  await tab.shows(frames[2]);
  await tab.says("#mines-left", "1");
  await tab.page.getByRole("slider").fill("4");
  await tab.shows(frames[4]);
  await tab.button("Step back").click();
  await tab.shows(frames[3]);
  await tab.page.getByRole("slider").press("Home");
  await tab.shows(frames[0]);

  await tab.button("Speed 1×").click();
  await tab.button("Play").click();
  await clock.runFor(249);
  assert.equal(await tab.text("#replay-position"), "0 of 4");
  await clock.runFor(1);
  assert.equal(await tab.text("#replay-position"), "1 of 4");
  await clock.runFor(5000);
  await tab.says("#replay-position", "4 of 4");
  await tab.button("Step back").click();
  await tab.button("Done").click();
  await tab.shows(frames[4]);
  assert.equal(await tab.count(".odds, .played, .spot"), 0);
});

test("guesses and mistakes are marked, and one press goes to the next", async (tools) => {
  const { tab } = await eventful(tools);
  await reviewLoss(tab);
  await eventually(() => marks(tab), ["guess", "guess", "mistake"]);
  for (const position of [0, 1, 4]) {
    await next(tab);
    await tab.says("#replay-position", `${position} of 5`);
  }
  await tab.page.locator("#review-marks > *").nth(1).click();
  await tab.says("#announcer", /^Forced guess\. The next move opens row 1, column 1, at 9% risk\./);
  await eventually(
    () => tab.cell(3, 0).getAttribute("aria-label"),
    "covered, 33% risk, row 1, column 4",
  );
  await tab.page.getByRole("slider").press("End");
  await tab.says("#review-text", "2 forced guesses and 1 mistake.");
});

test("the mine that was hit is explained, by the keyboard too", async (tools) => {
  const { tab } = await finished(tools, { layout: [".X.."], start: { x: 0, y: 0 } }, [
    reveal(2, 0),
    reveal(1, 0),
  ]);
  await tab.sees("#loss-line");
  await tab.page.press("#loss-line", "Enter");
  await tab.says("#review-text", /column 2\. Row 1, column 4 was safe\.$/);
  assert.deepEqual(await cellsWith(tab, ".spot.proven-safe"), ["3,0"]);
  await tab.keys("Enter");
  await tab.says("#announcer", /^1 of 3\. Row 1, column 2 can be proven a mine\./);
  assert.deepEqual(await cellsWith(tab, ".clue"), ["0,0"]);
  assert.equal(await tab.count(".odds, .played"), 0);
  await tab.keys("h");
  await tab.says("#review-text", /^The 1 needs one mine/);
  await tab.button("Skip").click();
  await tab.says("#review-text", "A mine: row 1, column 2.");
  await tab.keys("h");
  await tab.says("#review-title", "Certain mine");
  assert.equal(await tab.count(".clue, .steps"), 0);
  assert.deepEqual(await cellsWith(tab, ".played"), ["1,0"]);
});

test.long("a fatal chord is explained by its wrong flag", async (tools) => {
  const { tab } = await finished(tools, STARTED, [
    { action: "flag", x: 3, y: 1 },
    { action: "chord", x: 2, y: 0 },
  ]);
  await reviewLoss(tab);
  await tab.button("Explain").click();
  await tab.says("#review-text", /^Row 2, column 4 can be proven safe\./);
});

test("the longest pauses are marked, and say what there was to see", async (tools) => {
  const moves = [reveal(3, 1), reveal(4, 0), reveal(4, 1), reveal(4, 2)];
  const { tab } = await finished(tools, STARTED, [{ action: "flag", x: 3, y: 0 }, ...moves], {
    2: 6800,
    4: 2500,
  });
  await tab.button("Review").click();
  await tab.page.getByRole("slider").press("End");
  await tab.says("#review-text", "Every move was proven safe. The longest pause was 6.8 s.");
  assert.deepEqual(await marks(tab), ["pause", "pause"]);
  await tab.button("Longest pauses").click();
  await tab.says(
    "#review-text",
    /It took 6\.8 s\. Row 2, column 4 was safe\. Harder to see: a 1-2-1/,
  );
  await tab.button("Explain").click();
  await tab.says("#review-text", /^A cell can be proven safe/);
  await tab.button("Longest pauses").click();
  await tab.says("#review-text", /It took 2\.5 s\. .* Easy to see/);
});

test.long("a guess in a batch says what the player had not seen", async ({ api, open }) => {
  const id = await api.create({ layout: ["..X..X"], start: { x: 0, y: 0 } });
  await api.batch(id, [reveal(3, 0), reveal(4, 0)]);
  const tab = await open(id);
  await tab.button("Review").click();
  await tab.page.getByRole("slider").fill("2");
  await tab.says("#review-text", /50% risk\. It was sent before the last move's numbers had shown/);
});

async function startsWithNoGuess(tab, remark) {
  await tab.button("Review").click();
  await tab.page.getByRole("slider").press("End");
  await tab.says("#review-text", /^Every move was proven safe\./);
  await tab.page.getByRole("slider").press("Home");
  await tab.says("#review-text", remark);
  await tab.button("Done").click();
}

test.long(
  "a won game has a review, and practice from it counts for nothing",
  async ({ open, api }) => {
    const other = await api.create({ difficulty: "beginner", no_guess: true, seed: 9 });
    await openNoGuess(open);
    const tab = await open(other);
    await tab.says("#caption", "9 × 9 · 10 mines · no guessing");
    await win(tab, api, other);
    await tab.button("Review").click();
    await tab.page.getByRole("slider").press("End");
    await tab.says("#review-text", /^Every move was proven safe\./);
    await tab.page.getByRole("slider").press("Home");
    await tab.says("#review-text", /The first click is safe anywhere\.$/);
    await tab.page.getByRole("slider").press("End");
    await tab.button("Step back").click();
    const position = await tab.board();

    await tab.button("Try from here").click();
    const practice = await tab.id(other);
    await tab.page.reload();
    await tab.says("#caption", "9 × 9 · 10 mines · no guessing · practice");
    await tab.shows(position);
    const { best } = await api.hint(practice);
    await tab.click(best.x, best.y);
    await tab.says("#verdict", "You won!");
    await tab.says("#details", /^[\d.]+ s · practice$/);
    assert.deepEqual(await bestTimes(tab), Array(6).fill("–"));
    await startsWithNoGuess(tab, /It was made before the practice began\.$/);
    await tab.button("Play again").click();
    const again = await tab.id(practice);
    await tab.sees("#board .open");
    await finish(tab, api, again);
    await startsWithNoGuess(tab, /The first click was known to be safe\.$/);
    await tab.keys("n");
    await tab.says("#caption", "9 × 9 · 10 mines · no guessing");
  },
);

test("practice starts once though a reply is lost, and Back returns", async (tools) => {
  const { tab, id } = await eventful(tools);
  await reviewLoss(tab);
  const lose = (route) => route.fetch().then(() => route.abort());
  await tab.page.route(MOVES, lose, { times: 1 });
  await tab.button("Try from here").click();
  const practice = await tab.id(id);
  await tab.shows(["001F1", "0022*", "001**"]);
  assert.deepEqual(await tools.api.history(practice), (await tools.api.history(id)).slice(0, 4));
  assert.equal(await tab.count(".odds, .played, .spot"), 0);
  await tab.page.goBack();
  await tab.sees("#loss-line");
  await tab.shows(["001F1", "0022*", "001!*"]);
});

/** Makes each page of the review hold one verdict, as a very large board can. */
const shortenPages = (page) =>
  page.route(/limit=10000$/, (route) => {
    const url = route.request().url();
    return route.continue({ url: /review/.test(url) ? url.replace("=10000", "=1") : url });
  });

test.long("a review of many pages can be used before the last has come", async (tools) => {
  const { tab } = await eventful(tools);
  await shortenPages(tab.page);
  const release = await hold(tab.page, /review\?since=2&limit=10000$/);
  await reviewLoss(tab);
  await tab.says("#review-title", "Certain mine");
  await eventually(() => marks(tab), ["guess", "guess", "mistake"]);
  await tab.page.getByRole("slider").press("End");
  await tab.says("#review-text", "Judging the moves: 60% done.");
  await tab.page.getByRole("slider").fill("1");
  await tab.sees(".odds");
  await next(tab);
  await tab.says("#review-text", /^Looking for a guess or a mistake, from move 3 on/);
  release();
  await tab.says("#replay-position", "4 of 5");
});

test.long("past four pages, only what the player asks about is judged", async (tools) => {
  const moves = [
    reveal(3, 1),
    reveal(4, 0),
    reveal(4, 1),
    reveal(4, 2),
    reveal(5, 0),
    reveal(6, 2),
  ];
  const layout = ["...X..X.", "........", "...X.XX."];
  const { tab } = await finished(tools, { layout, start: { x: 0, y: 0 } }, moves);
  await shortenPages(tab.page);
  await tab.button("Review").click();
  await tab.page.getByRole("slider").press("End");
  await tab.says("#review-text", "So far 57% of this game is judged. Next looks further.");
  await tab.page.getByRole("slider").fill("5");
  await next(tab);
  await tab.says("#replay-position", "6 of 7");
  await tab.sees(".odds");
});

test.long("estimates are called estimates", async ({ play }) => {
  const { tab } = await play({ layout: ["..X", "..."], start: { x: 0, y: 0 } });
  await alterReplies(tab.page, /\/(review|analysis)\?/, (reply) => {
    for (const part of [reply, ...(reply.moves ?? [])]) part.exact = false;
  });
  await tab.click(2, 0);
  await tab.says("#loss-cause", /^Probably bad luck/);
  await reviewLoss(tab);
  await tab.says("#review-text", /at about 50% risk\..* The odds are estimates\.$/);
});

test.long("odds that come late are not drawn on another position", async (tools) => {
  const { tab } = await eventful(tools);
  const mend = await cutOff(tab.page, /\/analysis/);
  await tab.page.click("#loss-line");
  await tab.says("#notice-text", /keeps trying to review the game/);
  await tab.page.getByRole("slider").fill("1");
  mend();
  await eventually(() => tab.cell(3, 0).textContent(), "33");
  await tab.page.waitForSelector("#notice", { state: "hidden" });
});

test.long("1000 × 1000 is reviewed, and practised, at the place of the move", async (tools) => {
  const layout = Array(1000).fill(".".repeat(1000));
  layout[998] = `${".".repeat(998)}XX`;
  layout[999] = `${".".repeat(998)}X.`;
  // A wall of mines keeps the first click, and so the replay, small.
  layout[990] = "X".repeat(1000);
  const { tab, id } = await finished(tools, { layout, start: { x: 0, y: 999 } }, [
    reveal(998, 998),
  ]);
  await reviewLoss(tab);
  await tab.says("#review-title", "Certain mine");
  assert.deepEqual(await cellsWith(tab, ".played.odds"), ["998,998"]);
  assert.ok((await tab.count("#board *")) < 7000);
  await tab.button("Try from here").click();
  assert.equal((await tools.api.read(await tab.id(id))).version, 1);
  await tab.says("#caption", /practice$/);
  assert.ok((await tab.page.locator("#viewport").evaluate((view) => view.scrollLeft)) > 30_000);
});

for (const [name, screen] of variants(Object.entries(SCREENS))) {
  test(
    `the review passes axe, and moves no control, on ${name}`,
    async (tools) => {
      const { tab } = await eventful(tools);
      await tab.sees("#loss-line");
      await checkAccess(tab);
      await reviewLoss(tab);
      const boxes = await controlBoxes(tab);
      const states = [
        ["Explain", /^1 of/],
        ["Explain", /^2 of/],
        ["Step forward", /^The end/],
        ["Next guess or mistake", /^Forced guess/],
        ["Speed 1×", /^Speed 2×/],
      ];
      await checkAccess(tab);
      for (const [button, heard] of states) {
        await tab.button(button).click();
        await tab.says("#announcer", heard);
        await checkAccess(tab);
        assert.deepEqual(await controlBoxes(tab), boxes);
      }
    },
    screen,
  );
}
