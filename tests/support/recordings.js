// Writes small recordings in each program's format, from a layout and a list of mouse events.
// An event is [ms, name, x, y], with RAWVF's names and a place in cells, which may be fractions.

const u8 = (...values) => Buffer.from(values);
const u16 = (value) => u8(value >> 8, value);
const u24 = (value) => u8(value >> 16, value >> 8, value);
const u32 = (value) => u8(value >> 24, value >> 16, value >> 8, value);
const text0 = (...texts) => Buffer.from(texts.map((text) => `${text}\0`).join(""));
const join = (...parts) => Buffer.concat(parts.flat(2).map((part) => Buffer.from(part)));

export const PLAYER = "Ada Byron";
const CODES = {
  mv: 1,
  lc: 2,
  lr: 3,
  rc: 4,
  rr: 5,
  mc: 6,
  mr: 7,
  pf: 8,
  cc: 9,
  l: 10,
  r: 11,
  m: 12,
};
const AVF_CODES = { mv: 1, lc: 3, lr: 5, rc: 9, rr: 17, mc: 33, mr: 65, sc: 11 };

const minesOf = (layout) =>
  layout.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === "X" ? [[x, y]] : [])));

const inPixels = (events, size) =>
  events.map(([ms, name, x, y]) => [
    ms,
    name,
    ...[x, y].map((at) => Math.floor((at + 0.5) * size)),
  ]);

/** The press and the release of one click: `button` is "l", "r" or "m". */
export const click = (ms, button, x, y) => [
  [ms, `${button}c`, x, y],
  [ms, `${button}r`, x, y],
];

/** A chord with both buttons, of which the left goes up first. */
export const chord = (ms, x, y) => ["rc", "lc", "lr", "rr"].map((name) => [ms, name, x, y]);

/** An event's name may also be its code. */
export function avf({ layout, events, questionMarks = false, version = 52 }) {
  const mines = minesOf(layout);
  const size = `${layout[0].length}x${layout.length}/${mines.length}`;
  const level = ["8x8/10", "16x16/40", "30x16/99"].indexOf(size) + 3;
  return join(
    u8(version, 201, 7, 99, 3),
    level > 2 ? u8(level) : [u8(6, layout[0].length - 1, layout.length - 1), u16(mines.length)],
    mines.map(([x, y]) => u8(y + 1, x + 1)),
    ["\x05[9|[0", u8(questionMarks ? 17 : 127, 40)],
    "[3|1.2.2025.17:33:58:9980|1.17:34:08:1185|B22T99,20]",
    u8(200, 9, 77, 2, 130),
    inPixels(events, 16).map(([ms, name, x, y]) => {
      const seconds = Math.floor(ms / 1000) + 1;
      const code = AVF_CODES[name] ?? name;
      return u8(code, x >> 8, seconds, x, (ms % 1000) / 10, y >> 8, seconds >> 8, y);
    }),
    Buffer.alloc(8),
    `cs=${"x".repeat(17)}RealTime: 1.00\rSkin: 3.1\r${PLAYER}\rMinesweeper Arbiter 0.52`,
  );
}

function evfEvents(events) {
  let last = [0, "", 0, 0];
  return events.map((event) => {
    const [wait, , dx, dy] = event.map((value, index) => value - last[index]);
    last = event;
    const waits = Array(Math.floor(wait / 60000)).fill(60000);
    return join(
      [...waits, wait % 60000].filter((ms) => ms > 255).map((ms) => [u8(255), u16(ms)]),
      [u8(CODES[event[1]] ?? event[1], wait % 60000 > 255 ? 0 : wait % 60000), u16(dx), u16(dy)],
    );
  });
}

