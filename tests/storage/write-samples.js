// Writes the samples of a new format: node write-samples.js samples/format-N
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { output, withServer } from "../support/harness.js";
import { startRedis } from "../support/stores.js";
import { playEveryChallenge } from "./challenge-kinds.js";
import { playEveryKind } from "./kinds.js";
import { fullSnapshot } from "./support.js";

const folder = process.argv[2];
await mkdir(folder);

/** Plays the games and the challenges in a store, and notes what the server then showed of them. */
const play = (store, name) =>
  withServer({ args: ["--store", store] }, async (client) => {
    const games = await Promise.all(Object.values(await playEveryKind(client)).map(fullSnapshot));
    const lines = games.map((game) => `${JSON.stringify(game)}\n`);
    await writeFile(join(folder, `${name}.jsonl`), lines.join(""));
    const played = { ...(await playEveryChallenge(client)), writtenAt: Date.now() };
    await writeFile(join(folder, `${name}-challenges.jsonl`), `${JSON.stringify(played)}\n`);
  });

await play(`sqlite:${join(folder, "sqlite.db")}`, "sqlite");
// A stopped server may leave these, but they hold nothing.
for (const suffix of ["-wal", "-shm"])
  await rm(join(folder, `sqlite.db${suffix}`), { force: true });

// As commands for redis-cli, which unlike a snapshot suit every Redis and carry no expiry.
const redis = await startRedis();
const ask = (...words) => output("redis-cli", ["-p", String(redis.port), "--csv", ...words]);
await play(redis.url, "redis");
let commands = "";
for (const key of ["minesweeper:format", "minesweeper:key"]) {
  commands += `SET ${key} ${await ask("GET", key)}`;
}
for (const key of JSON.parse(`[${await ask("KEYS", "*{*")}]`).sort()) {
  for (let index = 0; index < Number(await ask("LLEN", key)); index++) {
    commands += `RPUSH ${key} ${await ask("LINDEX", key, String(index))}`;
  }
}
await writeFile(join(folder, "redis.txt"), commands);
await redis.close();
