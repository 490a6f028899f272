// Loads a screen when it is first asked for. A screen is a module, with the .html and .css files of
// the same name if it has them:
//
//     const help = onDemand("panels/help-dialog", () => import("./panels/help-dialog.js"));
//     help((screen) => screen.openHelpDialog());
//
// The build lists each screen's files in the page, under URLs that hold the page's version. So a
// server that has been upgraded answers 404, and never with a file that does not fit this page.

import { hideNotice, showNotice } from "./panels/notice.js";
import { byId, element } from "./shared/dom.js";

const SLOW_MS = 1500;
const TIMEOUT_MS = 30_000;
const LOADING = "Still loading…";

/** @type {Record<string, string[]>} */
const filesOf = JSON.parse(byId("screens").textContent ?? "");

/** Trying again is of no use: only a reload gives a page that can have the screen. */
class NeedsReload extends Error {}

/**
 * Gives a function that calls `use` with the screen's module, or tells the player why it cannot. Of
 * the calls that are made while the screen loads, only the last is carried out.
 * @template Module
 * @param {string} name its path in static/, without an extension. The build looks for it here.
 * @param {() => Promise<Module>} importModule
 * @param {(screen: Module) => void} [setUp] is called once, before the first use
 */
export function onDemand(name, importModule, setUp) {
  /** @type {Promise<Module> | undefined} */
  let loading;
  let calls = 0;

  async function load() {
    await install(filesOf[name]);
    const screen = await importModule().catch((cause) => {
      throw new NeedsReload("That part of the page did not load.", { cause });
    });
    setUp?.(screen);
    return screen;
  }

  /** @param {(screen: Module) => unknown} use */
  return async function withScreen(use) {
    const call = ++calls;
    loading ??= sayingIfSlow(load());
    const screen = await loading.catch((error) => {
      if (call !== calls) return;
      if (error instanceof NeedsReload) {
        return void showNotice(error.message, { Reload: () => location.reload() });
      }
      loading = undefined;
      showNotice("That part of the page did not arrive.", { "Try again": () => withScreen(use) });
    });
    if (screen && call === calls) await use(screen);
  };
}

/**
 * The same for a module with no markup or style, whose work the player has not asked for. So a failure
 * gets no notice, and the next call tries again.
 * @template Module
 * @param {string} name
 * @param {() => Promise<Module>} importModule
 */
export function onDemandQuietly(name, importModule) {
  /** @type {Module | undefined} */
  let loaded;
  /** @param {(module: Module) => unknown} use */
  return async (use) => {
    loaded ??= await install(filesOf[name])
      .then(importModule)
      .catch(() => undefined);
    if (loaded) await use(loaded);
  };
}

/**
 * Adds a screen's style and markup to the page. Its modules are only brought into the cache: a
 * browser may remember a failed import until the next reload, while a fetch can be tried again.
 * @param {string[]} urls
 */
async function install(urls) {
  const texts = await Promise.all(urls.map(download));
  const style = urls.find((url) => url.endsWith(".css"));
  if (style) await addStyle(style);
  const markup = texts.find((_, index) => urls[index].endsWith(".html"));
  if (markup) document.body.insertAdjacentHTML("beforeend", markup);
}

/** @param {string} url */
async function download(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (response.status === 404) throw new NeedsReload("That needs the new version of this page.");
  if (!response.ok) throw new Error(`${url} was answered with ${response.status}`);
  return response.text();
}

/** @param {string} href */
function addStyle(href) {
  return new Promise((resolve, reject) => {
    const link = element("link", { rel: "stylesheet", href });
    link.onload = resolve;
    link.onerror = reject;
    document.head.append(link);
  });
}

/**
 * @template T
 * @param {Promise<T>} work
 */
function sayingIfSlow(work) {
  // A notice that is already up says more about the line than this one.
  const say = () => byId("notice").hidden && showNotice(LOADING, {}, { news: true });
  const timer = setTimeout(say, SLOW_MS);
  return work.finally(() => {
    clearTimeout(timer);
    if (byId("notice-text").textContent === LOADING) hideNotice();
  });
}
