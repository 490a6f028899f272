// Makes elements and text of what the spec and the server say. Nothing is parsed as HTML.
import { element } from "../shared/dom.js";

const LINE_WIDTH = 64;

/** @param {string} text with `code` and **bold** */
const inline = (text) =>
  text.split(/(`[^`]+`|\*\*[^*`]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith("`")
      ? element("code", {}, part.slice(1, -1))
      : element("strong", {}, part.slice(2, -2));
  });

/**
 * The little Markdown that the spec uses: paragraphs, each of which may end in a list.
 * @returns {HTMLElement[]}
 */
export const prose = (markdown = "") =>
  markdown
    .split(/\n\n+/)
    .filter((block) => block.trim())
    .flatMap((block) => {
      const [paragraph, ...items] = block.split(/^- /m);
      const list = element("ul", {}, ...items.map((item) => element("li", {}, ...inline(item))));
      return [element("p", {}, ...inline(paragraph)), ...(items.length > 0 ? [list] : [])];
    });

/**
 * A part that opens and closes. Its content is made when it first opens.
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} heading
 * @param {() => Node[]} makeContent
 */
export function disclosure(attributes, heading, makeContent) {
  const details = element("details", attributes, element("summary", {}, ...heading));
  details.addEventListener("toggle", () => details.append(...makeContent()), { once: true });
  return details;
}

/**
 * JSON in which whatever fits a line stays on one. Rows of a board stand one below another.
 * @param {unknown} value
 * @returns {string}
 */
export function readableJson(value, indent = "") {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const isList = Array.isArray(value);
  const parts = Object.entries(value).map(
    ([key, item]) => (isList ? "" : `${JSON.stringify(key)}: `) + readableJson(item, `${indent}  `),
  );
  const [open, close] = isList ? "[]" : "{}";
  const line = parts.join(", ");
  const allNumbers = isList && value.every((item) => typeof item === "number");
  if (allNumbers || indent.length + line.length <= LINE_WIDTH) return open + line + close;
  return `${open}\n${parts.map((part) => `${indent}  ${part}`).join(",\n")}\n${indent}${close}`;
}
