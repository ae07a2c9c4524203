// The move list. It is one stop for Tab, and the arrow keys move within it.

import { shown } from "./game.js";
import { byId, listen, make, mark, nameOf, on, pieces } from "./page.js";
import { makeCard } from "./row.js";
import { movesOf } from "./rules.js";

const COLUMNS = 2;
const list = byId("moves");

function picture(top) {
  const card = makeCard(top);
  card.classList.add("inline");
  mark(card, "role", "img");
  mark(card, "aria-label", nameOf(top));
  return card;
}

function makeStep(move, number) {
  const [source, target] = move.split(">").map(picture);
  const button = make("button", { name: "jump", value: number });
  mark(button, "form", "play");
  button.append(make("b", { textContent: number }), " ", ...pieces("onto", { source, target }));
  const step = make("li");
  step.dataset.move = move;
  step.append(button);
  return step;
}

function paint({ hasChanged }) {
  const line = ["", ...movesOf(shown)];
  const steps = [...list.children];
  const parting = steps.findIndex((step, number) => step.dataset.move !== line[number]);
  if (parting >= 0) for (const step of steps.slice(parting)) step.remove();
  const kept = list.children.length;
  list.append(...line.slice(kept).map((move, index) => makeStep(move, kept + index)));
  list.querySelectorAll("button").forEach((button, number) => {
    mark(button, "aria-current", number === shown.cursor ? "step" : undefined);
    button.parentElement.classList.toggle("current", number === shown.cursor);
    mark(button, "tabindex", number === shown.cursor ? 0 : -1);
    button.toggleAttribute("disabled", shown.isOver);
  });
  // With no button to stop at, the keyboard still needs a way to scroll it.
  mark(list, "tabindex", shown.isOver ? 0 : undefined);
  if (hasChanged) requestAnimationFrame(showCurrent);
}

function showCurrent() {
  list.scrollTop = list.querySelector("[aria-current]").offsetTop - list.clientHeight / 2;
}

function onKey(event) {
  const buttons = [...list.querySelectorAll("button")];
  const at = buttons.indexOf(event.target);
  const to = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - COLUMNS,
    ArrowDown: at + COLUMNS,
    Home: 0,
    End: buttons.length - 1,
  }[event.key];
  if (at < 0 || to === undefined) return;
  event.preventDefault();
  buttons[to]?.focus();
}

export function startMoves() {
  if (!list) return;
  listen(list, "keydown", onKey);
  on("opened", showCurrent);
  on("drawn", paint);
  showCurrent();
}
