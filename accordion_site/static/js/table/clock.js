// The running clock, and the close. The device only measures how long ago the server spoke.

import { saved, shown } from "./game.js";
import { byId, emit, guarded, on } from "./page.js";

// Fair play is checked within 5 s of a result, and may hold it.
const UNTIL_CHECKED = 7000;

let isClosed = saved.closesIn <= 0 && saved.locked;
let checking;

function digits(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

function tick() {
  const { elapsed, closesIn, countsDown, status, locked, heardAt } = saved;
  const since = Math.max(Date.now() - heardAt, 0) / 1000;
  const isRunning = elapsed !== null && status !== "won" && !locked;
  const seconds = countsDown ? Math.ceil(closesIn - since) : Math.floor(elapsed + (isRunning ? since : 0));
  const [clock, text] = [byId("clock"), digits(Math.max(seconds, 0))];
  // A win that is yet to be saved stops the clock too.
  const isHeld = shown.status === "won" && isRunning && !countsDown && clock?.textContent;
  if (clock && !isHeld && clock.textContent !== text) clock.textContent = text;
  if (closesIn === null || since < closesIn || isClosed) return;
  isClosed = true;
  if (countsDown) emit("lock");
  emit("closed");
  emit("refresh");
}

export function startClock() {
  if (!saved.deal) return;
  on("saved", (state) => {
    // The device's clock was changed, or the limit was put back.
    if (isClosed && state.closesIn > 0) {
      isClosed = false;
      if (state.countsDown) emit("unlock");
    }
    tick();
  });
  on("played", () => {
    clearTimeout(checking);
    if (saved.competing) checking = setTimeout(() => shown.status !== "playing" && emit("recheck"), UNTIL_CHECKED);
  });
  setInterval(guarded(tick), 250);
  tick();
}
