// The buttons that submit the position's form, the sheets that open over the table, and the sound.

import { saved, shown } from "./game.js";
import { hold } from "./hand.js";
import { requestHint } from "./hint.js";
import { ask } from "./notes.js";
import { byId, emit, listen, mark, on, table } from "./page.js";
import { markTried } from "./plan.js";
import { enqueue } from "./queue.js";
import { after } from "./rules.js";

const SOUND = "accordion-sound";
const isWide = matchMedia("(min-width: 64rem) and (min-height: 32rem)");

async function onSubmit(event) {
  const button = event.submitter;
  const { name, value } = button ?? {};
  // A page may add buttons of its own, with their own address.
  if (event.target !== byId("play") || !["step", "jump", "hint"].includes(name)) return;
  event.preventDefault();
  if (!isAvailable(button)) return;
  hold(undefined);
  if (name === "hint") return requestHint(byId("hint") ?? button);
  if (!isWide.matches) closeSheets();
  if (value === "restart" && saved.competing && (await ask("ask-restart")) !== "yes") return;
  enqueue({ [name]: value });
  if (button.dataset.tried) markTried(button.dataset.tried);
}

const isAvailable = ({ name, value }) =>
  !shown.isOver && (name === "hint" || Boolean(after(shown, { [name]: value })));

function paint() {
  for (const button of table.querySelectorAll(".controls :is([name=step], [name=jump], [name=hint])")) {
    mark(button, "aria-disabled", !isAvailable(button));
  }
}

function setOpen(sheet, isOpen) {
  const opener = table.querySelector(`[aria-controls=${sheet.id}]`);
  const hadFocus = sheet.contains(document.activeElement);
  sheet.classList.toggle("open", isOpen);
  mark(opener, "aria-expanded", isOpen);
  if (isOpen) {
    emit("opened");
    sheet.querySelector("button").focus();
  } else if (hadFocus) (opener.offsetParent ? opener : table.querySelector("[aria-controls=more]")).focus();
}

function closeSheets() {
  for (const sheet of table.querySelectorAll(".sheet.open")) setOpen(sheet, false);
}

function onClick(event) {
  const sheet = byId(event.target.closest("[data-sheet]")?.dataset.sheet);
  const isOpen = sheet?.classList.contains("open");
  // Beside the row, a sheet is in nobody's way.
  if (sheet || !(isWide.matches || event.target.closest(".sheet"))) closeSheets();
  if (!sheet) return;
  event.preventDefault();
  if (!isOpen) setOpen(sheet, true);
}

/** The choice belongs to the device. The instrument is fetched only once it is wanted. */
function setSound(isOn, isChosen) {
  mark(byId("sound"), "aria-pressed", isOn);
  if (isOn) import("./sound.js").then((sound) => isChosen && sound.greet(), () => setSound(false));
}

function startSound() {
  const button = byId("sound");
  listen(button, "click", () => {
    const isOn = button.getAttribute("aria-pressed") !== "true";
    setSound(isOn, true);
    stored((storage) => storage.setItem(SOUND, isOn || ""));
  });
  if (stored((storage) => storage.getItem(SOUND))) setSound(true);
}

/** Cookie settings can make storage throw. The choice then lasts as long as the page. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function startControls() {
  startSound();
  listen(window, "submit", onSubmit);
  listen(window, "click", onClick);
  listen(window, "keydown", ({ key }) => key === "Escape" && closeSheets());
  // It is a link so that it works without a script.
  const link = table.querySelector(".controls a[aria-controls]");
  if (link) {
    mark(link, "role", "button");
    mark(link, "aria-expanded", false);
    listen(link, "keydown", (event) => event.key === " " && onClick(event));
  }
  on("drawn", paint);
}
