// A form with data-passkey asks the browser for a passkey, and is then sent with its answer.

import { request } from "./http.js";

const { webauthnJSON } = window;

function onPage(form) {
  return JSON.parse(form.querySelector("script[type='application/json']").textContent);
}

const ceremonies = {
  add(form) {
    const options = onPage(form).creation_options;
    // A security key that cannot sign in by itself still serves as a second step.
    options.publicKey.authenticatorSelection.residentKey = "preferred";
    return webauthnJSON.create(options);
  },
  check(form) {
    return webauthnJSON.get(onPage(form).request_options);
  },
  async "sign-in"(form) {
    const { json } = await request(form.action, { headers: { Accept: "application/json" } });
    return webauthnJSON.get(json.request_options);
  },
};

// Once the device has answered, the form is an ordinary one, which forms.js holds while it is sent.
let isAnswered = false;

async function ask(event) {
  if (isAnswered) return;
  event.preventDefault();
  const form = event.target;
  const button = form.querySelector("button");
  const failed = form.querySelector("[data-failed]");
  const known = form.querySelector("[data-known]") ?? failed;
  failed.hidden = known.hidden = button.disabled = true;
  try {
    form.elements.credential.value = JSON.stringify(await ceremonies[form.dataset.passkey](form));
    isAnswered = true;
    form.requestSubmit();
  } catch (error) {
    (error.name === "InvalidStateError" ? known : failed).hidden = false;
  } finally {
    button.disabled = false;
  }
}

// Browsers count 127.0.0.1 as secure, but tie a passkey only to a name.
const isAddress = /^[\d.]+$|:/.test(location.hostname);
if (webauthnJSON?.supported() && !isAddress) {
  const form = document.querySelector("[data-passkey]");
  document.querySelector("[data-no-passkeys]")?.remove();
  form.addEventListener("submit", ask);
  // A second new passkey would replace the first on the device, though the site may have stored it.
  if (form.dataset.passkey !== "add") addEventListener("pageshow", () => (isAnswered = false));
  form.hidden = false;
}
