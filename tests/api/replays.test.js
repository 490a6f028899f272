// Recordings from other programs: their formats, how mouse events become moves, and bad files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { has, ok, refused } from "../support/client.js";
import { apiTest, storeTest, times } from "../support/harness.js";
import { avf, chord, click, evf, PLAYER, rawvf, rmv, WON, writers } from "../support/recordings.js";
import { referenceData } from "../support/server.js";

const { layout } = WON;
const START = click(0, "l", 0, 0);

/** A game's moves in few words, and its clicks as [left, right, double]. */
async function played(api, file) {
  const game = await api.openReplay(file);
  const moves = (await game.history()).map(({ action, mark, x, y }) =>
    action === "resign" ? action : `${mark ?? action} ${x},${y}`,
  );
  return { moves, clicks: Object.values(game.created.replay.clicks) };
}

storeTest("a game is the same in every format", async (api) => {
  for (const [name, write] of Object.entries(writers)) {
    const reply = await api.post("/replays", write(WON));
    const created = ok(reply, 201);
    const replay = { format: name.split(" ")[0], clicks: { left: 5, right: 1, double: 1 } };
    has(created, { status: "won", layout, elapsed_ms: 2500, replay }, name);
    assert.deepEqual(ok(await api.get(reply.headers.location)), created);
    const { moves } = ok(await api.get(`/games/${created.id}/moves`));
    assert.deepEqual(
      moves.map(({ action, x, y, elapsed_ms }) => [action, x, y, elapsed_ms]),
      [
        ["reveal", 0, 0, 0],
        ["flag", 3, 0, 500],
        ["chord", 2, 0, 1000],
        ["reveal", 4, 1, 1400],
        ["reveal", 4, 0, 1900],
        ["reveal", 4, 2, 2500],
      ],
      name,
    );
    assert.ok(!(await api.get(`/games/${created.id}/replay`)).text.includes(PLAYER));
  }
  assert.equal(await api.metric(/^minesweeper_games_finished_total/), 0);
});

apiTest("buttons become the moves and the clicks that they were", async (api) => {
  const flag = click(0, "r", 3, 0);
  const at = (names, x, y) => names.split(" ").map((name) => [0, name, x, y]);
  const chorded = ["flag 3,0", "chord 2,0"];
  for (const [what, write, events, moves, clicks] of [
    [
      "the release chooses the cell",
      rawvf,
      [...at("lc", 3, 0), ...at("lr", 4, 1)],
      ["reveal 4,1"],
      [2, 0, 0],
    ],
    [
      "the right button goes up first",
      rawvf,
      [...flag, ...at("lc rc rr", 2, 0), ...at("lr", 3, 2)],
      chorded,
      [1, 1, 1],
    ],
    [
      "a flag runs into a chord",
      rawvf,
      [...at("rc", 3, 0), ...at("lc lr rr", 2, 0)],
      chorded,
      [1, 1, 1],
    ],
    ["the middle button", avf, [...flag, ...click(0, "m", 2, 0)], chorded, [1, 1, 1]],
    ["Shift", avf, [...flag, ...at("sc lr", 2, 0)], chorded, [1, 1, 1]],
    [
      "Arbiter's other codes",
      avf,
      [
        [0, 9, 3, 0],
        [0, 145, 3, 0],
        [0, 33, 2, 0],
        [0, 193, 2, 0],
        [0, 3, 4, 1],
        [0, 21, 4, 1],
      ],
      [...chorded, "reveal 4,1"],
      [2, 1, 1],
    ],
    ["both at once", evf, [...at("pf", 3, 0), ...at("cc rr lr", 2, 0)], chorded, [1, 1, 1]],
    [
      "buttons that only change",
      evf,
      [...at("r r", 3, 0), ...at("m m", 2, 0), ...at("l l", 4, 1)],
      [...chorded, "reveal 4,1"],
      [2, 1, 1],
    ],
    ["a chord without its flags", rawvf, chord(0, 2, 0), [], [1, 0, 1]],
    ["a click on a flag", rawvf, [...flag, ...click(0, "l", 3, 0)], ["flag 3,0"], [2, 1, 0]],
    [
      "just off the board",
      rawvf,
      [...click(0, "r", 3, -0.6), ...click(0, "l", 5, 0), ...chord(0, 0, 3)],
      [],
      [2, 1, 1],
    ],
    ["left of the window's board", writers["rmv 1"], click(0, "r", 3, -0.6), [], [1, 1, 0]],
    [
      "SuperClick",
      (game) => rawvf({ ...game, header: { SuperClick: "On" } }),
      [...flag, ...click(0, "l", 2, 0)],
      chorded,
      [1, 1, 1],
    ],
    [
      "larger cells",
      (game) => rawvf({ ...game, header: { SquareSize: 40 } }),
      flag,
      ["flag 3,0"],
      [1, 1, 0],
    ],
  ]) {
    const expected = { moves: ["reveal 0,0", ...moves, "resign"], clicks };
    assert.deepEqual(
      await played(api, write({ layout, events: [...START, ...events] })),
      expected,
      what,
    );
  }
  const early = await played(api, rmv({ layout, events: START, flags: [[3, 2]] }));
  assert.deepEqual(early, { moves: ["flag 3,2", "reveal 0,0", "resign"], clicks: [1, 1, 0] });
});

