// The one message bar: what went wrong, and the ways on.
import { byId, element, setText } from "../shared/dom.js";

const bar = byId("notice");
const text = byId("notice-text");
const buttons = byId("notice-actions");
byId("notice-dismiss").addEventListener("click", hideNotice);

/**
 * @param {string} message
 * @param {Record<string, () => void>} ways what each button does, by its label
 */
export function showNotice(message, ways = {}) {
  if (!bar.hidden && text.textContent === message) return;
  bar.hidden = false;
  setText(text, message);
  buttons.replaceChildren(
    ...Object.entries(ways).map(([label, action]) => {
      const button = element("button", { type: "button", class: "primary" }, label);
      button.addEventListener("click", () => {
        hideNotice();
        action();
      });
      return button;
    }),
  );
}

export function hideNotice() {
  bar.hidden = true;
  setText(text, "");
}
