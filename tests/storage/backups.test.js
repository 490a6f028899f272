// The commands of docs/storage.md that back up and restore, run as written and as root. Each test
// has a /var/lib of its own, laid out as systemd and Debian do it, and stands in for systemctl.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, stat, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { has, refused } from "../support/client.js";
import { run, until } from "../support/harness.js";
import { marks, SMALL } from "../support/model.js";
import { binary, root } from "../support/server.js";
import { freePort } from "../support/stores.js";
import { backUpDuringPlay } from "./during-play.js";
import { cannotMount, isRoot, mountTmpfs } from "./mounts.js";
import { snapshot, stagedTest, untilHealth, via } from "./support.js";

const skip = cannotMount || (!isRoot && "only root can act as the services' users");

const page = await readFile(`${root}docs/storage.md`, "utf8");
const blocks = [...page.matchAll(/^```\w*\n(.*?)^```/gms)].map(([, block]) => block);

function documented(words) {
  const found = blocks.filter((block) => block.includes(words));
  assert.equal(found.length, 1, `one block should have "${words}"`);
  return found[0];
}

/** A machine whose systemctl knows one service, which has `start` and `stop`. */
async function machineWith(stage, name, service) {
  const home = await stage.folder();
  const mounts = await mountTmpfs(stage, "/var/lib", "200m");
  const manager = createServer(async (request, response) => {
    const [, verb, unit] = request.url.split("/");
    try {
      assert.equal(unit, name);
      await service[verb]();
    } catch (error) {
      response.writeHead(500).write(String(error));
    }
    response.end();
  }).listen(0, "127.0.0.1");
  stage.defer(() => manager.close());
  await once(manager, "listening");
  const url = `http://127.0.0.1:${manager.address().port}`;
  const systemctl = `#!/bin/sh\nexec curl -sS --noproxy '*' --fail-with-body "${url}/$1/$2"\n`;
  await writeFile(join(home, "systemctl"), systemctl, { mode: 0o755 });

  const [program, ...rest] = [...mounts.prefix, `--wd=${home}`, "sh", "-c"];
  const attempt = (script) =>
    run(program, [...rest, script], { env: { PATH: `${home}:${process.env.PATH}` } });
  const shell = async (script) => {
    const { status, stdout, stderr } = await attempt(script);
    assert.equal(status, 0, `${script}\n${stdout}${stderr}`);
  };
  const mode = async (file) => (await stat(join(home, file))).mode & 0o777;
  return { ...mounts, attempt, shell, mode };
}

/**
 * With DynamicUser, the unit's folder is a link into /var/lib/private, which only root can enter.
 * The service alone sees a /var/lib/private that is open, with its own folder mounted in it.
 */
async function underUnit(stage) {
  const unit = await readFile(`${root}packaging/minesweeperd.service.in`, "utf8");
  const setting = (name) => unit.match(RegExp(`^${name}=(.*)$`, "m"))[1];
  assert.equal(setting("DynamicUser"), "yes");
  const variables = [...unit.matchAll(/^Environment=(\w+)=(.*)$/gm)];
  const env = Object.fromEntries(variables.map(([, name, value]) => [name, value]));
  const name = setting("StateDirectory");
  const user = 61_234;
  const sandbox = `mount --bind /var/lib/private/${name} /var/lib/view/${name} &&
    mount --rbind /var/lib/view /var/lib/private && umask ${setting("UMask")} &&
    exec setpriv --reuid ${user} --regid ${user} --clear-groups --no-new-privs "$@"`;

  const service = {
    async start() {
      const prefix = [...machine.prefix, "unshare", "--mount", "sh", "-c", sandbox, "sh"];
      service.server = await stage.server([], { prefix, env, program: "/var/lib/program" });
    },
    stop: () => service.server.stop(),
  };
  const machine = await machineWith(stage, "minesweeperd", service);
  await machine.inside("install", binary, "/var/lib/program");
  await machine.shell(`cd /var/lib && install -d -m 700 private && install -d view view/${name} &&
    install -d -m ${setting("StateDirectoryMode")} -o ${user} -g ${user} private/${name} &&
    ln -s private/${name} ${name}`);
  await service.start();
  return { machine, service };
}

