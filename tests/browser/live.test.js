// Tags: connections
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { browserTests, eventually, PLAIN_HOST, SMALL } from "./support.js";

const test = browserTests();

/** Keeps the page's event streams where a test can see them. */
const watchStreams = (context) =>
  context.addInitScript(() => {
    window.streams = [];
    window.EventSource = class extends EventSource {
      constructor(url) {
        super(url);
        window.streams.push(this);
      }
    };
  });

const isStreaming = ({ page }) =>
  page.evaluate(() => window.streams.some((stream) => stream.readyState === EventSource.OPEN));

test("two people on one link play one board, by the stream alone", async ({
  open,
  api,
  context,
  newProfile,
}) => {
  const id = await api.create({ layout: SMALL });
  const profile = await newProfile();
  await watchStreams(context);
  const ann = await open(id);
  await ann.button("Share this game").click();
  await ann.button("Play together").click();
  const link = new URL(await ann.page.getByRole("textbox", { name: "Link" }).inputValue());
  await ann.button("Close").click();
  const bob = await open(link.hash.slice(1), { profile });
  await eventually(() => isStreaming(ann), true);
  await ann.page.route(new RegExp(`/${id}(/moves\\?.*)?$`), () => {});

  await bob.click(0, 0);
  await ann.shows(["001**", "002**", "001**"]);
  await ann.click(3, 0, "right");
  await bob.shows(["001F*", "002**", "001**"]);
  await bob.says("#mines-left", "1");
  await bob.click(3, 2);
  await ann.shows(["001F*", "002**", "001!*"]);
  await ann.says("#verdict", "Another player hit a mine.");
  await bob.says("#verdict", "You hit a mine.");
  await bob.page.reload();
  await bob.says("#verdict", "You hit a mine.");
  await eventually(() => isStreaming(ann), false);
});

/** Relays connections to the server, and can break them all as a bad network would. */
async function startRelay(t, port) {
  const sockets = new Set();
  const relay = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  t.after(() => relay.close() && cut());
  return { url: `http://127.0.0.1:${relay.address().port}`, cut };
}

test("a reconnect misses nothing and repeats nothing", async ({
  t,
  server,
  api,
  open,
  context,
}) => {
  await watchStreams(context);
  const { url, cut } = await startRelay(t, server.port);
  const id = await api.create({ layout: ["X.X.X.X.X.X.X."] });
  const tab = await open(id, { url });
  await tab.page.evaluate(() => {
    window.heard = [];
    new MutationObserver((changes) => {
      for (const { addedNodes } of changes) window.heard.push(addedNodes[0].textContent);
    }).observe(document.getElementById("announcer"), { childList: true });
  });
  for (const x of [1, 5, 9]) {
    await eventually(() => isStreaming(tab), true);
    await api.move(id, "reveal", x, 0);
    cut();
    await api.move(id, "reveal", x + 2, 0);
    await tab.shows((await api.read(id)).board);
  }
  await eventually(() => isStreaming(tab), true);
  await api.move(id, "flag", 0, 0);
  await tab.shows(["F2*2*2*2*2*2**"]);
  const heard = await tab.page.evaluate(() => window.heard);
  const cells = heard.map((text) => Number(text.match(/(\d+) cells/)?.[1] ?? 1));
  assert.equal(
    cells.reduce((sum, count) => sum + count),
    6,
    heard.join(" "),
  );
});

test.long(
  "a tab that was hidden holds no stream, and catches up when shown",
  async ({ play, api, context }) => {
    await watchStreams(context);
    const { tab, id } = await play({ layout: SMALL });
    const setHidden = (value) =>
      tab.page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
      }, value);
    await eventually(() => isStreaming(tab), true);
    await setHidden(true);
    await eventually(() => isStreaming(tab), false);
    await api.move(id, "reveal", 0, 0);
    await eventually(async () => (await api.read(id)).elapsed_ms > 2000, true);
    await setHidden(false);
    await tab.shows(["001**", "002**", "001**"]);
    await eventually(() => isStreaming(tab), true);
    assert.doesNotMatch(await tab.text("#clock"), /^0:0[01]$/);
  },
);

test.long(
  "eight visible tabs on eight games all play and all follow",
  async ({ open, api, context, server }) => {
    await watchStreams(context);
    const url = `http://${PLAIN_HOST}:${server.port}`;
    const games = [];
    for (let count = 0; count < 8; count++) {
      const id = await api.create({ layout: SMALL });
      games.push({ id, tab: await open(id, { url }) });
    }
    for (const { tab, id } of games) {
      const state = await tab.page.evaluate(() => [isSecureContext, document.hidden]);
      assert.deepEqual(state, [false, false]);
      await tab.click(0, 0);
      await tab.shows(["001**", "002**", "001**"]);
      assert.deepEqual(await api.history(id), ["reveal 0,0"]);
    }
    for (const { id } of games) await api.move(id, "flag", 3, 0);
    for (const { tab } of games) await tab.shows(["001F*", "002**", "001**"]);

    const streaming = async () =>
      (await Promise.all(games.map(({ tab }) => isStreaming(tab)))).map(Number).join("");
    await eventually(streaming, "00000111");
    await games.pop().tab.page.goto("about:blank");
    await eventually(streaming, "0000111");
  },
);
