// /docs: lists the routes of the spec. Opening one shows a form that tries it, beside its reference.
// A new route needs only its place in openapi.yaml.
import { byId, element } from "../shared/dom.js";
import { preferences } from "../shared/preferences.js";
import { KnownIds } from "./ids.js";
import { disclosure, prose } from "./markup.js";
import { reference } from "./reference.js";
import { BASE } from "./request.js";
import { loadSpec } from "./spec.js";
import { trial } from "./trial.js";

/** @import {Route, Spec} from "./spec.js" */

/**
 * @param {Route} route
 * @param {KnownIds} ids
 */
function routeEntry(route, ids) {
  const heading = [
    element("b", { class: `method ${route.method.toLowerCase()}` }, route.method),
    " ",
    element("code", {}, route.path),
    " ",
    element("span", {}, route.summary),
  ];
  return disclosure({ class: "route", id: route.operationId }, heading, () => [
    element("div", { class: "about" }, ...prose(route.description)),
    element("div", { class: "halves" }, trial(route, ids), reference(route)),
  ]);
}

/** @param {Spec} spec */
function show({ description, tags, routes }) {
  const [summary, ...conventions] = prose(description);
  byId("summary").append(summary);
  byId("conventions").append(...conventions);
  const ids = new KnownIds(routes);
  for (const { name, description } of tags) {
    const entries = routes
      .filter((route) => route.tags[0] === name)
      .map((route) => routeEntry(route, ids));
    byId("routes").append(
      element("section", {}, element("h2", {}, name), ...prose(description), ...entries),
    );
  }
}

/** Opens what the fragment names, such as #getHint. */
function followLink() {
  const target = document.getElementById(location.hash.slice(1));
  if (!(target instanceof HTMLDetailsElement)) return;
  target.open = true;
  target.querySelector("summary")?.focus({ preventScroll: true });
  target.scrollIntoView();
}

document.documentElement.dataset.theme = preferences().theme;
byId("address").textContent = BASE;

const spec = await loadSpec().catch(() => undefined);
byId("failure").hidden = spec !== undefined;
if (spec) {
  show(spec);
  followLink();
  addEventListener("hashchange", followLink);
  // A link to the fragment that is already in the address changes nothing, so it has no hashchange.
  addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement && target.href === location.href) followLink();
  });
}
