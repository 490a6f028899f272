// The form that tries a route: it sends what its fields say, and shows the same request for curl.
import { element } from "../shared/dom.js";
import { copyField } from "../shared/transfer.js";
import { bodyField, parameterField } from "./fields.js";
import { ReplyView } from "./reply.js";
import { curlCommand, makeRequest } from "./request.js";

/**
 * @import {KnownIds} from "./ids.js"
 * @import {Route} from "./spec.js"
 */

/** The field that shows the curl command, and a row with the button that copies it. */
function curlPanel() {
  const command = element("textarea", { class: "curl", readonly: "", rows: "3" });
  const copy = element("button", { type: "button" }, "Copy curl");
  const note = element("small", { role: "status" });
  copy.addEventListener("click", async () => {
    note.textContent = await copyField(command);
  });
  return {
    view: element("div", { class: "field wide" }, element("label", {}, "with curl", command)),
    controls: [copy, note],
    /** @param {string} text */
    show(text) {
      command.value = text;
      note.textContent = "";
    },
  };
}

/**
 * @param {Route} route
 * @param {KnownIds} ids
 */
export function trial(route, ids) {
  const parameters = route.parameters.map((each) => ({ ...each, ...parameterField(each, ids) }));
  const body = bodyField(route);
  const curl = curlPanel();
  const send = element("button", { class: "primary" }, "Send");
  const stop = element("button", { type: "button", hidden: "" }, "Stop");
  const form = element(
    "form",
    {},
    ...parameters.map(({ view }) => view),
    body?.view ?? "",
    curl.view,
    element("div", { class: "row wide" }, send, ...curl.controls, stop),
  );
  const reply = new ReplyView();

  const streams = Boolean(route.responses[200]?.content?.["text/event-stream"]);
  const request = () =>
    makeRequest(
      route,
      Object.fromEntries(parameters.map(({ name, value }) => [name, value()])),
      body?.value() ?? "",
    );
  const showCommand = () => curl.show(curlCommand(request(), streams));
  showCommand();

  /** @type {AbortController | undefined} */
  let underWay;

  /** @param {AbortController} [controller] */
  function setUnderWay(controller) {
    underWay = controller;
    // A button that is disabled or hidden would lose the keyboard's place.
    send.setAttribute("aria-disabled", String(Boolean(controller)));
    if (document.activeElement === stop) send.focus();
    stop.hidden = !controller;
  }

  async function submit() {
    if (underWay) return;
    /** @type {[string, string][]} */
    const typedIds = parameters.flatMap(({ "x-id-kinds": kinds, value }) =>
      kinds && !ids.has(value()) ? [[kinds[0], value()]] : [],
    );
    const controller = new AbortController();
    setUnderWay(controller);
    const answer = await reply.send(request(), controller.signal);
    setUnderWay(undefined);
    if (answer) ids.learn(route, answer, typedIds);
  }

  form.addEventListener("input", showCommand);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  // A near server answers between the halves of a double click, and before a held key repeats.
  send.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    const isTyping = event.target instanceof HTMLTextAreaElement;
    const isShortcut = event.ctrlKey || event.metaKey;
    if (isShortcut || (event.repeat && !isTyping)) event.preventDefault();
    if (isShortcut && !event.repeat) form.requestSubmit();
  });
  stop.addEventListener("click", () => underWay?.abort());
  return element("div", { class: "trial" }, form, reply.view);
}
