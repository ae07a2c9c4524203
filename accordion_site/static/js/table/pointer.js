// Taps, double-taps and drags, by mouse, finger or pen.

import { doubleTap, hold, isHeld, move, tap } from "./hand.js";
import { carry } from "./motion.js";
import { listen } from "./page.js";
import { pileOf, piles, topAt } from "./row.js";

const DOUBLE_TAP_MS = 400;
// A press may wander this many pixels and still be a tap; the second of two, twice as many.
const SLACK = 10;

let press;
let lastTap;

const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

function onDown(event) {
  if (!event.isPrimary) return;
  const top = event.button === 0 && topAt(event.target);
  press = top ? { top, start: event, isDown: true } : undefined;
}

function onMove(event) {
  if (!press?.isDown || !event.isPrimary || !pileOf(press.top)) return;
  if (!press.carried && distance(event, press.start) > SLACK) {
    if (event.pointerType === "touch" && !isDrag(event)) return;
    hold(press.top);
    press.carried = carry(pileOf(press.top));
  }
  press.carried?.to(event.pageX - press.start.pageX, event.pageY - press.start.pageY);
}

/** A finger drags a pile that it pulls sideways, or has picked up. An upright pull scrolls. */
function isDrag({ clientX, clientY }) {
  const { top, start, carried } = press;
  const isSideways = Math.abs(clientX - start.clientX) > Math.abs(clientY - start.clientY);
  return Boolean(carried) || isHeld(top) || isSideways;
}

// `touch-action: pan-y` would say the same, but lets a double-tap zoom an iPhone.
function onTouchMove(event) {
  const isOurs = press?.isDown && event.touches.length === 1 && isDrag(event.touches[0]);
  if (isOurs && event.cancelable) event.preventDefault();
}

function onUp(event) {
  if (!press?.isDown || !event.isPrimary) return;
  const { top, carried } = press;
  press.isDown = false;
  if (!carried || !pileOf(top)) return;
  const target = event.type === "pointerup" && pileUnder(event);
  carried.drop();
  if (target && target !== top) move(top, target);
  else if (!target) hold(undefined);
}

function pileUnder({ clientX: x, clientY: y }) {
  return piles().find((pile) => {
    const { left, right, top, bottom } = pile.parentElement.getBoundingClientRect();
    return left <= x && x < right && top <= y && y < bottom;
  })?.dataset.top;
}

// Taps count on click, which keyboards and screen readers also send.
function onClick(event) {
  if (topAt(event.target)) event.preventDefault();
  const pressed = event.detail > 0 ? press : undefined;
  const first = lastTap;
  press = lastTap = undefined;
  if (pressed?.carried) return;
  // The row may have closed up since the press, or since the first of two taps.
  const top = pressed?.top ?? topAt(event.target);
  if (pressed && pileOf(first?.top) && isSecond(first.event, event)) return doubleTap(first.top);
  if (event.detail > 0 && !top && event.target.closest("button")) lastTap = { event };
  if (!pileOf(top)) return event.target.closest("#stage") && hold(undefined);
  // A button that closes its sheet leaves a pile under the second of two taps.
  if (pressed && first && !first.top && isSecond(first.event, event)) return;
  pileOf(top).focus({ preventScroll: true });
  const wasTarget = tap(top);
  if (pressed && !wasTarget) lastTap = { top, event };
}

const isSecond = (first, second) =>
  second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance(first, second) < 2 * SLACK;

export function startPointer() {
  listen(window, "pointerdown", onDown);
  listen(window, "pointermove", onMove);
  listen(window, "pointerup", onUp);
  listen(window, "pointercancel", onUp);
  listen(document.getElementById("row"), "touchmove", onTouchMove, { passive: false });
  listen(window, "keydown", () => (lastTap = undefined));
  listen(window, "click", onClick);
}
