// The bar of a shared game: one sentence, and the ways on.
import { byId, element, setText } from "../shared/dom.js";

const bar = byId("company");

/**
 * @param {string} message
 * @param {Record<string, () => void>} ways what each button does, by its label
 * @param {{news?: boolean}} options news stands out
 */
export function showBar(message, ways, { news = false } = {}) {
  bar.hidden = false;
  bar.classList.toggle("news", news);
  setText(byId("company-text"), message);
  const buttons = Object.entries(ways).map(([label, action]) => {
    const button = element("button", { type: "button" }, label);
    button.addEventListener("click", action);
    return button;
  });
  byId("company-actions").replaceChildren(...buttons);
}

export function hideBar() {
  bar.hidden = true;
}

export const barHasFocus = () => bar.contains(document.activeElement);
