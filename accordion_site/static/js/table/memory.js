// What the browser keeps about this deal, for all its tabs and after they close.
// Each fact has a key of its own, so that two tabs never write over each other's.

import { listen, read } from "./page.js";

const OURS = "accordion ";
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

const { deal } = read("table-state");
const prefixOf = (id) => `${OURS}${id} `;
let prefix = prefixOf(deal);
// For a table that stores nothing, and for what the browser refuses to store.
const inTab = new Map();

/** Cookie settings and a full disk both make storage throw. */
function stored(use) {
  try {
    return deal ? use(localStorage) : undefined;
  } catch {
    return undefined;
  }
}

export function rememberFor(otherDeal) {
  prefix = prefixOf(otherDeal);
  inTab.clear();
}

export const recall = (name) =>
  inTab.get(name) ?? stored((storage) => JSON.parse(storage.getItem(prefix + name))?.value);

export function remember(name, value) {
  const isKept = stored((storage) => {
    storage.setItem(prefix + name, JSON.stringify({ value, at: Date.now() }));
    return true;
  });
  if (isKept) inTab.delete(name);
  else inTab.set(name, value);
}

export function forget(name, ofDeal) {
  inTab.delete(name);
  stored((storage) => storage.removeItem((ofDeal ? prefixOf(ofDeal) : prefix) + name));
}

export function names() {
  const keys = stored(Object.keys)?.filter((key) => key.startsWith(prefix)) ?? [];
  return [...inTab.keys(), ...keys.map((key) => key.slice(prefix.length))];
}

export function onOtherTab(listener) {
  listen(window, "storage", ({ key }) => key?.startsWith(prefix) && listener());
}

export function forgetOld() {
  stored((storage) => {
    for (const key of Object.keys(storage).filter((key) => key.startsWith(OURS))) {
      if (Date.now() - JSON.parse(storage.getItem(key)).at > KEPT_MS) storage.removeItem(key);
    }
  });
}
