// Plays the puzzle of the day in a frame. It sends nothing and stores nothing.

import { deal, doubleTapTarget, placeOf, replay, statusOf, targetsAt } from "./table/rules.js";

const [list, undo, restart, onward] = ["row", "undo", "restart", "onward"].map((id) => document.getElementById(id));
const piles = new Map([...list.querySelectorAll(".pile")].map((pile) => [pile.dataset.top, pile]));
const dealt = deal([...piles.keys()].join(" "));
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

let moves = [];
let picked = null;

function show(line, pick = null) {
  [moves, picked] = [line, pick];
  const row = replay(dealt, moves);
  const targets = picked ? targetsAt(row, placeOf(row, picked)) : [];
  const focused = document.activeElement;
  lay(row);
  for (const [top, pile] of piles) {
    pile.classList.toggle("source", top === picked);
    pile.classList.toggle("target", targets.includes(top));
    pile.setAttribute("aria-pressed", top === picked);
  }
  const status = statusOf(row, 1);
  const choice = targets.length ? "picked" : "blocked";
  const state = status === "playing" && picked ? choice : status;
  for (const part of document.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").includes(state);
  }
  undo.disabled = restart.disabled = !moves.length;
  // A pile that was covered or moved, or a button that was disabled, has lost the focus.
  if (focused !== document.body) {
    const stays = focused.isConnected && !focused.disabled;
    const moved = piles.get(moves.at(-1)?.split(">")[0] ?? row[0].top);
    (status === "won" ? onward : stays ? focused : moved).focus({ preventScroll: true });
  }
}

/** Put the piles in the row's order, each gliding from where it was. */
function lay(row) {
  const items = row.map(({ top }) => piles.get(top).parentElement);
  if (items.length === list.children.length) return;
  const before = items.map((item) => item.isConnected && item.getBoundingClientRect());
  list.replaceChildren(...items);
  items.forEach((item, place) => {
    item.firstElementChild.classList.toggle("stacked", row[place].size > 1);
    if (!before[place] || isCalm.matches) return;
    const { x, y } = item.getBoundingClientRect();
    const from = `translate(${before[place].x - x}px, ${before[place].y - y}px)`;
    item.animate({ transform: [from, "none"] }, { duration: 180, easing: "ease-out" });
  });
}

list.addEventListener("click", ({ target, detail }) => {
  const top = target.closest(".pile")?.dataset.top;
  const row = replay(dealt, moves);
  const place = placeOf(row, picked);
  const onto = top === picked && detail === 2 ? doubleTapTarget(row, place) : top;
  if (picked && targetsAt(row, place).includes(onto)) show([...moves, `${picked}>${onto}`]);
  else show(moves, top === picked ? null : top);
});
undo.addEventListener("click", () => show(moves.slice(0, -1)));
restart.addEventListener("click", () => show([]));
