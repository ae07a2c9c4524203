// Sends the moves that other tables left waiting in this browser. table/memory.js stores them.

import { csrfToken, postFields, request } from "../http.js";
import { bare, fieldsOf, isTooLate, MOST_COMMANDS } from "../table/batch.js";

const page = document.getElementById("offline").dataset;
const isWaiting = ({ key }) => key in localStorage;

/** The waiting commands of each game but the one on show, in their order. */
function queues() {
  const shown = JSON.parse(document.getElementById("table-state")?.textContent ?? "{}").deal;
  const commands = Object.keys(localStorage).flatMap((key) => {
    const deal = Number(key.match(/^accordion (\d+) command /)?.[1]);
    if (!deal || deal === shown) return [];
    const { value, at } = JSON.parse(localStorage.getItem(key));
    return { ...value, at, key, deal };
  });
  const byGame = new Map();
  for (const command of commands.sort((a, b) => a.version - b.version)) {
    const name = `${command.deal} ${command.game ?? command.player}`;
    byGame.set(name, [...(byGame.get(name) ?? []), command]);
  }
  // A Run's rows must arrive in the order in which they were played.
  return [...byGame.values()].sort(([a], [b]) => a.at - b.at);
}

function showNotice(text, state) {
  const notice = Object.assign(document.createElement("p"), { className: "notice warning" });
  const link = { href: `/games/${state.game}/`, textContent: page.open };
  notice.setAttribute("role", "alert");
  notice.append(text, " ", Object.assign(document.createElement("a"), link));
  document.getElementById("main").prepend(notice);
}

/** What cannot be sent now, or is someone else's, waits for a later page. */
async function send(queue) {
  const batch = queue.slice(0, MOST_COMMANDS);
  const [{ deal, game, player, url = game ? `/games/${game}/act/` : `/deals/${deal}/act/` }] = batch;
  // Asking sets the cookie.
  if (!csrfToken()) await request(url);
  const { status, json: state } = await postFields(url, fieldsOf(batch), { isNewcomer: !player });
  // The table may be open in another tab, which has then settled them.
  if (!state?.game || [425, 429].includes(status) || !batch.some(isWaiting)) return;
  if (status === 409 && state.status !== "won" && !state.locked) return showNotice(page.movedOn, state);
  const value = bare({ ...state, heardAt: Date.now() });
  localStorage.setItem(`accordion ${deal} saved`, JSON.stringify({ value, at: Date.now() }));
  for (const { key } of status === 200 ? batch : queue) localStorage.removeItem(key);
  if (queue.some(isWaiting)) await send(queue.filter(isWaiting));
  else if (isTooLate(batch, { status, state })) showNotice(page.tooLate, state);
}

export async function sendUnsent() {
  for (const queue of queues()) await send(queue);
}
