// The service worker. It stores the pages that the server lists, and docs/offline.md says why.

const { version, contentsPath, fallbackPath } = self.settings;
const CACHE = `accordion ${version}`;
// This entry is there while nothing is known to have changed since the last refresh.
const UNCHANGED = `${contentsPath}unchanged`;
const REFRESH_MS = 10 * 60 * 1000;
const PATIENCE_MS = 3000;
const ASSETS = /"(\/(?:static|logo)\/[^"#]+)/g;
const IMPORTS = /(?:from |import\()"(\.[^"]+)"/g;

const stored = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });
const storedContents = async () => (await stored(contentsPath))?.json();
const age = ({ storedAt }) => Math.abs(Date.now() - storedAt);

let changes = 0;
let refreshing = Promise.resolve();
let stopper = new AbortController();
let shownPath;

async function noteChange() {
  changes++;
  await (await caches.open(CACHE)).delete(UNCHANGED);
}

/** A request sent during a sign-in could clear its new cookie, or take the next page's message. */
function stopRefreshing() {
  stopper.abort();
  stopper = new AbortController();
  return noteChange();
}

// Storing

async function storeAsset(cache, path, signal) {
  if (await stored(path)) return;
  const response = await fetch(path, { signal });
  if (!response.ok) throw new Error(`${path} gave ${response.status}`);
  await cache.put(path, response.clone());
  if (!path.includes("/js/")) return;
  try {
    for (const [, name] of (await response.text()).matchAll(IMPORTS)) {
      await storeAsset(cache, new URL(name, response.url).pathname, signal);
    }
  } catch (error) {
    await cache.delete(path);
    throw error;
  }
}

/** The page comes last, so that none is ever stored without its own scripts and styles. */
async function storePage(cache, path, tag, signal) {
  const response = await fetch(path, { signal, redirect: "manual" });
  if (!response.ok) return;
  const html = (await response.text()).replace("<html", `<html data-stored-at="${Date.now()}"`);
  for (const [, asset] of html.matchAll(ASSETS)) await storeAsset(cache, asset, signal);
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  headers.set("Tag", tag);
  await cache.put(path, new Response(html, { headers }));
}

async function refresh(signal) {
  const [before, changesBefore, storedAt] = [await storedContents(), changes, Date.now()];
  if (before && age(before) < REFRESH_MS && (await stored(UNCHANGED))) return;
  const response = await fetch(contentsPath, { signal });
  if (!response.ok) return;
  const [contents, cache] = [await response.json(), await caches.open(CACHE)];
  await cache.delete(UNCHANGED);
  for (const { url } of await cache.keys()) {
    const { pathname } = new URL(url);
    const isWanted = pathname in contents.pages && contents.account === before?.account;
    if (pathname.endsWith("/") && !isWanted) await cache.delete(url);
  }
  await cache.put(contentsPath, new Response(JSON.stringify({ ...contents, storedAt })));
  for (const [path, tag] of Object.entries(contents.pages)) {
    const isCurrent = path !== shownPath && (await stored(path))?.headers.get("Tag") === tag;
    if (!isCurrent) await storePage(cache, path, tag, signal);
  }
  shownPath = undefined;
  if (changes === changesBefore) await cache.put(UNCHANGED, new Response());
}

// Answering

async function openPage(request) {
  const { pathname, search } = new URL(request.url);
  const contents = await storedContents();
  // The device only measures how long ago the server said when its day ends.
  const today = contents && age(contents) < contents.secondsLeft * 1000 && contents.today[pathname];
  const copy = await stored(today || pathname);
  if (today && copy && !search && request.cache === "default" && (await stored(UNCHANGED))) {
    shownPath = today;
    await noteChange();
    return copy;
  }
  try {
    const slow = new Promise((resolve) => copy && setTimeout(resolve, PATIENCE_MS, copy));
    const response = await Promise.race([fetch(request), slow]);
    // Signing in through a provider, or by a link, comes with no POST.
    if (response.type === "opaqueredirect") await stopRefreshing();
    return response;
  } catch {
    return copy ?? (await stored(contents?.standIns[pathname] ?? fallbackPath)) ?? fallback();
  }
}

const fallback = async () => (await stored(fallbackPath)) ?? Response.error();

addEventListener("fetch", (event) => {
  const { request } = event;
  const isPage = request.destination === "document";
  // Storage that fails must not take the site down with it.
  const answer = (promise) => event.respondWith(promise.catch(() => fetch(request)));
  if (request.method !== "GET") {
    event.waitUntil(isPage ? stopRefreshing() : noteChange());
    if (isPage && !navigator.onLine) answer(fetch(request).catch(fallback));
  } else if (isPage) answer(openPage(request));
  else if (/^\/(static|logo)\//.test(new URL(request.url).pathname)) {
    answer(stored(request.url).then((copy) => copy ?? fetch(request)));
  }
});

// A page asks once it has loaded, and as it is left. A refresh that fails waits for the next.
addEventListener("message", (event) => {
  if (event.data !== "refresh") return;
  const { signal } = stopper;
  refreshing = refreshing.then(() => refresh(signal)).catch(() => {});
  event.waitUntil(refreshing);
  // A page that was on its way while this worker was activated has not been claimed yet.
  event.waitUntil(self.clients.claim());
});

addEventListener("install", () => self.skipWaiting());

addEventListener("activate", (event) => {
  const clear = (names) => Promise.all(names.map((name) => name !== CACHE && caches.delete(name)));
  event.waitUntil(caches.keys().then(clear).then(() => self.clients.claim()));
});
