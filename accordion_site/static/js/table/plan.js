// The marks on the cards: the rank to keep on top, which is the clue's unless the player picks
// another, a highlighted suit, the piles that can move, and the moves that were tried before.

import { isBusy, isOurs, saved, shown } from "./game.js";
import { forget, recall, remember } from "./memory.js";
import { ask, say, tell } from "./notes.js";
import { byId, guarded, listen, mark, nameOf, on, phrase, table } from "./page.js";
import { piles } from "./row.js";
import { madeOf } from "./rules.js";
import { post } from "./server.js";

const chips = document.querySelectorAll("[data-plan]");
const [clueLine, clueSwitch] = [byId("clue"), table.querySelector("[name=hide_clue]")];
let isSaving = false;

/** A mark that the browser keeps. A sweeper is kept only until its game has it. */
function kept(aid) {
  const choice = recall(aid);
  return choice && isOurs(choice) ? choice.value : undefined;
}

function keep(aid, value) {
  remember(aid, { game: saved.game, player: saved.player, value });
  paint();
}

const plan = () => ({
  sweeper: (kept("sweeper") ?? saved.sweeper) || (!clueSwitch?.checked && saved.clue),
  highlight: kept("highlight"),
});

const isKeeping = () => shown.row.length > saved.sweepFrom;

export const shouldKeep = (top) => top[0] === plan().sweeper && isKeeping();

function triedHere() {
  const tried = kept("tried");
  return tried?.after === madeOf(shown).join() ? tried.moves : "";
}

export const wasTried = (source, target) => triedHere().includes(`${source}>${target}`);

/** Marks the moves that were made before from the position on the table. */
export function markTried(moves) {
  keep("tried", { after: madeOf(shown).join(), moves });
  if (table.querySelector(".tried")) tell(phrase("triedHere"), "advice");
}

function paint() {
  const [chosen, tried] = [plan(), triedHere()];
  for (const chip of chips) mark(chip, "aria-pressed", chosen[chip.dataset.plan] === chip.value);
  if (clueLine) clueLine.hidden = chosen.sweeper !== saved.clue || !isKeeping();
  table.classList.toggle("highlighting", shown.row.some(({ top }) => top[1] === chosen.highlight));
  for (const pile of piles()) {
    const { top, targets } = pile.dataset;
    const marks = {
      sweeper: top[0] === chosen.sweeper,
      highlighted: top[1] === chosen.highlight,
      tried: Boolean(targets) && targets.split(" ").every((onto) => tried.includes(`${top}>${onto}`)),
    };
    for (const [name, isOn] of Object.entries(marks)) pile.classList.toggle(name, isOn);
    const said = Object.keys(marks).filter((name) => marks[name]);
    mark(pile, "aria-description", said.map((name) => phrase(name)).join(", ") || undefined);
  }
}

function choose({ currentTarget: { dataset, value } }) {
  const isOn = plan()[dataset.plan] !== value;
  keep(dataset.plan, isOn ? value : "");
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

async function saveSwitch({ target: { name, checked }, currentTarget }) {
  if (name === "mark_movable") table.classList.toggle("marking", checked);
  paint();
  const reply = await post(currentTarget.dataset.url, { [name]: checked ? "on" : "" });
  if (reply.status !== 204) tell(phrase("preferenceUnsaved"));
}

async function explainClue(event) {
  event.preventDefault();
  if ((await ask("ask-clue")) === "hide") clueSwitch.click();
}

export function startPlan() {
  // A lesson marks its own cards.
  if (!saved.deal) return;
  for (const chip of chips) listen(chip, "click", choose);
  if (byId("switches")) listen(byId("switches"), "change", saveSwitch);
  if (clueLine) listen(clueLine, "click", explainClue);
  on("drawn", paint);
  on("saved", saveSweeper);
  guarded(saveSweeper)();
}
