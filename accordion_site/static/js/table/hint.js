// Asks for a hint until the solver has answered, or the player has left the position.

import { accept, connection, isBusy, isSame, saved, shown } from "./game.js";
import { sayNote, tell } from "./notes.js";
import { mark, phrase } from "./page.js";
import { settled } from "./queue.js";
import { pause, post } from "./server.js";
import { draw } from "./view.js";

// Most answers take the solver a few milliseconds, and some take it seconds.
const [FIRST_PAUSE, LONGEST_PAUSE] = [40, 400];
let latest;

export async function requestHint(button) {
  const { line, cursor } = shown;
  const isLeft = () => !isSame(shown, { line, cursor });
  if (isBusy() && connection.isStalled) return tell(phrase("noHint"));
  mark(button, "aria-busy", true);
  await settled();
  const asked = saved.version;
  if (latest?.asked === asked) return;
  const request = (latest = { asked });
  const isWanted = () => saved.version === asked && !isBusy() && !isLeft();
  for (let wait = FIRST_PAUSE; isWanted(); wait = Math.min(wait * 1.5, LONGEST_PAUSE)) {
    const reply = await post(button.formAction, { version: asked });
    if (!isWanted()) break;
    if (reply.status !== 202 || wait === FIRST_PAUSE) show(reply);
    if (reply.status !== 202) break;
    await pause(Math.max(Math.round(wait), reply.retryAfter));
  }
  if (latest !== request) return;
  latest = undefined;
  mark(button, "aria-busy", undefined);
}

function show({ state, message, noCookies }) {
  if (!state) return tell(message ?? phrase(noCookies ? "noCookies" : "noHint"));
  accept(state);
  draw();
  document.querySelector(".hint-source")?.focus({ preventScroll: true });
  sayNote();
}
