// Sums up parts of a board, for a map that has far fewer dots than the board has cells.
import { Cell, isNumber } from "../client/game.js";

/**
 * @import {Point} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @typedef {{width: number, height: number}} Extent in cells
 * @typedef {"covered" | "unfinished" | "open" | "flagged" | "exploded"} State
 */

/**
 * One cell that differs makes an area unfinished, so the last covered cell of a board is as easy to
 * find as the first open one.
 * @param {Game} game
 * @param {Point} corner the area's top left
 * @param {Extent} extent which may reach past the board
 * @returns {State}
 */
export function stateOf(game, corner, { width, height }) {
  let [covered, open, flagged] = [false, false, false];
  for (let y = corner.y; y < Math.min(corner.y + height, game.height); y++) {
    for (let x = corner.x; x < Math.min(corner.x + width, game.width); x++) {
      const cell = game.at({ x, y });
      if (cell === Cell.exploded) return "exploded";
      if (isNumber(cell)) open = true;
      else if (cell === Cell.flag || cell === Cell.wrongFlag) flagged = true;
      else covered = true;
    }
  }
  if (open) return covered ? "unfinished" : "open";
  return flagged ? "flagged" : "covered";
}

/**
 * Cuts the board into areas, and gives the middle of the next unfinished one in reading order.
 * After the last area, the search goes on from the first.
 * @param {Game} game
 * @param {Point} from
 * @param {Extent} extent
 */
export function nextUnfinishedArea(game, from, extent) {
  const { width, height } = extent;
  const columns = Math.ceil(game.width / width);
  const areas = columns * Math.ceil(game.height / height);
  const start = Math.floor(from.y / height) * columns + Math.floor(from.x / width);
  for (let step = 1; step <= areas; step++) {
    const index = (start + step) % areas;
    const corner = { x: (index % columns) * width, y: Math.floor(index / columns) * height };
    if (stateOf(game, corner, extent) !== "unfinished") continue;
    return { x: corner.x + Math.floor(width / 2), y: corner.y + Math.floor(height / 2) };
  }
  return undefined;
}

/**
 * The nearest number that touches a covered cell, if there is one within reach.
 * @param {Game} game
 * @param {Point} from
 * @param {Extent} reach to each side
 */
export function nearestUnfinished(game, from, { width, height }) {
  /** @type {Point | undefined} */
  let nearest;
  let least = 1;
  const [left, top] = [from.x - width, from.y - height].map((at) => Math.max(0, Math.floor(at)));
  for (let y = top; y < Math.min(from.y + height, game.height); y++) {
    for (let x = left; x < Math.min(from.x + width, game.width); x++) {
      const distance = Math.hypot((x - from.x) / width, (y - from.y) / height);
      if (distance >= least || !game.isUnfinished({ x, y })) continue;
      [nearest, least] = [{ x, y }, distance];
    }
  }
  return nearest;
}
