// Runs each example of a proxy in the real program, on loopback and with a certificate of its own.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { request } from "node:https";
import { join } from "node:path";
import { until } from "../support/harness.js";
import { root } from "../support/server.js";
import { freePort } from "../support/stores.js";
import { run } from "./support.js";

/** An example's text, after replacements that must each find their place. */
async function example(name, replacements) {
  let text = await readFile(join(root, "packaging", name), "utf8");
  for (const [from, to] of replacements) {
    assert.match(text, from);
    text = text.replace(from, to);
  }
  return text;
}

/** Turns on HTTP/2 as the example's comment says to, for the nginx that is installed. */
async function nginxHttp2() {
  const [version] = (await run("nginx", ["-v"])).stderr.match(/\d+\.\d+\.\d+/);
  const older = version.localeCompare("1.25.1", "en", { numeric: true }) < 0;
  return older ? [/443 ssl;/g, "443 ssl http2;"] : [/# (http2 on;)/, "$1"];
}

// Each writes its configuration in `folder`, and gives the command that runs it there.
export const proxies = {
  async nginx(folder, port, serverPort) {
    const site = await example("nginx.conf", [
      await nginxHttp2(),
      [/127\.0\.0\.1:8080/, `127.0.0.1:${serverPort}`],
      [/listen 443/, `listen 127.0.0.1:${port}`],
      [/listen \[::\].*/, ""],
      [/\/etc\/ssl\/example\.org/g, folder],
    ]);
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    await writeFile(
      join(folder, "nginx.conf"),
      `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
       http {
         access_log access.log; ${temporary.map((name) => `${name}_temp_path ${name};`).join(" ")}
         ${site}
       }`,
    );
    return ["nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf"];
  },

  // Left to itself, Caddy would open an admin port and ask an authority for a certificate.
  async Caddy(folder, port, serverPort) {
    const site = await example("Caddyfile", [
      [/^\{$/m, "{\nadmin off\nauto_https off\nocsp_stapling off\ngrace_period 1s"],
      [
        /^example\.org \{/m,
        `https://127.0.0.1:${port} {\nbind 127.0.0.1\ntls fullchain.pem privkey.pem`,
      ],
      [/127\.0\.0\.1:8080/, `127.0.0.1:${serverPort}`],
    ]);
    await writeFile(join(folder, "Caddyfile"), site);
    return ["caddy", "run", "--config", "Caddyfile"];
  },
};

export async function startProxy(configure, folder, serverPort) {
  await run("openssl", [
    ..."req -x509 -newkey rsa:2048 -nodes -subj /CN=test -days 1".split(" "),
    ...["-addext", "subjectAltName=IP:127.0.0.1"],
    ...["-keyout", join(folder, "privkey.pem"), "-out", join(folder, "fullchain.pem")],
  ]);
  const ca = await readFile(join(folder, "fullchain.pem"));
  const port = await freePort();
  const [command, ...args] = await configure(folder, port, serverPort);
  const child = spawn(command, args, {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "close");
  let log = "";
  child.stderr.on("data", (data) => {
    log += data;
  });

  /** Resolves with the reply once its headers are in. The path is sent as it is written. */
  async function send(path, { body, ...options } = {}) {
    const method = body ? "POST" : "GET";
    const sent = request({ host: "127.0.0.1", port, path, method, ca, agent: false, ...options });
    const [reply] = await once(sent.end(body && JSON.stringify(body)), "response");
    return reply;
  }
  const status = async (path, options) => (await send(path, options)).resume().statusCode;

  await until(`${command} answers`, () => {
    assert.equal(child.exitCode, null, log);
    return status("/minesweeper/healthz").catch(() => 0);
  });
  return {
    origin: `https://127.0.0.1:${port}`,
    ca,
    send,
    status,
    log: () => log,
    stop: () => child.kill() && exited,
  };
}
