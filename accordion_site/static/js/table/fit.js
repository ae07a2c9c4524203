// The cards grow as the row shrinks, but only while the player's hands are off the table.
// table.css sizes them by `data-fit`, the most piles that it leaves room for.

import { shown } from "./game.js";
import { animated } from "./motion.js";
import { guarded, listen, on, table } from "./page.js";

const STEPS = [6, 9, 12, 18, 24, 27, 30, 36, 45, 52];
const CALM_MS = 700;

let wanted;
let isPressed = false;
let timer;

/** Makes room for piles that have come back, or for an ending. Growing can wait. */
export function fitAtOnce(hasEnding, hadEnding) {
  if (!table.dataset.fit) return;
  const piles = shown.row.length;
  wanted = STEPS.find((most) => piles <= most);
  table.toggleAttribute("data-ended", hasEnding);
  if (hasEnding || hadEnding || wanted > Number(table.dataset.fit)) table.dataset.fit = wanted;
  table.toggleAttribute("data-growing", wanted < Number(table.dataset.fit));
}

function growSoon() {
  clearTimeout(timer);
  if ("growing" in table.dataset) timer = setTimeout(guarded(grow), CALM_MS);
}

function grow() {
  if (isPressed || table.querySelector("#row .selected, dialog[open]")) return growSoon();
  animated(() => {
    table.dataset.fit = wanted;
    table.querySelector(".welcome.answered")?.remove();
  });
  delete table.dataset.growing;
}

export function startFit() {
  for (const type of ["pointerdown", "pointerup", "pointercancel", "pointermove"]) {
    listen(window, type, ({ buttons, target }) => {
      isPressed = buttons > 0;
      // A mouse that moves over the row is on its way to a pile.
      if (type !== "pointermove" || target.closest?.("#row")) growSoon();
    });
  }
  on("drawn", growSoon);
}
