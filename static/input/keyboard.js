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
  /** @type {Record<string, (point: Point) => void>} */
  const actions = {
    dig: (point) => controls.act("dig", point),
    mark: (point) => controls.act("mark", point),
    surroundings: (point) => announce(surroundings(board.game, point)),
  };

  /** @param {Point} from */
  function nextNumber(from) {
    const next = board.game.nextUnfinished(from);
    if (!next) announce("No number touches a covered cell.");
    return next ?? from;
  }

  // Coming in by Tab shows the ring again after the mouse has hidden it.
  board.grid.addEventListener("keyup", ({ key }) => key === "Tab" && board.focus(board.cursor));

  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const command = key && isInFront(board) && !isTaken(key, event.target) && commandOf(key);
    if (!command || board.game.width === 0) return;
    event.preventDefault();
    const wasFocused = board.focused;
    const step = { width: 1, height: 1 };
    const page = board.viewport.wholeCellsInView.height;
    const motion =
      command === "nextNumber"
        ? nextNumber
        : motionOf(command, event.shiftKey, board.game, step, page);
    if (motion) {
      board.focus(wasFocused ? motion(board.cursor) : board.cursor);
    } else if (event.repeat && !command.startsWith("zoom")) {
      // A held key must not flicker a flag or start game after game.
    } else if (command in actions) {
      // While the focus is elsewhere, a press only moves it to the board, so that the player sees
      // which cell the next press will act on.
      board.focus(board.cursor);
      if (wasFocused) actions[command](board.cursor);
    } else {
      commands[command]?.();
    }
  });
}

/**
 * Where a command leads, which may be off the board. Undefined for a command that does not move.
 * @param {string} command
 * @param {boolean} leaping
 * @param {Game} game
 * @param {{width: number, height: number}} step in cells
 * @param {number} page in rows
 * @returns {((from: Point) => Point) | undefined}
 */
export function motionOf(command, leaping, game, step, page) {
  const steps = leaping ? LEAP : 1;
  /** @type {Record<string, (from: Point) => Point>} */
  const motions = {
    up: ({ x, y }) => ({ x, y: y - steps * step.height }),
    down: ({ x, y }) => ({ x, y: y + steps * step.height }),
    left: ({ x, y }) => ({ x: x - steps * step.width, y }),
    right: ({ x, y }) => ({ x: x + steps * step.width, y }),
    rowStart: ({ y }) => ({ x: 0, y }),
    rowEnd: ({ y }) => ({ x: game.width, y }),
    pageUp: ({ x, y }) => ({ x, y: y - page }),
    pageDown: ({ x, y }) => ({ x, y: y + page }),
  };
  return motions[command];
}

/**
 * Whether no dialog covers a board, which may itself be in one.
 * @param {Board} board
 */
const isInFront = (board) =>
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? null) === board.grid.closest("dialog");

/**
 * Whether the focused control needs the key for itself.
 * @param {string} key
 * @param {EventTarget | null} target
 */
function isTaken(key, target) {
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
