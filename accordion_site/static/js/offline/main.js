// What every page does for play without a connection, once it has loaded.

// Plain HTTP has no service workers.
const workers = navigator.serviceWorker;
const refresh = () => workers?.ready.then(({ active }) => active?.postMessage("refresh"));

function hasWaitingMoves() {
  try {
    return Object.keys(localStorage).some((key) => key.includes(" command "));
  } catch {
    return false;
  }
}

async function catchUp() {
  const unsent = hasWaitingMoves() && (await import("./unsent.js").catch(() => {}));
  if (unsent) await unsent.sendUnsent();
  refresh();
}

addEventListener("load", () => {
  // A private window may refuse it.
  workers?.register(document.getElementById("offline").dataset.worker).catch(() => {});
  workers?.addEventListener("controllerchange", refresh);
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", () => document.hidden && refresh());
  catchUp();
});
