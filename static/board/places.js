// Remembers where the player was on each of the latest boards that did not fit the screen.
import { load, save } from "../shared/storage.js";

/** @import {Board} from "./board.js" */

const PLACES_KEPT = 10;

/** @returns {Record<string, Record<string, number | undefined> | undefined>} */
const loadPlaces = () => load("places", {});

/**
 * @param {Board} board
 * @param {string} id of the game that it shows
 */
export function savePlace({ viewport, cursor }, id) {
  const places = Object.entries(loadPlaces()).filter(([other]) => other !== id);
  if (viewport.scrolls || viewport.view.zoom) {
    places.push([id, { ...viewport.view, column: cursor.x, row: cursor.y }]);
  }
  save("places", Object.fromEntries(places.slice(-PLACES_KEPT)));
}

/**
 * Puts the view, the zoom and the cursor back, and tells whether they were remembered.
 * @param {Board} board
 * @param {string} id of the game that it shows
 */
export function restorePlace(board, id) {
  const place = loadPlaces()[id] ?? {};
  const [x, y, zoom, column, row] = ["x", "y", "zoom", "column", "row"].map((name) =>
    Number(place[name]),
  );
  if (![x, y, zoom, column, row].every(Number.isFinite)) return false;
  board.setCursor({ x: column, y: row });
  board.viewport.view = { x, y, zoom };
  return true;
}
