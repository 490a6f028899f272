// Drives the real page in Chromium against the real server.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";
import { longRun, startServer } from "../support/server.js";
import { steady } from "./steady.js";

const PATIENCE_MS = 60_000;

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** The browser maps this name to loopback. Like an address on a LAN, it is no secure context. */
export const PLAIN_HOST = "minesweeper.test";

/**
 * A click at (0, 0) opens the three left columns. Then (3, 1) and the right column are left.
 *     001X1
 *     00222
 *     001X1
 */
export const SMALL = ["...X.", ".....", "...X."];

export function findProgram(names, extraFolders = []) {
  const folders = [...process.env.PATH.split(delimiter), ...extraFolders];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return paths.find(existsSync) ?? assert.fail(`${names[0]} is not on PATH`);
}

/** The headless shell comes first, since a whole Chromium builds a window for every profile. */
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

export const launchBrowser = () =>
  chromium.launch({
    executablePath: findProgram(CHROMIUMS),
    args: ["--disable-quic", "--disable-gpu", `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`],
  });

/** Waits until `read` gives the expected value, or text that matches it. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  const isPattern = expected instanceof RegExp;
  for (let pauseMs = 10; ; pauseMs = Math.min(pauseMs * 1.5, 100)) {
    const actual = await read();
    if (isPattern ? expected.test(actual) : isDeepStrictEqual(actual, expected)) return;
    if (Date.now() > deadline) (isPattern ? assert.match : assert.deepEqual)(actual, expected);
    await sleep(pauseMs);
  }
}

/** A client of the API beside the page: another player, or a witness. */
export function apiAt(url) {
  async function call(method, path, body) {
    const response = await fetch(`${url}/games${path}`, { method, body: JSON.stringify(body) });
    const text = await response.text();
    assert.ok(response.ok, text);
    return text && JSON.parse(text);
  }
  return {
    create: async (settings) => (await call("POST", "", settings)).id,
    read: (id) => call("GET", `/${id}`),
    delete: (id) => call("DELETE", `/${id}`),
    hint: (id) => call("GET", `/${id}/hint?probabilities=true`),
    explain: async (id) => (await call("GET", `/${id}/hint?explain=true`)).explanation,
    move: (id, action, x, y, mark) => call("POST", `/${id}/${action}`, { x, y, mark }),
    batch: (id, moves) => call("POST", `/${id}/moves`, { moves }),
    history: async (id) =>
      (await call("GET", `/${id}/moves`)).moves.map(
        ({ action, x, y, mark }) => `${mark ?? action} ${x},${y}`,
      ),
  };
}

/** One open page, as a player meets it. */
export class Tab {
  /** The selector of the grid that the methods for cells work on. */
  grid = "#board";

  constructor(page) {
    this.page = page;
  }

  /** Waits for a game that the server has created. */
  async id(otherThan) {
    const read = () => this.page.evaluate(() => location.hash.slice(1));
    await eventually(async () => ![otherThan, ""].includes(await read()), true);
    return read();
  }

