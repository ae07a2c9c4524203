// Draws the position, and the parts of the page that the server wrote for it.

import { fitAtOnce } from "./fit.js";
import { connection, foresee, isBusy, lock, saved, shown, wayBack } from "./game.js";
import { animated, celebrate } from "./motion.js";
import { say, showNote, unwarn } from "./notes.js";
import { byId, emit, listen, make, mark, nameOf, on, phrase, table } from "./page.js";
import { drawRow, pileOf, piles, topAt } from "./row.js";
import { movesOf } from "./rules.js";

const form = byId("play");
// The HTML that each part shows, where the script put it there.
const written = new Map();
let htmxLoading;

export const hinted = () => (isBusy() ? "" : saved.hint);

export function draw() {
  const [focused, before] = [document.activeElement, shown.status];
  const hadEnding = hasEnding();
  const isFirst = !shown.row;
  const hasChanged = foresee() && (!isFirst || isBusy());
  const change = () => {
    drawRow(shown, hinted());
    drawParts();
    fitAtOnce(hasEnding(), hadEnding);
  };
  if (hasChanged || hadEnding !== Boolean(saved.parts.ending || unsavedEnding())) animated(change);
  else change();
  byId("count").textContent = phrase("piles", { count: shown.row.length });
  mark(table, "data-status", shown.status);
  mark(form, "action", saved.url);
  form.elements.version.value = saved.version;
  const { cursor, status, isOver } = shown;
  emit("drawn", { piles: shown.row.length, cursor, status, isOver, isSaved: !isBusy(), hasChanged });
  // Moving or replacing an element drops the focus, and a screen reader's place with it.
  if (focused !== document.body && document.activeElement === document.body) {
    const next = pileOf(topAt(focused) ?? focused.dataset.top) ?? piles().find((pile) => !pile.tabIndex);
    next?.focus({ preventScroll: true });
  }
  if (hadEnding && !hasEnding() && byId("stage").getBoundingClientRect().top < 0) scrollTo(0, 0);
  if (before && before !== "won" && shown.status === "won") celebrate();
}

const hasEnding = () => Boolean(byId("ending")?.firstElementChild);

/** It stands in for the server's ending while that cannot be had. */
function unsavedEnding() {
  const sheet = connection.isStalled && shown.status !== "playing" && byId("unsaved-ending");
  if (!sheet) return "";
  const copy = sheet.content.firstElementChild.cloneNode(true);
  const facts = [shown.status, saved.competing && "competing"];
  for (const part of copy.querySelectorAll("[data-if]")) if (!facts.includes(part.dataset.if)) part.remove();
  copy.classList.add(shown.status);
  copy.querySelector(".figures").textContent = phrase("piles", { count: shown.row.length });
  const retry = copy.querySelector("[name=jump]");
  if (retry) {
    const { cursor, tried } = wayBack();
    retry.value = cursor;
    retry.dataset.tried = tried.join(" ");
  }
  return copy.outerHTML;
}

function drawParts() {
  const parts = { ...saved.parts };
  if (isBusy() || saved.isBare) {
    // An ending, a hint and a refusal are each about the position that has been left.
    parts.ending = unsavedEnding();
    if (parts.ending) parts.standing = "";
    const isOutdated = byId("note").querySelector(".advice, .problem:not(.passing, .warning)");
    if (isOutdated) parts.note = "";
    else delete parts.note;
  }
  for (const [id, html] of Object.entries(parts)) {
    const part = byId(id);
    if (!part || written.get(id) === html) continue;
    written.set(id, html);
    if (id === "note") showNote(html);
    else part.innerHTML = html;
    wakeHtmx(part);
  }
}

/** Only endings use htmx, so it is not part of the first load. */
function wakeHtmx(part) {
  if (!part.querySelector("[hx-get], [hx-post]")) return;
  // It looks over the whole page as it starts, which it fails to do while that is still loading.
  if (window.htmx) window.htmx.process(part);
  else if (document.readyState !== "complete") listen(window, "load", () => wakeHtmx(part));
  else if (!htmxLoading) {
    const onerror = () => (htmxLoading = undefined);
    htmxLoading = make("script", { src: form.dataset.htmx, onerror });
    document.head.append(htmxLoading);
  }
}

/** Tells a screen reader what a command did. */
export function announce({ step, jump }) {
  const { cursor, row, status } = shown;
  const move = movesOf(shown)[step === "undo" ? cursor : cursor - 1];
  const [source, target] = move?.split(">").map(nameOf) ?? [];
  let deed = step === "undo" ? "tookBack" : "onto";
  if (cursor === 0) deed = "atDeal";
  else if (jump) deed = "atMove";
  const piles = phrase("piles", { count: row.length });
  say(phrase(status, { deed: phrase(deed, { source, target, number: cursor }), piles }));
}

export function startView() {
  on("saved", unwarn);
  for (const [name, isOn] of Object.entries({ lock: true, unlock: false })) {
    on(name, () => {
      lock(isOn);
      draw();
    });
  }
  wakeHtmx(table);
}
