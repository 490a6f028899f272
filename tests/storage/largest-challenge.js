// Writes the longest challenge there can be straight into a journal, in the format of
// src/challenge/record.c, since playing its 100,000 games would take minutes.
import { randomBytes } from "node:crypto";
import { output } from "../support/harness.js";

export const ENTRANTS = 10_000;
export const BOARDS = 10;

const DAY_MS = 86_400_000;
const WIDTH = 9;
const MINES = 10;
const SAFE = WIDTH * WIDTH - MINES;

/** Each field is `[size, number]`, or a Buffer. */
function encode(fields) {
  return Buffer.concat(
    fields.map((field) => {
      if (Buffer.isBuffer(field)) return field;
      const bytes = Buffer.alloc(field[0]);
      bytes.writeUIntLE(field[1], 0, field[0]);
      return bytes;
    }),
  );
}

const u8 = (value) => [1, value];
const u16 = (value) => [2, value];
const label = (text) => [u16(text.length), Buffer.from(text)];

/** Each entrant wins its first `entry_number % 11` boards, and loses the rest. */
function* events(entrants) {
  const OPEN_ENTRY = 8;
  const game = [u16(WIDTH), u16(WIDTH), u16(MINES), u8(0), u8(0)];
  yield [0, ...game, u8(OPEN_ENTRY), u16(0), u16(BOARDS), [4, DAY_MS / 1000], ...label("")];
  for (let entry = 1; entry <= entrants; entry++)
    yield [1, [4, entry], u8(0), ...label(`#${entry}`)];
  const gameId = randomBytes(16);
  for (let board = 1; board <= BOARDS; board++) {
    for (let entry = 1; entry <= entrants; entry++) {
      const won = board <= entry % 11;
      yield [3, u16(entry), u16(board), u8(2), gameId];
      yield [4, u16(entry), u16(board), u8(Number(won)), u16(won ? SAFE : 4), [6, entry]];
    }
  }
}

function chain(entrants, now) {
  let check = 2166136261;
  return Array.from(events(entrants), ([kind, ...fields], version) => {
    const bytes = encode([u8(kind), [6, now], ...fields]);
    for (const byte of bytes) check = Math.imul(check ^ byte, 16777619) >>> 0;
    return { version, check, bytes: encode([bytes, [4, check]]) };
  });
}

function writeToSqlite(path, id, records, keptUntil) {
  const rows = records.map(
    ({ version, check, bytes }) =>
      `(x'${id}', ${version}, ${check}, ${keptUntil}, x'${bytes.toString("hex")}')`,
  );
  const input = `INSERT INTO challenges VALUES (x'${id}', ${keptUntil});
    INSERT INTO challenge_records VALUES ${rows.join(",")};`;
  return output("sqlite3", ["-bail", path], { input });
}

function writeToRedis(url, id, records) {
  const bulk = (bytes) => [Buffer.from(`$${bytes.length}\r\n`), bytes, Buffer.from("\r\n")];
  const elements = records.map(({ version, check, bytes }) => {
    const header = Buffer.alloc(9, 1);
    header.writeUInt32BE(version, 1);
    header.writeUInt32BE(check, 5);
    return Buffer.concat([header, bytes]);
  });
  const words = [Buffer.from("RPUSH"), Buffer.from(`minesweeper:challenge:{${id}}`), ...elements];
  const input = Buffer.concat([Buffer.from(`*${words.length}\r\n`), ...words.flatMap(bulk)]);
  return output("redis-cli", ["-u", url, "--pipe"], { input });
}

/** `address` is the value of --store, on which a server has run and stopped. Gives the id. */
export async function writeLargestChallenge(address, entrants = ENTRANTS) {
  const id = randomBytes(16).toString("hex");
  const now = Date.now();
  await (address.startsWith("sqlite:")
    ? writeToSqlite(address.slice("sqlite:".length), id, chain(entrants, now), now + 31 * DAY_MS)
    : writeToRedis(address, id, chain(entrants, now)));
  return id;
}
