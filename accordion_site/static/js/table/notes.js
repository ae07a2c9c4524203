// What the table tells the player: a line under the row, and the same for screen readers.

const note = document.getElementById("note");
const speech = document.getElementById("speech");

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function say(text) {
  // A new node is announced even when its words are the same as the last.
  speech.replaceChildren(make("span", { textContent: text }));
}

/** Covers the server's note with a passing one, such as why a move was refused. */
export function tell(text, tone = "problem") {
  untell();
  note.append(make("p", { className: `passing ${tone}`, textContent: text }));
  say(text);
}

export function untell() {
  note.querySelector(".passing")?.remove();
}

/** Replaces the note with one that stays until the next reply. */
export function warn(text) {
  if (note.textContent === text) return;
  note.replaceChildren(make("p", { className: "problem", textContent: text }));
  say(text);
}

export function offerReload() {
  note.append(make("a", { className: "button small", href: location.pathname, textContent: "Reload" }));
}

/** Reads out the note that came with a reply, with its pictures of cards in words. */
export function sayNote() {
  const copy = note.cloneNode(true);
  for (const card of copy.querySelectorAll(".card")) card.replaceWith(card.ariaLabel);
  for (const button of copy.querySelectorAll(".without-script")) button.remove();
  say(copy.textContent.replace(/\s+/g, " ").trim());
}

/** Opens one of the page's dialogs, and calls back if the answer is yes. */
export function ask(id, ifYes) {
  const dialog = document.getElementById(id);
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue === "yes" && ifYes();
  dialog.showModal();
}
