// The oldest browsers that the site supports, and what MDN's tables say that they lack.

import { createRequire } from "node:module";

export const tables = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = { chrome: 111, firefox: 115, safari: 16.4, safari_ios: 16.4 };
export const MESSAGE = "Not in every supported browser: see docs/browsers.md.";

const version = (text) => Number(String(text).replace("≤", ""));

function isIn(browser, feature, prefix) {
  return [feature.__compat.support[browser] ?? []].flat().some(
    (support) =>
      (!support.prefix || support.prefix === prefix) &&
      !support.flags &&
      !support.alternative_name &&
      version(support.version_added) <= FLOOR[browser] &&
      !(version(support.version_removed) <= FLOOR[browser]) &&
      // A first attempt, which a later version replaced.
      !(support.partial_implementation && support.version_removed),
  );
}

/** Whether every browser of the floor has this feature, if need be under `prefix`. */
export function isSupported(feature, prefix) {
  return Object.keys(FLOOR).every((browser) => isIn(browser, feature, prefix));
}

/** The named features in one of MDN's tables. */
export function features(table) {
  return Object.entries(table).filter(([, feature]) => feature.__compat);
}

/** The names in these tables that the floor lacks wherever they occur. */
export function lacking(...some) {
  const all = some.flatMap(features);
  const had = new Set(all.filter(([, feature]) => isSupported(feature)).map(([name]) => name));
  return [...new Set(all.map(([name]) => name))].filter((name) => !had.has(name));
}
