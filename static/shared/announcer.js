// Speaks to screen readers, through the page's live region. That is silent behind a dialog, so a dialog
// with a board has one of its own, marked `data-announcer`.
import { byId, element } from "./dom.js";

const region = () => document.querySelector("dialog[open] [data-announcer]") ?? byId("announcer");

/**
 * Has a screen reader say something. The element is new each time, so a repeat is spoken too.
 * @param {string} text
 */
export const announce = (text) => region().replaceChildren(element("span", {}, text));
