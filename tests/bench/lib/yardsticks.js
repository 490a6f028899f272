// What the project's figures are set beside: libmicrohttpd alone, nginx and sgt-mines. It also runs
// the programs that time the C.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { binary } from "../../support/server.js";
import { freePort, temporaryFolder } from "../../support/stores.js";
import { withServer } from "./api.js";
import { childrenOf, cpuSecondsOfRun } from "./process.js";

const pathOf = (program) => join(dirname(binary), "tests", program);

/** The CPU in ms that sgt-mines needs for a board such as 30x16n99. */
export function sgtMinesMs(board, boards) {
  return (cpuSecondsOfRun("sgt-mines", ["--generate", String(boards), board]) * 1000) / boards;
}

/** Runs a tests/bench/bench_*.c, and gives its `name value unit` lines by name. */
export function runProgram(name, args) {
  const output = execFileSync(pathOf(name), args, { encoding: "utf8" });
  const lines = output.trim().split("\n");
  return Object.fromEntries(
    lines
      .map((line) => line.split(" "))
      .map(([key, value, unit]) => [key, { value: +value, unit }]),
  );
}

/** Runs `work` on libmicrohttpd alone, which answers everything with a constant. */
export const withBareLibrary = (threads, work) =>
  withServer(["--threads", String(threads)], work, { program: pathOf("bench_constant") });

const temporaryPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

// With reuseport the kernel spreads the connections over the workers.
const configuration = (port, workers) => `
  daemon off;
  worker_processes ${workers};
  pid nginx.pid;
  events {}
  http {
    access_log off;
    keepalive_requests 1000000000;
    ${temporaryPaths.map((name) => `${name}_temp_path .;`).join(" ")}
    server {
      listen 127.0.0.1:${port} reuseport;
      default_type application/json;
      return 200 '{"status":"playing"}';
    }
  }`;

/** Runs `work` on an nginx that answers everything with a constant. */
export async function withNginx(workers, work) {
  const folder = await temporaryFolder();
  const port = await freePort();
  await writeFile(join(folder.path, "nginx.conf"), configuration(port, workers));
  const args = ["-p", folder.path, "-c", "nginx.conf", "-e", "stderr"];
  const child = spawn("nginx", args, { stdio: "inherit" });
  const exited = once(child, "close");
  try {
    const url = `http://127.0.0.1:${port}`;
    while (!(await fetch(url).catch(() => undefined)) || childrenOf(child.pid).length < workers) {
      if (child.exitCode !== null) throw new Error("nginx did not start");
      await sleep(20);
    }
    return await work({ url, pid: child.pid });
  } finally {
    child.kill();
    await exited;
    await folder.remove();
  }
}
