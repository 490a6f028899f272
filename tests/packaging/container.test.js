// The Dockerfile, built on a fresh Debian 12 and run. That also shows that scripts/package installs
// all that it needs, and gives the package a system to be upgraded and purged on.
// Tags: long
import assert from "node:assert/strict";
import { chmod, chown, mkdir, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { root, startServer } from "../support/server.js";
import { freePort, temporaryFolder } from "../support/stores.js";
import { buildahIn } from "./buildah.js";
import { post, run } from "./support.js";

const skip = process.getuid() !== 0 && "mmdebstrap and buildah's chroot need root";

const runWords = ([command, ...args]) => run(command, args);

/** The last process in the line that `pid` began, which is the one that an engine would signal. */
async function lastDescendant(pid) {
  for (const thread of await readdir(`/proc/${pid}/task`)) {
    const [child] = (await readFile(`/proc/${pid}/task/${thread}/children`, "utf8")).split(" ");
    if (child) return lastDescendant(Number(child));
  }
  return pid;
}

test("the Dockerfile's image", { skip }, async (t) => {
  const folder = await temporaryFolder();
  t.after(folder.remove);
  const buildah = buildahIn(folder.path);
  await buildah.bootstrap("bookworm");
  await buildah.build("--build-arg", "BASE=localhost/bookworm", "--tag", "minesweeperd", root);
  const config = await buildah.config("minesweeperd");

  const [mountPoint] = Object.keys(config.Volumes);
  const inImage = await buildah.container("minesweeperd");

  /** As an engine does, this gives a new volume the owner and mode of the folder that it covers. */
  async function newVolume(name) {
    const { stdout } = await runWords([...inImage(), "stat", "-c", "%u %g 0o%a", mountPoint]);
    const [user, group, mode] = stdout.split(" ").map(Number);
    const path = join(folder.path, name);
    await mkdir(path);
    await chown(path, user, group);
    await chmod(path, mode);
    return ["--volume", `${path}:${mountPoint}`];
  }

  const port = await freePort();
  const variables = (...settings) =>
    ["MINESWEEPER_HOST=127.0.0.1", ...settings].flatMap((setting) => ["--env", setting]);
  const usual = [...variables(`MINESWEEPER_PORT=${port}`, "PORT=1"), ...(await newVolume("usual"))];
  const checkHealth = (options) =>
    runWords([...inImage(...options), "sh", "-c", config.Healthcheck.Test[1]]);

  /** Runs `use` while a new container serves. `options` are buildah's, and must set the port. */
  async function whileServing(options, use) {
    const inContainer = await buildah.container("minesweeperd");
    const prefix = [...inContainer(...options), ...config.Entrypoint];
    const program = prefix.pop();
    const server = await startServer([], { prefix, program, anyPort: false });
    const pid = await lastDescendant(server.pid);
    try {
      assert.equal(server.port, port);
      return await use(server.url, pid);
    } finally {
      process.kill(pid, "SIGTERM");
      assert.equal(await server.exited, 0, server.log());
    }
  }

  const start = { layout: ["..X."], start: { x: 0, y: 0 } };

  await t.test(
    "keeps a game for the next container, is not root, and checks its health",
    async () => {
      const game = await whileServing(usual, async (url, pid) => {
        assert.match(await readFile(`/proc/${pid}/status`, "utf8"), /^Uid:(\s10001){4}$/m);
        await checkHealth(usual);
        return post(`${url}/games`, start);
      });
      await assert.rejects(checkHealth(usual), { code: 1 });
      const reveal = (url) => post(`${url}/games/${game.id}/reveal`, { x: 3, y: 0 });
      assert.equal((await whileServing(usual, reveal)).status, "won");
    },
  );

  await t.test("takes a platform's user and PORT, beside a Service's variable", async () => {
    const options = [
      ...["--user", "54321:54321", ...(await newVolume("platform"))],
      ...variables(`PORT=${port}`, "MINESWEEPER_PORT=tcp://127.0.0.1:1"),
    ];
    await whileServing(options, async (url, pid) => {
      assert.match(await readFile(`/proc/${pid}/status`, "utf8"), /^Uid:(\s54321){4}$/m);
      await checkHealth(options);
      await post(`${url}/games`, start);
    });
  });

  await t.test("listens on the port that it exposes or on PORT, for clients outside", async () => {
    const portWith = async (...options) =>
      (await runWords([...inImage(...options), "with-port", "printenv", "MINESWEEPER_PORT"]))
        .stdout;
    assert.deepEqual(Object.keys(config.ExposedPorts), ["8080/tcp"]);
    assert.equal(await portWith(), "8080\n");
    assert.equal(await portWith("--env", "PORT=3000"), "3000\n");
    assert.ok(config.Env.includes("MINESWEEPER_HOST=0.0.0.0"));
  });

  await t.test("holds no compiler and no source", async () => {
    await runWords([...inImage(), "sh", "-ec", "test ! -e /source; test ! -e /usr/bin/cc"]);
  });

  await t.test("has a package that restarts at an upgrade, and purges its settings", async () => {
    // No systemd runs here, so a stand-in says what it is asked. The link is what enabling makes.
    const script = `
      mkdir -p /run/systemd/system /etc/systemd/system/multi-user.target.wants
      printf '#!/bin/sh\\necho "$*" >>/said\\n' >/usr/bin/systemctl && chmod +x /usr/bin/systemctl
      ln -s /usr/lib/systemd/system/minesweeperd.service /etc/systemd/system/multi-user.target.wants
      touch /etc/default/minesweeperd /var/lib/minesweeperd/games.db
      for step in dpkg-reconfigure "dpkg --remove" "dpkg --purge"; do
        : >/said && $step minesweeperd >&2
        echo "$step:" $(grep -oE 'try-restart|stop' /said) \\
          $(find /etc/default /etc/systemd /var/lib/minesweeperd ! -type d -path '*minesweeperd*')
      done`;
    const { stdout } = await runWords([...inImage("--user", "root"), "sh", "-ec", script]);
    const link = "/etc/systemd/system/multi-user.target.wants/minesweeperd.service";
    const games = "/var/lib/minesweeperd/games.db";
    assert.deepEqual(stdout.match(/.+/g), [
      `dpkg-reconfigure: try-restart /etc/default/minesweeperd ${link} ${games}`,
      `dpkg --remove: stop /etc/default/minesweeperd ${link} ${games}`,
      `dpkg --purge: ${games}`,
    ]);
  });
});
