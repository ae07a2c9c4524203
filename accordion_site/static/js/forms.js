// A form is sent once, and what was typed into it outlasts an ended session.

// The reader may stop the load, and no event says so.
const GIVE_UP_MS = 30_000;
const SECRET = /password|secret|token|code|credential|made_for|form_key/;

function store(name, value) {
  try {
    const before = JSON.parse(sessionStorage.getItem(name));
    if (value) sessionStorage.setItem(name, JSON.stringify(value));
    else sessionStorage.removeItem(name);
    return before;
  } catch {
    return null; // Storage is full or switched off, which costs only the draft.
  }
}

function keepDraft(form, button) {
  const [sender, page] = form.elements.made_for?.value.split(" ") ?? [];
  const isKept = ([name, value]) => typeof value === "string" && !SECRET.test(name);
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  store("sent", { sender, page, action, fields: [...new FormData(form)].filter(isKept) });
}

const release = (form) => form.removeAttribute("aria-busy");

// On the window, so that a form's own script has had its say.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  keepDraft(form, event.submitter);
  // A download leaves the page as it is.
  if (form.hasAttribute("data-download")) return;
  form.setAttribute("aria-busy", "true");
  setTimeout(release, GIVE_UP_MS, form);
});

// Someone who comes back to a form and sends it again means it.
addEventListener("pageshow", () => {
  for (const form of document.forms) release(form);
  for (const key of document.getElementsByName("form_key")) {
    key.value = crypto.getRandomValues(new Uint32Array(2)).join("");
  }
});

const sent = store("sent", null);
if (/(#|%23)unsent/.test(location.href)) import("./draft.js").then(({ restoreDraft }) => restoreDraft(sent, store));
