// What the project's figures are set beside: nginx, sgt-mines, and the programs that time the C.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { binary } from "../../support/server.js";
import { freePort, temporaryFolder } from "../../support/stores.js";
import { cpuSecondsOfRun } from "./process.js";

/** The CPU in ms that sgt-mines needs for a board such as 30x16n99. */
export function sgtMinesMs(board, boards) {
  return (cpuSecondsOfRun("sgt-mines", ["--generate", String(boards), board]) * 1000) / boards;
}

/** Runs a tests/bench/bench_*.c, and gives its `name value unit` lines by name. */
export function runProgram(name, args) {
  const output = execFileSync(join(dirname(binary), "tests", name), args, { encoding: "utf8" });
  const lines = output.trim().split("\n");
  return Object.fromEntries(
    lines
      .map((line) => line.split(" "))
      .map(([key, value, unit]) => [key, { value: +value, unit }]),
  );
}

const temporaryPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

const configuration = (port) => `
  daemon off;
  master_process off;
  pid nginx.pid;
  events {}
  http {
    access_log off;
    keepalive_requests 1000000000;
    ${temporaryPaths.map((name) => `${name}_temp_path .;`).join(" ")}
    server {
      listen 127.0.0.1:${port};
      default_type application/json;
      return 200 '{"status":"playing"}';
    }
  }`;

/** Runs `work` on one nginx process that answers everything with a constant. */
export async function withNginx(work) {
  const folder = await temporaryFolder();
  const port = await freePort();
  await writeFile(join(folder.path, "nginx.conf"), configuration(port));
  const args = ["-p", folder.path, "-c", "nginx.conf", "-e", "stderr"];
  const child = spawn("nginx", args, { stdio: "inherit" });
  const exited = once(child, "close");
  try {
    const url = `http://127.0.0.1:${port}`;
    while (!(await fetch(url).catch(() => undefined))) {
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
