// The row is one stop for Tab, and keys move within it.

import { isBusy } from "./game.js";
import { leftOf, letGo, move } from "./hand.js";
import { say } from "./notes.js";
import { listen, mark, on, phrase, table } from "./page.js";
import { pileOf, piles, topAt } from "./row.js";

let current;

function paint() {
  const row = piles();
  const stop = pileOf(current) ?? row[0];
  for (const pile of row) mark(pile, "tabindex", pile === stop ? 0 : -1);
}

const columns = () =>
  getComputedStyle(document.getElementById("row")).gridTemplateColumns.split(" ").length;

function go(places) {
  const row = piles();
  row[row.indexOf(document.activeElement) + places]?.focus();
}

function goToMovable(row) {
  const after = row.indexOf(document.activeElement) + 1;
  const next = [...row.slice(after), ...row.slice(0, after)].find((pile) => pile.dataset.targets);
  if (next) next.focus();
  else say(phrase("noneCanMove"));
}

const press = (selector) => table.querySelector(`.controls ${selector}`)?.click();

const ON_A_PILE = {
  arrowleft: () => go(-1),
  arrowright: () => go(1),
  arrowup: () => go(-columns()),
  arrowdown: () => go(columns()),
  home: () => piles().at(0).focus(),
  end: () => piles().at(-1).focus(),
  escape: letGo,
  1: (top) => move(top, leftOf(top, 1)),
  3: (top) => move(top, leftOf(top, 3)),
};

const ANYWHERE = {
  n: () => goToMovable(piles()),
  p: () => goToMovable(piles().reverse()),
  u: () => press("[value=undo]"),
  r: () => press("[value=redo]"),
  h: () => press("#hint"),
};

/** The letter or digit typed or, on a layout that types neither there, the one at that place. */
function keyOf({ key = "", code = "" }) {
  const atPlace = /^[a-z0-9]$/i.test(key) ? key : code.match(/^(?:Key|Digit)(.)$/)?.[1];
  return (atPlace ?? key).toLowerCase();
}

function onKey(event) {
  const { target } = event;
  const isOurs = target.matches("body, main") || table.contains(target);
  if (!isOurs || target.closest("dialog, textarea, select, input:not([type=checkbox])")) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [key, top] = [keyOf(event), topAt(target)];
  const action = (top && ON_A_PILE[key]) || ANYWHERE[key];
  if (!action) return;
  if (key !== "escape") event.preventDefault();
  // A key that is held down goes no faster than its commands are saved.
  if (!(event.repeat && isBusy())) action(top);
}

export function startKeyboard() {
  listen(window, "keydown", onKey);
  listen(table, "focusin", ({ target }) => {
    current = topAt(target) ?? current;
    paint();
  });
  on("drawn", paint);
}
