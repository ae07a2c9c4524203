// Asks how the race stands, keeps the server's time, and follows the race to its next page.

import { ask, byId, given, root } from "./page.js";

const [EVERY, WHILE_IDLE] = [1000, 3000];
// Long enough to see one's last move land.
const LAST_LOOK = 1200;
// An event's lobby asks less often until its start is so many seconds away.
const SOON = 60;
const listeners = [];

export let race = given.pulse.race;
// How far the server's clock is ahead. Every reading is late by its way here, so the highest is best.
let ahead = given.pulse.now - Date.now() / 1000;
let [failures, isLeaving, isAsking] = [0, false, false];
let timer;
// A crowd loads its pages together, and should not report together.
let saidHereAt = Date.now() - Math.random() * given.hereEvery * 1000;

export const serverNow = () => Date.now() / 1000 + ahead;

export function onPulse(listener) {
  listeners.push(listener);
  listener(race);
}

function leave(url, delay = 0) {
  isLeaving = true;
  // Never a reload, which would send a form again or bring back a place on the old page.
  setTimeout(() => location.replace(url), delay);
}

const thisPage = () => location.pathname + location.search;

function follow() {
  const { scene, follow: raceUrl } = root.dataset;
  const isRound = race.scene.startsWith("round");
  if (race.rematch && !given.pulse.race.rematch) {
    const [path, query] = race.rematch.split("?");
    return leave(`${path}${location.pathname.endsWith("/screen/") ? "screen/" : ""}?${query}`);
  }
  if (raceUrl) return isRound && race.scene !== scene && leave(raceUrl);
  if (race.scene !== scene) return leave(thisPage(), byId("table") && !isRound ? LAST_LOOK : 0);
  return given.me && !race.racers.some(({ id }) => id === given.me) && leave(thisPage());
}

function hear({ now, race: latest }) {
  const reading = now - Date.now() / 1000;
  // A reading that is far lower means that the device's clock was changed.
  if (reading > ahead || reading < ahead - 5) ahead = reading;
  // Another web process may still hold an older one.
  if (latest.at < race.at) return;
  race = latest;
  for (const listener of listeners) listener(race);
  follow();
}

async function beat() {
  if (isAsking || isLeaving) return;
  clearTimeout(timer);
  isAsking = true;
  const askedAt = Date.now();
  const saysHere = given.here && Math.abs(askedAt - saidHereAt) > given.hereEvery * 1000 - EVERY / 2;
  const { status, json } = await ask(given.pulseUrl + (saysHere ? given.here : ""));
  if (saysHere && json) saidHereAt = askedAt;
  isAsking = false;
  failures = json ? 0 : failures + 1;
  byId("race-offline").hidden = failures < 3;
  if (status === 404) return leave(given.invitation);
  const isFinished = race.scene.startsWith("finished");
  const wait = document.hidden || isFinished || race.dueAt > serverNow() + SOON ? WHILE_IDLE : EVERY;
  if (!isFinished || serverNow() < race.closesAt + given.rematchWithin) timer = setTimeout(beat, askedAt + wait - Date.now());
  if (json) hear(json);
}

export function startPulse() {
  const wake = () => !document.hidden && beat();
  // A crowd loads its pages together, and should not ask together ever after.
  timer = setTimeout(beat, Math.random() * EVERY);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && location.replace(thisPage()));
}
