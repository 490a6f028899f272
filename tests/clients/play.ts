// Plays a game to its end through types generated from the spec. Usage: play URL
import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

type Status = components["schemas"]["Status"];

// The second argument leaves out the text view, so that replies are typed as their JSON.
const api = createClient<paths, `application/${string}`>({ baseUrl: process.argv[2] });

const { data: game } = await api.POST("/games", {
  body: { difficulty: "intermediate", no_guess: true, start: { x: 3, y: 3 }, seed: 1 },
});
assert.ok(game);
const params = { path: { id: game.id } };

let status: Status = game.status;
while (status === "playing") {
  const { data: hint } = await api.GET("/games/{id}/hint", { params });
  assert.ok(hint?.best);
  const { x, y } = hint.best;
  const { data: outcome } = await api.POST("/games/{id}/reveal", { params, body: { x, y } });
  assert.ok(outcome);
  status = outcome.status;
}

const { data: ended } = await api.GET("/games/{id}", { params });

const { data: rematch } = await api.POST("/games/{id}/rematch", { params });
assert.equal(rematch?.mines, 40);
const { data: challenge } = await api.POST("/challenges", { body: { names: ["Ada"] } });
const entryId = challenge?.standings[0].id;
assert.ok(entryId);
const { data: dealt } = await api.POST("/challenges/{id}/next", {
  params: { path: { id: entryId } },
});
assert.equal(dealt?.board_number, 1);

const { error } = await api.POST("/games/{id}/flag", { params, body: { x: 0, y: 0 } });
console.log(ended?.status, ended?.flags, error?.code);
