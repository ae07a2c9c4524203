// The reminder's page: the switch for push messages, and the reader's own time zone.

import { request } from "../http.js";
import { canPush, current, subscribe } from "./subscribing.js";

const form = document.getElementById("reminder");
const { hour, zone } = form.elements;
const push = document.getElementById("push");
const toggle = push.querySelector("input");
const status = document.getElementById("push-status");
const words = push.dataset;
let isOn = "on" in words;
let changes = Promise.resolve();

function offerOwnZone() {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!own || own === "Etc/Unknown") return;
  const isListed = [...zone.options].some(({ value }) => value === own);
  if (!isListed) zone.prepend(new Option(own.replaceAll("_", " "), own));
  if (!("chosen" in zone.dataset)) zone.value = own;
}

/** Tells the site of this subscription or, given none, that the reminder is off. */
async function save(subscription) {
  const { endpoint, keys } = subscription?.toJSON() ?? {};
  const fields = endpoint ? { endpoint, ...keys, hour: hour.value, zone: zone.value } : {};
  const reply = await request(location.pathname, {
    method: "POST",
    headers: { "X-CSRFToken": words.token },
    body: new URLSearchParams(fields),
  });
  if (reply.status !== 204) return reply.message ?? words.unsaved;
  isOn = Boolean(endpoint);
  return isOn ? words.saved.replace("{time}", hour.selectedOptions[0].text) : "";
}

async function turnOn(permission) {
  if ((await permission) !== "granted") return words.blocked;
  return save(await subscribe(words.key));
}

/** Changes are made in order, and after the last the switch shows what the site has. */
function change(step) {
  const mine = (changes = changes.then(step).catch(() => words.unsaved));
  mine.then((text = "") => {
    if (mine !== changes) return;
    status.textContent = text;
    toggle.checked = isOn;
  });
}

/** A browser can lose its subscription, and the site forgets whose it is when a session ends. */
async function reconcile() {
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = registration && (await current(registration.pushManager, words.key));
  if (isOn && !subscription) await save();
  else if ("unknown" in words) await subscription?.unsubscribe();
}

offerOwnZone();
if (canPush) {
  push.hidden = false;
  document.getElementById("no-push").hidden = true;
  change(reconcile);
  form.addEventListener("change", ({ target }) => {
    if (toggle.checked) {
      // Safari asks only while it is handling the tap.
      const permission = Notification.requestPermission();
      change(() => turnOn(permission));
    } else if (target === toggle) change(() => save());
  });
} else {
  form.querySelector("details").open = true;
}
