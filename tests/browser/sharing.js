// What the tests of watching and of playing together share.
import { skipAhead } from "./clock.js";
import { eventually } from "./support.js";

/** Takes a link from the Share dialog, and gives its id. */
export async function share(tab, way) {
  await tab.button("Share this game").click();
  await tab.button(way).click();
  const link = await tab.page.getByRole("textbox", { name: "Link" }).inputValue();
  await tab.page.locator("#share-dialog").press("Escape");
  return new URL(link).hash.slice(1);
}

/** Waits until a page is at a game, and its board takes presses. */
export async function arrives(tab, id) {
  await skipAhead(
    tab,
    eventually(() => tab.id(), id),
  );
  await skipAhead(
    tab,
    eventually(() => tab.count("#board[aria-busy=true]"), 0),
  );
}

/** Presses the face, and gives the new game's id. */
export async function restart(tab) {
  const last = await tab.id();
  await tab.page.click("#restart");
  return tab.id(last);
}

/** Lists a page's requests to the API from here on, with their ids left out. */
export function requestsOf({ page }) {
  const requests = [];
  page.on("request", (request) => {
    const { pathname } = new URL(request.url());
    requests.push(`${request.method()} ${pathname.replace(/[0-9a-f]{32,}/, "ID")}`);
  });
  return requests;
}

/** Waits until a page has looked for the next game, and has acted on the answer. */
export async function looked(tab) {
  for (let looks = 0; looks < 2; looks++)
    await skipAhead(tab, tab.page.waitForResponse(/\/rematch$/));
}

export const hasRematch = async (server, id) =>
  (await fetch(`${server.url}/games/${id}/rematch`)).ok;
