// Builds the first release from the project's history. It is kept in build/, for every later run.
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { output, run } from "../support/harness.js";
import { root } from "../support/server.js";

const COMMIT = "70610c8bb389bde6d49723c5d13964b652712a4a";
const program = `${root}build/release-${COMMIT.slice(0, 7)}`;

const inHistory = async () =>
  (await run("git", ["-C", root, "cat-file", "-e", `${COMMIT}^{commit}`])).status === 0;

/** Why the tests that need the release have to be skipped here, or false. */
export const noRelease =
  !existsSync(program) &&
  !(await inHistory()) &&
  "the first release is not in this checkout's history; in a shallow clone, git fetch --unshallow";

/** The path of the release's server. It takes that name last, so no run finds half of a build. */
export async function builtRelease() {
  if (existsSync(program)) return program;
  await mkdir(`${root}build`, { recursive: true });
  const source = await mkdtemp(`${program}-`);
  const [archive, build] = [join(source, "source.tar"), join(source, "build")];
  try {
    await output("git", ["-C", root, "archive", "--output", archive, COMMIT]);
    await output("tar", ["-xf", archive, "-C", source]);
    const journals = ["-DMINESWEEPER_SQLITE=ON", "-DMINESWEEPER_REDIS=ON"];
    await output("cmake", ["-S", source, "-B", build, "-DCMAKE_BUILD_TYPE=Debug", ...journals]);
    await output("cmake", ["--build", build, "--parallel", String(availableParallelism())]);
    await rename(join(build, "minesweeperd"), program);
  } finally {
    await rm(source, { recursive: true });
  }
  return program;
}
