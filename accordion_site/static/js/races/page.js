// What every module needs of the page. The words are those of templates/races/_live.html.

import { request } from "../http.js";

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

/** Waits less long than the table does, because a race's next request is never far off. */
export async function ask(url) {
  const { status, json } = await request(url, { patience: 4000 });
  return { status, json: status === 200 && json };
}
