// Sharing a result, the countdown to the next daily, and times in the reader's zone.

async function share(box) {
  const text = box.querySelector(".share-text");
  const status = box.querySelector("[role=status]");
  // A desktop's share sheet rarely holds the chat that people want to paste into.
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text: text.textContent });
    } catch (error) {
      if (error.name === "AbortError") return;
    }
  }
  try {
    await navigator.clipboard.writeText(text.textContent);
    status.textContent = "Copied. Paste it anywhere.";
  } catch {
    getSelection().selectAllChildren(text);
    status.textContent = "The text is selected: copy it to share.";
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-share]")) share(target.closest(".share"));
  if (target.closest(".new-daily button")) target.closest(".new-daily").remove();
});

// A first move answers the tutorial offer too. It stays on the page, or the cards would jump.
document.getElementById("table")?.addEventListener("drawn", () => {
  const offer = document.querySelector(".welcome");
  if (offer) navigator.sendBeacon(offer.action, new FormData(offer));
}, { once: true });

// The device never says what time it is, only how long ago the server last did.

const RETRY_MS = 15_000;
const localTime = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
let reading = null;
let askedAt = -Infinity;

async function readClock(url) {
  askedAt = performance.now();
  try {
    const clock = await (await fetch(url)).json();
    const [now, next] = [clock.now, clock.next_daily_at].map(Date.parse);
    reading = { now, next, ticks: performance.now(), wall: Date.now() };
  } catch {
    return; // Offline: a later tick asks again.
  }
  askedAt = -Infinity;
  const offer = document.querySelector(".new-daily");
  if (offer && reading.now >= Date.parse(offer.dataset.from)) offer.hidden = false;
  show(reading.next - reading.now);
}

function show(left) {
  // The hours, minutes and seconds of a span under a day are those of that instant in 1970.
  const digits = new Date(Math.max(left - 1, 0)).toISOString().slice(11, 19);
  for (const countdown of document.querySelectorAll(".countdown")) {
    countdown.querySelector("strong").textContent = digits;
    countdown.querySelector("small").textContent = `at ${localTime.format(reading.next)} your time`;
  }
}

function tick() {
  const url = document.querySelector(".countdown")?.dataset.clock;
  if (!url || document.hidden) return;
  if (reading) {
    const elapsed = performance.now() - reading.ticks;
    const left = reading.next - reading.now - elapsed;
    show(left);
    // The two measures part when the device has slept, or its clock was changed.
    if (left > 0 && Math.abs(Date.now() - reading.wall - elapsed) < 2000) return;
  }
  if (performance.now() - askedAt > RETRY_MS) readClock(url);
}

tick();
setInterval(tick, 1000);
document.addEventListener("visibilitychange", tick);

// The server writes times in UTC. Readers get them in their own zone.

const localMoment = new Intl.DateTimeFormat(document.documentElement.lang, {
  weekday: "long",
  hour: "numeric",
  minute: "2-digit",
});

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = localMoment.format(new Date(time.dateTime));
  }
}

showLocalTimes();
document.addEventListener("htmx:load", showLocalTimes);
