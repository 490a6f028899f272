// Games that between them use every part of a record.
import { ok } from "../support/client.js";
import { cellsOf, reveals, SMALL } from "../support/model.js";
import { evf, WON } from "../support/recordings.js";

/** Plays those whose records are in format 1, and gives them by name. */
export async function playOrdinaryKinds(client) {
  const ready = await client.create({ width: 7, height: 3, mines: 4, first_click: "safe" });
  await ready.flag(6, 2, "question");

  const seeded = await client.create({ difficulty: "beginner", seed: 2 ** 53 - 1 });
  await seeded.flag(8, 8);
  await seeded.reveal(2, 3);

  const noGuess = await client.create({
    difficulty: "beginner",
    no_guess: true,
    start: { x: 4, y: 4 },
  });

  const won = await client.create({ layout: SMALL, start: { x: 0, y: 0 } });
  await won.batch([
    { action: "flag", x: 3, y: 0 },
    { action: "flag", x: 4, y: 2, mark: "question" },
    { action: "flag", x: 4, y: 2, mark: "none" },
  ]);
  await won.chord(2, 0);
  await won.batch(reveals(cellsOf(SMALL, ".")));

  const lost = await client.create({ layout: SMALL });
  await lost.reveal(3, 2);

  return { untouched: await client.create(), ready, seeded, noGuess, won, lost };
}

/** The same, with the graded ones, a resigned one, a hurried one and three from recordings. */
export async function playEveryKind(client) {
  const easy = await client.create({ difficulty: "beginner", logic: "easy" });
  await easy.flag(0, 0);
  await easy.reveal(4, 4);
  const medium = await client.create({ difficulty: "beginner", logic: "medium", seed: 7 });
  const hard = await client.create({ logic: "hard", start: { x: 0, y: 9 } });
  await hard.batch(reveals(cellsOf(hard.created.board, "*")));

  const resigned = await client.create({ layout: SMALL, start: { x: 0, y: 0 } });
  await resigned.flag(3, 0);
  await resigned.play({ action: "resign" });

  const recorded = await client.openReplay(evf({ ...WON, mode: 8 }));
  const saved = await client.openReplay(await hard.read("/replay"));

  // Each click is sent before the last has been seen. The third has seen the first.
  const hurried = await client.create({ layout: ["..X..X.X.X.."], start: { x: 0, y: 0 } });
  const clicks = [3, 6, 4, 5].map((x, i) => ({ action: "reveal", x, y: 0, since: i || 1 }));
  for (const count of [1, 2, 3, 4]) {
    ok(await hurried.post("/moves", { since: 1, moves: clicks.slice(0, count) }));
  }
  const savedHurried = await client.openReplay(await hurried.read("/replay"));

  const later = { easy, medium, hard, resigned, recorded, saved, hurried, savedHurried };
  return { ...(await playOrdinaryKinds(client)), ...later };
}
