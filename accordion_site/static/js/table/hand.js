// The pile that the player has picked up, and what putting it down means.

import { shake } from "./motion.js";
import { ask, say, tell, untell } from "./notes.js";
import { isSweeper } from "./plan.js";
import { enqueue } from "./queue.js";
import { FURTHEST, REACH, gap, isOver, leftOf, nameOf, pileOf, piles, targetsOf } from "./row.js";
import { isBehind, onDraw } from "./view.js";

// A pile that was picked before the script had loaded is already marked.
let held = document.querySelector("#row .selected")?.dataset.top;

const isKnownToStay = (top) => targetsOf(top)?.length === 0;

export function hold(top) {
  held = isOver() ? undefined : top;
  untell();
  paint();
}

/** Picks a pile up, puts it down, or moves the held one onto it. Says whether it was a move. */
export function tap(top) {
  const isMove = Boolean(held) && mayMove(held, top);
  if (isMove) move(held, top);
  else if (top === held) letGo();
  else if (!isOver()) pickUp(top);
  return isMove;
}

export function letGo() {
  if (held) say("Put down.");
  hold(undefined);
}

function pickUp(top) {
  const source = held;
  hold(top);
  if (source && looksLikeAMove(source, top)) refuse(source, top);
  else if (isKnownToStay(top)) tell(staysPut(top), "");
  else say(`Picked up ${pileOf(top).ariaLabel}.`);
}

/** A tap on a pile that is far away, and can move itself, is only a change of mind. */
function looksLikeAMove(source, target) {
  const places = gap(source, target);
  return (places > 0 && places <= FURTHEST) || (!isKnownToStay(source) && isKnownToStay(target));
}

/** Sends a move that the marks allow, or have yet to judge; otherwise says why not. */
export function move(source, target) {
  if (isOver()) return;
  if (!target || !mayMove(source, target)) return refuse(source, target);
  send({ fields: { move: `${source}>${target}` }, source, target }, [target]);
}

export function doubleTap(source) {
  if (isOver()) return;
  if (isKnownToStay(source)) {
    shake(pileOf(source));
    return tell(staysPut(source));
  }
  const target = targetsOf(source)?.[0];
  const atRisk = target ? [target] : REACH.map((places) => leftOf(source, places));
  send({ fields: { tap: source }, source, target }, atRisk.filter(Boolean));
}

function mayMove(source, target) {
  const places = gap(source, target);
  // While the row is behind, piles may be nearer than they look.
  if (isBehind()) return places > 0 && places <= 2 * FURTHEST;
  return targetsOf(source)?.includes(target) ?? REACH.includes(places);
}

function send(intent, atRisk) {
  hold(undefined);
  pileOf(intent.source).focus({ preventScroll: true });
  if (atRisk.some(isSweeper)) ask("ask-sweeper", () => enqueue(intent));
  else enqueue(intent);
}

function refuse(source, target) {
  shake(pileOf(source));
  tell(whyUnmarked(source, target));
}

function whyUnmarked(source, target) {
  if (!target) return `The ${nameOf(source)} is too near the start of the row for that.`;
  return REACH.includes(gap(source, target))
    ? `The ${nameOf(source)} and the ${nameOf(target)} share neither suit nor rank.`
    : "A pile moves only one or three places to its left.";
}

const staysPut = (top) => `The ${nameOf(top)} matches no pile one or three places to its left.`;

function paint() {
  if (!pileOf(held)) held = undefined;
  const targets = (held && targetsOf(held)) ?? [];
  for (const pile of piles()) {
    const { top } = pile.dataset;
    pile.classList.toggle("selected", top === held);
    pile.classList.toggle("target", targets.includes(top));
    pile.ariaPressed = top === held ? "true" : null;
    delete pile.dataset.places;
  }
  for (const places of held ? REACH : []) {
    pileOf(leftOf(held, places))?.setAttribute("data-places", places);
  }
}

onDraw(paint);
