// The overview of a board that is larger than the screen: a map on which to choose a place. It is
// drawn only when it opens, so it costs nothing during play.

import { nearestUnfinished, nextUnfinishedArea, stateOf } from "../board/survey.js";
import { motionOf } from "../input/keyboard.js";
import { commandOf, keyOf } from "../input/keymap.js";
import { byId, clamp, setText } from "../shared/dom.js";
import { capitalised, place } from "../shared/words.js";

/**
 * @import {Point} from "../client/api.js"
 * @import {Game} from "../client/game.js"
 * @import {Board} from "../board/board.js"
 */

/** Along each side. On a phone, a dot is then about three pixels wide. */
const MOST_DOTS = 100;
/** A longer board is squeezed, so that its map stays wide enough to hit. */
const LONGEST_SHAPE = 4;
/** A finger cannot hit a dot, so a press goes to an unfinished place within this many pixels. */
const REACH = 20;

const dialog = byId("overview-dialog", HTMLDialogElement);
const map = byId("overview-map");

/** @param {Board} board */
export function openOverview(board) {
  if (dialog.open || !board.viewport.scrolls) return;
  const { game, viewport } = board;
  const extent = viewport.wholeCellsInView;
  /** The cell in the middle of the frame. */
  let chosen = { x: 0, y: 0 };

  /** @param {Point} point */
  function choose({ x, y }) {
    chosen = {
      x: clamp(Math.floor(x), 0, game.width - 1),
      y: clamp(Math.floor(y), 0, game.height - 1),
    };
    const corner = {
      x: clamp(chosen.x - Math.floor(extent.width / 2), 0, game.width - extent.width),
      y: clamp(chosen.y - Math.floor(extent.height / 2), 0, game.height - extent.height),
    };
    Object.assign(byId("overview-frame").style, {
      left: `${(100 * corner.x) / game.width}%`,
      top: `${(100 * corner.y) / game.height}%`,
      width: `${(100 * extent.width) / game.width}%`,
      height: `${(100 * extent.height) / game.height}%`,
    });
    say(`${capitalised(place(chosen))}: ${stateOf(game, corner, extent)}.`);
  }

  /** @param {MouseEvent} event */
  function chooseUnder({ clientX, clientY }) {
    const { left, top, width, height } = map.getBoundingClientRect();
    const scale = { x: game.width / width, y: game.height / height };
    const point = { x: (clientX - left) * scale.x, y: (clientY - top) * scale.y };
    const reach = { width: REACH * scale.x, height: REACH * scale.y };
    choose(nearestUnfinished(game, point, reach) ?? point);
  }

  /** @param {boolean} pointing */
  function go(pointing) {
    dialog.close();
    viewport.view = { ...viewport.view, x: chosen.x + 0.5, y: chosen.y + 0.5 };
    board.focus(chosen, { pointing });
  }

  map.onpointerdown = (event) => {
    map.setPointerCapture(event.pointerId);
    chooseUnder(event);
  };
  map.onpointermove = (event) => map.hasPointerCapture(event.pointerId) && chooseUnder(event);
  // A tap ends with its click. Closing any sooner would hand the rest of it to the board.
  map.onclick = () => go(true);
  byId("overview-go").onclick = ({ detail }) => go(detail > 0);
  map.onkeydown = (event) => {
    const key = keyOf(event);
    const command = key && commandOf(key);
    const motion = command && motionOf(command, event.shiftKey, game, extent, extent.height);
    if (motion) choose(motion(chosen));
    else if (command === "nextNumber") {
      const next = nextUnfinishedArea(game, chosen, extent);
      if (next) choose(next);
      else say("No part of the board is unfinished.");
    } else if (key !== "Enter" && command !== "dig") return;
    else if (!event.repeat) go(false);
    // Once the dialog has closed, the board would take this key for its own.
    event.stopPropagation();
    event.preventDefault();
  };

  choose(viewport.view);
  dialog.showModal();
  draw(game);
}

/** @param {string} text */
const say = (text) => setText(byId("overview-place"), text);

/** @param {Game} game */
function draw(game) {
  const shape = clamp(game.width / game.height, 1 / LONGEST_SHAPE, LONGEST_SHAPE);
  map.style.setProperty("--shape", String(shape));
  const canvas = byId("overview-canvas", HTMLCanvasElement);
  canvas.width = Math.min(game.width, Math.round(MOST_DOTS * Math.min(shape, 1)));
  canvas.height = Math.min(game.height, Math.round(MOST_DOTS / Math.max(shape, 1)));
  const columns = cuts(game.width, canvas.width);
  const rows = cuts(game.height, canvas.height);

  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  let ink = "";
  for (let y = 0; y < canvas.height; y++) {
    for (let x = 0; x < canvas.width; x++) {
      const extent = { width: columns[x + 1] - columns[x], height: rows[y + 1] - rows[y] };
      const state = stateOf(game, { x: columns[x], y: rows[y] }, extent);
      if (state !== ink)
        context.fillStyle = getComputedStyle(byId(`overview-${state}`)).backgroundColor;
      ink = state;
      context.fillRect(x, y, 1, 1);
    }
  }
}

/**
 * Where each of so many even parts begins, and where the last one ends.
 * @param {number} length
 * @param {number} parts
 */
const cuts = (length, parts) =>
  Array.from({ length: parts + 1 }, (_, index) => Math.floor((index * length) / parts));
