// A click can take its own control away: a dialog closes, or another panel takes this one's place.
// The second half of a double click or tap was meant for that control too, so it is kept from the
// button or the cell that has come to be there.
import { swallow } from "./activity.js";

const DOUBLE_CLICK_MS = 500;
/** How far apart the two halves may land, in pixels. */
const REACH = { mouse: 12, finger: 24 };

/** @param {EventTarget | null} target */
const controlOf = (target) =>
  target instanceof Element ? target.closest("button, label, [role=application]") : null;

export function ignoreStraySecondClicks() {
  /** The last click, if it was on a control. @type {{click: MouseEvent, control: Element} | null} */
  let first = null;
  let stray = false;

  /** @param {PointerEvent} press */
  function notePress(press) {
    stray = isStray(press);
    // No mouse events follow a cancelled press, but a click does.
    if (stray) swallow(press);
  }

  /** @param {PointerEvent} press */
  function isStray(press) {
    if (!first || press.timeStamp - first.click.timeStamp > DOUBLE_CLICK_MS) return false;
    const { clientX, clientY } = first.click;
    const reach = press.pointerType === "mouse" ? REACH.mouse : REACH.finger;
    if (Math.hypot(press.clientX - clientX, press.clientY - clientY) > reach) return false;
    // A browser may have given a tap to a button that it narrowly missed.
    const targets = [press.target, document.elementFromPoint(clientX, clientY)];
    return !targets.map(controlOf).includes(first.control);
  }

  /** @param {MouseEvent} click */
  function noteClick(click) {
    // The keyboard and assistive software make clicks that have no count.
    if (click.detail === 0) return;
    if (stray) return swallow(click);
    const control = controlOf(click.target);
    first = control && { click, control };
  }

  addEventListener("pointerdown", notePress, true);
  addEventListener("click", noteClick, true);
}
