// Draws the server's last position, with the moves that it has yet to answer on top.

import { animated, celebrate, lean } from "./motion.js";
import { foresee, forgetMarks, pileOf, piles, position, topAt } from "./row.js";

const table = document.getElementById("table");
let confirmed = position().outerHTML;
// An intent whose outcome only the server knows, such as an undo, hides all that follow it.
let isBlind = false;

export const isBehind = () => isBlind;
export const onDraw = (listener) => table.addEventListener("drawn", listener);

/** Shows a reply or, without one, the last position again. */
export function draw(reply, waiting) {
  const before = position().dataset.status;
  change(() => {
    htmx.swap(position(), reply ?? confirmed, { swapStyle: "morph", settleDelay: 0 }, {
      contextElement: table,
    });
    confirmed = position().outerHTML;
    isBlind = false;
    waiting.forEach(project);
  });
  if (before !== "won" && position().dataset.status === "won") celebrate();
}

export function drawAhead(intent) {
  change(() => project(intent));
  if (isBlind && pileOf(intent.source)) lean(pileOf(intent.source));
}

function project({ source, target }) {
  isBlind ||= !foresee(source, target);
  if (isBlind) forgetMarks(piles());
}

function change(mutate) {
  const focused = document.activeElement;
  const top = topAt(focused);
  animated(mutate);
  table.dispatchEvent(new Event("drawn"));
  // Moving or replacing an element drops the focus, and a screen reader's place with it.
  if (focused !== document.body && document.activeElement === document.body) {
    const next = pileOf(top) ?? piles().find((pile) => pile.tabIndex === 0);
    next.focus({ preventScroll: true });
  }
}
