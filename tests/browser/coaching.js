// What the tests of the hint and the review share.
import assert from "node:assert/strict";
import { checkAxe } from "./axe.js";

/** The cells that match a selector, each as "x,y". */
export const cellsWith = (tab, selector) =>
  tab.page
    .locator(`#board ${selector}`)
    .evaluateAll((cells) => cells.map(({ dataset }) => `${dataset.x},${dataset.y}`));

/** Changes the server's replies on their way to the page. */
export const alterReplies = (page, pattern, alter) =>
  page.route(pattern, async (route) => {
    const response = await route.fetch();
    const json = await response.json();
    alter(json);
    await route.fulfill({ response, json });
  });

/** Where each control of the dock is. An explanation's buttons lie over others, which keep their place. */
export const controlBoxes = (tab) =>
  tab.page
    .locator(".dock > section:not([hidden]) :is(.row button, input):not(.steps *)")
    .evaluateAll((controls) => controls.map((control) => control.getBoundingClientRect().toJSON()));

/** Fails on what axe finds, and on a page that is larger than its window. */
export async function checkAccess({ page }) {
  await checkAxe(page);
  const spills = await page.evaluate(() =>
    [...document.querySelectorAll("html, #review, #review-remark")]
      .filter(
        (node) => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight,
      )
      .map((node) => node.id || node.tagName),
  );
  assert.deepEqual(spills, []);
}

export const SCREENS = {
  "a phone on its side": { viewport: { width: 667, height: 320 }, hasTouch: true, isMobile: true },
  "a light desktop": { colorScheme: "light" },
  "a small dark phone": {
    colorScheme: "dark",
    viewport: { width: 360, height: 470 },
    hasTouch: true,
    isMobile: true,
  },
};
