// Lists the page's files, for the tests that check each one.
import { readdirSync } from "node:fs";
import { root } from "./server.js";

/** The path of every file in static/ and its folders, such as "client/api.js". */
export function pageFiles(folder = "") {
  return readdirSync(`${root}static/${folder}`, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? pageFiles(`${folder}${entry.name}/`) : [folder + entry.name],
  );
}
