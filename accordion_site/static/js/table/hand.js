// The pile that the player has picked up, and what putting it down means.

import { saved, shown } from "./game.js";
import { shake } from "./motion.js";
import { ask, say, tell, untell } from "./notes.js";
import { guarded, mark, nameOf, on, phrase } from "./page.js";
import { shouldKeep, wasTried } from "./plan.js";
import { enqueue } from "./queue.js";
import { pileOf, piles } from "./row.js";
import { LEAP, REACH, doubleTapTarget, placeOf, targetsAt } from "./rules.js";
import { hinted } from "./view.js";

// A pile that was picked before the script had loaded is already marked.
let held = document.querySelector("#row .selected")?.dataset.top;

const place = (top) => placeOf(shown.row, top);
const gap = (source, target) => place(source) - place(target);
const targetsOf = (top) => targetsAt(shown.row, place(top));
const canMove = (top) => targetsOf(top).length > 0;

export const leftOf = (top, places) => shown.row[place(top) - places]?.top;
export const isHeld = (top) => top === held;

export function hold(top) {
  held = top;
  untell();
  paint();
}

/** Picks a pile up, puts it down, or moves the held one onto it. Says whether it was a move. */
export function tap(top) {
  const isMove = Boolean(held) && targetsOf(held).includes(top);
  if (isMove) move(held, top);
  else if (top === held) letGo();
  else if (!shown.isOver) pickUp(top);
  return isMove;
}

export function letGo() {
  if (held) say(phrase("putDown"));
  hold(undefined);
}

function pickUp(top) {
  const source = held;
  hold(top);
  if (source && looksLikeAMove(source, top)) refuse(source, top);
  else if (canMove(top)) say(phrase("pickedUp", { pile: pileOf(top).getAttribute("aria-label") }));
  else tell(phrase("staysPut", { source: nameOf(top) }), "");
}

/** A tap on a pile that is far away, and can move itself, is only a change of mind. */
function looksLikeAMove(source, target) {
  const places = gap(source, target);
  return (places > 0 && places <= LEAP) || (canMove(source) && !canMove(target));
}

/** Makes a move that the rules allow, and otherwise says why not. */
export function move(source, target) {
  if (shown.isOver) return;
  if (!targetsOf(source).includes(target)) return refuse(source, target);
  hold(undefined);
  pileOf(source).focus({ preventScroll: true });
  if (shouldKeep(target) && hinted() !== `${source}>${target}`) guarded(coverSweeper)(source, target);
  else enqueue({ move: `${source}>${target}` });
}

async function coverSweeper(source, target) {
  const isSure = (await ask("ask-sweeper")) === "yes";
  // Another tab may have moved meanwhile.
  if (isSure && targetsOf(source).includes(target)) enqueue({ move: `${source}>${target}` });
}

export function doubleTap(source) {
  if (shown.isOver) return;
  const [hintSource, hintTarget] = hinted().split(">");
  const usual = doubleTapTarget(shown.row, place(source), saved.bestJump);
  const untried = [usual, ...targetsOf(source)].find((each) => !wasTried(source, each));
  const target = source === hintSource ? hintTarget : (untried ?? usual);
  if (target) return move(source, target);
  shake(pileOf(source));
  tell(phrase("staysPut", { source: nameOf(source) }));
}

function refuse(source, target) {
  shake(pileOf(source));
  const names = { source: nameOf(source), target: target && nameOf(target) };
  if (!target) tell(phrase("tooNear", names));
  else tell(phrase(REACH.includes(gap(source, target)) ? "noMatch" : "outOfReach", names));
}

function paint() {
  if (shown.isOver || !pileOf(held)) held = undefined;
  const targets = held ? targetsOf(held) : [];
  for (const pile of piles()) {
    const { top } = pile.dataset;
    pile.classList.toggle("selected", top === held);
    pile.classList.toggle("target", targets.includes(top));
    pile.classList.toggle("tried-target", targets.includes(top) && wasTried(held, top));
    mark(pile, "aria-pressed", top === held || undefined);
    mark(pile, "data-places", held && REACH.find((places) => leftOf(held, places) === top));
  }
}

export function startHand() {
  on("drawn", paint);
}
