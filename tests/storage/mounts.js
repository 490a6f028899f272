// Mounts that only one test can see, for a disk that really fills and for a system's own folders.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { output, run } from "../support/harness.js";

export const isRoot = process.getuid() === 0;

const unshare = isRoot ? ["--mount"] : ["--mount", "--user", "--map-root-user"];
const enter = isRoot ? ["--mount"] : ["--mount", "--user", "--preserve-credentials"];

const trial = await run("unshare", [...unshare, "mount", "-t", "tmpfs", "test", "/tmp"]);

/** Why the tests that mount have to be skipped here, or false. */
export const cannotMount = trial.status !== 0 && `no tmpfs can be mounted: ${trial.stderr.trim()}`;

/**
 * Mounts a tmpfs of `size` on `path`, in a namespace that lasts as long as the test. A command sees
 * it if it starts with `prefix`, and the test sees any of its paths through `reach`.
 */
export async function mountTmpfs(stage, path, size) {
  const holder = spawn("unshare", [...unshare, "sh", "-c", "echo ready && exec cat"]);
  stage.defer(() => holder.stdin.end());
  await once(holder.stdout, "data");
  const prefix = ["nsenter", `--target=${holder.pid}`, ...enter];
  const inside = (...command) => output(prefix[0], [...prefix.slice(1), ...command]);
  await inside("mount", "-t", "tmpfs", "-o", `size=${size},mode=755`, "test", path);
  return { prefix, inside, reach: (inner) => `/proc/${holder.pid}/root${inner}` };
}
