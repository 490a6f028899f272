// What a store that outlasts the process costs, beside the memory store.
import { stores } from "../../support/stores.js";
import { withStore } from "../lib/api.js";
import { clicks, createGames, expert, play } from "../lib/games.js";
import { atLeast, atMost, figure } from "../lib/report.js";

const GAMES = 2000;
const SECONDS = 10;

async function measure(server) {
  const requests = await clicks(server, expert);
  const ids = await createGames(server, expert, GAMES);
  const result = await play(server, requests, { ids, seconds: SECONDS });
  return { ...result, rate: result.requests / result.seconds };
}

export async function onEachStore() {
  const results = {};
  for (const store of stores) {
    const result = await withStore(store, [], measure);
    figure(`${store.name}, 64 clients`, result.rate, "moves/s");
    figure(`${store.name}, p99`, result.p99Ms, "ms");
    figure(`${store.name}, p99.9`, result.p999Ms, "ms");
    figure(`${store.name}, the slowest`, result.maxMs, "ms");
    results[store.name] = result;
  }
  const { memory, sqlite, redis } = results;
  atLeast("moves a second on SQLite beside memory", sqlite.rate / memory.rate, "×", {
    must: 0.4,
    aim: 0.6,
  });
  atMost("p99 on SQLite beside Redis's", sqlite.p99Ms / redis.p99Ms, "×", { must: 5, aim: 1.5 });
}
