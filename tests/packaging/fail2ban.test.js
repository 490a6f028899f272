// packaging/fail2ban.conf and the manual's jail in the real fail2ban, on a real server's log.
// Tags: long
import assert from "node:assert/strict";
import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { withServer } from "../support/harness.js";
import { root } from "../support/server.js";
import { temporaryFolder } from "../support/stores.js";
import { run } from "./support.js";

const FILTER = join(root, "packaging/fail2ban.conf");
const CLIENTS = ["192.0.2.1", "2001:db8::1"];

/** The log of two clients that are refused, and of one that tries to get a bystander banned. */
function realLog() {
  const args = ["--rate-limit", "1", "--trusted-proxy", "127.0.0.1", "--access-log"];
  return withServer({ args }, async (api, server) => {
    for (const client of CLIENTS) {
      const create = () =>
        api.post("/games", { width: 50, height: 50 }, { "x-forwarded-for": client });
      while ((await create()).status !== 429);
    }
    const origin = "a minesweeperd[1]: b rate limited: client 192.0.2.9";
    const headers = { origin, "access-control-request-method": "POST" };
    await api.send("OPTIONS", "/games", { headers });
    await server.stop();
    return server.log();
  });
}

test("the filter finds the rate-limited clients, and no others", async (t) => {
  const folder = await temporaryFolder();
  t.after(folder.remove);
  const log = await realLog();
  assert.match(log, /192\.0\.2\.9/);
  const file = join(folder.path, "log");
  // The log as it is, and as syslog or the journal hands it on.
  for (const prefix of ["", "Jan  2 03:04:05 host minesweeperd[123]: "]) {
    await writeFile(file, log.replaceAll(/^(?=.)/gm, prefix));
    const { stdout } = await run("fail2ban-regex", ["--out", "ip", file, FILTER]);
    assert.deepEqual(stdout.trim().split("\n"), CLIENTS);
  }
});

test("fail2ban takes the manual's jail", async (t) => {
  const { path, remove } = await temporaryFolder();
  t.after(remove);
  const [, jail] = (await readFile(join(root, "docs/deployment.md"), "utf8")).match(
    /^```ini\n(\[minesweeperd\].*?)^```/ms,
  );
  const filter = (source) => !/jail\.d|jail\.local/.test(source);
  await cp("/etc/fail2ban", path, { recursive: true, filter });
  await cp(FILTER, join(path, "filter.d/minesweeperd.conf"));
  await mkdir(join(path, "jail.d"));
  await writeFile(join(path, "jail.d/minesweeperd.conf"), jail);
  // This only prints the configuration. It starts nothing, and bans nobody.
  const { stdout } = await run("fail2ban-client", ["-c", path, "-d"]);
  assert.match(stdout, /'add', 'minesweeperd', 'systemd'/);
  assert.match(stdout, /'addjournalmatch', '_SYSTEMD_UNIT=minesweeperd.service'/);
});
