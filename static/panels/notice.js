// The one message bar: what went wrong or is on offer, and the ways on.
import { byId, element, setText } from "../shared/dom.js";

/**
 * The notice that comes back when a passing one is withdrawn.
 * @type {{message: string, ways: Record<string, () => void>, news: boolean} | undefined}
 */
let standing;
let remark = "";

const bar = byId("notice");
const text = byId("notice-text");
const buttons = byId("notice-actions");
byId("notice-dismiss").addEventListener("click", hideNotice);

/**
 * @param {string} message
 * @param {Record<string, () => void>} ways what each button does, by its label
 * @param {{news?: boolean}} options news is not drawn as an error
 */
export function showNotice(message, ways = {}, { news = false } = {}) {
  standing = { message, ways, news };
  if (!bar.hidden && text.textContent === message) return;
  bar.hidden = false;
  bar.classList.toggle("news", news);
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
  standing = undefined;
  bar.hidden = true;
  setText(text, "");
}

/** Shows a message in front of the present one, until it is withdrawn. @type {typeof showNotice} */
export function showPassingNotice(message, ways) {
  const beneath = standing;
  showNotice(message, ways);
  standing = beneath;
}

/**
 * Takes back a message that has ceased to be true, and leaves any other.
 * @param {string} message
 */
export function withdrawNotice(message) {
  if (standing?.message === message) standing = undefined;
  if (bar.hidden || text.textContent !== message) return;
  if (standing) showNotice(standing.message, standing.ways, standing);
  else hideNotice();
}

/** Shows a notice that needs no answer, until the player's next move. @type {typeof showNotice} */
export function showRemark(message, ways, { news = true } = {}) {
  remark = message;
  showNotice(message, ways, { news });
}

export const withdrawRemark = () => withdrawNotice(remark);
