// What the tests of a full disk share: a disk of a few MiB, and games that soon fill it.
import assert from "node:assert/strict";
import { appendFile, statfs, truncate } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ok } from "../support/client.js";
import { cannotMount, mountTmpfs } from "./mounts.js";
import { sizeOf, stagedTest } from "./support.js";

export const MIB = 2 ** 20;

/** Its first record is 61 KiB, and its mines are too dense for a long cascade. */
export const LARGE = { width: 1000, height: 500, mines: 200_000, start: { x: 0, y: 0 } };

export const onDisk = (name, body) => stagedTest(name, { skip: cannotMount }, body);

export async function smallDisk(stage, mib) {
  const { path, args } = await stage.file();
  const { prefix, inside, reach } = await mountTmpfs(stage, dirname(path), `${mib}m`);
  const folder = reach(dirname(path));
  return {
    path,
    args,
    prefix,
    folder,
    start: (...flags) => stage.server([...args, ...flags], { prefix }),
    sql: async (...statements) => (await inside("sqlite3", path, ...statements)).trim(),
    /** As another program would, to the last block. */
    async fill() {
      const more = appendFile(join(folder, "other"), Buffer.alloc(mib * MIB));
      await assert.rejects(more, { code: "ENOSPC" });
      assert.equal((await statfs(folder)).bavail, 0);
    },
    async free(bytes) {
      await truncate(join(folder, "other"), (await sizeOf(join(folder, "other"))) - bytes);
    },
  };
}

export async function deleteAll({ client }, games) {
  for (const { id } of games) ok(await client.send("DELETE", `/games/${id}`), 204);
}
