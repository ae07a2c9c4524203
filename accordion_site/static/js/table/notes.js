// What the table tells the player: a line under the row, and the same for screen readers.

import { byId, make, phrase } from "./page.js";

const note = byId("note");

export function say(text) {
  // A new node is announced even when its words are the same as the last.
  byId("speech").replaceChildren(make("span", { textContent: text }));
}

/** Covers the note with a passing one, such as why a move was refused. */
export function tell(text, tone = "problem") {
  untell();
  note.prepend(make("p", { className: `passing ${tone}`, textContent: text }));
  say(text);
}

export function untell() {
  note.querySelector(".passing")?.remove();
}

/** Covers the server's note until its next reply. */
export function warn(text, { offerReload } = {}) {
  if (note.querySelector(".warning")?.firstChild.data === text) return;
  unwarn();
  const warning = make("p", { className: "warning problem", textContent: text });
  const reload = { className: "button small", href: location.pathname, textContent: phrase("reload") };
  if (offerReload) warning.append(" ", make("a", reload));
  note.insertBefore(warning, note.querySelector(":scope > :not(.passing)"));
  say(text);
}

export function unwarn() {
  note.querySelector(".warning")?.remove();
}

/** Shows the server's note, under any cover. */
export function showNote(html) {
  const covers = note.querySelectorAll(".passing, .warning");
  note.innerHTML = html;
  note.prepend(...covers);
}

/** Reads out the note that came with a reply, with its pictures of cards in words. */
export function sayNote() {
  const copy = note.cloneNode(true);
  for (const card of copy.querySelectorAll(".card")) card.replaceWith(card.getAttribute("aria-label"));
  for (const unsaid of copy.querySelectorAll(".without-script, .passing")) unsaid.remove();
  const text = copy.textContent.replace(/\s+/g, " ").trim();
  if (text) say(text);
}

/** Opens one of the page's dialogs. It resolves to the value of the button that closes it. */
export function ask(id) {
  const dialog = byId(id);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
