// The menu, sharing and copying, the countdown to the next daily, and times in the reader's zone.

import { request } from "./http.js";

/** Without the clipboard API the text is left selected, to be copied by hand. */
async function copy(text, select, status, words) {
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = words.copied;
  } catch {
    select();
    status.textContent = words.selected;
  }
}

function copyField(id) {
  const [field, status] = [id, `${id}-status`].map((each) => document.getElementById(each));
  copy(field.value, () => field.select(), status, status.dataset);
}

async function share(box) {
  const text = box.querySelector(".share-text");
  const status = box.querySelector("[role=status]");
  // A desktop's share sheet rarely holds the chat that people want to paste into.
  if (!box.matches(".copy-standings") && navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text: text.textContent });
    } catch (error) {
      if (error.name === "AbortError") return;
    }
  }
  copy(text.textContent, () => getSelection().selectAllChildren(text), status, box.dataset);
}

document.documentElement.classList.add("can-share");
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-share]")) share(target.closest(".share"));
  if (target.closest("[data-copy-field]")) copyField(target.closest("[data-copy-field]").dataset.copyField);
  if (target.closest(".new-daily button")) target.closest(".new-daily").remove();
});

// Skipping answers the tutorial offer, and so does a first move.

const welcome = document.querySelector(".welcome");

function answerWelcome() {
  if (welcome.classList.contains("answered")) return;
  // It keeps its room for now, or the cards would jump from under the player's finger.
  welcome.classList.add("answered");
  const fields = new FormData(welcome);
  fields.delete("next");
  navigator.sendBeacon(welcome.action, fields);
}

if (welcome) {
  document.addEventListener("table:drawn", ({ detail }) => detail.cursor && answerWelcome());
  welcome.addEventListener("submit", (event) => {
    event.preventDefault();
    answerWelcome();
    welcome.remove();
  });
}

// The device never says what time it is, only how long ago the server last did.

const RETRY_MS = 15_000;
const localTime = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
let reading = null;
let askedAt = -Infinity;

async function readClock(url) {
  askedAt = performance.now();
  const { json: clock } = await request(url);
  if (!clock?.now) return; // Offline: a later tick asks again.
  const [now, next] = [clock.now, clock.next_daily_at].map(Date.parse);
  reading = { now, next, ticks: performance.now(), wall: Date.now() };
  askedAt = -Infinity;
  const offer = document.querySelector(".new-daily");
  if (offer && reading.now >= Date.parse(offer.dataset.from)) offer.hidden = false;
  show(reading.next - reading.now);
}

function show(left) {
  // A day can be longer than 24 hours. The minutes and seconds are those of that instant in 1970.
  const span = Math.max(left - 1, 0);
  const hours = String(Math.floor(span / 3_600_000)).padStart(2, "0");
  const digits = hours + new Date(span).toISOString().slice(13, 19);
  for (const countdown of document.querySelectorAll(".countdown")) {
    countdown.querySelector("strong").textContent = digits;
    const when = countdown.querySelector("small");
    when.textContent = when.dataset.local.replace("{time}", localTime.format(reading.next));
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

// The server writes times in UTC. Readers get them in their own zone and format.

const localMoment = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = localMoment.format(new Date(time.dateTime));
  }
}

showLocalTimes();
for (const type of ["htmx:load", "table:drawn"]) document.addEventListener(type, showLocalTimes);

// The site's menu opens without a script. This closes it on Escape, or when it is left.

const menu = document.querySelector(".site-menu");

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !menu.open) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

menu.nextElementSibling.addEventListener("focusout", ({ relatedTarget }) => {
  if (relatedTarget && !relatedTarget.closest(".site-menu, .site-nav")) menu.open = false;
});

addEventListener("pagehide", () => {
  menu.open = false;
});
