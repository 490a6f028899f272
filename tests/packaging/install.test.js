// The two ways to install: each is built in a fresh clone, which is deleted before the program runs.
// Tags: long
import assert from "node:assert/strict";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { root, startServer } from "../support/server.js";
import { temporaryFolder } from "../support/stores.js";
import { post, run } from "./support.js";

const UNIT = "lib/systemd/system/minesweeperd.service";
const MANUAL = "share/man/man1/minesweeperd.1.gz";
const MAINTAINER = "Packaging test <packaging@example.org>";

const unzipped = async (path) => gunzipSync(await readFile(path)).toString();

async function buildInClone(folder) {
  const clone = join(folder, "a clone");
  const build = join(clone, "build-package");
  // This is Git's default on Windows, whose checkouts are built in Docker or in WSL.
  await run("git", ["clone", "--quiet", "--config", "core.autocrlf=true", root, clone]);
  const { stdout: endings } = await run("git", ["-C", clone, "ls-files", "--eol"]);
  assert.deepEqual(endings.match(/^i\/(\S+) +w\/(?!\1 ).*/gm), null);
  await run(join(clone, "scripts/package"), [`-DMINESWEEPER_MAINTAINER=${MAINTAINER}`]);
  await run("cmake", ["--install", build, "--prefix", join(folder, "installed")]);
  const deb = (await readdir(build)).find((name) => name.endsWith(".deb"));
  await rename(join(build, deb), join(folder, deb));
  await rm(clone, { recursive: true });
  return join(folder, deb);
}

/** Wins a game across a restart, on the store that the unit names, moved into `state`. */
async function playAcrossRestart(prefix, state) {
  await mkdir(state);
  const unit = await readFile(join(prefix, UNIT), "utf8");
  const [, name, store] = unit.match(/^Environment=(\w+)=(sqlite:.*)$/m);
  const folder = `/var/lib/${unit.match(/^StateDirectory=(.*)$/m)[1]}`;
  assert.ok(store.includes(`${folder}/`));
  const options = {
    program: join(prefix, "bin/minesweeperd"),
    cwd: "/",
    env: { [name]: store.replace(folder, state) },
  };

  const first = await startServer([], options);
  let game;
  try {
    game = await post(`${first.url}/games`, { layout: ["..X."], start: { x: 0, y: 0 } });
    assert.deepEqual(game.board, ["01**"]);
    assert.match(await (await fetch(first.url)).text(), /<!doctype html>/i);
    assert.match(await (await fetch(`${first.url}/openapi.yaml`)).text(), /^openapi: /m);
  } finally {
    await first.stop();
  }

  const second = await startServer([], options);
  try {
    const outcome = await post(`${second.url}/games/${game.id}/reveal`, { x: 3, y: 0 });
    assert.equal(outcome.status, "won");
  } finally {
    await second.stop();
  }
}

async function programInUnit(prefix) {
  return (await readFile(join(prefix, UNIT), "utf8")).match(/^ExecStart=(.*)$/m)[1];
}

