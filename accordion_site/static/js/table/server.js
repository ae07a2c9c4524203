// The table's requests. Each resolves to what came back, with the status 0 when nothing did.

import { request, timeout } from "../http.js";
import { saved } from "./game.js";

// Read afresh, because signing in from another tab changes it.
const token = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

export const get = (url) => askForState(url);

export async function post(url, fields) {
  if (!token()) {
    // Asking sets the cookie again, if the browser takes cookies at all.
    const reply = await get(saved.url);
    if (!token()) return reply.status === 200 ? { status: 0, noCookies: true } : reply;
  }
  const body = new URLSearchParams(fields);
  const send = () => askForState(url, { method: "POST", headers: { "X-CSRFToken": token() }, body });
  // A newcomer's first request makes a guest. Two at once would make two, and the cookie names one.
  const isNewcomer = saved.player === "" && navigator.locks;
  return isNewcomer ? navigator.locks.request("accordion newcomer", send) : send();
}

async function askForState(url, options) {
  const askedAt = saved.version;
  const { json, ...reply } = await request(url, options);
  return { ...reply, state: json?.parts && { ...json, askedAt, heardAt: Date.now() } };
}

/** Waits, but no longer than it takes the device to come online or the tab to come to the front. */
export function pause(milliseconds) {
  return new Promise((resolve) => {
    const signal = timeout(milliseconds);
    signal.onabort = resolve;
    for (const type of ["online", "focus"]) addEventListener(type, resolve, { signal });
  });
}
