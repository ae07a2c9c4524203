// The planning aids: a sweeper rank, a highlighted suit or rank, and the piles that can move.

import { isBusy, isOurs, saved, shown } from "./game.js";
import { forget, recall, remember } from "./memory.js";
import { say, tell } from "./notes.js";
import { byId, guarded, listen, mark, nameOf, on, phrase, table } from "./page.js";
import { piles } from "./row.js";
import { post } from "./server.js";

const chips = document.querySelectorAll("[data-plan]");
let isSaving = false;

/** A choice that the browser keeps: the highlight, and a sweeper until its game has it. */
function kept(aid) {
  const choice = recall(aid);
  return choice && isOurs(choice) ? choice.value : undefined;
}

const plan = () => ({ sweeper: kept("sweeper") ?? saved.sweeper, highlight: kept("highlight") });

export const isSweeper = (top) => top[0] === plan().sweeper;

function paint() {
  const chosen = plan();
  const isHighlighted = (top) => Boolean(chosen.highlight) && top.includes(chosen.highlight);
  for (const chip of chips) mark(chip, "aria-pressed", chosen[chip.dataset.plan] === chip.value);
  table.classList.toggle("highlighting", shown.row.some(({ top }) => isHighlighted(top)));
  for (const pile of piles()) {
    const { top } = pile.dataset;
    const marks = { sweeper: top[0] === chosen.sweeper, highlighted: isHighlighted(top) };
    for (const [name, isOn] of Object.entries(marks)) pile.classList.toggle(name, isOn);
    const said = Object.keys(marks).filter((name) => marks[name]);
    mark(pile, "aria-description", said.map((name) => phrase(name)).join(", ") || undefined);
  }
}

function choose({ currentTarget: { dataset, value } }) {
  const isOn = plan()[dataset.plan] !== value;
  remember(dataset.plan, { game: saved.game, player: saved.player, value: isOn ? value : "" });
  paint();
  const places = shown.row.flatMap(({ top }, place) =>
    top.includes(value) ? phrase("placed", { card: nameOf(top), place: place + 1 }) : [],
  );
  if (isOn) say(places.join(", ") || phrase("noneOnTop"));
  return saveSweeper();
}

/** It waits for a game, because looking stores nothing. A later reply tries a lost one again. */
async function saveSweeper() {
  const sweeper = kept("sweeper");
  if (sweeper === undefined || !saved.game || isBusy() || isSaving) return;
  isSaving = true;
  const { status, state } = await post(saved.url, { sweeper });
  isSaving = false;
  if (status !== 200 || !state) return;
  saved.sweeper = sweeper;
  if (kept("sweeper") === sweeper) forget("sweeper");
  else await saveSweeper();
}

async function saveSwitch({ target }) {
  table.classList.toggle("marking", target.checked);
  const reply = await post(target.dataset.url, target.checked ? { mark_movable: "on" } : {});
  if (reply.status !== 204) tell(phrase("preferenceUnsaved"));
}

export function startPlan() {
  if (!chips.length) return;
  for (const chip of chips) listen(chip, "click", choose);
  listen(byId("mark-movable"), "change", saveSwitch);
  on("drawn", paint);
  on("saved", saveSweeper);
  guarded(saveSweeper)();
}
