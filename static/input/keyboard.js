// The keyboard: moves the board's cursor, acts on its cell, and passes other commands on.

import { lookOf } from "../board/cell-look.js";
import { announce } from "../shared/announcer.js";
import { commandOf, isMovingKey, keyOf } from "./keymap.js";

/**
 * @import {Point} from "../client/api.js"
 * @import {Board} from "../board/board.js"
 * @import {Controls} from "./controls.js"
 * @import {Game} from "../client/game.js"
 */

const LEAP = 5;
const DIRECTIONS = [
  ["up left", "up", "up right"],
  ["left", "", "right"],
  ["down left", "down", "down right"],
];

/**
 * @param {Board} board
 * @param {Controls} controls
 * @param {Record<string, () => void>} commands those that are not about a cell
 */
export function listenToKeyboard(board, controls, commands) {
  /** @type {Record<string, (from: Point, step: number) => Point>} */
  const motions = {
    up: ({ x, y }, step) => ({ x, y: y - step }),
    down: ({ x, y }, step) => ({ x, y: y + step }),
    left: ({ x, y }, step) => ({ x: x - step, y }),
    right: ({ x, y }, step) => ({ x: x + step, y }),
    rowStart: ({ y }) => ({ x: 0, y }),
    rowEnd: ({ y }) => ({ x: board.game.width, y }),
    pageUp: ({ x, y }) => ({ x, y: y - pageHeight() }),
    pageDown: ({ x, y }) => ({ x, y: y + pageHeight() }),
    nextNumber(from) {
      const next = board.game.nextUnfinished(from);
      if (!next) announce("No number touches a covered cell.");
      return next ?? from;
    },
  };
  /** @type {Record<string, (point: Point) => void>} */
  const actions = {
    dig: (point) => controls.act("dig", point),
    mark: (point) => controls.act("mark", point),
    surroundings: (point) => announce(surroundings(board.game, point)),
  };

  function pageHeight() {
    const { first, last } = board.viewport.visible();
    return Math.max(last.y - first.y, 1);
  }

  // Coming in by Tab shows the ring again after the mouse has hidden it.
  board.grid.addEventListener("keyup", ({ key }) => key === "Tab" && board.focus(board.cursor));

  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const command = key && !isTaken(key, event.target) && commandOf(key);
    if (!command || board.game.width === 0) return;
    event.preventDefault();
    const wasFocused = board.focused;
    if (command in motions) {
      const to = motions[command](board.cursor, event.shiftKey ? LEAP : 1);
      board.focus(wasFocused ? to : board.cursor);
    } else if (event.repeat && !command.startsWith("zoom")) {
      // A held key must not flicker a flag or start game after game.
    } else if (command in actions) {
      // While the focus is elsewhere, a press only moves it to the board, so that the player sees
      // which cell the next press will act on.
      board.focus(board.cursor);
      if (wasFocused) actions[command](board.cursor);
    } else {
      commands[command]();
    }
  });
}

/**
 * Whether a dialog or the focused control needs the key for itself.
 * @param {string} key
 * @param {EventTarget | null} target
 */
function isTaken(key, target) {
  if (document.querySelector("dialog[open]")) return true;
  if (!(target instanceof HTMLInputElement || target instanceof HTMLButtonElement)) return false;
  return target.type === "range" ? isMovingKey(key) : /^(Space|Enter)$/.test(key);
}

/**
 * @param {Game} game
 * @param {Point} centre
 */
function surroundings(game, centre) {
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  for (const point of game.neighbours(centre)) {
    const { name } = lookOf(game.at(point));
    const direction = DIRECTIONS[point.y - centre.y + 1][point.x - centre.x + 1];
    groups.set(name, [...(groups.get(name) ?? []), direction]);
  }
  const around = [...groups].map(([name, directions]) => `${name}: ${directions.join(", ")}.`);
  return [`Here: ${lookOf(game.at(centre)).name}.`, ...around].join(" ");
}
