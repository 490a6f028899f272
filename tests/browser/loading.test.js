// What the page fetches and when, and what becomes of a screen that cannot be fetched.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../support/server.js";
import { stopClock } from "./clock.js";
import { hold } from "./line.js";
import { browserTests, eventually, findProgram, SMALL, variants } from "./support.js";

const test = browserTests();
const HELP_FILES = /help-dialog\./;
const openDialogs = (tab) => tab.count("dialog[open]");
const linksOf = (html) =>
  [...html.matchAll(/(?:href|src)="(static\/[^"]+)"/g)].map(([, link]) => link);

/** Runs the page's part of the build on a copy of static/, which `change` may edit first. */
function buildPage(t, esbuild, change = () => {}) {
  const folder = mkdtempSync(join(tmpdir(), "minesweeper-build-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [source, output] = [join(folder, "source"), join(folder, "page")];
  cpSync(`${root}static`, source, { recursive: true });
  change(source);
  const settings = [`-DSOURCE=${source}`, `-DOUTPUT=${output}`, `-DESBUILD=${esbuild}`];
  execFileSync("cmake", [...settings, "-P", `${root}cmake/page.cmake`]);
  const links = linksOf(readFileSync(join(output, "index.html"), "utf8"));
  return { output, links, version: readdirSync(join(output, "static"))[0] };
}

/** Serves such a page in place of the server's own, and lists the files that are asked for. */
async function serveBuilt(context, { output }) {
  const asked = new Set();
  await context.route(
    ({ pathname }) => pathname === "/" || pathname.startsWith("/static/"),
    (route) => {
      const path = new URL(route.request().url()).pathname.slice(1);
      if (path) asked.add(path);
      return route.fulfill({ path: join(output, path || "index.html") });
    },
  );
  return asked;
}

test("the first screen is a few files, all named by the page and kept for the next visit", async ({
  server,
  open,
}) => {
  const fetched = ({ page }) =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .filter(({ name }) => /\.(js|css|html)$/.test(name))
        .map(({ name, transferSize }) => ({ path: new URL(name).pathname.slice(1), transferSize })),
    );
  const links = linksOf(await (await fetch(server.url)).text());
  const first = await fetched(await open());
  assert.equal(first.length, 3);
  for (const { path } of first) assert.ok(links.includes(path), path);
  const sizes = (await fetched(await open())).map(({ transferSize }) => transferSize);
  assert.deepEqual(sizes, [0, 0, 0]);
});

test.long(
  "built without esbuild, the page preloads each module and its screens open",
  async ({ t, context, open }) => {
    const built = buildPage(t, "");
    const asked = await serveBuilt(context, built);
    const tab = await open();
    assert.deepEqual(asked, new Set(built.links));
    await tab.button("Help and keys").click();
    await eventually(() => openDialogs(tab), 1);
  },
);

test.long(
  "new screens bring their markup and style, and add no file to the first",
  async ({ t, context, open }) => {
    const esbuild = findProgram(["esbuild"]);
    const built = buildPage(t, esbuild, (source) => {
      writeFileSync(`${source}/common.js`, 'export const WORD = "new";');
      for (const [name, used] of [
        ["a", "board/viewport"],
        ["b", "client/retry"],
      ]) {
        const code = `export * from "./${used}.js"; import { WORD } from "./common.js";
        document.getElementById("${name}").append(WORD);`;
        writeFileSync(`${source}/${name}.js`, code);
        writeFileSync(`${source}/${name}.html`, `<p id="${name}"></p>`);
        writeFileSync(`${source}/${name}.css`, `#${name} { order: 7; }`);
        appendFileSync(
          `${source}/screens.js`,
          `window.${name} = onDemand("${name}", () => import("./${name}.js"));`,
        );
      }
    });
    const unchanged = buildPage(t, esbuild);
    assert.equal(built.links.length, unchanged.links.length);
    assert.notEqual(built.version, unchanged.version);
    assert.equal(buildPage(t, esbuild).version, unchanged.version);

    await serveBuilt(context, built);
    const tab = await open();
    const seen = await tab.page.evaluate(async () => {
      let found;
      await window.a(() => {
        const markup = document.getElementById("a");
        found = [markup.textContent, getComputedStyle(markup).order, document.getElementById("b")];
      });
      return found;
    });
    assert.deepEqual(seen, ["new", "7", null]);
  },
);

test("a slow screen says so, and opens once however often it is asked for", async ({
  context,
  open,
}) => {
  await stopClock(context);
  const tab = await open();
  // A game that is still on its way would take the notice for itself.
  await tab.id();
  const release = await hold(context, HELP_FILES);
  await tab.keys("?", "?", "?");
  await context.clock.runFor(2000);
  await tab.says("#notice-text", "Still loading…");
  release();
  await eventually(() => openDialogs(tab), 1);
  await tab.says("#notice-text", "");
  assert.equal(await tab.count("#help-dialog"), 1);
});

for (const extension of variants(["js", "html", "css"])) {
  test(`a screen whose ${extension} file is lost opens at the next try`, async ({
    context,
    open,
  }) => {
    const tab = await open();
    await context.route(`**/help-dialog.${extension}`, (route) => route.abort(), { times: 1 });
    await tab.button("Help and keys").click();
    await tab.says("#notice-text", "That part of the page did not arrive.");
    await tab.button("Try again").click();
    await eventually(() => openDialogs(tab), 1);
    assert.equal(await tab.count("#help-dialog"), 1);
  });
}

test("after an upgrade the page plays on, and offers a reload for a screen", async ({
  context,
  play,
}) => {
  const { id, tab } = await play({ layout: SMALL });
  // To the server, this page then has another version than its own.
  await context.route(HELP_FILES, (route) =>
    route.continue({
      url: route
        .request()
        .url()
        .replace(/[0-9a-f]{12}/, "0".repeat(12)),
    }),
  );
  await tab.click(0, 0);
  await tab.shows(["001**", "002**", "001**"]);
  await tab.button("Help and keys").click();
  await tab.says("#notice-text", "That needs the new version of this page.");
  await tab.click(3, 1);
  await tab.shows(["001**", "0022*", "001**"]);

  await context.unroute(HELP_FILES);
  await Promise.all([tab.page.waitForEvent("load"), tab.button("Reload").click()]);
  await tab.shows(["001**", "0022*", "001**"]);
  assert.equal(await tab.id(), id);
  await tab.button("Help and keys").click();
  await eventually(() => openDialogs(tab), 1);
});
