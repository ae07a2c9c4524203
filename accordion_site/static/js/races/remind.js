// An event's "Remind me" subscribes this browser to push messages, and then sends its form.

import { canPush, subscribe } from "../push/subscribing.js";

const form = document.getElementById("remind");
const words = form.dataset;

async function fillIn() {
  if ((await Notification.requestPermission()) !== "granted") return words.blocked;
  const { endpoint, keys } = (await subscribe(words.key)).toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
  return "";
}

form.hidden = !canPush;
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const problem = await fillIn().catch(() => words.unsaved);
  document.getElementById("remind-status").textContent = problem;
  if (!problem) form.submit();
});
