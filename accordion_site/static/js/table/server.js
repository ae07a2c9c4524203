// Requests, through htmx.

const table = document.getElementById("table");

/** Resolves to what came back. The status is 0 when nothing did. */
export async function post(url, fields) {
  // Read afresh, because signing in from another tab changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
  // htmx keeps one request in flight for each element, and a hint must not hold up a move.
  const source = table.appendChild(document.createElement("span"));
  let reply = { status: 0 };
  await htmx
    .ajax("post", url, {
      source,
      values: fields,
      headers: { "X-CSRFToken": token },
      handler: (_, { xhr }) => (reply = read(xhr)),
    })
    .catch(() => {});
  source.remove();
  return reply;
}

function read(xhr) {
  const body = xhr.responseText;
  return {
    status: xhr.status,
    position: body.startsWith('<form id="play"') ? body : undefined,
    message: xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? body : undefined,
    retryAfter: Number(xhr.getResponseHeader("Retry-After")) * 1000,
  };
}

/** Waits, but no longer than it takes the device to come back online. */
export function pause(milliseconds) {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(milliseconds);
    signal.onabort = resolve;
    addEventListener("online", resolve, { signal });
  });
}
