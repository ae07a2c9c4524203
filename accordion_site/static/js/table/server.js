// Requests. Each resolves to what came back, with the status 0 when nothing did.

import { saved } from "./game.js";

const PATIENCE = 8000;

// Read afresh, because signing in from another tab changes it.
const token = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

function timeout(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

export const get = (url) => request(url, {});

export async function post(url, fields) {
  if (!token()) {
    // Asking sets the cookie again, if the browser takes cookies at all.
    const reply = await get(saved.url);
    if (!token()) return reply.status === 200 ? { status: 0, noCookies: true } : reply;
  }
  const body = new URLSearchParams(fields);
  const send = () => request(url, { "X-CSRFToken": token() }, { method: "POST", body });
  // A newcomer's first request makes a guest. Two at once would make two, and the cookie names one.
  const isNewcomer = saved.player === "" && navigator.locks;
  return isNewcomer ? navigator.locks.request("accordion newcomer", send) : send();
}

async function request(url, headers, options) {
  const askedAt = saved.version;
  try {
    const response = await fetch(url, {
      ...options,
      // The site answers a script briefly, and knows one by htmx's header.
      headers: { ...headers, "HX-Request": "true" },
      signal: timeout(PATIENCE),
    });
    const type = response.headers.get("Content-Type") ?? "";
    const json = type.startsWith("application/json") ? await response.json() : undefined;
    return {
      status: response.status,
      state: json?.parts && { ...json, askedAt, heardAt: Date.now() },
      message: type.startsWith("text/plain") ? await response.text() : undefined,
      retryAfter: Number(response.headers.get("Retry-After")) * 1000 || 0,
    };
  } catch {
    return { status: 0 };
  }
}

/** Waits, but no longer than it takes the device to come online or the tab to come to the front. */
export function pause(milliseconds) {
  return new Promise((resolve) => {
    const signal = timeout(milliseconds);
    signal.onabort = resolve;
    for (const type of ["online", "focus"]) addEventListener(type, resolve, { signal });
  });
}
