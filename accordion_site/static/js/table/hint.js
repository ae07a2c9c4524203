// Asks for a hint until the solver has answered, or the player has left the position.

import { ask, sayNote, warn } from "./notes.js";
import { isBusy, settled, version } from "./queue.js";
import { board } from "./row.js";
import { pause, post } from "./server.js";
import { draw } from "./view.js";

const BETWEEN_ASKS = 50;
const button = document.getElementById("hint");
let latest;

export function requestHint() {
  if ("competing" in board().dataset) ask("ask-hint", () => fetchHint("confirmed"));
  else fetchHint("ask");
}

async function fetchHint(hint) {
  await settled();
  const position = version();
  if (latest?.position === position) return;
  const request = (latest = { position });
  const isWanted = () => version() === position && !isBusy();
  button.ariaBusy = "true";
  for (let asks = 1; isWanted(); asks++) {
    const reply = await post(board().action, { hint, version: position });
    if (!isWanted()) break;
    if (reply.status !== 202 || asks === 1) show(reply);
    if (reply.status !== 202) break;
    await pause(BETWEEN_ASKS);
  }
  if (latest === request) latest = button.ariaBusy = null;
}

function show(reply) {
  if (!reply.board) return warn(reply.message ?? "The hint did not arrive. Check the connection.");
  draw(reply.board, []);
  document.querySelector(".hint-source")?.focus({ preventScroll: true });
  sayNote();
}
