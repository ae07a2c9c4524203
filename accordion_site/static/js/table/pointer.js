// Taps, double-taps and drags, by mouse, finger or pen.

import { doubleTap, hold, move, tap } from "./hand.js";
import { carry } from "./motion.js";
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
    hold(press.top);
    press.carried = carry(pileOf(press.top));
  }
  press.carried?.to(event.pageX - press.start.pageX, event.pageY - press.start.pageY);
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
  if (!pileOf(top)) return event.target.closest("#stage") && hold(undefined);
  pileOf(top).focus({ preventScroll: true });
  const wasTarget = tap(top);
  if (pressed && !wasTarget) lastTap = { top, event };
}

const isSecond = (first, second) =>
  second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance(first, second) < 2 * SLACK;

export function startPointer() {
  addEventListener("pointerdown", onDown);
  addEventListener("pointermove", onMove);
  addEventListener("pointerup", onUp);
  addEventListener("pointercancel", onUp);
  addEventListener("click", onClick);
}
