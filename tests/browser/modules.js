import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../support/server.js";

/** The exports of some of the page's modules. Node needs a package.json, so it reads a copy. */
export async function importFromPage(...names) {
  const folder = mkdtempSync(join(tmpdir(), "minesweeper-page-"));
  try {
    cpSync(`${root}static`, folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), '{"type": "module"}');
    const modules = names.map((name) => import(pathToFileURL(join(folder, name))));
    return Object.assign({}, ...(await Promise.all(modules)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
