// What every page does for play without a connection, once it has loaded.

const page = document.getElementById("offline").dataset;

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
}

addEventListener("online", catchUp);
addEventListener("load", () => {
  // Plain HTTP has no service workers, and a private window may refuse one.
  navigator.serviceWorker?.register(page.worker).catch(() => {});
  catchUp();
});
