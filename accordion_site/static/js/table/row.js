// The piles on the page, as templates/table/_piles.html first wrote them. A pile is known by its top.

import { byId, make, mark, nameOf, phrase } from "./page.js";
import { placeOf, targetsAt } from "./rules.js";

const list = byId("row");

export const piles = () => [...list.querySelectorAll(".pile")];
export const pileOf = (top) => byId(`pile-${top}`)?.firstElementChild;
export const topAt = (element) => element?.closest?.("#row .pile")?.dataset.top;
export const sizeOf = (pile) => Number(pile.querySelector(".count")?.textContent ?? 1);
export const makeCard = ([rank, suit]) => make("span", { className: `card rank-${rank} suit-${suit}` });

export function drawRow({ row, isOver }, hint) {
  for (const pile of piles()) if (placeOf(row, pile.dataset.top) < 0) pile.parentElement.remove();
  const [source, target] = hint.split(">");
  row.forEach(({ top, size }, place) => {
    const pile = pileOf(top) ?? makePile(top);
    const occupant = list.children[place] ?? null;
    if (occupant !== pile.parentElement) list.insertBefore(pile.parentElement, occupant);
    if (sizeOf(pile) !== size) setSize(pile, size);
    const targets = isOver ? [] : targetsAt(row, place);
    const jumps = targets.map((onto) =>
      phrase(onto === row[place - 1].top ? "slides" : "leaps", { target: nameOf(onto) }),
    );
    const count = size > 1 ? [phrase("cards", { count: size })] : [];
    mark(pile, "aria-label", [nameOf(top), ...count, ...jumps].join(", "));
    mark(pile, "data-targets", targets.join(" "));
    mark(pile, "name", "pick");
    mark(pile, "value", top);
    pile.classList.toggle("stacked", size > 1);
    pile.classList.toggle("hint-source", top === source);
    pile.classList.toggle("hint-target", top === target);
  });
}

function makePile(top) {
  const pile = make("button", { className: "pile" });
  pile.dataset.top = top;
  pile.append(makeCard(top));
  make("li", { id: `pile-${top}` }).append(pile);
  return pile;
}

function setSize(pile, size) {
  pile.querySelector(".count")?.remove();
  if (size > 1) pile.append(make("span", { className: "count", textContent: size }));
}