test("a fresh clone of the last commit", async (t) => {
  const folder = await temporaryFolder();
  t.after(folder.remove);
  const deb = await buildInClone(folder.path);
  await run("dpkg-deb", ["--extract", deb, join(folder.path, "unpacked")]);
  const installed = join(folder.path, "installed");
  const unpacked = join(folder.path, "unpacked/usr");
  const program = join(unpacked, "bin/minesweeperd");

  await t.test("installs a server that plays", () =>
    playAcrossRestart(installed, join(folder.path, "installed-state")),
  );

  await t.test("packages a server that plays", () =>
    playAcrossRestart(unpacked, join(folder.path, "unpacked-state")),
  );

  await t.test("packages only these files, all root's", async () => {
    const { stdout } = await run("dpkg-deb", ["--contents", deb]);
    const entries = stdout.match(/.+/g).map((line) => line.split(/ +/));
    assert.deepEqual(new Set(entries.map(([, owner]) => owner)), new Set(["root/root"]));
    const files = entries.filter(([mode]) => mode[0] !== "d");
    assert.deepEqual(files.map((entry) => `${entry[0]} ${entry.at(-1)}`).sort(), [
      `-rw-r--r-- ./usr/${UNIT}`,
      "-rw-r--r-- ./usr/share/doc/minesweeperd/NEWS.gz",
      "-rw-r--r-- ./usr/share/doc/minesweeperd/changelog.gz",
      "-rw-r--r-- ./usr/share/doc/minesweeperd/copyright",
      "-rw-r--r-- ./usr/share/doc/minesweeperd/examples/Caddyfile",
      "-rw-r--r-- ./usr/share/doc/minesweeperd/examples/fail2ban.conf",
      "-rw-r--r-- ./usr/share/doc/minesweeperd/examples/nginx.conf",
      "-rw-r--r-- ./usr/share/lintian/overrides/minesweeperd",
      `-rw-r--r-- ./usr/${MANUAL}`,
      "-rwxr-xr-x ./usr/bin/minesweeperd",
    ]);
  });

  await t.test("depends on the libraries and nothing else", async () => {
    const { stdout } = await run("dpkg-deb", ["--field", deb, "Depends"]);
    const names = stdout.split(",").map((entry) => entry.match(/[a-z]+/)[0]);
    assert.deepEqual(names, [
      "libc",
      "libgnutls",
      "libhiredis",
      "libjansson",
      "libmicrohttpd",
      "libnettle",
      "libsqlite",
      "libutf",
    ]);
  });

  await t.test("gives lintian nothing to report, but that there is no licence", async () => {
    // It prints a line for each error (E), warning (W) and override (O), and notes (N) on them.
    const { stdout } = await run("lintian", ["--show-overrides", deb]);
    assert.deepEqual(stdout.match(/^[^N\n]: .*/gm), [
      "O: minesweeperd: copyright-without-copyright-notice",
    ]);
  });

  await t.test("names its maintainer, and one version throughout", async () => {
    const field = async (name) => (await run("dpkg-deb", ["--field", deb, name])).stdout.trim();
    assert.equal(await field("Maintainer"), MAINTAINER);
    const version = await field("Version");
    const news = await unzipped(join(unpacked, "share/doc/minesweeperd/NEWS.gz"));
    const spec = await readFile(join(root, "openapi.yaml"), "utf8");
    assert.equal(news.match(/^## (\d.*)/m)[1], version);
    assert.equal(spec.match(/^ {2}version: (.*)/m)[1], version);
    assert.equal((await run(program, ["--version"])).stdout, `minesweeperd ${version}\n`);
  });

  await t.test("hardens the program", async () => {
    const { stdout } = await run("readelf", ["--wide", "-l", "-d", "--dyn-syms", program]);
    assert.match(stdout, /Flags: NOW PIE/);
    assert.match(stdout, /GNU_RELRO/);
    assert.match(stdout, /GNU_STACK.* RW /);
    assert.match(stdout, /__stack_chk_fail/);
    assert.match(stdout, /printf_chk/);
    assert.doesNotMatch(stdout, /RPATH|RUNPATH/);
  });

  await t.test("names the program in the unit, for either prefix", async () => {
    assert.equal(await programInUnit(installed), join(installed, "bin/minesweeperd"));
    assert.equal(await programInUnit(unpacked), "/usr/bin/minesweeperd");
  });

  await t.test("has a unit that systemd accepts, and rates as locked down", async () => {
    const unit = join(installed, UNIT);
    const { stderr } = await run("systemd-analyze", ["verify", "--man=no", unit]);
    assert.doesNotMatch(stderr, /minesweeperd/);
    // An exposure of at most 1.5, where 10 is a unit with no sandbox.
    await run("systemd-analyze", ["security", "--offline=yes", "--threshold=15", unit]);
  });

  await t.test("has a well-formed manual page with the flags of --help", async () => {
    const manual = join(folder.path, "manual");
    await writeFile(manual, await unzipped(join(unpacked, MANUAL)));
    assert.equal((await run("groff", ["-man", "-ww", "-z", manual])).stderr, "");
    const source = (await readFile(manual, "utf8")).replaceAll("\\-", "-");
    const help = (await run(program, ["--help"])).stdout;
    const flags = (text, pattern) => [...text.matchAll(pattern)].map(([, flag]) => flag).sort();
    const inHelp = flags(help, /^ +(?:-\w, )?(--[a-z-]+)/gm);
    assert.ok(inHelp.includes("--port"));
    assert.deepEqual(flags(source, /^\.TP\n\.BI? (--[a-z-]+)/gm), inHelp);
  });
});
