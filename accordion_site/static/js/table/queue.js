// Sends the player's intents one at a time, in order, until the server has answered each.
// An intent has the `fields` to post and, where they are known, the `source` and `target` piles.

import { recall, remember } from "./memory.js";
import { offerReload, say, sayNote, tell, warn } from "./notes.js";
import { position } from "./row.js";
import { pause, post } from "./server.js";
import { draw, drawAhead } from "./view.js";

// The clock starts when the first move arrives, so a whole game must not be made before it does.
const MOST_BEFORE_THE_FIRST = 12;
const PASSING_FAULTS = [0, 408, 429, 502, 503, 504];
const LONGEST_PAUSE = 5000;
const NOTICEABLE = 2000;

const table = document.getElementById("table");
const waiting = recall("waiting") ?? [];
let sending;

export const version = () => Number(position().elements.version.value);
export const isBusy = () => waiting.length > 0;
export const settled = () => sending;

export function enqueue(intent) {
  if (version() === 0 && waiting.length >= MOST_BEFORE_THE_FIRST) {
    return tell("That move was not made. The game cannot go on until its first move is saved.");
  }
  waiting.push(intent);
  remember("waiting", waiting);
  drawAhead(intent);
  sending ??= sendAll();
}

/** Sends what a reload interrupted. */
export function resume() {
  if (!isBusy()) return;
  draw(undefined, waiting);
  sending = sendAll();
}

async function sendAll() {
  while (isBusy()) {
    const reply = await deliver(waiting[0]);
    const isAccepted = reply.status === 200;
    // Whatever follows a refused intent was meant for a position that never came about.
    const answered = waiting.splice(0, isAccepted ? 1 : Infinity);
    remember("waiting", waiting);
    draw(reply.position, waiting);
    if (isAccepted) say(position().dataset.said);
    else explain(reply, answered.length);
  }
  sending = undefined;
}

async function deliver(intent) {
  // Set once: the server knows a repeat by its version, and applies it no second time.
  intent.version ??= version();
  remember("waiting", waiting);
  const values = { ...intent.fields, version: intent.version };
  const slow = setTimeout(warn, NOTICEABLE, unsaved("The connection is slow."));
  for (let wait = 250; ; wait = Math.min(wait * 2, LONGEST_PAUSE)) {
    const reply = await post(position().action, values);
    clearTimeout(slow);
    // A page that is not ours, such as a hotel's sign-in, is no answer either.
    const isForeign = reply.status === 200 && !reply.position;
    if (!isForeign && !PASSING_FAULTS.includes(reply.status)) {
      table.classList.remove("offline");
      return reply;
    }
    table.classList.add("offline");
    warn(unsaved(cause(reply)));
    await pause(Math.max(wait, reply.retryAfter || 0));
  }
}

function cause({ status }) {
  if (status === 429) return "That is too many moves, too quickly.";
  return status > 500 ? "The site is not answering." : "The connection dropped.";
}

const unsaved = (why) => `${why} Your last moves are not saved yet; trying again…`;

function explain(reply, lost) {
  if (reply.position) return sayNote();
  const why = reply.status < 500 ? "You may have signed in or out elsewhere." : "The site failed.";
  warn(`${lost > 1 ? `Your last ${lost} moves were` : "Your move was"} not saved. ${why}`);
  offerReload();
}

addEventListener("beforeunload", (event) => {
  if (table.classList.contains("offline")) event.preventDefault();
});
