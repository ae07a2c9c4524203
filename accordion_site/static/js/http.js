// Every request that our scripts make.

export function timeout(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

/** Resolves to what came back, with the status 0 when nothing did in time. */
export async function request(url, { patience = 8000, headers, ...options } = {}) {
  try {
    const response = await fetch(url, {
      ...options,
      // The site answers a script briefly, and knows one by htmx's header.
      headers: { ...headers, "HX-Request": "true" },
      signal: timeout(patience),
    });
    const type = response.headers.get("Content-Type") ?? "";
    return {
      status: response.status,
      json: type.startsWith("application/json") ? await response.json() : undefined,
      message: type.startsWith("text/plain") ? await response.text() : undefined,
      retryAfter: Number(response.headers.get("Retry-After")) * 1000 || 0,
    };
  } catch {
    return { status: 0 };
  }
}

// Read afresh, because signing in from another tab changes it.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

export function postFields(url, fields, { isNewcomer } = {}) {
  const body = new URLSearchParams(fields);
  const send = () => request(url, { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body });
  // A newcomer's first request makes a guest. Two at once would make two, and the cookie names one.
  return isNewcomer && navigator.locks ? navigator.locks.request("accordion newcomer", send) : send();
}
