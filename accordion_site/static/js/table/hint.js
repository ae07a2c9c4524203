// Asks for a hint until the solver has answered, or the player has left the position.

import { sayNote, warn } from "./notes.js";
import { isBusy, settled, version } from "./queue.js";
import { pause, post } from "./server.js";
import { draw } from "./view.js";

const BETWEEN_ASKS = 50;
const button = document.getElementById("hint");
let latest;

export async function requestHint() {
  await settled();
  const asked = version();
  if (latest?.asked === asked) return;
  const request = (latest = { asked });
  const isWanted = () => version() === asked && !isBusy();
  button.ariaBusy = "true";
  for (let asks = 1; isWanted(); asks++) {
    const reply = await post(button.formAction, { version: asked });
    if (!isWanted()) break;
    if (reply.status !== 202 || asks === 1) show(reply);
    if (reply.status !== 202) break;
    await pause(BETWEEN_ASKS);
  }
  if (latest === request) latest = button.ariaBusy = null;
}

function show(reply) {
  const lost = "The hint did not arrive. Check the connection.";
  if (!reply.position) return warn(reply.message ?? lost);
  draw(reply.position, []);
  document.querySelector(".hint-source")?.focus({ preventScroll: true });
  sayNote();
}
