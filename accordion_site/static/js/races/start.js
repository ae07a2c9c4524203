// The countdown, and the cards at its end. game/races/views/table.py says why they come this way.

import { ask, byId, isCalm, make, say, write } from "./page.js";
import { race, serverNow } from "./pulse.js";

const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function countDown(figure) {
  for (let left; (left = race.opensAt - serverNow()) > 0; ) {
    if (figure.textContent !== String(Math.ceil(left))) {
      write(figure, Math.ceil(left));
      if (!isCalm()) figure.animate({ transform: ["scale(1.5)", "none"], opacity: [0, 1] }, 250);
    }
    await wait(Math.min(left * 1000, 100));
  }
}

async function fetchCards(url) {
  for (;;) {
    const { status, json } = await ask(url);
    if (json) return json;
    // A 403 says that the server's clock is not quite there yet.
    await wait(status === 403 ? 50 : 500);
  }
}

async function startTable(dealt, script) {
  const state = byId("table-state");
  state.textContent = JSON.stringify({ ...JSON.parse(state.textContent), ...dealt });
  byId("row").replaceChildren();
  await import(script).catch(() => {});
  // The server can draw the table for a browser in which the script did not start.
  if (!byId("table").classList.contains("scripted")) location.reload();
}

export async function startCountdown() {
  const [countdown, scripts] = [byId("race-countdown"), byId("table-scripts")];
  if (!countdown) return;
  const script = scripts?.content.querySelector("script").getAttribute("src");
  if (scripts) {
    document.head.append(...scripts.content.querySelectorAll("link"), make("link", { rel: "modulepreload", href: script }));
    byId("stage").append(countdown);
    byId("table").querySelector(".controls").inert = true;
  }
  say("ready");
  await countDown(countdown.querySelector("b"));
  if (scripts) {
    await startTable(await fetchCards(scripts.dataset.cards), script);
    byId("table").querySelector(".controls").inert = false;
    byId("row").querySelector(".pile")?.focus({ preventScroll: true, focusVisible: false });
  }
  countdown.remove();
  say("go");
}
