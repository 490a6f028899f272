import assert from "node:assert/strict";
import { ok, refused } from "../support/client.js";
import { apiTest } from "../support/harness.js";
import { grid, SMALL } from "../support/model.js";

/** Reads the board back as a person would: each cell from below the end of its column's number. */
function readBoard(text) {
  const lines = text.split("\n");
  const top = lines.findIndex((line) => /^ +0( |$)/.test(line));
  const columns = [...lines[top].matchAll(/\d+/g)].map((label, x) => {
    assert.equal(Number(label[0]), x);
    return label.index + label[0].length - 1;
  });
  const rows = lines.slice(top + 1).filter((line) => /^ *\d/.test(line));
  return rows.map((row, y) => {
    assert.equal(Number.parseInt(row, 10), y);
    return columns.map((column) => row[column] ?? " ").join("");
  });
}

apiTest("creating, moving and reading answer in text when asked", async (api) => {
  const created = ok(await api.post("/games?format=text", { layout: SMALL }), 201);
  const [id] = created.match(/[0-9a-f]{32}/);
  const path = `/games/${id}`;
  const accept = { accept: "text/plain" };
  const moves = [
    { action: "flag", x: 4, y: 0 },
    { action: "flag", x: 4, y: 2 },
  ];
  for (const [text, status, left, board] of [
    [created, "ready", 2, "*****/*****/*****"],
    [
      ok(await api.post(`${path}/reveal`, { x: 0, y: 0 }, accept)),
      "playing",
      2,
      "  1**/  2**/  1**",
    ],
    [ok(await api.post(`${path}/flag`, { x: 3, y: 1 }, accept)), "playing", 1, "  1**/  2F*/  1**"],
    [ok(await api.post(`${path}/moves`, { moves }, accept)), "playing", -1, "  1*F/  2F*/  1*F"],
    [ok(await api.post(`${path}/chord`, { x: 2, y: 0 }, accept)), "lost", -1, "  1!F/  2F*/  1XF"],
    [ok(await api.get(`${path}?format=text`)), "lost", -1, "  1!F/  2F*/  1XF"],
  ]) {
    const words = text.split("\n")[0].split(/[\s,:]+/);
    for (const word of [id, status, String(left)]) assert.ok(words.includes(word), text);
    assert.deepEqual(readBoard(text), board.split("/"), text);
    assert.ok(text.endsWith("\n"));
  }
  refused(await api.post(`${path}/reveal`, { x: 0, y: 0 }, accept), "game_over");
});

apiTest("rows and columns stay aligned past 9 and past 99", async (api) => {
  for (const [width, height] of [
    [1, 1],
    [10, 11],
    [11, 10],
    [101, 3],
    [3, 101],
    [1000, 120],
  ]) {
    const layout = grid(width, height, (x, y) => ((x * 7 + y * 3) % 23 === 22 ? "X" : "."));
    const game = await api.create({ layout, start: { x: 0, y: 0 } });
    const board = game.created.board.map((row) => row.replaceAll("0", " "));
    assert.deepEqual(readBoard(await game.read("?format=text")), board);
  }
});

apiTest("text is sent only to a client that prefers it", async (api) => {
  const game = await api.create();
  for (const [accept, query, type] of [
    ["*/*", "", "application/json"],
    ["application/json, text/plain, */*", "", "application/json"], // As axios sends.
    ["text/plain;q=0.5, application/json", "", "application/json"],
    ["text/plain, application/json", "", "application/json"], // As generated clients send.
    ["text/html,application/xml;q=0.9,*/*;q=0.8", "", "application/json"],
    ["text/plain", "?format=json", "application/json"],
    ["Text/Plain; charset=utf-8", "", "text/plain"],
    ["text/plain, */*;q=0.1", "", "text/plain"],
    ["application/json", "?format=text", "text/plain"],
    ["text/plain, */*", "", "text/plain"],
    ["text/*", "", "text/plain"],
    ["TEXT/*, */*", "", "text/plain"],
    ["text/*, application/json", "", "application/json"],
    ["text/*, application/*", "", "application/json"],
    ["text/plain;q=0.5, application/*", "", "application/json"],
    ["application/json;q=0, */*", "", "text/plain"],
    ["*/*, application/*;q=0.1", "", "text/plain"],
    ["text/*, text/plain;q=0", "", "application/json"],
    ["text/plain;Q=0.1, application/json;q=0.5", "", "application/json"],
    ["text/plain ; q=0.5 , application/json ; Q=0.1", "", "text/plain"],
    ["text/plain;seq=0, application/json;q=0.5", "", "text/plain"],
    ['text/plain;note="a\\";q=0, application/json"', "", "text/plain"],
    ["text/plain;format=flowed;q=0, text/plain, */*;q=0.5", "", "text/plain"],
    ['text/plain, text/plain;charset="UTF-8";q=0, */*;q=0.5', "", "application/json"],
    [["application/json;q=0.5", "text/plain"], "", "text/plain"],
    ["text/html, image/gif, *; q=.2, */*; q=.2", "", "application/json"], // As Java sends.
    ["text/plainer, text/, image/png", "", "application/json"],
    ["text/plain;q=nan", "", "application/json"],
    [',;=,;;"\\', "", "application/json"],
  ]) {
    const { headers } = await game.get(query, { accept });
    assert.equal(headers["content-type"].split(";")[0], type, `${accept} ${query}`);
  }
});
