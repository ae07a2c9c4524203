// Puts another game's row on the table, with no page load.

import { changeGame } from "../table/game.js";
import { hold } from "../table/hand.js";
import { say } from "../table/notes.js";
import { byId, nameOf, table } from "../table/page.js";
import { piles } from "../table/row.js";
import { draw } from "../table/view.js";

/** `state` is all that a table's page would begin with, and when it was `heardAt`. */
export function changeRow(state) {
  const hadFocus = table.contains(document.activeElement);
  hold(undefined);
  byId("row").replaceChildren();
  // No size is smaller, so the cards are fitted to the new row at once.
  table.dataset.fit = 1;
  // The sender of unsent moves learns from this which game is on show.
  byId("table-state").textContent = JSON.stringify({ deal: state.deal });
  changeGame(state);
  draw();
  // The clock may be running, so the cards do not fade in.
  for (const animation of byId("row").getAnimations({ subtree: true })) animation.finish();
  if (hadFocus) piles()[0].focus({ preventScroll: true });
  say(state.cards.split(" ").map(nameOf).join(", "));
}
