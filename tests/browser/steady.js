// Takes three races out of every test. They arise because Playwright is faster than a person.
import { eventually } from "./support.js";

/** Waits until a request from a page is intercepted. A document without scripts sends none. */
async function intercepts(page) {
  const probe = async () =>
    document.scripts.length === 0 || (await fetch("healthz?probe")).status === 204;
  const answer = (route) => route.fulfill({ status: 204 });
  await Object.getPrototypeOf(page).route.call(page, /\?probe$/, answer);
  await eventually(() => page.evaluate(probe).catch(() => page.isClosed()), true);
}

/** A test may close its page while a route's handler is at work, which is no fault of either. */
const untilClosed = (handler) => async (route) => {
  try {
    await handler(route);
  } catch (error) {
    if (!/closed|disposed/.test(error.message)) throw error;
  }
};

/**
 * Playwright's `route` returns before Chromium applies it to the pages that are open, so on a busy
 * machine the request of the next key or click can get past. This makes it wait for them.
 */
function awaitRoutes(target, pages) {
  const route = target.route.bind(target);
  target.route = async (pattern, handler, options) => {
    await route(pattern, untilClosed(handler), options);
    await Promise.all(pages().map(intercepts));
  };
}

/**
 * The page ignores a click that follows another at once and lands on a new control nearby. Playwright
 * moves the mouse before each click but the second half of a double one, so in the page this makes
 * every move seem to take a second.
 */
function aimSlowly() {
  let moved = false;
  function note(event) {
    if (event.pointerType !== "mouse") return;
    if (moved && event.type === "pointerdown")
      Object.defineProperty(event, "timeStamp", { value: event.timeStamp + 1000 });
    moved = event.type === "pointermove";
  }
  for (const type of ["pointermove", "pointerdown"]) addEventListener(type, note, true);
}

export async function steady(context) {
  awaitRoutes(context, () => context.pages());
  context.on("page", (page) => awaitRoutes(page, () => [page]));
  await context.addInitScript(aimSlowly);
}