apiTest("up to Arbiter 0.44, a chord reveals a hidden cell if left goes up last", async (api) => {
  const events = [
    ...START,
    ...["lc", "rc", "lr", "rr"].map((name) => [0, name, 4, 0]),
    ...["lc", "rc", "rr"].map((name) => [0, name, 2, 1]),
    [0, "lr", 3, 1],
    ...["lc", "rc", "rr", "lr"].map((name) => [0, name, 4, 1]),
  ];
  const converted = (Program, Version) => rawvf({ layout, events, header: { Program, Version } });
  for (const [file, reveals] of [
    [avf({ layout, events, version: 44 }), true],
    [avf({ layout, events, version: 45 }), false],
    [avf({ layout, events, version: 0 }), false],
    [converted("Minesweeper Arbiter", "0.43 demo3"), true],
    [converted("Minesweeper Arbiter", "0.52.3"), false],
    [converted("Another", "0.43"), false],
  ]) {
    assert.deepEqual(await played(api, file), {
      moves: ["reveal 0,0", ...(reveals ? ["reveal 4,1"] : []), "resign"],
      clicks: [reveals ? 2 : 1, 0, 3],
    });
  }
});

apiTest("a question mark takes a click, and protects nothing", async (api) => {
  const marks = (count, x, y) => times(count, () => click(0, "r", x, y)).flat();
  const events = [...marks(2, 4, 1), ...click(0, "l", 4, 1), ...marks(4, 3, 0)];
  const game = { layout, events: [...START, ...events], questionMarks: true };
  const moves = ["flag 4,1", "none 4,1", "reveal 4,1", "flag 3,0", "none 3,0", "flag 3,0"];
  for (const file of [
    avf(game),
    rmv(game),
    rawvf({ ...game, header: { Marks: "On" } }),
    rawvf({ layout, events: [...START, [0, "mt"], ...events] }),
  ]) {
    has(await played(api, file), { moves: ["reveal 0,0", ...moves, "resign"] });
  }
  assert.equal((await played(api, evf(game))).moves.at(-2), "none 3,0");
});

apiTest("a recording ends at a loss, or is resigned where it stops", async (api) => {
  const lost = [...START, ...click(400, "l", 3, 0), ...click(900, "l", 4, 1)];
  for (const [name, write] of Object.entries(writers)) {
    const { created } = await api.openReplay(write({ layout, events: lost }));
    has(created, { status: "lost", resigned: undefined, version: 2, elapsed_ms: 400 }, name);
    assert.equal(created.replay.clicks.left, 2);
    const events = [...START, ...click(300_000, "l", 4, 1), [300_200, "mv", 4, 1]];
    const stopped = await api.openReplay(write({ layout, events }));
    has(stopped.created, { status: "lost", resigned: true, elapsed_ms: 300_200 }, name);
  }
});

