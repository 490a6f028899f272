// An older server shares a store with this one, and reads only the records of format 1.
import assert from "node:assert/strict";
import { playEveryKind } from "./kinds.js";
import { sql, stagedTest } from "./support.js";

stagedTest("only a game with a grade is written in format 2", async (stage) => {
  const { path, args } = await stage.file();
  const { client } = await stage.server(args);
  for (const [name, { id, created }] of Object.entries(await playEveryKind(client))) {
    // The high half of a record's first byte is its format less one.
    const query = `SELECT DISTINCT substr(hex(bytes), 1, 1) + 1 FROM records WHERE id = x'${id}'`;
    assert.equal(await sql(path, query), created.logic ? "2" : "1", name);
  }
});
