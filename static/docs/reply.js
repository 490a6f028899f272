// Sends a request, and shows its reply: the status, any board, and as much text as a page can hold.
import { element } from "../shared/dom.js";
import { saveFile } from "../shared/transfer.js";
import { readableJson } from "./markup.js";
import { Picture } from "./picture.js";

/**
 * @import {Request} from "./request.js"
 * @typedef {{status: number, json?: unknown, text?: string, location?: string | null}} Answer
 */

/** In characters. One move on the largest board can have a reply of 30 MB. */
const MAX_READ = 8_000_000;
const MAX_SHOWN = 20_000;

const SHOWN_HEADERS = ["Content-Type", "Location", "Retry-After", "Allow"];

/**
 * Hands over the text of a body in pieces as they come, for as long as `take` returns true.
 * @param {Response} response
 * @param {(piece: string) => boolean} take
 */
async function readPieces(response, take) {
  // A CSV file keeps its byte-order mark, which tells a spreadsheet its encoding.
  const decoder = new TextDecoderStream("utf-8", { ignoreBOM: true });
  const reader = response.body?.pipeThrough(decoder).getReader();
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    if (!take(next.value)) return reader?.cancel();
  }
}

/** @param {string} [text] */
function parsedOrUndefined(text = "") {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export class ReplyView {
  #status = element("p", { class: "status", role: "status" });
  #headers = element("pre", { class: "headers" });
  #picture = new Picture();
  #text = element("pre", {
    class: "body",
    tabindex: "0",
    role: "group",
    "aria-label": "Body of the reply",
  });
  #note = element("p", { class: "note" });
  view = element(
    "div",
    { class: "reply" },
    this.#status,
    this.#headers,
    this.#picture.view,
    this.#text,
    this.#note,
  );

  /**
   * Resolves when the reply has ended, and to nothing if it did not come whole.
   * @param {Request} request
   * @param {AbortSignal} signal
   * @returns {Promise<Answer | undefined>}
   */
  async send(request, signal) {
    const { url, ...options } = request;
    this.#setStatus("waiting", "Waiting…");
    for (const part of [this.#headers, this.#text, this.#note]) part.replaceChildren();
    this.#picture.clear();
    let head = "";
    try {
      const response = await fetch(url, { ...options, signal, cache: "no-store" });
      const { ok, status, statusText, headers } = response;
      head = `${status} ${statusText}`.trim();
      this.#headers.textContent = SHOWN_HEADERS.filter((name) => headers.has(name))
        .map((name) => `${name}: ${headers.get(name)}`)
        .join("\n");
      if (status === 200 && headers.get("Content-Type")?.startsWith("text/event-stream")) {
        this.#setStatus("good", `${head}. Listening: make a move, and it appears here.`);
        await this.#followEvents(request, response);
        this.#setStatus("good", `${head}. The stream has ended.`);
        return { status };
      }
      const { json, text } = await this.#showBody(request, response);
      this.#setStatus(ok ? "good" : "bad", json?.detail ? `${head}. ${json.detail}` : head);
      return { status, json, text, location: headers.get("Location") };
    } catch (error) {
      const cause = `${head ? "The reply was cut short" : "No answer came"} (${/** @type {Error} */ (error).message}).`;
      const doubt = !head && request.method !== "GET" ? " The server may have carried it out." : "";
      this.#setStatus(
        signal.aborted ? "waiting" : "bad",
        (signal.aborted ? "Stopped." : cause) + doubt,
      );
      return undefined;
    }
  }

  /**
   * @param {string} tone
   * @param {string} text
   */
  #setStatus(tone, text) {
    this.#status.dataset.tone = tone;
    this.#status.textContent = text;
  }

  /**
   * Shows the end of the stream's text, and the board after the last move in it.
   * @param {Request} request
   * @param {Response} response
   */
  #followEvents(request, response) {
    let tail = "";
    return readPieces(response, (piece) => {
      tail = (tail + piece).slice(-MAX_SHOWN);
      this.#text.textContent = tail;
      this.#text.scrollTop = this.#text.scrollHeight;
      // The start of a large move may have left the tail, and its game is then drawn with no marks.
      if (tail.endsWith("}\n\n")) {
        const move = parsedOrUndefined(tail.match(/^data: (.*)\n\n(?!.|\n)/m)?.[1]);
        this.#picture.show(request, move ?? { revealed: [] });
      }
      return true;
    });
  }

  /**
   * Gives the body's text, and its value where it is JSON.
   * @param {Request} request
   * @param {Response} response
   */
  async #showBody(request, response) {
    let text = "";
    await readPieces(response, (piece) => {
      text += piece;
      return text.length <= MAX_READ;
    });
    const isWhole = text.length <= MAX_READ;
    const type = response.headers.get("Content-Type") ?? "";
    const json = type.includes("json") && isWhole ? parsedOrUndefined(text) : undefined;
    const readable = json && text.length <= MAX_SHOWN ? readableJson(json) : undefined;
    this.#text.textContent = readable ?? text.slice(0, MAX_SHOWN);
    this.#picture.show(request, isWhole ? json : { revealed: [] }, parsedOrUndefined(request.body));

    const isCsv = type.startsWith("text/csv");
    if (text.length > MAX_SHOWN) this.#note.append("Only the start of this reply is shown. ");
    if (!isWhole) this.#note.append("The rest is too large for this page, so use curl.");
    else if (isCsv || text.length > MAX_SHOWN) {
      const save = element("button", { type: "button" }, "Save the reply");
      const extension = isCsv ? "csv" : json ? "json" : "txt";
      save.addEventListener("click", () => saveFile(`reply.${extension}`, text));
      this.#note.append(save);
    }
    return { json, text };
  }
}
