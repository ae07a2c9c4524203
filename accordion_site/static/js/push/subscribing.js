// A browser's subscription to push messages, under the site's public key.

const PATIENCE_MS = 20_000;

export const canPush = "PushManager" in window && "Notification" in window && Boolean(navigator.serviceWorker);

/** The browser's subscription, unless it was made for a key that the site no longer has. */
export async function current(manager, siteKey) {
  const subscription = await manager.getSubscription();
  const key = String.fromCharCode(...new Uint8Array(subscription?.options.applicationServerKey));
  if (key === atob(siteKey.replaceAll("-", "+").replaceAll("_", "/"))) return subscription;
  await subscription?.unsubscribe();
  return null;
}

async function findOrMake(siteKey) {
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey: siteKey };
  return (await current(pushManager, siteKey)) ?? pushManager.subscribe(options);
}

export function subscribe(siteKey) {
  // A browser that cannot reach its push service may never answer.
  const tooLong = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
  return Promise.race([findOrMake(siteKey), tooLong]);
}