apiTest("AVF has standard levels, and boards that are over 512 pixels wide", async (api) => {
  const beginner = ["XXXXXXXX", "XX......", ...times(6, () => "........")];
  const wide = [`X${".".repeat(59)}`];
  for (const [rows, x, y] of [
    [beginner, 7, 7],
    [wide, 59, 0],
  ]) {
    const game = await api.openReplay(avf({ layout: rows, events: click(0, "l", x, y) }));
    has(game.created, { status: "won", layout: rows });
  }
});

apiTest("RAWVF is read however it was saved", async (api) => {
  const text = rawvf(WON).toString();
  for (const variant of [
    text.replaceAll("\n", "\r\n"),
    text.replaceAll("\n", "\r"),
    text.replaceAll("\n", " \n\n"),
    text.toUpperCase().trimEnd(),
    text.replace("Events:\n", "0.000 start\nnumber3 4 2\n").replaceAll(" 1 1 (", " ("),
    text.replaceAll(")", ") (l)").replaceAll(".", ","),
    text.replace("0.000 lc", "-0.044 lc").replace("2.600 lr", "2.5995 lr"),
    `${text}Description:\n${text}`,
    `\ufeff${text}`,
    Buffer.from(`\ufeff${text}`, "utf16le"),
    Buffer.from(text.replace(PLAYER, "Zoë"), "latin1"),
  ]) {
    has((await api.openReplay(variant)).created, { status: "won", version: 6, elapsed_ms: 2500 });
  }
});

apiTest("the first reveal is safe unless it lost, and moving mines are named", async (api) => {
  const review = async (file, query = "") => (await api.openReplay(file)).read(`/review${query}`);
  const won = await review(avf(WON));
  has(won.moves[0], { verdict: "safe", mine_probability: 0 });
  has(won, { mines_moved: undefined });
  const lost = await review(avf({ layout, events: click(0, "l", 3, 0) }));
  has(lost.moves[0], { verdict: "forced_guess" });

  for (const mode of [0, 1, 3, 4, 5, 6, 7, 8, 9, 10]) {
    for (const write of [evf, rmv]) {
      const { created } = await api.openReplay(write({ ...WON, mode }));
      assert.equal(created.replay.mines_moved, mode >= 7 || undefined);
    }
  }
  has(await review(evf({ ...WON, mode: 9 })), { mines_moved: true });
  assert.match(await review(evf({ ...WON, mode: 9 }), "?format=text"), /odds mean little/);
});

apiTest("as text, the reply draws the board and gives the command for the review", async (api) => {
  const text = ok(await api.post("/replays?format=text", avf(WON)), 201);
  assert.match(text, /Time 2\.500 s, 3BV 5 of 5, clicks 5 left, 1 right and 1 double\.\n/);
  const [, url] = text.match(/\n {2}curl '(.*)'\n$/);
  assert.match(ok(await api.get(url.replace(api.url, ""))), /^Review of a game that was won/);
});

