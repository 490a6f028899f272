// Writes a table for a spreadsheet: RFC 4180, with a byte-order mark so that it is read as UTF-8.

/**
 * Puts an apostrophe before text that a spreadsheet would work out as a formula.
 * @param {string} text
 */
export const defused = (text) => text.replace(/^(?=[\s"]*[=+\-@＝＋－＠])/, "'");

/** @param {string | number | undefined} value */
const field = (value) =>
  typeof value === "string" ? `"${defused(value).replaceAll('"', '""')}"` : (value ?? "");

/** @param {(string | number | undefined)[][]} rows */
export const toCsv = (rows) => `\ufeff${rows.map((row) => `${row.map(field)}\r\n`).join("")}`;
