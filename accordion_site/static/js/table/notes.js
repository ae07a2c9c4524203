// What the table tells the player: a line under the row, and the same for screen readers.

const note = document.getElementById("note");
const speech = document.getElementById("speech");

export function say(text) {
  // A new node is announced even when its words are the same as the last.
  speech.replaceChildren(Object.assign(document.createElement("span"), { textContent: text }));
}

export function tell(text, className = "problem") {
  if (note.textContent !== text) {
    const line = Object.assign(document.createElement("p"), { className, textContent: text });
    note.replaceChildren(line);
  }
  say(text);
}

export function offerReload() {
  const link = { className: "button small", href: location.pathname, textContent: "Reload" };
  note.append(Object.assign(document.createElement("a"), link));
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