apiTest("a file that is cut short is refused, wherever it is cut", async (api) => {
  for (const name of ["avf", "evf 2", "evf 3", "evf 4", "rmv 1", "rmv 2", "rawvf"]) {
    const file = writers[name]({ layout, events: START, header: { Status: "won" } });
    // Nothing that follows an AVF's events is needed.
    const needed = name === "avf" ? file.indexOf("cs=") : file.length;
    for (let size = 1; size < needed; size += 3) {
      const { detail } = refused(
        await api.post("/replays", file.subarray(0, size)),
        "invalid_replay",
      );
      assert.match(detail, /cut short|before any cell|has no Width/, `${name} at ${size}`);
    }
  }
  assert.equal(await api.metric(/^minesweeper_games\{/), 0);
});

apiTest("any other file is refused with its cause", async (api) => {
  const text = rawvf(WON).toString();
  const odd = { layout, events: [...START, [0, 77, 0, 0]] };
  const changed = (file, offset, byte) => Buffer.from(file).fill(byte, offset, offset + 1);
  const toggles = (count) => times(count, () => click(0, "r", 3, 0)).flat();
  const large = [`X${".".repeat(59)}`, ...times(59, () => ".".repeat(60))];
  for (const [file, ...words] of [
    ["", "empty"],
    ["width=9", "not a recording"],
    [Buffer.from("89504e470d0a1a0a", "hex"), "not a recording"],
    [Buffer.from("\0\0\0\x18ftypmp42\0\0\0\0".replace("ft", "\0\0")), "another kind"],
    [Buffer.from([0x11, 0x4d, 0x35, 0, 0, 0]), "MVF recording", "not supported"],
    [Buffer.from([3, 3, 0, 1, 2, 2]), "MBF board"],
    [evf({ ...WON, mode: 2 }), "cheat"],
    [rmv({ ...WON, mode: 11 }), "mode 11", "other rules"],
    [evf({ ...WON, mode: 65535 }), "other rules"],
    [rawvf({ ...WON, header: { Mode: "Cheat" } }), "cheat"],
    [rawvf({ ...WON, header: { Level: "Marathon" } }), "marathon"],
    [text.replace("0.600 rc", "Board:\n0000*\n00000\n0000*\nEvents:\n$&"), "replaced during play"],
    [rmv({ ...WON, version: 3 }), "version 3"],
    ...[avf, evf, rmv, writers["evf 3"]].map((write) => [write(odd), "unknown kind 77"]),
    [Buffer.concat([evf(WON), Buffer.from("more")]), "4 bytes follow"],
    [evf({ layout, events: START, summary: 0x80 }), "do not win"],
    [rmv({ layout, events: START, end: 16 }), "do not win"],
    [changed(avf(WON), 10, 9), "mine outside"],
    [changed(avf(WON), 10, 3), "2 mines", "has 1"],
    [rawvf({ layout, events: click(0, "r", 0, 0) }), "before any cell"],
    [rawvf({ layout: ["XX"], events: START }), "no safe cell"],
    [rawvf({ ...WON, header: { Mines: 3 } }), "3 mines"],
    [rawvf({ ...WON, header: { Width: 1001 } }), "1001 by 3"],
    [rawvf({ ...WON, header: { Width: 4 } }), "Row 1", "5 cells"],
    [rawvf({ ...WON, header: { Height: "three" } }), "Height"],
    [rawvf({ ...WON, header: { SquareSize: 0 } }), "0 pixels"],
    [text.replace("Width: 5\n", ""), "no Width"],
    [text.replace(/ \(.*/, ""), "lc at 0.000 s", "no place"],
    [text.replace("2.600 lr", "999999999 lr"), "30 years"],
    [evf({ layout, events: toggles(1100) }), "1060 marks"],
    [evf({ layout: large, events: toggles(10_001) }), "10000 moves"],
  ]) {
    refused(await api.post("/replays", file), "invalid_replay", ...words);
  }
  refused(await api.post("/replays?format=csv", text), "invalid_request");
});

const options = { skip: !referenceData && "MINESWEEPER_REFERENCE_DATA is not set" };
apiTest("real recordings give the figures that other programs find", options, async (api) => {
  const read = (name) => readFileSync(`${referenceData}/replays/${name}`);
  for (const [name, { from, ...expected }] of Object.entries(JSON.parse(read("expected.json")))) {
    const game = await api.openReplay(read(name));
    const { width, height, mines, status, elapsed_ms, stats, replay, resigned } = game.created;
    const found = {
      ...{ width, height, mines, outcome: resigned ? "resigned" : status, time_ms: elapsed_ms },
      ...{ bbbv: stats.bbbv, bbbv_solved: stats.bbbv_solved, ...replay.clicks },
      zini: (await game.read("/review")).zini,
      layout: game.created.layout.map((row) => row.replaceAll("X", "*")),
    };
    assert.deepEqual({ name, ...found }, { name, ...expected });
  }
});
