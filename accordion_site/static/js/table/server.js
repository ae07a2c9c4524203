// The table's requests. Each resolves to what came back, with the status 0 when nothing did.

import { csrfToken, postFields, request, timeout } from "../http.js";
import { saved } from "./game.js";

export const get = (url) => withState(request(url));

export async function post(url, fields) {
  if (!csrfToken()) {
    // Asking sets the cookie again, if the browser takes cookies at all.
    const reply = await get(saved.url);
    if (!csrfToken()) return reply.status === 200 ? { status: 0, noCookies: true } : reply;
  }
  return withState(postFields(url, fields, { isNewcomer: saved.player === "" }));
}

async function withState(asking) {
  const askedAt = saved.version;
  const { json, ...reply } = await asking;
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
