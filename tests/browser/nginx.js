// Runs a real nginx, configured by the example that ships with the server.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../support/server.js";
import { freePort } from "../support/stores.js";
import { eventually, findProgram, PLAIN_HOST } from "./support.js";

function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}

/** The example, with this test's addresses and certificate and no other change. */
function exampleFor(upstreamPort, port, tls, folder) {
  let site = readFileSync(`${root}packaging/nginx.conf`, "utf8");
  for (const [from, to] of [
    [/127\.0\.0\.1:8080/, `127.0.0.1:${upstreamPort}`],
    [/listen 443(.*);/, `listen 127.0.0.1:${port}${tls ? "$1" : ""};`],
    [/listen \[::\].*/, ""],
    [/\/etc\/ssl\/example\.org/g, folder],
  ]) {
    assert.match(site, from);
    site = site.replace(from, to);
  }
  return site;
}

/** Gives the port on which nginx serves the server under /minesweeper/, until the test ends. */
export async function startNginx(t, upstreamPort, tls) {
  const folder = mkdtempSync(join(tmpdir(), "minesweeper-nginx-"));
  const port = await freePort();
  const certificate = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1
    -subj /CN=${PLAIN_HOST} -keyout privkey.pem -out fullchain.pem`;
  execFileSync("openssl", certificate.split(/\s+/), { cwd: folder, stdio: "pipe" });
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off;
      ${temporary.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
      ${exampleFor(upstreamPort, port, tls, folder)}
    }`,
  );
  const program = findProgram(["nginx"], ["/usr/sbin"]);
  const nginx = spawn(program, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(nginx, "exit");
  t.after(async () => {
    nginx.kill();
    await exited;
    rmSync(folder, { recursive: true });
  });
  await eventually(() => nginx.exitCode ?? isListening(port), true);
  return port;
}
