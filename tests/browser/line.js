// Ways to spoil the line between the page and the server.
import { SMALL } from "./support.js";

export const STARTED = { layout: SMALL, start: { x: 0, y: 0 } };
export const MOVES = /\/moves$/;

/** Holds the requests that match until the returned function is called. */
export async function hold(page, pattern) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(pattern, (route) => released.then(() => route.fallback()));
  return release;
}

/** Fails the requests that match until the returned function is called. */
export async function cutOff(page, pattern, fail = (route) => route.abort()) {
  let broken = true;
  await page.route(pattern, (route) => (broken ? fail(route) : route.fallback()));
  return () => {
    broken = false;
  };
}

/** Answers as the server does when it has a problem. */
export const refuse = (status, code, detail) => (route) =>
  route.fulfill({ status, json: { code, detail } });

/** Makes every stream hang, with no event and no error. */
export const blockEvents = (context) => context.route(/\/events/, () => {});
