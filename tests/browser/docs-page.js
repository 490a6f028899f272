// /docs as a visitor meets it, for the tests of that page.
import { eventually } from "./support.js";

/** One route of the page, opened. */
class Panel {
  constructor(root) {
    this.root = root;
  }

  field = (name) => this.root.locator(`[name="${name}"]`);
  button = (name) => this.root.getByRole("button", { name, exact: true });
  text = (selector) => this.root.locator(selector).textContent();
  says = (pattern) => eventually(() => this.text(".status"), pattern);
  curl = () => this.root.getByLabel("with curl").inputValue();
  json = async () => JSON.parse(await this.text(".body"));

  /** Fills in some fields. A body that is not text is written as JSON. */
  async fill(values) {
    for (const [name, value] of Object.entries(values)) {
      const field = this.field(name);
      const text = typeof value === "object" ? JSON.stringify(value) : String(value);
      if (await field.evaluate((each) => each.tagName === "SELECT")) await field.selectOption(text);
      else await field.fill(text);
    }
    return this;
  }

  /** Presses Send, and gives the status line once the reply has begun to show. */
  async send() {
    await this.button("Send").click();
    await this.says(/^(?!Waiting)./);
    return this.text(".status");
  }

  /** Waits for the cells that match a selector to be these, as "x,y". */
  marks = (selector, expected) =>
    eventually(
      () =>
        this.root.locator(`td${selector}`).evaluateAll((cells) =>
          cells.map((cell) => {
            const x = cell.closest("table").rows[0].cells[cell.cellIndex].textContent;
            return `${x},${cell.parentElement.cells[0].textContent}`;
          }),
        ),
      expected,
    );

  /** Waits for the board to have these rows. */
  shows = (expected) =>
    eventually(
      () =>
        this.root.locator("tr:not(:first-child)").evaluateAll((rows) =>
          rows.map((row) =>
            [...row.cells]
              .slice(1)
              .map((cell) => cell.textContent)
              .join(""),
          ),
        ),
      expected,
    );
}

export async function openDocs(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await page.waitForSelector(".route");

  async function route(operationId, values = {}) {
    const root = page.locator(`#${operationId}`);
    if (!(await root.evaluate((details) => details.open))) await root.locator("> summary").click();
    await root.locator("form").waitFor();
    return new Panel(root).fill(values);
  }

  /** Sends a route's request, and gives its panel. */
  async function send(operationId, values) {
    const panel = await route(operationId, values);
    await panel.send();
    return panel;
  }
  return { page, route, send };
}
