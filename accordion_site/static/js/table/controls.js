// The buttons that submit the position's form, which go through the queue instead.

import { hold } from "./hand.js";
import { requestHint } from "./hint.js";
import { ask } from "./notes.js";
import { enqueue, isBusy } from "./queue.js";
import { isOver, position } from "./row.js";
import { isBehind, onDraw } from "./view.js";

const moves = document.getElementById("moves");

function onSubmit(event) {
  if (event.target !== position()) return;
  event.preventDefault();
  const { name, value, ariaDisabled, ariaCurrent } = event.submitter;
  if (ariaDisabled === "true" || (ariaCurrent && !isBusy())) return;
  hold(undefined);
  event.submitter.closest(":popover-open")?.hidePopover();
  const send = () => enqueue({ fields: { [name]: value } });
  if (name === "hint") requestHint();
  else if (value === "restart" && "competing" in position().dataset) ask("ask-restart", send);
  else send();
}

function paint() {
  const { dataset } = position();
  const undo = "canUndo" in dataset || isBusy();
  const redo = "canRedo" in dataset || isBehind();
  const isAvailable = { undo, redo, restart: undo, ask: !isOver() };
  for (const button of document.querySelectorAll(".controls [name]")) {
    button.ariaDisabled = !isAvailable[button.value];
  }
  showCurrentMove();
}

function showCurrentMove() {
  const current = moves?.querySelector("[aria-current]");
  if (current) moves.scrollTop = current.offsetTop - moves.clientHeight / 2;
}

export function startControls() {
  addEventListener("submit", onSubmit);
  moves?.parentElement.addEventListener("toggle", showCurrentMove);
  onDraw(paint);
  paint();
}
