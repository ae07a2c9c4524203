// A race's live pages. docs/races.md says how they keep up.

import { drawLanes, drawNames, setOwnPiles } from "./lanes.js";
import { all, byId, root, say, write } from "./page.js";
import { onPulse, race, serverNow, startPulse } from "./pulse.js";
import { startCountdown } from "./start.js";

const WARNINGS = { 30: "halfMinute", 10: "lastSeconds" };
const QUIET = 10_000;
const HOUR = 3600;

const minutesAndSeconds = (left) => `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;

function tick() {
  const now = serverNow();
  for (const wait of all("[data-race-due]")) {
    const left = Math.max(Math.ceil(race.dueAt - now), 0);
    wait.hidden = left >= HOUR;
    write(wait.querySelector("b"), minutesAndSeconds(left));
  }
  for (const offer of all("[data-shown-from]")) offer.hidden = now < Number(offer.dataset.shownFrom);
  for (const clock of all("[data-race-clock]")) {
    const left = Math.max(Math.ceil(race.closesAt - Math.max(now, race.opensAt) - 0.001), 0);
    const digits = minutesAndSeconds(left);
    if (clock.textContent && clock.textContent !== digits && WARNINGS[left]) say(WARNINGS[left]);
    write(clock, digits);
    clock.classList.toggle("urgent", left <= 10);
  }
}

/** A screen reader hears of the first win, and now and then how the lobby fills. */
function startNews() {
  const winner = () => race.racers.find(({ status }) => status === "won");
  let [isWon, told] = [Boolean(winner()), race.racers.length];
  onPulse(() => {
    if (!isWon && winner()) say("won", winner());
    isWon ||= Boolean(winner());
  });
  setInterval(() => {
    if (race.scene.startsWith("lobby") && race.racers.length !== told) say("players", { count: race.racers.length });
    told = race.racers.length;
  }, QUIET);
}

document.addEventListener("table:drawn", ({ detail }) => {
  setOwnPiles(detail.piles);
  drawLanes(race);
  for (const button of all("#give-up, .controls [name=jump]")) button.disabled = detail.isOver;
  for (const button of all("[data-until-done]")) button.hidden = detail.isOver;
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("#give-up");
  if (!button || !window.HTMLDialogElement) return;
  event.preventDefault();
  byId("ask-give-up").showModal();
});

// What would hurt the others asks first.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-asks]");
  if (!button || !window.HTMLDialogElement) return;
  event.preventDefault();
  write(byId("ask-host-title"), button.dataset.asks);
  write(byId("ask-host-answer"), button.dataset.answer ?? button.textContent);
  byId("ask-host-answer").value = button.value;
  byId("ask-host").showModal();
});

/** A screen that people watch must not sleep. The browser lets go whenever the page is hidden. */
function stayAwake() {
  const isFarOff = () => race.dueAt > serverNow() + HOUR;
  // eslint-disable-next-line no-restricted-properties -- It is called only where it exists.
  const hold = () => !document.hidden && !isFarOff() && navigator.wakeLock?.request("screen").catch(() => {});
  hold();
  document.addEventListener("visibilitychange", hold);
}

startPulse();
if (!root.dataset.follow) {
  onPulse(drawLanes);
  onPulse(drawNames);
  startNews();
  tick();
  setInterval(tick, 200);
  startCountdown();
  if ("staysAwake" in root.dataset) stayAwake();
}
