// Real touches and clicks, whose timing is free of the machine's load.

/** Sets which fingers are on the screen. Chromium turns this into real touch input. */
export async function fingersOn({ page }) {
  const devtools = await page.context().newCDPSession(page);
  const send = (type, points) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  return {
    down: (...points) => send("touchStart", points),
    move: (...points) => send("touchMove", points),
    up: () => send("touchEnd", []),
  };
}

/**
 * Two clicks or taps on the middle of an element, which the page sees as 150 ms apart. The second
 * lands `drift` pixels to the right.
 */
export async function doubleClick({ page }, locator, pointer = "mouse", drift = 0) {
  await locator.click({ trial: true });
  const box = await locator.boundingBox();
  const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const devtools = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const clickCount of [1, 2]) {
    const timestamp = start + (clickCount - 2) * 0.15;
    if (pointer === "mouse") {
      for (const type of ["mousePressed", "mouseReleased"]) {
        const event = { type, ...point, button: "left", clickCount, timestamp };
        await devtools.send("Input.dispatchMouseEvent", event);
      }
    } else {
      for (const [type, touchPoints] of [
        ["touchStart", [point]],
        ["touchEnd", []],
      ]) {
        await devtools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      }
    }
    await page.evaluate(() => new Promise(requestAnimationFrame));
    point.x += drift;
  }
}

/** Drags with the left button for each pair of points, which the page sees as 150 ms apart. */
export async function quickDrags({ page }, ...drags) {
  const devtools = await page.context().newCDPSession(page);
  const start = Date.now() / 1000 - drags.length * 0.15;
  for (const [index, [from, to]] of drags.entries()) {
    const event = { button: "left", clickCount: 1, timestamp: start + index * 0.15 };
    await devtools.send("Input.dispatchMouseEvent", { ...event, type: "mousePressed", ...from });
    await devtools.send("Input.dispatchMouseEvent", { ...event, type: "mouseReleased", ...to });
  }
}
