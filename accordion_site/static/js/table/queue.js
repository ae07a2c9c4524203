// Sends the waiting commands together, in order, and keeps the tab up with its game.

import { fieldsOf, isTooLate, MOST_COMMANDS } from "./batch.js";
import {
  accept,
  acceptShared,
  add,
  connection,
  drop,
  dropArrived,
  isBusy,
  isCurrent,
  isSame,
  isSamePlayer,
  rowAt,
  saved,
  shown,
  storedAt,
  waiting,
} from "./game.js";
import { forget, forgetOld, onOtherTab } from "./memory.js";
import { ask, say, sayNote, tell, warn } from "./notes.js";
import { byId, emit, guarded, isRunning, listen, make, mark, on, phrase } from "./page.js";
import { madeOf, wayBetween } from "./rules.js";
import { get, pause, post } from "./server.js";
import { announce, draw } from "./view.js";

const [FIRST_PAUSE, LONGEST_PAUSE] = [250, 5000];
const NOTICEABLE = 2000;

let sending;
let standingIn;
let releasing;
let held;

export const settled = () => sending;

/** No command is sent before the promise is kept. */
export const holdCommands = (promise) => (held = promise);

/** Draws a command that the rules allow, and sees that it is saved. */
export function enqueue(fields) {
  acceptShared();
  if (shown.isOver || !isCurrent()) return draw();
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
  while (isRunning() && isBusy()) {
    if (held) {
      await held;
      held = undefined;
      continue;
    }
    const slow = setTimeout(() => !fault && stall("slow"), NOTICEABLE);
    // A lesson answers each move by itself.
    const batch = waiting().slice(0, saved.deal ? MOST_COMMANDS : 1);
    // The server knows a repeat by its version, and applies it no second time.
    const reply = await post(saved.url, fieldsOf(batch));
    clearTimeout(slow);
    fault = passingFault(reply);
    if (fault) {
      stall(fault);
      await pause(Math.max(wait, reply.retryAfter ?? 0));
      wait = Math.min(wait * 2, LONGEST_PAUSE);
    } else if (reply.state) {
      await settle(batch, reply);
      wait = FIRST_PAUSE;
    } else return warn(phrase("notYours"), { offerReload: true });
  }
}

function stall(fault) {
  if (isBusy()) warn(phrase(fault));
  if (connection.isStalled) return;
  connection.isStalled = true;
  draw();
}

function passingFault({ status, state, noCookies }) {
  if (noCookies) return "noCookies";
  if (status === 429) return "tooQuick";
  if (status >= 500) return "siteAway";
  // A page that is not ours, such as a hotel's sign-in, is no answer either.
  return status === 408 || (status < 400 && !state) ? "dropped" : undefined;
}

async function settle(batch, { status, state }) {
  accept(state);
  // Another tab may have settled them meanwhile.
  const isWaiting = waiting().some(({ name }) => name === batch.at(-1).name);
  if (status === 200) drop(batch);
  else if (isWaiting && status === 409 && state.status !== "won" && !state.locked) await chooseLine();
  // Whatever follows a refused command was meant for a position that never came about.
  else if (isWaiting) drop(waiting());
  draw();
  if (status === 200 && isTooLate(batch, { status, state })) tell(phrase("tooLate"));
  else if (status !== 200 && !isBusy()) sayNote();
  else if (state.said && !isBusy()) say(state.said);
}

/** Another device has moved on. Whichever line is kept, the way to it leads by our best position. */
async function chooseLine() {
  const answer = plainAnswer() ?? (await askForLine());
  const commands = waiting();
  if (answer === "settled" || !commands.length) return;
  const best = commands.reduce((a, b) => (b.cursor > a.cursor ? b : a));
  const isRecord = rowAt(best).length < (saved.best ?? Infinity);
  const stops = [...(isRecord ? [best] : []), answer === "here" ? commands.at(-1) : saved];
  drop(commands);
  for (const stop of stops) wayBetween(waiting().at(-1) ?? saved, stop).forEach(add);
}

/** Nothing is asked where our line wins, or where the other only carries on from it. */
function plainAnswer() {
  const here = waiting().at(-1);
  if (rowAt(here).length <= saved.goal) return "here";
  const isCarriedOn =
    waiting().every(({ fields }) => fields.move) && madeOf(saved).join(" ").startsWith(here.line);
  return isCarriedOn || isSame(here, saved) ? "elsewhere" : undefined;
}

async function askForLine() {
  for (const [name, position] of Object.entries({ here: waiting().at(-1), elsewhere: saved })) {
    const count = rowAt(position).length;
    byId("ask-line").querySelector(`[data-piles=${name}]`).textContent = phrase("piles", { count });
  }
  let answer;
  // Escape is no answer, because either one gives moves up.
  while (!answer) answer = await ask("ask-line");
  saved.parts = { ...saved.parts, note: "" };
  return answer;
}

/** Holds back a form that it, or its button, marks `data-after-moves`, until no command waits. */
async function submitAfterMoves(event) {
  const { target: form, submitter } = event;
  const isMarked = [form, submitter].some((each) => each?.hasAttribute("data-after-moves"));
  if (!isMarked || !isBusy() || submitter === releasing) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  // A reply may replace or disable the button, so a copy is pressed.
  const copy = submitter?.cloneNode() ?? make("button");
  submitter?.closest("dialog")?.close();
  mark(form, "aria-busy", true);
  send();
  await sending;
  mark(form, "aria-busy", undefined);
  releasing = form.appendChild(Object.assign(copy, { hidden: true }));
  copy.click();
  copy.remove();
}

const isReloaded = () => performance.getEntriesByType("navigation")[0]?.type === "reload";

/** Sends what waits, or else asks where the game stands. */
async function catchUp({ rewrite } = {}) {
  if (!saved.deal) return;
  acceptShared();
  draw();
  if (isBusy()) return send();
  const { status, state } = await get(saved.url);
  // A stored page may be an earlier visitor's. A reload asks the server, and is tried only once.
  if (status === 404 && storedAt && !isBusy() && !isReloaded()) return location.reload();
  if (status === 404) return warn(phrase("signedElsewhere"), { offerReload: true });
  if (status !== 200 || !state) return stall("dropped");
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
  // If the page is fresh from the server, a game that it does not know of is another's, or gone.
  if (saved.game || storedAt) acceptShared();
  else forget("saved");
  dropArrived();
  draw();
  if (isBusy() || saved.isBare || storedAt) guarded(catchUp)();
  onOtherTab(followOtherTab);
  listen(document, "submit", submitAfterMoves);
  listen(document, "visibilitychange", () => !document.hidden && catchUp());
  listen(window, "pageshow", ({ persisted }) => persisted && catchUp());
  for (const type of ["focus", "online"]) listen(window, type, () => catchUp());
  on("recheck", () => catchUp());
  on("refresh", () => catchUp({ rewrite: true }));
}