/** Version 4 also gets one event of each kind that is not the mouse's. */
export function evf({ layout, events, version = 4, mode = 0, summary = 0, cellSize = 20 }) {
  const bits = layout.join("").replaceAll(".", "0").replaceAll("X", "1");
  const packed = u8(
    ...bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2)),
  );
  const head = join(
    u8(version, summary, ...(version >= 3 ? [0x80] : []), layout.length, layout[0].length),
    [u16(minesOf(layout).length), u8(cellSize), u16(mode), u16(0)],
  );
  const placed = inPixels(events, cellSize);
  if (version < 4) {
    return join(
      [head, u24(0), text0("Metasweeper", PLAYER, "", "", "1", "2", "GB")],
      [version >= 2 ? text0("device") : "", packed],
      placed.map(([ms, name, x, y]) => [u8(CODES[name] ?? name), u24(ms), u16(x), u16(y)]),
      version % 2 ? [u8(0), Buffer.alloc(32, 7)] : u8(255),
    );
  }
  return join(
    [head, u32(0), "XX", Buffer.alloc(16), text0("Metasweeper")],
    summary & 0x08 ? text0("converter", "gbk") : "",
    [text0(PLAYER, "", ""), u16(6), "device", packed, u16(2), text0("pluck", "note")],
    [u8(81, 0), u8(100, 0, 0, 0), u8(200, 0), u16(10000), Buffer.alloc(8)],
    [u8(201, 0), u16(10001), text0("fast")],
    evfEvents(placed),
    [u8(0), u16(3), "sum"],
  );
}

/** The first press is left out, as the program does. A `mv` of version 2 is a short one. */
export function rmv({ layout, events, version = 2, mode = 0, flags = [], end = 17, ...more }) {
  const cellSize = version === 1 ? 16 : 24;
  const [left, top] = version === 1 ? [12, 56] : [0, 0];
  const pairs = (cells) => [u16(cells.length), u8(...cells.flat())];
  const played = inPixels(events, cellSize).slice(1);
  const sections = [
    version === 1 && `NICK:${PLAYER}#`,
    "Viennasweeper",
    join(u16(1), u8(PLAYER.length), PLAYER),
    join(u32(0), u8(layout[0].length, layout.length), pairs(minesOf(layout))),
    flags.length > 0 ? join(pairs(flags)) : "",
    u8(more.questionMarks ? 1 : 0, 0, mode, 3, ...(version === 1 ? [] : [0, 0, cellSize])),
    version !== 1 && u16(0),
    join(
      version === 1 ? u8(0, 1, 2, 3, 4) : "",
      played.map(([ms, name, x, y], index) =>
        name === "mv" && version !== 1
          ? u8(28, ms - played[index - 1][0], 0x9f)
          : join(u8(CODES[name] ?? name), u24(ms), u8(0), u16(x + left), u16(y + top), u8(9, 0, 0)),
      ),
      [u8(end), u24(0)],
    ),
    "sum",
  ].filter((section) => section !== false);
  const lengths = sections.map(({ length }, at) =>
    (at === sections.length - 2 ? u32 : u16)(length),
  );
  return join("*rmv", u16(version), version === 1 ? "" : u8(1, 5), u32(0), lengths, sections);
}

export function rawvf({ layout, events, header = {} }) {
  const keys = { RawVF_Version: "Rev5", Player: PLAYER, ...header };
  const size = { Width: layout[0].length, Height: layout.length };
  const lines = [
    ...Object.entries({ ...size, ...keys }).map(([key, value]) => `${key}: ${value}`),
    "Board:",
    ...layout.map((row) => row.replaceAll(".", "0").replaceAll("X", "*")),
    "Events:",
    ...inPixels(events, header.SquareSize ?? 16).map(
      ([ms, name, x, y]) =>
        `${(ms / 1000).toFixed(3)} ${name}${name === "mt" ? "" : ` 1 1 (${x} ${y})`}`,
    ),
  ];
  return Buffer.from(`${lines.join("\n")}\n`);
}

/** A game that is won in 2.5 s, with a flag, a chord, a needless click and a guess. */
export const WON = {
  layout: ["...X.", ".....", "...X."],
  events: [
    [0, "lc", 1, 1],
    [100, "lr", 0, 0],
    [200, "mv", 2, 0],
    ...click(600, "r", 3, 0),
    ...click(700, "l", 0, 0),
    ...chord(1100, 2, 0),
    ...click(1500, "l", 4, 1),
    ...click(2000, "l", 4, 0),
    ...click(2600, "l", 4, 2),
  ],
};

/** Each way to write a game, by a name that starts with the format's. */
export const writers = {
  avf,
  "avf of an early version": (game) => avf({ ...game, version: 0 }),
  ...Object.fromEntries(
    [0, 1, 2, 3, 4].map((version) => [`evf ${version}`, (game) => evf({ ...game, version })]),
  ),
  "evf that was converted": (game) => evf({ ...game, summary: 0x08 }),
  "rmv 1": (game) => rmv({ ...game, version: 1 }),
  "rmv 2": rmv,
  rawvf,
};
