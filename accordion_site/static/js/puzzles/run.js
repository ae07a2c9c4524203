// The Run. The browser holds the next row, and shows it as soon as this one is won or skipped.
// It then tells the server, which alone keeps the score and the clock, and is given one more row.

import { fieldsOf, MOST_COMMANDS } from "../table/batch.js";
import { accept, drop, isBusy, saved, shown, waiting } from "../table/game.js";
import { forget } from "../table/memory.js";
import { warn } from "../table/notes.js";
import { byId, emit, guarded, listen, on, phrase, table } from "../table/page.js";
import { holdCommands } from "../table/queue.js";
import { pause, post } from "../table/server.js";
import { draw } from "../table/view.js";
import { request } from "../http.js";
import { changeRow } from "./change.js";

const RETRY_MS = 500;
// The second tap of a double tap must not skip a row that has only just appeared.
const SKIP_GUARD_MS = 600;

const [score, skipForm] = [byId("run-score"), byId("skip")];
let rows = {};
let isAsking = false;
let changedAt = 0;

/** Repeats a request until the site answers it. The server knows a repeat of each of ours. */
async function insist(send) {
  for (;;) {
    const reply = await send();
    const isAnswer = reply.status > 200 || reply.state || reply.json;
    if (isAnswer && reply.status < 500 && ![408, 429].includes(reply.status)) return reply;
    warn(phrase("dropped"));
    await pause(Math.max(RETRY_MS, reply.retryAfter ?? 0));
  }
}

/** Once the server has heard what is `told`, takes its word for the row in play and the next. */
async function catchUp(told) {
  if (isAsking) return;
  isAsking = true;
  await told;
  const askedAt = saved.version;
  const { json } = await insist(() => request(location.pathname));
  if (!json?.current) return warn(phrase("signedElsewhere"), { offerReload: true });
  rows = json;
  const current = { ...rows.current, heardAt: Date.now() };
  if (current.game === saved.game) {
    // A reply to a move may have overtaken this one, and then the position is the newer.
    if (saved.version === askedAt) accept(current);
    draw();
  } else {
    drop(waiting());
    showRow(current);
  }
  score.textContent = rows.score;
  isAsking = false;
  if (rows.next && shown.status === "won") leaveWon();
  else if (rows.next && saved.locked) catchUp();
}

/** Sends the row's waiting commands. They stay stored until then, so a reload loses none. */
async function sendWaiting() {
  const [{ url, deal }, commands] = [saved, waiting()];
  while (commands.length) {
    const batch = commands.splice(0, MOST_COMMANDS);
    await insist(() => post(url, fieldsOf(batch)));
    for (const { name } of batch) forget(name, deal);
  }
}

/** After a reload, moves on this row may be waiting already. */
function showRow(state) {
  changeRow(state);
  if (isBusy()) emit("recheck");
}

/** Shows the row that is held. Its commands wait until the server has been `told` of this one. */
function leave(told, secondsLost = 0) {
  const { closesIn, heardAt } = saved;
  const next = { ...rows.next, closesIn: closesIn - secondsLost, heardAt };
  rows.next = undefined;
  changedAt = Date.now();
  holdCommands(told);
  catchUp(told);
  showRow(next);
}

function leaveWon() {
  score.textContent = rows.score + 1;
  leave(sendWaiting());
}

function skip(event) {
  event.preventDefault();
  if (!rows.next || shown.isOver || Date.now() - changedAt < SKIP_GUARD_MS) return;
  const { game } = saved;
  const told = sendWaiting().then(() => insist(() => post(skipForm.action, { game })));
  const secondsLeft = saved.closesIn - (Date.now() - saved.heardAt) / 1000;
  if (secondsLeft > rows.skipCosts) return leave(told, rows.skipCosts);
  // It ends the Run, so there is no next row to show.
  rows.next = undefined;
  catchUp(told);
}

function start() {
  // A row has no ending of its own, even while the server is out of reach.
  byId("unsaved-ending").remove();
  on("played", () => rows.next && !isAsking && shown.status === "won" && leaveWon());
  // Another tab or device has gone on, the row was won before the next was held, or time is up.
  on("saved", ({ status, locked }) => (status === "won" || locked) && rows.next !== null && catchUp());
  listen(skipForm, "submit", skip);
  if (!saved.locked) return catchUp();
}

if (table.classList.contains("scripted")) guarded(start)();