  /**
   * Waits for an element, and calls `read` on it in the page. This takes one exchange with the
   * browser where a locator takes several, which adds up in a wait that polls.
   */
  async #read(selector, read) {
    const script = `(node => node && { value: (${read})(node) })(
      document.querySelector(${JSON.stringify(selector)}))`;
    let found;
    await eventually(async () => {
      found = await this.page.evaluate(script);
      return found && selector;
    }, selector);
    return found.value;
  }

  #cellAt = (x, y) => `${this.grid} [data-x="${x}"][data-y="${y}"]`;
  cell = (x, y) => this.page.locator(this.#cellAt(x, y));
  button = (name) => this.page.getByRole("button", { name, exact: true }).filter({ visible: true });
  text = (selector) => this.#read(selector, (node) => node.textContent.replace(/\s+/g, " ").trim());
  says = (selector, expected) => eventually(() => this.text(selector), expected);
  shows = (rows) => eventually(() => this.board(), rows);
  count = (selector) =>
    this.page.evaluate((selector) => document.querySelectorAll(selector).length, selector);

  /** Waits until the first element that matches is visible. */
  sees = (selector) =>
    eventually(async () => {
      const visible = await this.#read(selector, (node) => {
        const { width, height } = node.getBoundingClientRect();
        return width * height > 0 && node.checkVisibility({ visibilityProperty: true });
      });
      return visible && selector;
    }, selector);

  centre = (x, y) =>
    this.#read(this.#cellAt(x, y), (cell) => {
      const box = cell.getBoundingClientRect();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    });

  async hover(x, y) {
    const centre = await this.centre(x, y);
    await this.page.mouse.move(centre.x, centre.y);
  }

  async click(x, y, button = "left") {
    const centre = await this.centre(x, y);
    await this.page.mouse.click(centre.x, centre.y, { button });
  }

  /** Clicks cells with no press of the mouse, as assistive software does, all in one step. */
  activate(cells) {
    return this.page.evaluate(
      (selectors) => {
        for (const selector of selectors) document.querySelector(selector).click();
      },
      cells.map(({ x, y }) => this.#cellAt(x, y)),
    );
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The board from its spoken names, in the API's symbols; W is a wrong flag, _ awaits a reply. */
  board() {
    return this.#read(this.grid, (grid) => {
      const symbols = {
        covered: "*",
        empty: "0",
        flag: "F",
        "question mark": "?",
        mine: "X",
        "exploded mine": "!",
        "wrong flag": "W",
        opening: "_",
      };
      const names = (row) => [...row.children].map((cell) => cell.ariaLabel.split(",")[0]);
      return [...grid.children].map((row) =>
        names(row)
          .map((name) => symbols[name] ?? name)
          .join(""),
      );
    });
  }
}

/** All of a test's variants in the long run, and otherwise the first. */
export const variants = (all) => (longRun ? all : all.slice(0, 1));

/**
 * Starts a server and a browser for one file, and returns its `test(name, body, options)`.
 * `test.long` declares a test of the long run alone. Each test has a profile of its own, and fails
 * on an uncaught error, a breach of the CSP or a request to another host.
 *
 * The options, of a test or of the whole file, are those of Playwright's `newContext`, and
 * `movableClock`, which lets a test move the page's clock: true, or `{ time }` to say when it starts.
 */
export function browserTests(fileOptions = {}) {
  let server;
  let browser;
  before(async () => {
    [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  });
  after(async () => {
    await browser?.close();
    await server?.stop();
  });

  const declare = (name, body, testOptions = {}) =>
    test(name, async (t) => {
      // Drawing the ripple of each cascade in software is much of what a game costs.
      const options = { reducedMotion: "reduce", ...fileOptions, ...testOptions };
      const { movableClock, ...contextOptions } = options;
      const faults = [];
      const contexts = [];
      const api = apiAt(server.url);

      async function newProfile() {
        const context = await browser.newContext(contextOptions);
        contexts.push(context);
        context.setDefaultTimeout(PATIENCE_MS);
        context.on("weberror", (error) => faults.push(error.error().stack));
        context.on("console", (message) => {
          if (/Content.Security.Policy/.test(message.text())) faults.push(message.text());
        });
        context.on("request", (request) => {
          const { hostname } = new URL(request.url());
          if (!["127.0.0.1", PLAIN_HOST, ""].includes(hostname)) faults.push(request.url());
        });
        await steady(context);
        if (movableClock) await context.clock.install({ time: movableClock.time });
        return context;
      }

      const context = await newProfile();
      async function open(id, { url = server.url, profile = context } = {}) {
        const page = await profile.newPage();
        await page.goto(`${url}/${id ? `#${id}` : ""}`);
        const tab = new Tab(page);
        await tab.sees("[role=gridcell]");
        return tab;
      }
      async function play(settings) {
        const id = await api.create(settings);
        return { id, tab: await open(id) };
      }

      try {
        await body({ t, server, api, context, newProfile, open, play });
        assert.deepEqual(faults, []);
      } finally {
        await Promise.all(contexts.map((each) => each.close()));
      }
    });
  return Object.assign(declare, { long: longRun ? declare : () => {} });
}
