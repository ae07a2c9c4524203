// The planning aids: a sweeper rank, a highlighted suit or rank, and the piles that can move.

import { recall, remember } from "./memory.js";
import { say, tell } from "./notes.js";
import { nameOf, piles } from "./row.js";
import { post } from "./server.js";
import { onDraw } from "./view.js";

const plan = recall("plan") ?? {};
const table = document.getElementById("table");
const chips = document.querySelectorAll("[data-plan]");

export const isSweeper = (top) => top[0] === plan.sweeper;
const isHighlighted = (top) => top.includes(plan.highlight);

function paint() {
  for (const chip of chips) chip.ariaPressed = plan[chip.dataset.plan] === chip.value;
  table.classList.toggle("highlighting", piles().some((pile) => isHighlighted(pile.dataset.top)));
  for (const pile of piles()) {
    const { top } = pile.dataset;
    const marks = { sweeper: isSweeper(top), highlighted: isHighlighted(top) };
    for (const [mark, isOn] of Object.entries(marks)) pile.classList.toggle(mark, isOn);
    pile.ariaDescription = Object.keys(marks).filter((mark) => marks[mark]).join(", ") || null;
  }
}

function choose({ currentTarget: { dataset, value } }) {
  const isOn = plan[dataset.plan] !== value;
  plan[dataset.plan] = isOn ? value : undefined;
  remember("plan", plan);
  paint();
  const places = piles().flatMap(({ dataset: { top } }, place) =>
    top.includes(value) ? `${nameOf(top)} at ${place + 1}` : [],
  );
  if (isOn) say(places.join(", ") || "None is on top.");
}

async function saveSwitch({ target }) {
  table.classList.toggle("marking", target.checked);
  const reply = await post(target.dataset.url, target.checked ? { mark_movable: "on" } : {});
  if (reply.status !== 204) tell("That preference holds on this page, but could not be saved.");
}

export function startPlan() {
  for (const chip of chips) chip.addEventListener("click", choose);
  document.getElementById("mark-movable")?.addEventListener("change", saveSwitch);
  onDraw(paint);
  paint();
}
