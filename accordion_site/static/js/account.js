// A password is typed only once, so let people check it.
for (const button of document.querySelectorAll("[data-reveal]")) {
  const input = document.getElementById(button.getAttribute("aria-controls"));
  button.hidden = false;
  button.addEventListener("click", () => {
    const reveal = input.type === "password";
    input.type = reveal ? "text" : "password";
    button.textContent = reveal ? button.dataset.hide : button.dataset.show;
  });
}

// The page is leaving by itself. A tap meanwhile would start again, and drop the reply that signs in.
const STUCK_MS = 15_000;
setTimeout(() => document.querySelector("[data-if-stuck]")?.removeAttribute("hidden"), STUCK_MS);