stagedTest(
  "SQLite is backed up during play and restored, under the unit",
  { skip },
  async (stage) => {
    const { machine, service } = await underUnit(stage);
    const assertRestored = await backUpDuringPlay(service.server, () =>
      machine.shell(documented("VACUUM INTO")),
    );
    assert.equal(await machine.mode("backup.db"), 0o600);
    const later = await service.server.client.create();

    // After a crash, the -wal file holds commits that must not reach the restored file.
    await service.server.kill();
    service.stop = () => {};
    await machine.shell(documented("restored.db"));
    refused(await via(service.server, later).get(), "game_not_found");
    await assertRestored(service.server);
  },
);

stagedTest(
  "SQLite's commands suit a stopped server and a missing backup",
  { skip },
  async (stage) => {
    const { machine, service } = await underUnit(stage);
    const game = await service.server.client.create({ layout: SMALL });
    assert.notEqual((await machine.attempt(documented("restored.db"))).status, 0);
    has(await game.flag(0, 0), { version: 1 });

    await service.stop();
    await machine.shell(documented("VACUUM INTO"));
    await service.start();
    has(await via(service.server, game).flag(1, 0), { version: 2 });
    await machine.shell(documented("restored.db"));
    has(await via(service.server, game).flag(2, 0), { version: 2, flags: 2 });
  },
);

/** Redis as its own user in /var/lib/redis, with no users but those that the docs give. */
async function debianRedis(stage, appendonly) {
  const port = await freePort();
  const service = {
    async start() {
      const user = ["setpriv", "--reuid=redis", "--regid=redis", "--clear-groups"];
      const [program, ...rest] = [...machine.prefix, ...user, "redis-server", settings];
      const child = spawn(program, rest);
      const exited = once(child, "close");
      service.stop = () => child.kill() && exited;
      stage.defer(service.stop);
      let log = "";
      child.stdout.on("data", (data) => {
        log += data;
      });
      await until("Redis is ready", () => {
        assert.equal(child.exitCode, null, log);
        return /ready to accept/i.test(log);
      });
    },
  };
  const settings = "/var/lib/etc/redis.conf";
  const machine = await machineWith(stage, "redis-server", service);
  await machine.shell("install -d -o redis -g redis -m 750 /var/lib/redis /var/lib/etc");
  const lines = [`port ${port}`, "bind 127.0.0.1", "dir /var/lib/redis", "save 3600 1"];
  lines.push(`appendonly ${appendonly}`, "repl-diskless-sync-delay 0");
  await writeFile(machine.reach(settings), lines.join("\n"), { mode: 0o644 });
  await service.start();

  const users = documented("SETUSER minesweeper") + documented("SETUSER backup");
  const input = `${users}ACL SETUSER default off\nCONFIG REWRITE\n`;
  assert.match((await run("redis-cli", ["-p", String(port)], { input })).stdout, /^(OK\n){4}$/);
  return { machine, service, port };
}

for (const appendonly of ["yes", "no"]) {
  const name = `Redis with appendonly ${appendonly} is backed up and restored`;
  stagedTest(name, { skip }, async (stage) => {
    const { machine, service, port } = await debianRedis(stage, appendonly);
    const store = `redis://minesweeper:PASSWORD@127.0.0.1:${port}`;
    const server = await stage.server(["--store", store]);
    const game = await server.client.create({ layout: SMALL });
    const restore = documented("redis-check-rdb");
    assert.notEqual((await machine.attempt(restore)).status, 0);
    await game.batch(marks(4));
    const saved = await snapshot(game);

    await machine.shell(documented("--rdb").replace("HOST", "127.0.0.1").replace("PORT", port));
    assert.equal(await machine.mode("backup.rdb"), 0o600);
    await machine.shell("sha256sum backup.rdb > sum");
    const later = await server.client.create();
    for (let round = 0; round < 2; round++) {
      await game.flag(1, 1);
      await machine.shell(restore);
      await untilHealth(server, 200);
      assert.deepEqual(await snapshot(game), saved);
      refused(await later.get(), "game_not_found");
    }

    has(await game.flag(2, 2), { version: 5 });
    await service.stop();
    await service.start();
    await untilHealth(server, 200);
    has(await game.read(), { version: 5 });
    await machine.shell("sha256sum --check sum");
  });
}
