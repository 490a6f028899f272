// Challenges that between them use every kind of record and of id, and checks that they are kept.
import { createChallenge } from "../support/challenges.js";
import { has, ok } from "../support/client.js";
import { cellsOf, reveals, SMALL } from "../support/model.js";
import { assertKept } from "./support.js";

const NAMES = ["Zoë Ångström", "李明", "محمد", "Ελένη", "प्रिया 🙂"];

const enter = async (client, id, name) =>
  ok(await client.post(`/challenges/${id}/entries`, { name }), 201).id;

const deal = async (client, entry) => ok(await client.post(`/challenges/${entry}/next`), 201);

/** Reveals `cells`, by default all in turn, and gives the ended game. */
async function finish(client, game, cells = cellsOf(game.board, "*")) {
  ok(await client.post(`/games/${game.id}/moves`, { moves: reveals(cells) }));
  return ok(await client.get(`/games/${game.id}`));
}

async function win(client, entry, layout) {
  const won = await finish(client, await deal(client, entry), cellsOf(layout, "."));
  has(won, { status: "won", layout });
  return won;
}

/** Only the clock of a game in play is left out, since it runs. */
async function read(client, path) {
  const body = ok(await client.get(path));
  if (body.status === "playing") delete body.elapsed_ms;
  return body;
}

/** Shared boards, left open, with a win, a loss, a removal, a game in play and a late entry. */
async function playTournament(client) {
  const title = 'Week 3, "第三週"';
  const game = { width: 9, height: 9, mines: 25 };
  const { created: made } = await createChallenge(client, { title, game, boards: 3, names: NAMES });
  const entries = NAMES.map((name) => made.standings.find((row) => row.name === name).id);
  const lost = await finish(client, await deal(client, entries[0]));
  const won = await win(client, entries[1], lost.layout);
  const inPlay = await deal(client, entries[1]);
  await finish(client, await deal(client, entries[2]));
  ok(await client.send("DELETE", `/challenges/${made.owner_id}/entries/3`), 204);
  entries[2] = await enter(client, made.owner_id, "Late");
  return { made, entries, games: [lost, won, inPlay], inPlay: inPlay.id, layout: lost.layout };
}

/** A graded board for each entrant, and closed while one of them is playing or after all have. */
async function playRace(client, { closedInPlay }) {
  const game = { difficulty: "beginner", logic: "medium" };
  const { created: made } = await createChallenge(client, {
    game,
    same_boards: false,
    hints_allowed: true,
  });
  const entries = [await enter(client, made.id, "Ada"), await enter(client, made.id, "שרה")];
  const games = [await finish(client, await deal(client, entries[0]))];
  if (closedInPlay) games.push(await deal(client, entries[1]));
  ok(await client.post(`/challenges/${entries[0]}/rematch`), 201);
  ok(await client.post(`/challenges/${made.owner_id}/close`));
  return { made, entries, games, more: [`/challenges/${made.id}/rematch`] };
}

const LAYOUTS = [
  { layout: SMALL, start: { x: 0, y: 0 } },
  { layout: ["X....", ".....", "..X.."], start: { x: 1, y: 1 } },
];

/** Given boards, of which the first was resigned and the second has not been dealt. */
async function playGiven(client) {
  const settings = { game: undefined, layouts: LAYOUTS, names: ["Ada"] };
  const { created: made } = await createChallenge(client, settings);
  const entries = [made.standings[0].id];
  const resigned = await deal(client, entries[0]);
  ok(await client.post(`/games/${resigned.id}/resign`));
  return { made, entries, games: [resigned], more: [`/challenges/${made.owner_id}/boards`] };
}

/** Plays them. Gives, as plain data, what each id then showed and what is needed to play on. */
export async function playEveryChallenge(client) {
  const tournament = await playTournament(client);
  const races = [
    await playRace(client, { closedInPlay: true }),
    await playRace(client, { closedInPlay: false }),
  ];
  const given = await playGiven(client);
  const shown = {};
  for (const { made, entries, games, more = [] } of [tournament, ...races, given]) {
    const paths = [
      ...[made.id, made.owner_id, ...entries].map((id) => `/challenges/${id}`),
      `/challenges/${made.owner_id}/results`,
      ...games.flatMap(({ id, watch_id }) => [`/games/${id}`, `/games/${watch_id}`]),
      ...more,
    ];
    for (const path of paths) shown[path] = await read(client, path);
  }
  const { entries, inPlay, layout } = tournament;
  return {
    shown,
    inPlay,
    layout,
    player: entries[1],
    newcomer: entries[2],
    ofGiven: given.entries[0],
  };
}

export async function assertShows(client, { shown }) {
  for (const [path, body] of Object.entries(shown)) assertKept(await read(client, path), body);
}

/** The game in play still counts, and a board that was laid is dealt as it was. */
export async function assertGoesOn(client, { inPlay, layout, player, newcomer, ofGiven }) {
  await finish(client, ok(await client.get(`/games/${inPlay}`)));
  has(ok(await client.get(`/challenges/${player}`)).you, { finished: 2 });
  await win(client, newcomer, layout);
  has(ok(await client.get(`/challenges/${newcomer}`)).you, { finished: 1, won: 1 });

  if (!ofGiven) return; // The samples before format 5 have no given boards.
  await win(client, ofGiven, LAYOUTS[1].layout);
  has(ok(await client.get(`/challenges/${ofGiven}`)).you, { finished: 2, won: 1 });
}
