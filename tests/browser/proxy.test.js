// The page behind a real nginx, configured by the example that ships with the server.
// Tags: connections, long
import assert from "node:assert/strict";
import { startNginx } from "./nginx.js";
import { browserTests, eventually, PLAIN_HOST } from "./support.js";

const test = browserTests();

/** The server's own answer to a page that looks for the next shared game, and not the proxy's. */
const isNoRematchYet = (response) =>
  response.status() === 404 &&
  response.url().endsWith("/rematch") &&
  /problem\+json/.test(response.headers()["content-type"]);

// Browsers send Sec-Fetch-Site over TLS only, so the server judges each case by another header.
for (const scheme of ["https", "http"]) {
  test(
    `the page plays under a path prefix, with live events: ${scheme}`,
    async ({ t, server, api, open, context }) => {
      const port = await startNginx(t, server.port, scheme === "https");
      const url = `${scheme}://${PLAIN_HOST}:${port}/minesweeper`;
      const strays = [];
      context.on("response", (response) => {
        const answered = response.ok() || isNoRematchYet(response);
        if (!response.url().startsWith(`${url}/`) || !answered) strays.push(response.url());
      });
      const streaming = context.waitForEvent("response", (reply) => /\/events/.test(reply.url()));
      const tab = await open("", { url });
      const id = await tab.id();
      await streaming;
      await tab.page.route(new RegExp(`/${id}(/moves\\?.*)?$`), () => {});

      await tab.click(0, 0, "right");
      await eventually(() => api.history(id), ["flag 0,0"]);
      await api.move(id, "reveal", 4, 4);
      await tab.shows((await api.read(id)).board);
      await tab.button("Help and keys").click();
      await tab.sees("dialog[open]");
      assert.deepEqual(strays, []);

      for (const mistyped of [id, `%23${id}`, `${id}/`, `index.html#${id}`]) {
        const page = await context.newPage();
        await page.goto(`${url}/${mistyped}`);
        await page.waitForSelector(".open");
        assert.equal(page.url(), `${url}/#${id}`);
        await page.close();
      }
    },
    { ignoreHTTPSErrors: true },
  );
}
