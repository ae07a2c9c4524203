// Steps through a replay with no request. The server has drawn every step into the page.

const MOVE_MS = 1200;
// Safari throws once a page has changed its address 100 times in 30 seconds.
const ADDRESS_MS = 350;

const replay = document.getElementById("replay");
const [slider, go, previous, next, play, speed, caption] = [
  "step", "go", "previous", "next", "play", "speed", "caption",
].map((name) => document.getElementById(`replay-${name}`));
const rows = replay.querySelectorAll("template");
const last = rows.length - 1;

let step = Number(slider.defaultValue);
let playTimer = null;
let addressTimer = null;

function show(wanted) {
  const to = Math.min(Math.max(wanted, 0), last);
  if (to === step) return;
  drawRow(to);
  step = to;
  slider.value = step;
  for (const part of replay.querySelectorAll("[data-step]")) {
    part.toggleAttribute("hidden", Number(part.dataset.step) !== step);
  }
  point(previous, Math.max(step - 1, 0));
  point(next, Math.min(step + 1, last));
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address(step)), ADDRESS_MS);
}

function address(to) {
  return `?step=${to}#replay`;
}

function point(link, to) {
  link.href = address(to);
  link.setAttribute("aria-disabled", to === step);
}

// A card's classes name it, so they tell where each pile lay a step ago.
function places() {
  const cards = [...replay.querySelectorAll(".row .card")];
  return new Map(cards.map((card) => [card.className, card.getBoundingClientRect()]));
}

function drawRow(to) {
  const isStill = Math.abs(to - step) > 1 || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const before = isStill ? new Map() : places();
  replay.querySelector(".row").replaceWith(rows[to].content.cloneNode(true));
  if (isStill) return;
  const after = places();
  for (const card of replay.querySelectorAll(".row .card")) {
    const [was, is] = [before.get(card.className), after.get(card.className)];
    if (!was || (was.x === is.x && was.y === is.y)) continue;
    card.parentElement.animate(
      { transform: [`translate(${was.x - is.x}px, ${was.y - is.y}px)`, "none"] },
      { duration: 220, easing: "ease-out" },
    );
  }
}

function setPlaying(isPlaying) {
  clearInterval(playTimer);
  playTimer = isPlaying ? setInterval(advance, MOVE_MS / speed.value) : null;
  const [playLabel, pauseLabel] = play.children;
  playLabel.hidden = isPlaying;
  pauseLabel.hidden = !isPlaying;
  // A screen reader could not keep up.
  caption.setAttribute("aria-live", isPlaying ? "off" : "polite");
}

function advance() {
  if (step + 1 >= last) setPlaying(false);
  show(step + 1);
}

function togglePlay() {
  setPlaying(!playTimer);
  if (!playTimer) return;
  if (step === last) show(0);
  else advance();
}

function stopAt(wanted) {
  setPlaying(false);
  show(wanted);
}

function isModified(event) {
  return event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
}

replay.addEventListener("click", (event) => {
  const link = event.target.closest("[data-go]");
  if (!link || isModified(event)) return;
  event.preventDefault();
  stopAt(Number(new URL(link.href).searchParams.get("step")));
});

// The arrow keys work from anywhere but a field. The slider has its own, with Home and End.
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (isModified(event)) return;
  if (by && !event.target.closest("input, select, textarea")) stopAt(step + by);
  else if (event.key === " " && event.target.matches("#replay-step, [data-go]")) togglePlay();
  else return;
  event.preventDefault();
});

slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
play.addEventListener("click", togglePlay);
speed.addEventListener("change", () => setPlaying(Boolean(playTimer)));
document.addEventListener("visibilitychange", () => setPlaying(false));

// The slider may have been moved while this script was on its way.
show(slider.valueAsNumber);
go.hidden = true;
play.hidden = speed.hidden = last === 0;
