// Speaks to screen readers, through the page's live region.
import { byId, element } from "./dom.js";

const region = byId("announcer");

/**
 * Has a screen reader say something. The element is new each time, so a repeat is spoken too.
 * @param {string} text
 */
export const announce = (text) => region.replaceChildren(element("span", {}, text));
