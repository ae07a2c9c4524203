// What every module needs of the page. The words are those of templates/races/_live.html.

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const root = byId("race-live");
export const given = JSON.parse(byId("race-state").textContent);

export const phrase = (name, values = {}) =>
  root.dataset[name].replace(/\{(\w+)\}/g, (whole, key) => values[key]);

export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export const say = (name, values) => write(byId("race-speech"), phrase(name, values));

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Resolves to the reply, or to nothing if none came in time. */
export async function ask(url) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), 4000);
  try {
    const response = await fetch(url, { headers: { "HX-Request": "true" }, signal: controller.signal });
    return { status: response.status, json: response.status === 200 && (await response.json()) };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
  }
}
