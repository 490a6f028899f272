// What challenges cost, and whether a class's tournament fits within the default rate limit.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { inWaves, run, times } from "../../support/harness.js";
import { root } from "../../support/server.js";
import { stores } from "../../support/stores.js";
import { drain, get, post, send, withServer, withStore } from "../lib/api.js";
import { clicks, createGames, playInSlices, revealEverything } from "../lib/games.js";
import { atMost, figure } from "../lib/report.js";
import { inRounds } from "../lib/rounds.js";
import { wrk, wrkInSlices } from "../lib/wrk.js";
import { clicksBesideLoading } from "./greed.js";

const GAMES = 2000;
const MOVES_A_ROUND = 200_000;
const READS_A_ROUND = 10_000;
const MOST_ENTRIES = 10_000;
const MOST_RESULTS = 100_000;
const PUPILS = 30;
const BOARDS = 200;

/** Gives the challenge, with the ids of its entries as `entries`. */
async function createChallenge(server, settings, count) {
  const challenge = await post(server, "/challenges", settings);
  const enter = (index) =>
    post(server, `/challenges/${challenge.owner_id}/entries`, { name: `Team ${index + 1}` });
  return { ...challenge, entries: (await inWaves(count, enter)).map(({ id }) => id) };
}

const deal = (server, entry) => post(server, `/challenges/${entry}/next`);

export async function dealtMove() {
  await withServer([], async (server) => {
    // Each round has a board of its own, which a first entrant finds out by losing it.
    let round;
    async function* playOrdinary() {
      const settings = { game: { difficulty: "expert" } };
      const { game, entries } = await createChallenge(server, settings, GAMES + 1);
      const { layout } = await revealEverything(server, await deal(server, entries.pop()));
      const same = { layout, start: game.start };
      round = { entries, requests: await clicks(server, same) };
      const ids = await createGames(server, same, GAMES);
      yield* playInSlices(server, round.requests, { ids, count: MOVES_A_ROUND });
    }
    async function* playDealt() {
      const games = await inWaves(GAMES, (index) => deal(server, round.entries[index]));
      yield* playInSlices(server, round.requests, {
        ids: games.map(({ id }) => id),
        count: MOVES_A_ROUND,
      });
    }
    const { cost, ratio } = await inRounds({ ordinary: playOrdinary, dealt: playDealt });
    figure("a click in an ordinary game", cost("ordinary"), "µs");
    figure("a click in a dealt game", cost("dealt"), "µs");
    atMost("a dealt game beside an ordinary one", ratio("dealt", "ordinary"), "×", { must: 1.1 });
  });
}

export async function firstPage() {
  await withServer([], async (server) => {
    const reader = async (count) => {
      const settings = { game: { difficulty: "beginner" }, same_boards: false };
      const { id, entries } = await createChallenge(server, settings, count);
      await inWaves(count, async (index) => {
        const game = await deal(server, entries[index]);
        if (game.status === "playing") await revealEverything(server, game);
      });
      const requests = [{ method: "GET", path: "/challenges/%s" }];
      return () => wrkInSlices(server, requests, { ids: [id], count: READS_A_ROUND });
    };
    const { cost, ratio } = await inRounds({
      few: await reader(100),
      many: await reader(MOST_ENTRIES),
    });
    figure("the first page of 100 entries", cost("few"), "µs");
    figure("the first page of 10,000 entries", cost("many"), "µs");
    atMost("10,000 entries beside 100", ratio("many", "few"), "×", { must: 3 });
  });
}

/** Boards with no mines are won as they are dealt, so one request makes a result. */
async function createLargest(server) {
  const boards = MOST_RESULTS / MOST_ENTRIES;
  const settings = { layouts: Array(boards).fill({ layout: ["..", ".."] }) };
  const { owner_id: owner, entries } = await createChallenge(server, settings, MOST_ENTRIES);
  const requests = times(boards, (index) => ({
    path: "/challenges/%s/next",
    body: { board_number: index + 1 },
  }));
  await wrk(server, requests, { ids: entries });
  return `/challenges/${owner}/results?limit=1`;
}

export async function besideLoadingChallenge() {
  for (const store of stores.filter(({ name }) => name !== "memory")) {
    // The requests that are in flight when wrk stops may not have been made.
    const check = ({ total }) => assert.ok(total > MOST_RESULTS - 100, `${total} results`);
    const { loadMs, slowestMs, ratio } = await clicksBesideLoading(store, createLargest, check);
    figure(`${store.name}, loading the challenge`, loadMs, "ms");
    figure(`${store.name}, the slowest click on a game meanwhile`, slowestMs, "ms");
    atMost(`${store.name}, that click beside the load`, ratio, "×", { must: 0.5 });
  }
}

/** Setting the limit, here to its default, makes it apply to loopback too. */
export async function tournament() {
  for (const store of stores) {
    await withStore(store, ["--rate-limit", "3000"], async (server) => {
      const settings = { game: { difficulty: "beginner" }, boards: BOARDS };
      const { owner_id: owner, entries } = await createChallenge(server, settings, PUPILS);
      const began = performance.now();
      let [finished, polls, refused] = [false, 0, 0];
      const poll = async (entry) => {
        for (; !finished; polls++) {
          const reply = await send(server, "GET", `/challenges/${entry}`);
          refused += !reply.ok;
          await Promise.all([drain(reply), sleep(1000)]);
        }
      };
      const bot = (entry) => [`${root}examples/bot.py`, `${server.url}/#challenge/${entry}`];
      const browsers = entries.map(poll);
      const bots = await Promise.all(
        entries.map((entry) => run("python3", bot(entry), { timeout: 900_000 })),
      );
      const seconds = (performance.now() - began) / 1000;
      finished = true;
      await Promise.all(browsers);

      for (const { status, stderr } of bots) assert.equal(status, 0, stderr);
      await sleep(2000); // The balance may be empty.
      const { total } = await get(server, `/challenges/${owner}/results?limit=1`);
      assert.equal(total, PUPILS * BOARDS);
      atMost(`${store.name}, until the last bot has finished`, seconds, "s", { must: 600 });
      figure(
        `${store.name}, reads of the standings that had to wait`,
        (100 * refused) / polls,
        "%",
      );
    });
  }
}
