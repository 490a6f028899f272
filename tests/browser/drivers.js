// Starts Debian's Firefox and WebKitGTK, which Playwright cannot drive. Each gives a function that
// sends a WebDriver command. What they would fetch from other hosts goes to `proxyPort`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort } from "../support/stores.js";
import { eventually, findProgram } from "./support.js";

/** Gives the programs of a test an empty home, and ends them and their children with the test. */
function newHome(t) {
  const folder = mkdtempSync(join(tmpdir(), "minesweeper-browser-"));
  const children = [];
  t.after(async () => {
    for (const child of children.reverse()) {
      if (child.exitCode !== null || child.signalCode !== null) continue;
      process.kill(-child.pid, "SIGTERM");
      await once(child, "exit");
    }
    rmSync(folder, { recursive: true, maxRetries: 10 });
  });
  const common = {
    PATH: process.env.PATH,
    HOME: folder,
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    NO_AT_BRIDGE: "1",
  };
  function start(names, args, env = {}) {
    const options = {
      env: { ...common, ...env },
      detached: true,
      stdio: ["ignore", "ignore", "ignore", "pipe"],
    };
    children.push(spawn(findProgram(names), args, options));
    return children.at(-1);
  }
  return { folder, start };
}

async function connectWhenReady(program, port) {
  let socket;
  const attempt = () => {
    socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(Boolean, () => false);
  };
  await eventually(() => {
    assert.equal(program.exitCode, null, `${program.spawnfile} has ended`);
    return attempt();
  }, true);
  return socket;
}

/** Marionette, Firefox's own channel for WebDriver, sends each message as LENGTH:JSON. */
async function* messagesOf(socket) {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    for (let start = bytes.indexOf(":") + 1; start > 0; start = bytes.indexOf(":") + 1) {
      const end = start + Number(bytes.toString("ascii", 0, start - 1));
      if (bytes.length < end) break;
      yield JSON.parse(bytes.subarray(start, end));
      bytes = bytes.subarray(end);
    }
  }
}

export async function startFirefox(t, proxyPort) {
  const { folder, start } = newHome(t);
  const port = await freePort();
  const preferences = {
    "marionette.port": port,
    "app.normandy.enabled": false,
    "browser.newtabpage.enabled": false,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": false,
    "browser.safebrowsing.phishing.enabled": false,
    "datareporting.healthreport.uploadEnabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "dom.push.connection.enabled": false,
    "extensions.update.enabled": false,
    "media.gmp-manager.updateEnabled": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": proxyPort,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": proxyPort,
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
  };
  const lines = Object.entries(preferences).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(folder, "user.js"), lines.join(""));
  const args = ["--headless", "--marionette", "--no-remote", "--profile", folder];
  // A release of Firefox heeds services.settings.server only with this variable.
  const firefox = start(["firefox-esr", "firefox"], args, { MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" });

  const socket = await connectWhenReady(firefox, port);
  const messages = messagesOf(socket);
  await messages.next(); // its greeting
  let count = 0;
  async function send(command, parameters = {}) {
    const message = JSON.stringify([0, ++count, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = (await messages.next()).value;
    assert.equal(error, null);
    return result?.value;
  }
  await send("NewSession");
  return send;
}

const ROUTES = {
  Navigate: ["POST", "url"],
  ExecuteScript: ["POST", "execute/sync"],
  PerformActions: ["POST", "actions"],
  SetWindowRect: ["POST", "window/rect"],
  TakeScreenshot: ["GET", "screenshot"],
};

export async function startWebKit(t, proxyPort) {
  const { start } = newHome(t);
  // WebKitGTK has no headless mode. Xvfb picks a free display, and writes its number to a pipe.
  const screen = start(
    ["Xvfb"],
    ["-displayfd", "3", "-nolisten", "tcp", "-screen", "0", "1280x900x24"],
  );
  const display = String((await once(screen.stdio[3], "data"))[0]).trim();
  const port = await freePort();
  const driver = start(["WebKitWebDriver"], [`--port=${port}`, "--host=127.0.0.1"], {
    DISPLAY: `:${display}`,
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  });
  (await connectWhenReady(driver, port)).destroy();

  async function call(method, path, parameters) {
    const body = method === "POST" ? JSON.stringify(parameters) : undefined;
    const reply = await fetch(`http://127.0.0.1:${port}/session${path}`, { method, body });
    const { value } = await reply.json();
    assert.ok(reply.ok, JSON.stringify(value));
    return value;
  }
  const address = `127.0.0.1:${proxyPort}`;
  const proxy = {
    proxyType: "manual",
    httpProxy: address,
    sslProxy: address,
    noProxy: ["127.0.0.1"],
  };
  const { sessionId } = await call("POST", "", { capabilities: { alwaysMatch: { proxy } } });
  return (command, parameters) => {
    const [method, path] = ROUTES[command];
    return call(method, `/${sessionId}/${path}`, parameters);
  };
}
