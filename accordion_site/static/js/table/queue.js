// Sends the waiting commands one at a time, in order, and keeps the tab up with its game.

import {
  accept,
  acceptShared,
  add,
  drop,
  dropArrived,
  isBusy,
  isCurrent,
  isSame,
  isSamePlayer,
  rowAt,
  saved,
  shown,
  waiting,
} from "./game.js";
import { forget, forgetOld, onOtherTab } from "./memory.js";
import { ask, say, sayNote, tell, warn } from "./notes.js";
import { byId, emit, guarded, isRunning, listen, on, phrase } from "./page.js";
import { madeOf, wayBetween } from "./rules.js";
import { get, pause, post } from "./server.js";
import { announce, draw } from "./view.js";

// The clock starts when the first move arrives, so a whole game must not be made before it does.
// leaderboard/moderation/fair_play.py allows for this many to arrive together.
const MOST_BEFORE_THE_FIRST = 12;
const [FIRST_PAUSE, LONGEST_PAUSE] = [250, 5000];
const NOTICEABLE = 2000;

let sending;
let standingIn;

export const settled = () => sending;

/** Draws a command that the rules allow, and sees that it is saved. */
export function enqueue(fields) {
  acceptShared();
  if (shown.isOver || !isCurrent()) return draw();
  const isUntimed = fields.move && saved.competing && saved.version === 0;
  if (isUntimed && waiting().filter((each) => each.fields.move).length >= MOST_BEFORE_THE_FIRST) {
    return tell(phrase("firstUnsaved"));
  }
  if (!add(fields)) return;
  draw();
  announce(fields);
  emit("played", fields);
  send();
}

function send() {
  sending ??= guarded(sendAll)()?.finally(() => (sending = undefined));
}

async function sendAll() {
  let wait = FIRST_PAUSE;
  let fault;
  for (let command; isRunning() && (command = waiting()[0]); ) {
    const slow = setTimeout(() => !fault && isBusy() && warn(phrase("slow")), NOTICEABLE);
    // The server knows a repeat by its version, and applies it no second time.
    const { fields, version, player = "" } = command;
    const reply = await post(saved.url, { ...fields, version, player });
    clearTimeout(slow);
    fault = passingFault(reply);
    if (fault) {
      if (isBusy()) warn(phrase(fault));
      await pause(Math.max(wait, reply.retryAfter ?? 0));
      wait = Math.min(wait * 2, LONGEST_PAUSE);
    } else if (reply.state) {
      await settle(command, reply);
      wait = FIRST_PAUSE;
    } else return warn(phrase("notYours"), { offerReload: true });
  }
}

function passingFault({ status, state, noCookies }) {
  if (noCookies) return "noCookies";
  if (status === 429) return "tooQuick";
  if (status >= 500) return "siteAway";
  // A page that is not ours, such as a hotel's sign-in, is no answer either.
  return status === 408 || (status < 400 && !state) ? "dropped" : undefined;
}

async function settle(command, { status, state }) {
  accept(state);
  // Another tab may have settled it meanwhile.
  const isWaiting = waiting().some(({ name }) => name === command.name);
  if (status === 200) drop([command]);
  else if (isWaiting && status === 409 && state.status !== "won" && !state.locked) await chooseLine();
  // Whatever follows a refused command was meant for a position that never came about.
  else if (isWaiting) drop(waiting());
  draw();
  if (status !== 200 && !isBusy()) sayNote();
  else if (state.said && !isBusy()) say(state.said);
}

/** Another device has moved on. Nothing is asked where its line only carries on from ours. */
async function chooseLine() {
  const commands = waiting();
  const here = commands.at(-1);
  const isCarriedOn =
    commands.every(({ fields }) => fields.move) && madeOf(saved).join(" ").startsWith(here.line);
  if (isCarriedOn || isSame(here, saved)) return drop(commands);
  for (const [name, position] of Object.entries({ here, elsewhere: saved })) {
    const count = rowAt(position).length;
    byId("ask-line").querySelector(`[data-piles=${name}]`).textContent = phrase("piles", { count });
  }
  let answer;
  // Escape is no answer, because either one gives moves up.
  while (!answer) answer = await ask("ask-line");
  if (answer === "settled") return;
  const kept = waiting();
  drop(kept);
  saved.parts = { ...saved.parts, note: "" };
  if (answer === "here" && kept.length) wayBetween(saved, kept.at(-1)).forEach(add);
}

/** Sends what waits, or else asks where the game stands. */
async function catchUp({ rewrite } = {}) {
  if (!saved.deal) return;
  acceptShared();
  draw();
  if (isBusy()) return send();
  const { status, state } = await get(saved.url);
  if (status === 404) return warn(phrase("signedElsewhere"), { offerReload: true });
  if (status !== 200 || !state) return;
  if (!saved.game && !isSamePlayer(saved.player, state.player)) return location.reload();
  const isNews = ["version", "locked", "competing"].some((field) => state[field] !== saved[field]);
  if (!isNews && !rewrite && !saved.isBare) {
    // A hint or an ending that is on show is left as it is.
    const { notice, standing } = state.parts;
    Object.assign(state, { hint: saved.hint, parts: { ...saved.parts, notice, standing } });
  }
  accept(state);
  draw();
}

function followOtherTab() {
  acceptShared();
  draw();
  if (!isBusy() || waiting()[0].version === saved.version) byId("ask-line").close("settled");
  // The tab that was played in sends its commands. This one stands in if that has been closed.
  clearTimeout(standingIn);
  if (isBusy()) standingIn = setTimeout(send, NOTICEABLE);
  else if (saved.isBare && !document.hidden) standingIn = setTimeout(guarded(catchUp), 300);
}

export function startQueue() {
  forgetOld();
  // The page is fresh from the server, so a game that it does not know of is another's, or gone.
  if (saved.game) acceptShared();
  else forget("saved");
  dropArrived();
  draw();
  if (isBusy() || saved.isBare) guarded(catchUp)();
  onOtherTab(followOtherTab);
  listen(document, "visibilitychange", () => !document.hidden && catchUp());
  listen(window, "pageshow", ({ persisted }) => persisted && catchUp());
  for (const type of ["focus", "online"]) listen(window, type, () => catchUp());
  on("recheck", () => catchUp());
  on("refresh", () => catchUp({ rewrite: true }));
}
