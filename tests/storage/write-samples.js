// Writes the samples of a new format: node write-samples.js samples/format-N
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { output, withServer } from "../support/harness.js";
import { startRedis } from "../support/stores.js";
import { playEveryKind } from "./kinds.js";
import { snapshot } from "./support.js";

const folder = process.argv[2];
await mkdir(folder);

/** Plays the games in a store, and notes what the server then showed of them. */
async function play(store, name) {
  const shown = await withServer({ args: ["--store", store] }, async (client) => {
    return Promise.all(Object.values(await playEveryKind(client)).map(snapshot));
  });
  await writeFile(join(folder, name), shown.map((game) => `${JSON.stringify(game)}\n`).join(""));
  return shown.map(({ state }) => state.id);
}

await play(`sqlite:${join(folder, "sqlite.db")}`, "sqlite.jsonl");

// As commands for redis-cli, which unlike a snapshot suit every Redis and carry no expiry.
const redis = await startRedis();
const ask = (...words) => output("redis-cli", ["-p", String(redis.port), "--csv", ...words]);
const ids = await play(redis.url, "redis.jsonl");
let commands = `SET minesweeper:format ${await ask("GET", "minesweeper:format")}`;
for (const id of ids) {
  const key = `minesweeper:{${id}}`;
  for (let index = 0; index < Number(await ask("LLEN", key)); index++) {
    commands += `RPUSH ${key} ${await ask("LINDEX", key, String(index))}`;
  }
}
await writeFile(join(folder, "redis.txt"), commands);
await redis.close();
