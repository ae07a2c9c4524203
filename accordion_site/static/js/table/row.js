// The row as the page shows it. A pile is known by its top card, such as "7H".
// Which moves are legal is only ever read from the server's marks.

// How far away the server's marks can point: the places worth showing, and worth asking about.
export const REACH = [1, 3];
export const FURTHEST = Math.max(...REACH);

export const position = () => document.getElementById("play");
export const isOver = () => ["won", "aside"].includes(position().dataset.status);
export const piles = () => [...document.querySelectorAll("#row .pile")];
export const pileOf = (top) => document.querySelector(`#row [data-top="${top}"]`);
export const topAt = (element) => element?.closest("#row .pile")?.dataset.top;
export const nameOf = (top) => pileOf(top).ariaLabel.split(",")[0];
export const sizeOf = (pile) => Number(pile.querySelector(".count")?.textContent ?? 1);

const placeOf = (top) => piles().indexOf(pileOf(top));

export const gap = (source, target) => placeOf(source) - placeOf(target);
export const leftOf = (top, places) => piles()[placeOf(top) - places]?.dataset.top;

/** A pile's legal targets, or undefined while the server has yet to see its new neighbours. */
export const targetsOf = (top) => pileOf(top).dataset.targets?.split(" ").filter(Boolean);

/** Shows a move ahead of the server's reply, and says whether it could. */
export function foresee(source, target) {
  const [moved, covered] = [pileOf(source), pileOf(target)];
  if (!moved || !covered || !REACH.includes(gap(source, target))) return false;
  const [from, to] = [placeOf(source), placeOf(target)];
  const count = Object.assign(document.createElement("span"), {
    className: "count",
    textContent: sizeOf(moved) + sizeOf(covered),
  });
  moved.replaceChildren(moved.firstChild, count);
  covered.parentElement.replaceWith(moved.parentElement);
  const row = piles();
  forgetMarks(row.slice(to, from + FURTHEST));
  for (const pile of row) pile.classList.remove("hint-source", "hint-target");
  document.getElementById("count").textContent = row.length;
  return true;
}

export function forgetMarks(among) {
  for (const pile of among) {
    delete pile.dataset.targets;
    pile.ariaLabel = nameOf(pile.dataset.top);
  }
}
